//! Writes [`Row`]s as one Markdown table, with a row for each solver and a column for each input.

use super::figures::Row;
use super::machine::Machine;
use super::ranking::{self, Standing};
use super::table::time;
use crate::console::escape;

const RACE: &str = "Each time is the median for a whole process, over rounds in which the solvers took turns and every answer was checked. They are ranked by inputs solved, then by the geometric mean of their time over that of woes.";
const NO_RACE: &str = "Each time is the median for parsing and solving, within one process.";

/// `solvers` has the name of each solver, `woes` first.
pub fn of(rows: &[Row], solvers: &[String], machine: &Machine) -> String {
    let line = |first: &str, cell: &dyn Fn(&Row) -> String| {
        let cells: String = rows.iter().map(|row| format!(" {} |", cell(row))).collect();
        format!("| {} |{cells}\n", as_text(first))
    };
    let mut text = line("Solver", &|row| as_text(&row.input)) + &line("---", &|_| "--:".into());
    for Standing { solver, .. } in ranking::of(rows, solvers.len()) {
        let cell = |row: &Row| row.seconds(solver).map_or_else(|miss| miss.verdict.clone(), time);
        text += &line(&solvers[solver], &cell);
    }
    let method = if solvers.len() > 1 { RACE } else { NO_RACE };
    format!("{text}\nMeasured with {}. {method}\n", as_text(&machine.to_string()))
}

/// Escapes each character that can be markup within a line, on GitHub too.
fn as_text(text: &str) -> String {
    let escaped = |c| r"\`*_~[]<>&|$:@#".contains(c).then_some('\\').into_iter().chain([c]);
    escape::text(text).chars().flat_map(escaped).collect()
}
