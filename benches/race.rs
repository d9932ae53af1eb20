//! Races `woes` against the byte-grid baseline on every workload, whole process against whole
//! process. It prints the tables of `woes bench`, and says where it has put the plot.
//!
//! `cargo bench --bench race` runs all workloads, and `cargo bench --bench race -- runs sweep`
//! some.
//! `cargo test --bench race` runs each once, in its small size.

mod common;

use std::error::Error;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use common::baseline;
use common::workloads::{self, Workload};

const TARGET: &str = env!("CARGO_TARGET_TMPDIR");
/// With this first argument, this program is the baseline, and the other arguments are its inputs.
const AS_BASELINE: &str = "byte-grid";
/// In these workloads `woes` skips moves, so they are raced once more with `--simulate-all`.
const SKIPPING: [&str; 4] = ["settled", "repeat", "laps", "stack"];

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let Some((first, files)) = arguments.split_first()
        && first == AS_BASELINE
    {
        return files.iter().try_for_each(|file| print_baseline(file));
    }
    let in_earnest = arguments.iter().any(|word| word == "--bench");
    let names: Vec<_> = arguments.iter().filter(|word| !word.starts_with('-')).collect();
    let mut chosen = Vec::from(workloads::all());
    if let Some(name) = names.iter().find(|&&name| chosen.iter().all(|it| it.name != name)) {
        return Err(format!("no workload is called {name}").into());
    }
    chosen.retain(|it| names.is_empty() || names.iter().any(|&name| it.name == name));

    let folder = tempfile::tempdir_in(TARGET)?;
    for workload in &chosen {
        let size = if in_earnest { workload.large } else { workload.small };
        write_input(workload, size, 1, &folder.path().join(workload.name))?;
    }
    let plot = Path::new(TARGET).join("race.svg");
    // The baseline goes by a short name, which the table and the plot repeat.
    let baseline = folder.path().join("baseline").with_extension(std::env::consts::EXE_EXTENSION);
    fs::copy(std::env::current_exe()?, &baseline)?;
    let woes = if in_earnest { plain_build()? } else { env!("CARGO_BIN_EXE_woes").into() };
    let race = |names: &[&str], flags: &[&OsStr]| -> Result {
        let mut bench = Command::new(&woes);
        bench.arg("bench").args(names).args(flags).current_dir(&folder);
        bench.arg("--timeout=300").args((!in_earnest).then_some("--runs=1"));
        bench.args(["--", "./baseline", AS_BASELINE, "{}"]);
        if bench.status()?.success() { Ok(()) } else { Err("the race failed".into()) }
    };
    let mut names: Vec<_> = chosen.iter().map(|it| it.name).collect();
    race(&names, &["--force".as_ref(), "--plot".as_ref(), plot.as_ref()])?;
    names.retain(|name| SKIPPING.contains(name));
    if !names.is_empty() {
        println!("\nWith --simulate-all:");
        race(&names, &["--simulate-all".as_ref()])?;
    }
    if let Some(puzzle) = chosen.iter().find(|it| it.name == "puzzle") {
        let (count, runs) = if in_earnest { (2000, 9) } else { (20, 1) };
        race_a_batch(puzzle, count, runs, &woes, &baseline)?;
    }
    println!("\nplot: {}", plot.display());
    Ok(())
}

/// Builds `woes` as a user gets it. The one that Cargo builds for benchmarks has the tests'
/// counters.
fn plain_build() -> Result<PathBuf> {
    Ok(escargot::CargoBuild::new().bin("woes").release().run()?.path().to_owned())
}

fn print_baseline(file: &str) -> Result {
    let (one, two) = baseline::solve(&fs::read(file)?);
    println!("{file}: part 1: {one}\n{file}: part 2: {two}");
    Ok(())
}

/// Waits for the disk, which would otherwise be busy during the race.
fn write_input(workload: &Workload, size: workloads::Size, seed: u64, path: &Path) -> Result {
    let file = File::create(path)?;
    workload.write(size, seed, &file)?;
    Ok(file.sync_all()?)
}

/// Many fresh puzzles to one process, which `woes bench` does not do.
fn race_a_batch(
    puzzle: &Workload,
    count: u64,
    runs: usize,
    woes: &Path,
    baseline: &Path,
) -> Result {
    let folder = tempfile::tempdir_in(TARGET)?;
    let names: Vec<_> = (0..count).map(|seed| seed.to_string()).collect();
    for (seed, name) in (0..).zip(&names) {
        write_input(puzzle, puzzle.large, seed, &folder.path().join(name))?;
    }
    let run = |program: &Path, first: &str| -> Result<(Duration, Vec<u8>)> {
        let start = Instant::now();
        let output = Command::new(program).arg(first).args(&names).current_dir(&folder).output()?;
        Ok((start.elapsed(), output.stdout))
    };
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        let ours = run(woes, "solve")?;
        let theirs = run(baseline, AS_BASELINE)?;
        if ours.1.is_empty() || ours.1 != theirs.1 {
            return Err("the answers differ on the batch".into());
        }
        times[0].push(ours.0);
        times[1].push(theirs.0);
    }
    let [ours, theirs] = times.map(|mut times| *times.select_nth_unstable(runs / 2).1);
    let ratio = theirs.div_duration_f64(ours);
    println!(
        "\n{count} puzzles in one process: woes {ours:.2?}, other {theirs:.2?}, ratio {ratio:.2}"
    );
    Ok(())
}
