//! Writes [`Row`]s as text: the stages of each input, or else a race and its ranking.

use super::figures::{Figures, Finish, Miss, Row, Stage};
use super::formats::{mean_ratio, ratio, shortened, skipped, skipped_key, time};
use super::interval::FEWEST_ROUNDS;
use super::machine::Machine;
use super::ranking;
use crate::console::escape;

const SKIPPED: &str = "\
Skipped moves were only checked: no box could move any more, or a repeated list led back to the
same state. The rates include them; --simulate-all measures the simulator alone.
";
const RATIOS: &str = "\
Each ratio is that solver's time over the other's, as the median of the rounds' ratios.
Its 95% interval is in brackets. A ~ marks an interval that includes 1: no clear difference.
";

/// The text for one input, which is printed as soon as that is done. `solvers` has the name of each
/// solver, `woes` first.
pub fn input(row: &Row, is_first: bool, solvers: &[String], machine: &Machine) -> String {
    if solvers.len() > 1 {
        let heading = if is_first { race_heading(solvers, machine) } else { String::new() };
        return heading + &race(row, solvers);
    }
    let gap = if is_first { "" } else { "\n" };
    let name = escape::text(&row.input);
    match &row.figures {
        Ok(figures) => format!("{gap}{}", stages(&name, figures)),
        Err(miss) => format!("{gap}{name}: {}\n", miss.verdict),
    }
}

/// The text that follows the last input.
pub fn ending(rows: &[Row], solvers: &[String], remarks: &[String]) -> String {
    let mut notes: String = remarks.iter().map(|remark| format!("{remark}\n")).collect();
    if solvers.len() > 1 {
        notes.extend(skipped_key(rows).map(|key| format!("{key}\n")));
        return format!("\n{notes}{}\n{}", race_notes(rows), ranking(rows, solvers));
    }
    notes.extend(skipped_key(rows).and(Some(SKIPPED)));
    if notes.is_empty() { notes } else { format!("\n{notes}") }
}

fn stages(name: &str, figures: &Figures) -> String {
    let Figures { bytes, rows, columns, moves, threads, machine, .. } = figures;
    let mut text = format!("{name}: {rows}x{columns} tiles, {moves} moves, {bytes} bytes\n");
    text += &format!("threads: {threads}, runs: {}; {machine}\n\n", figures.whole().time.runs);
    text += "stage      median       min       max   moves/s    GB/s    simulated      skipped\n";
    for stage @ Stage { name, time: timing, simulated, skipped, .. } in &figures.stages {
        let [median, min, max] = [timing.median, timing.min, timing.max].map(time);
        let moves = stage.moves_per_second / 1e6;
        let bytes = stage.gb_per_second;
        text += &format!("{name:<7} {median:>9} {min:>9} {max:>9} {moves:>8.1}M {bytes:>7.3}");
        text += &format!(" {simulated:>12} {skipped:>12}\n");
    }
    text
}

fn race_heading(solvers: &[String], machine: &Machine) -> String {
    let over_first = if solvers.len() > 2 { "over solver 1" } else { "" };
    let headings = ["median", "peak memory", "CPU time", "over woes", over_first];
    format!("{machine}\n\n{}", race_line("process", headings.map(String::from), solvers))
}

/// A line for each solver, under the name of the input.
fn race(row: &Row, solvers: &[String]) -> String {
    let remark = match &row.figures {
        Ok(_) => skipped(row).map(|share| format!(": woes skipped {share} of the moves")),
        Err(miss) => Some(format!(": {}", miss.verdict)),
    };
    let mut text = format!("{}{}\n", escape::text(&row.input), remark.unwrap_or_default());
    for (solver, entry) in solvers.iter().zip(row.entries()) {
        let name = format!("  {}", shortened(solver, room_for_a_name(solvers)));
        text += &race_line(&name, cells(entry), solvers);
    }
    text
}

/// Names are cut to this length, so that a line fits 100 columns.
fn room_for_a_name(solvers: &[String]) -> usize {
    if solvers.len() > 2 { 22 } else { 45 }
}

fn race_line(name: &str, cells: [String; 5], solvers: &[String]) -> String {
    let [median, memory, cpu, over_woes, over_first] = cells;
    let longest = solvers.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let width = 2 + longest.clamp("process".len(), room_for_a_name(solvers));
    let costs = format!("{name:<width$} {median:>10} {memory:>11} {cpu:>9}");
    format!("{costs} {over_woes:>19} {over_first:>22}").trim_end().to_owned() + "\n"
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

fn race_notes(rows: &[Row]) -> String {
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
    for (rank, standing) in (1..).zip(ranking::of(rows, solvers.len())) {
        let mean = mean_ratio(&standing);
        let solved = format!("{} of {}", standing.solved, rows.len());
        let name = shortened(&solvers[standing.solver], 54);
        text += &format!("{rank:>4} {solved:>11} {mean:>27}  {name}\n");
    }
    text
}
