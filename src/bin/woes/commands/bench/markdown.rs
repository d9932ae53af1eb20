//! Writes [`Row`]s as one Markdown table, with a row for each solver and a column for each input.

use super::figures::{Figures, Row};
use super::formats::{self, RATIO_KEY};
use super::machine::Machine;
use super::ranking::{self, Standing};
use crate::console::escape;

const RACE: &str = "Each time is the median for a whole process; the solvers took turns, and every answer was checked. They are ranked by inputs solved, then by the mean ratio: the geometric mean of their ratios on those inputs.";
const OVER_FIRST: &str =
    "After \"over\" comes the same ratio over the solver that was given first.";
const NO_RACE: &str = "Each time is the median for parsing and solving, within one process.";

/// `solvers` has the name of each solver, `woes` first. At least one row has figures.
pub fn of(rows: &[Row], solvers: &[String], machine: &Machine, remarks: &[String]) -> String {
    let is_race = solvers.len() > 1;
    let line = |rank: &str, solver: &str, cell: &dyn Fn(&Row) -> String, mean: &str| {
        let cells: String = rows.iter().map(|row| format!(" {} |", cell(row))).collect();
        match is_race {
            true => format!("| {rank} | {solver} |{cells} {mean} |\n"),
            false => format!("| {solver} |{cells}\n"),
        }
    };
    let mut text = line("Rank", "Solver", &|row| code(&row.input), "Mean ratio");
    text += &line("--:", "---", &|_| "--:".into(), "--:");
    for (rank, standing) in (1..).zip(ranking::of(rows, solvers.len())) {
        let name = name(solvers, standing.solver);
        let result = |row: &Row| cell(row, standing.solver, solvers);
        text += &line(&format!("{rank}"), &name, &result, &mean(&standing, rows.len()));
    }

    let counts = |figures: &Figures| match figures.entries.first() {
        Some(Ok(woes)) => (woes.side.time.runs, figures.race_threads),
        _ => (figures.whole().time.runs, figures.threads),
    };
    let (rounds, threads): (Vec<_>, _) =
        rows.iter().flat_map(|row| &row.figures).map(counts).unzip();
    let rounds = range(rounds, "round");
    let threads = range(threads, "thread");
    let mut method = if is_race { vec![RACE, RATIO_KEY] } else { vec![NO_RACE] };
    let mut finishes = rows.iter().flat_map(Row::entries).flatten();
    method.extend(finishes.any(|finish| finish.against_first.is_some()).then_some(OVER_FIRST));
    method.extend(formats::skipped_key(rows));
    method.extend(remarks.iter().map(String::as_str));
    let method = method.join(" ");
    format!("{text}\nMeasured with {machine}, in {rounds}; woes used {threads}. {method}\n")
}

/// A solver's result on an input, and then its ratio over the first solver, if it has one.
fn cell(row: &Row, solver: usize, solvers: &[String]) -> String {
    let result = formats::result(row, solver);
    match row.finish(solver).and_then(|finish| finish.against_first.as_ref()) {
        Some(ratio) => format!("{result}; over {}: {}", name(solvers, 1), formats::ratio(ratio)),
        None => result,
    }
}

/// A solver's mean ratio. One over fewer than all `inputs` cannot be compared with the others, and
/// says so.
fn mean(standing: &Standing, inputs: usize) -> String {
    let mean = formats::mean_ratio(standing);
    let solved = standing.solved;
    if (1..inputs).contains(&solved) { format!("{mean} (on {solved} of {inputs})") } else { mean }
}

/// A solver's name, with its number if another solver has the same name.
fn name(solvers: &[String], solver: usize) -> String {
    let name = &solvers[solver];
    let is_shared = solvers.iter().filter(|&other| other == name).count() > 1;
    if is_shared && solver > 0 { format!("{} (solver {solver})", code(name)) } else { code(name) }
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
