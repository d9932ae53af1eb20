//! Works out which of the numbers that a [`Rival`](super::Rival) prints are its answers.
//!
//! For most solvers they are the last integers. If those are not right, the solver is run on each
//! [`probe`], and a [`Study`] of what it prints makes a [`slot`] for each answer.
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
pub use numbers::Number;
pub use study::Study;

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
