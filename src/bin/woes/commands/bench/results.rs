//! Collects the [`Row`]s, prints each as it comes, and writes the table and the plot at the end.
//! Each format is written even if another cannot be.

use std::io::{self, Write};

use super::figures::{Identity, Row};
use super::machine::Machine;
use super::method::Method;
use super::{json, markdown, plot, table};
use crate::console::failure::{Context, Failure, Result, ignore_closed_pipe};
use crate::console::{escape, report};
use crate::output::Output;

/// The branch predictor can memorise fewer moves than this, when they are run again and again.
const MEMORABLE: u64 = 500_000;

pub struct Results<'a> {
    /// The solvers other than `woes`.
    others: Vec<Identity>,
    machine: &'a Machine,
    is_json: bool,
    rows: Vec<Row>,
    /// The first failure to write to standard output, if any.
    printed: Result,
}

impl<'a> Results<'a> {
    pub fn new(others: Vec<Identity>, machine: &'a Machine, is_json: bool) -> Self {
        Self { others, machine, is_json, rows: Vec::new(), printed: Ok(()) }
    }

    pub fn add(&mut self, row: Row) {
        self.print(&match self.is_json {
            true => json::lines(&row, &self.others),
            false => table::input(&row, self.rows.is_empty(), &self.numbered(), self.machine),
        });
        self.rows.push(row);
    }

    /// Writes what follows the last input. It fails if any input or any solver has failed.
    pub fn finish(
        mut self,
        method: &Method,
        markdown: Option<Output>,
        plot: Option<Output>,
    ) -> Result {
        let moves = self.rows.iter().flat_map(|row| &row.figures).map(|figures| figures.moves);
        let Some(fewest_moves) = moves.min() else {
            return self.printed.and(Err(Failure::Reported));
        };
        let remarks = method.remarks();
        if !self.is_json {
            self.print(&table::ending(&self.rows, &self.numbered(), &remarks));
        }
        let tabled = markdown.map_or(Ok(()), |output| {
            output.save(markdown::of(&self.rows, &self.labels(), self.machine, &remarks).as_bytes())
        });
        if let Some(output) = plot {
            let picture = plot::draw(&self.rows, &self.numbered(), self.machine, &remarks);
            output.save(picture.cannot("draw the plot")?.as_bytes())?;
        }
        self.printed.and(tabled)?;
        if method.times_stages && fewest_moves < MEMORABLE {
            report::note(
                "the branch predictor can memorise an input of under 500k moves, so its stage times are up to 4 times too good; use at least 1M moves",
            );
        }
        if self.rows.iter().all(Row::is_complete) { Ok(()) } else { Err(Failure::Reported) }
    }

    fn print(&mut self, text: &str) {
        if self.printed.is_ok() {
            self.printed = ignore_closed_pipe(io::stdout().write_all(text.as_bytes()));
        }
    }

    /// The name of each solver, `woes` first.
    fn labels(&self) -> Vec<String> {
        ["woes".into()].into_iter().chain(self.others.iter().map(Identity::label)).collect()
    }

    /// The same names, with the number of each other solver in front.
    fn numbered(&self) -> Vec<String> {
        let with_number = |(number, label): (usize, String)| match number {
            0 => label,
            _ => format!("{number}: {}", escape::text(&label)),
        };
        self.labels().into_iter().enumerate().map(with_number).collect()
    }
}
