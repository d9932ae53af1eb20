//! Works out which of the numbers that a [`Rival`](super::Rival) prints are its answers.
//!
//! For most solvers they are the last integers on standard output. Unless those are right and
//! [`stand_alone`], the solver is run on each [`probe`], and a [`Study`] of what it prints makes a
//! [`slot`] for each answer.
//!
//! There is one rule: a number counts as an answer only where the exact right sum has been seen. So
//! we never guess where a wrong answer stands, and a right number elsewhere counts for nothing.
//! Nor does a right number count against the solver's own [`claim`].

mod claim;
mod layout;
mod numbers;
mod probe;
mod slot;
mod study;

use warehouse_woes::{Part, Solution};

use super::question::{PARTS, Question};
use super::run::Transcript;
use crate::console::values::part_number;
pub use claim::wrong_claim;
pub use numbers::Number;
pub use probe::{Sample, pushing_last, samples, twins};
pub use study::{LastValues, Study, last_values};

/// The number that a solver has printed for each part, in the order of the parts.
pub type Answers<'a> = Vec<(Part, Number<'a>)>;

/// The integers that end the last lines that hold one: `part 1: 10092` and then `part 2: 9021`. If
/// there is only one such line, they are its last integers: `10092 9021`.
pub fn last_integers(output: &[String], question: Question) -> Option<Answers<'_>> {
    let parts = question.parts();
    let integers = output.iter().rev().map(|line| {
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

/// The parts whose right sum stands anywhere in the lines.
pub fn printed_parts(lines: &[String], solution: &Solution) -> Vec<Part> {
    let is_printed = |sum| numbers::whole_numbers(lines).any(|it| it.try_into() == Ok(sum));
    PARTS.into_iter().filter(|&part| solution.sum(part).is_some_and(is_printed)).collect()
}

/// The parts of the question that a run has answered rightly, even if it has then crashed. Unless a
/// `study` has shown where the answers stand, any number on either stream counts.
pub fn right_parts(
    study: Option<&Study>,
    run: &Transcript,
    question: Question,
    solution: &Solution,
) -> Vec<Part> {
    let mut parts = question.parts();
    match study.filter(|study| study.layout.covers(question)) {
        Some(Study { stream, layout, .. }) => parts.retain(|&part| {
            let lines = &run.on(*stream).lines;
            let answers = layout.read(lines, Question { part: Some(part), ..question }, solution);
            answers.is_ok_and(|answers| answers.iter().all(|(_, it)| it.is(solution, part)))
        }),
        None => {
            let printed =
                [&run.stdout, &run.stderr].map(|it| printed_parts(&it.lines, solution)).concat();
            parts.retain(|part| printed.contains(part));
        }
    }
    parts
}
