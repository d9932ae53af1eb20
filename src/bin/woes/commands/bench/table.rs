//! Writes [`Row`]s as text: the stages of each input, or else a race and its ranking.

use super::figures::{Figures, Finish, Miss, Row, Stage};
use super::formats::{ratio, rounded, shortened, time};
use super::interval::FEWEST_ROUNDS;
use super::machine::Machine;
use super::ranking::{self, Standing};
use crate::console::escape;

const SKIPPED: &str = "\
Skipped moves were only checked: no box could move any more, or a repeated list led back to the
same state. The rates include them; --simulate-all measures the simulator alone.
";
const RATIOS: &str = "\
Each ratio is that solver's time over the other's, with its 95% interval in brackets.
A ~ marks an interval that includes 1: no clear difference.
";

/// `solvers` has the name of each solver, `woes` first.
pub fn of(rows: &[Row], solvers: &[String], machine: &Machine) -> String {
    if solvers.len() > 1 {
        let (race, ranking) = (race(rows, solvers), ranking(rows, solvers));
        return [format!("{machine}\n"), race, remarks(rows), ranking].join("\n");
    }
    let input = |row: &Row| match (escape::text(&row.input), &row.figures) {
        (name, Ok(figures)) => stages(&name, figures),
        (name, Err(miss)) => format!("{name}: {}\n", miss.verdict),
    };
    let mut paragraphs: Vec<_> = rows.iter().map(input).collect();
    if rows.iter().flat_map(|row| &row.figures).any(|figures| figures.whole().skipped > 0) {
        paragraphs.push(SKIPPED.into());
    }
    paragraphs.join("\n")
}

fn stages(name: &str, figures: &Figures) -> String {
    let Figures { bytes, rows, columns, moves, threads, machine, .. } = figures;
    let mut text = format!("{name}: {rows}x{columns} tiles, {moves} moves, {bytes} bytes\n");
    text += &format!("threads: {threads}, runs: {}; {machine}\n\n", figures.whole().time.runs);
    text += "stage      median       min       max   moves/s    GB/s    simulated      skipped\n";
    for stage @ Stage { name, time: timing, simulated, skipped, .. } in &figures.stages {
        let [median, min, max] = [timing.median, timing.min, timing.max].map(time);
        let (moves, bytes) = (stage.moves_per_second / 1e6, stage.gb_per_second);
        text += &format!("{name:<7} {median:>9} {min:>9} {max:>9} {moves:>8.1}M {bytes:>7.3}");
        text += &format!(" {simulated:>12} {skipped:>12}\n");
    }
    text
}

/// A line for each solver, under the name of each input.
fn race(rows: &[Row], solvers: &[String]) -> String {
    // Names are cut short so that a line fits 100 columns.
    let (over_first, room) = if solvers.len() > 2 { ("over solver 1", 22) } else { ("", 45) };
    let longest = solvers.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let width = 2 + longest.clamp("process".len(), room);
    let line = |solver: &str, [median, memory, cpu, over_woes, over_first]: [String; 5]| {
        let costs = format!("{solver:<width$} {median:>10} {memory:>11} {cpu:>9}");
        format!("{costs} {over_woes:>19} {over_first:>22}").trim_end().to_owned() + "\n"
    };
    let headings = ["median", "peak memory", "CPU time", "over woes", over_first];
    let mut text = line("process", headings.map(String::from));
    for row in rows {
        let fault = row.figures.as_ref().err().map(|miss| format!(": {}", miss.verdict));
        text += &format!("{}{}\n", escape::text(&row.input), fault.unwrap_or_default());
        for (solver, entry) in solvers.iter().zip(row.entries()) {
            text += &line(&format!("  {}", shortened(solver, room)), cells(entry));
        }
    }
    text
}

fn cells(entry: &Result<Finish, Miss>) -> [String; 5] {
    let Finish { side, against_woes, against_first } = match entry {
        Ok(finish) => finish,
        Err(miss) => return [&miss.verdict, "", "", "", ""].map(String::from),
    };
    let mebibytes = |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20));
    let memory = side.peak_bytes.map_or("-".into(), mebibytes);
    let [over_woes, over_first] =
        [against_woes, against_first].map(|it| it.as_ref().map(ratio).unwrap_or_default());
    [time(side.time.median), memory, time(side.cpu_seconds), over_woes, over_first]
}

fn remarks(rows: &[Row]) -> String {
    let mut text = RATIOS.to_owned();
    if rows.iter().flat_map(Row::entries).flatten().any(|it| it.side.time.runs < FEWEST_ROUNDS) {
        text += &format!("An interval needs --runs {FEWEST_ROUNDS} or more.\n");
    }
    if rows.iter().all(Row::is_complete) {
        text += "All answers are right.\n";
    }
    text
}

fn ranking(rows: &[Row], solvers: &[String]) -> String {
    let mut text = "rank      solved  over woes (geometric mean)  solver\n".to_owned();
    for (rank, Standing { solver, solved, mean_ratio }) in
        (1..).zip(ranking::of(rows, solvers.len()))
    {
        let mean = if solved == 0 { "-".into() } else { rounded(mean_ratio) };
        let (solved, name) =
            (format!("{solved} of {}", rows.len()), shortened(&solvers[solver], 54));
        text += &format!("{rank:>4} {solved:>11} {mean:>27}  {name}\n");
    }
    text
}
