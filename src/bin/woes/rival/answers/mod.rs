//! Works out which of the numbers that a [`Rival`](super::Rival) prints are its answers.
//!
//! For most solvers they are the last integers. Unless those are right and [`stand_alone`], the
//! solver is run on each [`probe`], and a [`Study`] of what it prints makes a [`slot`] for each
//! answer.
//!
//! There is one rule: a number counts as an answer only where the exact right sum has been seen. So
//! we never guess where a wrong answer stands, and a right number elsewhere counts for nothing.

mod layout;
mod numbers;
mod probe;
mod slot;
mod study;

use warehouse_woes::Part;

use super::question::Question;
use crate::console::values::part_number;
pub use numbers::{Number, whole_numbers};
pub use probe::{Sample, pushing_last};
pub use study::{LastValues, Study, last_values, right_parts};

/// The number that a solver has printed for each part, in the order of the parts.
pub type Answers<'a> = Vec<(Part, Number<'a>)>;

/// The integers that end the last lines that hold one: `part 1: 10092` and then `part 2: 9021`. If
/// there is only one such line, they are its last integers: `10092 9021`.
pub fn last_integers(stdout: &[String], question: Question) -> Option<Answers<'_>> {
    let parts = question.parts();
    let integers = stdout.iter().rev().map(|line| {
        let mut numbers = numbers::in_line(line, None);
        numbers.retain(|number| !number.text.contains('.'));
        numbers
    });
    let lines: Vec<_> = integers.filter(|line| !line.is_empty()).take(parts.len()).collect();
    let from_each = parts.len().checked_div(lines.len())?;
    let mut answers = Vec::new();
    for line in lines.iter().rev() {
        answers.extend(&line[line.len().checked_sub(from_each)?..]);
    }
    Some(parts.into_iter().zip(answers).collect())
}

/// Whether the answers' lines hold no other whole number than that of their part. In
/// `Part 2: 9000 (expected 9021)`, the last integer is not the solver's answer.
pub fn stand_alone(answers: &Answers) -> bool {
    let is_accounted_for = |number: &Number| {
        let mut beside = answers.iter().filter(|(_, answer)| answer.line == number.line);
        beside.any(|&(part, answer)| {
            number.is_at(&answer) || number.value == Some(part_number(part).into())
        })
    };
    let numbers = answers.iter().flat_map(|(_, answer)| numbers::in_line(answer.line, None));
    numbers.filter(|number| number.value.is_some()).all(|number| is_accounted_for(&number))
}
