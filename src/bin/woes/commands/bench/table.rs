//! Writes [`Figures`] as tables.

use std::time::Duration;

use super::figures::{Figures, Interval, Other, Race, Side, Stage, Timing};
use super::interval::FEWEST_ROUNDS;
use crate::console::escape;

/// The heading for [`times`].
const TIMES: &str = "    median       min       max";
const SKIPPED: &str = "
Skipped moves were only checked: no box could move any more, or a repeated list led back to the
same state. The rates include them; --simulate-all measures the simulator alone.
";

/// The table for a single input, with a row for each stage.
pub fn of_stages(figures: &Figures) -> String {
    let Figures { bytes, rows, columns, moves, threads, machine, .. } = figures;
    let (name, runs) = (escape::text(&figures.input), figures.whole().time.runs);
    let mut text = format!("{name}: {rows}x{columns} tiles, {moves} moves, {bytes} bytes\n");
    text += &format!("threads: {threads}, runs: {runs}; {machine}\n\n");
    let row = |name: &str, time: &str, [rate, bytes, simulated, skipped]: [String; 4]| {
        format!("{name:<7}{time} {rate:>9} {bytes:>7} {simulated:>12} {skipped:>12}\n")
    };
    text += &row("stage", TIMES, ["moves/s", "GB/s", "simulated", "skipped"].map(String::from));
    for stage in &figures.stages {
        let ([moves, bytes], Stage { simulated, skipped, .. }) = (rates(stage), stage);
        let cells = [moves, bytes, simulated.to_string(), skipped.to_string()];
        text += &row(stage.name, &times(&stage.time), cells);
    }
    if figures.whole().skipped > 0 {
        text += SKIPPED;
    }
    if let Some(race) = &figures.race
        && let Other::Finished { side: other, ratio, interval } = &race.other
    {
        text += &format!("\nprocess{TIMES}  peak memory  CPU time\n");
        for (name, side) in [("woes", &race.woes), ("other", other)] {
            let [_, memory, cpu] = side_cells(side);
            text += &format!("{name:<7}{} {memory:>12} {cpu:>9}\n", times(&side.time));
        }
        text += &format!("\nratio: {ratio:.2} ({})\n", meaning_of_ratio(race));
        text += &format!("95% interval: {}\n", interval_text(interval));
    }
    text
}

/// The table for several inputs, with a row for each. `all` is not empty.
pub fn of_inputs(all: &[Figures]) -> String {
    let mut text = format!("{}; median times\n\n", all[0].machine);
    let headings = [
        "input", "tiles", "moves", "threads", "parse", "part 1", "part 2", "whole", "moves/s",
        "GB/s", "skipped",
    ];
    text += &aligned(headings, all.iter().map(stages_row));
    if all.iter().any(|figures| figures.whole().skipped > 0) {
        text += SKIPPED;
    }
    if let Some(race) = &all[0].race {
        let headings = [
            "process",
            "woes",
            "peak memory",
            "other",
            "peak memory",
            "ratio",
            "woes CPU",
            "other CPU",
            "95% interval",
        ];
        text += &format!("\n{}", aligned(headings, all.iter().filter_map(race_row)));
        text += &format!("\nratio: {}\n", meaning_of_ratio(race));
    }
    text
}

fn stages_row(figures: &Figures) -> [String; 11] {
    let median = |name| {
        let stage = figures.stages.iter().find(|stage| stage.name == name);
        stage.map_or("-".into(), |stage| time(stage.time.median))
    };
    let whole = figures.whole();
    let [moves_per_second, gb_per_second] = rates(whole);
    let skipped =
        100 * u128::from(whole.skipped) / u128::from(whole.simulated + whole.skipped).max(1);
    [
        escape::text(&figures.input),
        format!("{}x{}", figures.rows, figures.columns),
        figures.moves.to_string(),
        figures.threads.to_string(),
        median("parse"),
        median("part 1"),
        median("part 2"),
        median("whole"),
        moves_per_second,
        gb_per_second,
        format!("{skipped}%"),
    ]
}

fn race_row(figures: &Figures) -> Option<[String; 9]> {
    let Race { woes, other, .. } = figures.race.as_ref()?;
    let [ours, our_memory, our_cpu] = side_cells(woes);
    let unknown = || "-".to_owned();
    let ([theirs, their_memory, their_cpu], ratio, interval) = match other {
        Other::Finished { side, ratio, interval } => {
            (side_cells(side), format!("{ratio:.2}"), interval_text(interval))
        }
        Other::TimedOut(limit) => ([over(*limit), unknown(), unknown()], unknown(), unknown()),
    };
    let name = escape::text(&figures.input);
    Some([name, ours, our_memory, theirs, their_memory, ratio, our_cpu, their_cpu, interval])
}

/// A solver's median time, peak memory and CPU time.
fn side_cells(side: &Side) -> [String; 3] {
    let memory = format!("{:.1} MiB", side.peak_bytes as f64 / f64::from(1 << 20));
    [time(side.time.median), memory, time(side.cpu_seconds)]
}

/// The text that replaces the time of a solver that ran past this time limit.
pub fn over(limit: Duration) -> String {
    format!("over {} s", limit.as_secs_f64())
}

fn interval_text(interval: &Interval) -> String {
    let Some((low, high)) = interval.bounds() else {
        return format!("needs --runs {FEWEST_ROUNDS} or more");
    };
    let tie = if interval.includes_one() { " (includes 1: no clear difference)" } else { "" };
    format!("{low:.3} to {high:.3}{tie}")
}

/// Lays out a table, with the first column aligned left and the others right.
fn aligned<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [headings.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or_default());
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        let gap = " ".repeat(widths[0] - row[0].chars().count());
        format!("{}{gap}{}\n", row[0], cells.collect::<String>())
    };
    rows.iter().map(line).collect()
}

fn meaning_of_ratio(race: &Race) -> String {
    format!("the time of `{}` over that of woes; its answers are right", race.command_line())
}

fn rates(stage: &Stage) -> [String; 2] {
    [format!("{:.1}M", stage.moves_per_second / 1e6), format!("{:.3}", stage.gb_per_second)]
}

fn times(timing: &Timing) -> String {
    [timing.median, timing.min, timing.max].map(|it| format!(" {:>9}", time(it))).concat()
}

fn time(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}
