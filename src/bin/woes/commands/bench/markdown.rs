//! Writes [`Row`]s as one Markdown table, with a row for each solver and a column for each input.

use super::figures::{Figures, Row};
use super::formats::{self, RATIO_KEY};
use super::machine::Machine;
use super::ranking::{self, Standing};
use crate::console::escape;

const RACE: &str = "Each time is the median for a whole process; the solvers took turns, and every answer was checked. They are ranked by inputs solved, then by the geometric mean of their ratios.";
const NO_RACE: &str = "Each time is the median for parsing and solving, within one process.";

/// `solvers` has the name of each solver, `woes` first. At least one row has figures.
pub fn of(rows: &[Row], solvers: &[String], machine: &Machine) -> String {
    let line = |first: &str, cell: &dyn Fn(&Row) -> String| {
        let cells: String = rows.iter().map(|row| format!(" {} |", cell(row))).collect();
        format!("| {first} |{cells}\n")
    };
    let mut text = line("Solver", &|row| code(&row.input)) + &line("---", &|_| "--:".into());
    for Standing { solver, .. } in ranking::of(rows, solvers.len()) {
        let number = if solver == 0 { String::new() } else { format!("{solver}: ") };
        text += &line(&(number + &code(&solvers[solver])), &|row| formats::result(row, solver));
    }
    let counts = |figures: &Figures| match figures.entries.first() {
        Some(Ok(woes)) => (woes.side.time.runs, figures.race_threads),
        _ => (figures.whole().time.runs, figures.threads),
    };
    let (rounds, threads): (Vec<_>, _) =
        rows.iter().flat_map(|row| &row.figures).map(counts).unzip();
    let (rounds, threads) = (range(rounds, "round"), range(threads, "thread"));
    let method = if solvers.len() > 1 { format!("{RACE} {RATIO_KEY}") } else { NO_RACE.into() };
    format!("{text}\nMeasured with {machine}, in {rounds}; woes used {threads}. {method}\n")
}

/// `1 round`, `7 rounds` or `6 to 90 rounds`.
fn range(mut counts: Vec<usize>, noun: &str) -> String {
    counts.sort();
    match (counts[0], counts[counts.len() - 1]) {
        (_, 1) => format!("1 {noun}"),
        (least, most) if least == most => format!("{most} {noun}s"),
        (least, most) => format!("{least} to {most} {noun}s"),
    }
}

/// A code span, in which nothing is markup but the `|` that would end a cell.
fn code(text: &str) -> String {
    let text = escape::text(text).replace('|', r"\|");
    let fence = "`".repeat(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0));
    // Markdown drops one space at each end, which keeps the text apart from the fence.
    let pad = if text.is_empty() || text.trim_matches(['`', ' ']) != text { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}
