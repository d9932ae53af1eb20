//! `woes bench`
//!
//! ```text
//! FILE… ─▶ measure.rs ─▶ figures.rs ─▶ JSON, table.rs or plot.rs
//! ```

mod figures;
mod machine;
mod measure;
mod plot;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use warehouse_woes::Part;

use crate::console::failure::{Context, Failure, FailureRecord, Result};
use crate::console::{escape, report, values};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::output::Output;
use crate::rival::{self, Rival};
use machine::Machine;
use measure::Method;

/// Measure how fast inputs are solved, and race another solver on them
///
/// Each stage reads the file from its start, so the parts include parsing. COMMAND is timed as a
/// whole process beside `woes solve`, and its answers are read as `woes compare` reads them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes bench big.txt
  woes bench big.txt --simulate-all --threads 1 --json
  woes bench inputs/*.txt --plot race.svg -- ./day15 {}")]
pub struct Args {
    /// Inputs, measured one after another; `-` is standard input, which is copied to a temporary
    /// file first
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<Source>,
    /// Measure one part; COMMAND then prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// Runs of each stage, up to 1M [default: at least 3, and as many as fit in 2 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: Option<u32>,
    /// Print one line of JSON for each input instead of a table
    #[arg(long)]
    json: bool,
    /// Draw the throughput on each input, beside that of COMMAND; the name ends in .svg
    #[arg(long, value_name = "PICTURE")]
    plot: Option<PathBuf>,
    /// Replace PICTURE if it exists
    #[arg(long, requires = "plot")]
    force: bool,
    /// Keep simulating a part after it has settled
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    rival: rival::Args,
    #[command(flatten)]
    reading: Reading,
}

/// A branch predictor learns fewer moves than this by heart.
const LEARNABLE: u64 = 500_000;

pub fn run(args: &Args) -> Result {
    let Args { files, part, runs, simulate_all, reading, .. } = args;
    Source::check_list(files)?;
    let plot = args.plot.as_ref().map(|path| {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::Usage("the plot's name must end in .svg".into()));
        }
        Output::new(path, args.force)
    });
    let plot = plot.transpose()?;
    reading.start_threads(files.iter().map(Source::len).sum())?;
    let rival = (!args.rival.command.is_empty()).then(|| Rival::new(&args.rival));
    let mut rival = rival.transpose()?;
    let method = Method { part: *part, runs: *runs, simulate_all: *simulate_all, reading };

    let (machine, mut all) = (Machine::this(), Vec::new());
    for file in files {
        match method.measure(file, rival.as_mut(), &machine) {
            Ok(figures) => {
                if args.json {
                    writeln!(io::stdout(), "{}", escape::json(&figures))
                        .map_err(Failure::Stdout)?;
                }
                all.push(figures);
            }
            Err(failure) if files.len() == 1 => return Err(failure),
            Err(failure) => {
                failure.report();
                if args.json {
                    let record = FailureRecord::of(file.argument(), &failure);
                    writeln!(io::stdout(), "{}", escape::json(&record)).map_err(Failure::Stdout)?;
                }
            }
        }
    }
    if all.is_empty() {
        return Err(Failure::Reported);
    }

    // The figures are printed even if the plot cannot be saved, and the reverse.
    let text = match &all[..] {
        _ if args.json => String::new(),
        [figures] if files.len() == 1 => table::of_stages(figures),
        all => table::of_inputs(all),
    };
    let printed = io::stdout().write_all(text.as_bytes());
    if let Some(output) = plot {
        let svg = plot::draw(&all).cannot("draw the plot")?;
        output.write(|file| file.write_all(svg.as_bytes()))?;
    }
    printed.map_err(Failure::Stdout)?;
    if all.iter().any(|figures| figures.moves < LEARNABLE) {
        let few = if files.len() == 1 { "so few" } else { "up to 500k" };
        report::note(&format!(
            "a CPU learns {few} moves by heart when they repeat; fresh ones take up to 4 times as long"
        ));
    }
    if all.len() < files.len() { Err(Failure::Reported) } else { Ok(()) }
}
