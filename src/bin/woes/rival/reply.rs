//! What came of one run of another solver: its answers beside ours, or why there were none.

use std::fmt;

use warehouse_woes::{Part, Solution};

use super::answers::{Number, Unreadable};
use super::question::Question;
use super::run::{Cost, Stop};
use crate::console::escape;
use crate::console::values::part_number;

/// The solver's answers, compared with ours.
pub struct Reply {
    /// Empty if the solver is right.
    pub differences: Vec<Difference>,
    /// The lines that the answers were read from.
    pub lines: Vec<String>,
    pub cost: Cost,
}

/// One part on which the two solvers disagree.
#[derive(Clone)]
pub struct Difference {
    pub part: Part,
    ours: u128,
    theirs: String,
    /// Whether the answers differ by a multiple of 2^32, as they do if a 32-bit sum overflows.
    is_overflow: bool,
}

/// A run of the solver that gave no answers.
pub struct NoAnswer {
    pub cause: Cause,
    pub question: Question,
    /// The lines of its output that may show what went wrong.
    pub printed: Vec<String>,
    /// Whether it had printed the right answers before it crashed or timed out.
    pub was_right: bool,
}

#[derive(Clone, Copy)]
pub enum Cause {
    /// The solver crashed or timed out.
    Stopped(Stop),
    /// On this input, the answers are not where the solver usually prints them.
    NotFound,
    /// The solver would fail in the same way on every input.
    Unreadable(Unreadable),
}

impl Reply {
    pub(super) fn new(
        answers: Vec<(Part, Number)>,
        ours: &Solution,
        stdout: &[String],
        cost: Cost,
    ) -> Self {
        let mut lines: Vec<_> = answers.iter().map(|(_, number)| number.line).collect();
        lines.sort();
        lines.dedup();
        let differs = |(part, theirs): (Part, Number)| {
            let ours = ours.sum(part).filter(|&ours| !theirs.is(ours))?;
            let is_overflow = theirs.value.is_some_and(|value| value as u32 == ours as u32);
            Some(Difference { part, ours, theirs: theirs.text.into(), is_overflow })
        };
        let mut differences: Vec<_> = answers.into_iter().filter_map(differs).collect();
        differences.dedup_by_key(|difference| difference.part);
        Self { differences, lines: lines.iter().map(|&line| stdout[line].clone()).collect(), cost }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, ours, theirs, is_overflow } = self;
        let theirs = escape::text(theirs);
        write!(f, "part {}: woes says {ours}, the solver says {theirs:.60}", part_number(*part))?;
        if *is_overflow {
            write!(f, " (they differ by a multiple of 2^32)")?;
        }
        Ok(())
    }
}
