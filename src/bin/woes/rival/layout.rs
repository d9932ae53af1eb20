//! Which of the numbers that a solver prints are its answers.
//!
//! For most solvers they are the last integers. For the others they are learnt from the probes.
//! From then on only those slots are read, so a right number elsewhere counts for nothing.

use std::collections::BTreeSet;

use warehouse_woes::Part;

use super::numbers::{self, Number};
use super::probe::Sample;
use super::question::Question;
use super::slot::Slot;
use super::study::{Found, Study};

pub enum Layout {
    /// The last integer on each of the last two lines that hold one, or the last two on the only
    /// such line. For one part, the last integer of all.
    LastIntegers,
    /// A part has several slots if it is printed several times, and all must be right.
    Learnt { separator: Option<char>, slots: Vec<(Part, Slot)> },
}

/// An innocent cause of a difference.
#[derive(Clone, Copy)]
pub enum Unreadable {
    NoNumbers,
    IgnoresInput,
    /// With its part, if it is right enough to tell.
    OneAnswer(Option<Part>),
}

impl Layout {
    /// The answers, in the order of their parts.
    pub fn read<'a>(
        &self,
        stdout: &'a [String],
        question: Question,
    ) -> Option<Vec<(Part, Number<'a>)>> {
        let Self::Learnt { separator, slots } = self else {
            return last_integers(stdout, question.parts());
        };
        let numbers = numbers::in_lines(stdout, *separator);
        slots.iter().map(|(part, slot)| Some((*part, slot.read(&numbers)?))).collect()
    }

    pub fn learn(samples: &[Sample], question: Question) -> Result<Self, Unreadable> {
        if samples.is_empty() {
            return Ok(Self::LastIntegers);
        }
        if samples.iter().all(|sample| sample.stdout.is_empty()) {
            return Err(Unreadable::NoNumbers);
        }
        let parts = question.parts();
        let (study, mut found) = studies(samples)
            .map(|study| {
                let found: Vec<_> = parts.iter().map(|&part| study.answers(part)).collect();
                (study, found)
            })
            .min_by_key(|(_, found)| found.iter().filter(|found| found.is_empty()).count())
            .expect("there is a sample to study");

        let known = parts.iter().zip(&found).find(|(_, it)| !it.is_empty()).map(|(&part, _)| part);
        if known.is_none() && study.ignores_input() {
            return Err(Unreadable::IgnoresInput);
        }
        if let [one, two] = &mut found[..]
            && study.are_swapped(one, two)
        {
            std::mem::swap(one, two);
        }
        for missing in (0..parts.len()).rev() {
            if found[missing].is_empty() {
                let taken: Vec<_> = found.iter().flatten().map(|it| it.index).collect();
                found[missing].extend(study.wrong_answer(parts[missing], &taken));
            }
        }
        match found.iter().filter(|found| !found.is_empty()).count() {
            0 => Ok(Self::LastIntegers),
            count if count < parts.len() => Err(Unreadable::OneAnswer(known)),
            _ => {
                let slots =
                    |(part, all): (_, Vec<Found>)| all.into_iter().map(move |it| (part, it.slot));
                let slots = parts.into_iter().zip(found).flat_map(slots).collect();
                Ok(Self::Learnt { separator: study.separator, slots })
            }
        }
    }
}

/// The ways to look at the samples, the plainest first. A solver may be right on one probe only.
fn studies(samples: &[Sample]) -> impl Iterator<Item = Study<'_>> {
    let lines = samples.iter().flat_map(|sample| &sample.stdout);
    let seen: BTreeSet<_> = lines.flat_map(|line| numbers::separators(line)).collect();
    let separators: Vec<_> = [None].into_iter().chain(seen.into_iter().map(Some)).collect();
    let sets = [samples].into_iter().chain(samples.chunk_by(|a, b| a.solution == b.solution));
    sets.flat_map(move |set| separators.clone().into_iter().map(|it| Study::new(set, it)))
}

fn last_integers(stdout: &[String], parts: Vec<Part>) -> Option<Vec<(Part, Number<'_>)>> {
    let integers = stdout.iter().enumerate().rev().map(|(index, line)| {
        let mut numbers = numbers::in_line(index, line, None);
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
