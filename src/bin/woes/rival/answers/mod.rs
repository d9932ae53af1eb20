//! Works out which of the numbers that a [`Rival`](super::Rival) prints are its answers.
//!
//! For most solvers they are the last integers. Any other solver is run on each [`probe`], and a
//! [`Study`] of what it prints makes a [`Slot`] for each answer. From then on only those slots are
//! read, so a right number elsewhere counts for nothing.

mod numbers;
pub mod probe;
mod slot;
mod study;

use std::collections::{BTreeSet, HashSet};

use warehouse_woes::{Part, Solution};

use super::question::Question;
pub use numbers::Number;
use probe::Sample;
use slot::Slot;
use study::{Found, Study};

/// Where in its output a solver prints its answers.
pub enum Layout {
    /// The answers end the last lines that hold an integer: `part 1: 10092` and then
    /// `part 2: 9021`. If there is only one such line, they are its last integers: `10092 9021`.
    LastIntegers,
    /// The answers are where the samples have shown them to be.
    Learnt {
        /// The character between thousands, if any.
        separator: Option<char>,
        /// A part has several slots if it is printed several times, and all must be right.
        slots: Vec<(Part, Slot)>,
    },
}

/// Why a solver's output is not worth comparing. The likely cause is the way that the solver was
/// called, not a mistake in how it pushes boxes.
#[derive(Clone, Copy)]
pub enum Unreadable {
    NoNumbers,
    IgnoresInput,
    /// The solver prints one answer where two are wanted. The part is known if the answer is near
    /// that part's sum.
    OneAnswer(Option<Part>),
    /// The solver prints a placeholder for this part: the same number on every input.
    Constant(Part),
}

impl Layout {
    /// The answers in an output, in the order of their parts. `None` if one is missing.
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

    /// Works out the layout from what the solver printed for the probes.
    pub fn learn(samples: &[Sample], question: Question) -> Result<Self, Unreadable> {
        if samples.is_empty() {
            return Ok(Self::LastIntegers);
        }
        if samples.iter().all(|sample| sample.stdout.is_empty()) {
            return Err(Unreadable::NoNumbers);
        }
        let layout = Self::likeliest(samples, question.parts())?;
        let mut constant = question.parts();
        constant.retain(|&part| layout.is_constant(part, samples, question));
        match constant[..] {
            // The report will suggest checking the other part, and a map that is written wide has
            // none.
            [part] if !question.wide => Err(Unreadable::Constant(part)),
            _ => Ok(layout),
        }
    }

    fn likeliest(samples: &[Sample], parts: Vec<Part>) -> Result<Self, Unreadable> {
        // `found` holds the places of each part. We take the first study that finds the most parts.
        let (study, mut found) = studies(samples)
            .map(|study| {
                let found: Vec<_> = parts.iter().map(|&part| study.answers(part)).collect();
                (study, found)
            })
            .min_by_key(|(_, found)| found.iter().filter(|places| places.is_empty()).count())
            .expect("there is a sample to study");

        let known = found.iter().position(|places| !places.is_empty()).map(|index| parts[index]);
        if known.is_none() && study.ignores_input() {
            return Err(Unreadable::IgnoresInput);
        }
        // We take the answer that is printed first for part 1's, so that a solver that mixes up the
        // two parts is caught.
        if let [one, two] = &mut found[..]
            && study.are_swapped(one, two)
        {
            std::mem::swap(one, two);
        }
        // A part that has no place yet has a badly wrong answer, so we guess its place. Guessing
        // starts from the end of the output, so part 2 goes first.
        for index in (0..parts.len()).rev() {
            if found[index].is_empty() {
                let taken: Vec<_> = found.iter().flatten().map(|place| place.index).collect();
                found[index].extend(study.wrong_answer(parts[index], &taken));
            }
        }
        match found.iter().filter(|places| !places.is_empty()).count() {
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

    /// Whether the solver's answer to `part` stays the same while the right one changes.
    fn is_constant(&self, part: Part, samples: &[Sample], question: Question) -> bool {
        let (mut ours, mut theirs) = (HashSet::new(), HashSet::new());
        for sample in samples {
            let answers = self.read(&sample.stdout, question).unwrap_or_default();
            for (_, number) in answers.into_iter().filter(|answer| answer.0 == part) {
                ours.insert(sample.solution.sum(part));
                theirs.insert(number.text);
            }
        }
        ours.len() > 1 && theirs.len() == 1
    }
}

/// Whether the right answers stand anywhere in an output, part 1 first. This is for a solver that
/// has crashed, since its layout is learnt only from runs that succeed.
pub fn holds_right_answers(stdout: &[String], question: Question, solution: &Solution) -> bool {
    let mut numbers = stdout.iter().flat_map(|line| numbers::in_line(0, line, None));
    let mut sums = question.parts().into_iter().filter_map(|part| solution.sum(part));
    sums.all(|sum| numbers.any(|number| number.is(sum)))
}

/// The studies to try, the plainest first. They take all the samples, and then only those of one
/// input, since a solver may be right on only one. Each set is read with no separator between
/// thousands, and then with each character that may be one.
fn studies(samples: &[Sample]) -> impl Iterator<Item = Study<'_>> {
    let lines = samples.iter().flat_map(|sample| &sample.stdout);
    let seen: BTreeSet<_> = lines.flat_map(|line| numbers::separators(line)).collect();
    let separators: Vec<_> = [None].into_iter().chain(seen.into_iter().map(Some)).collect();
    let sets = [samples].into_iter().chain(samples.chunk_by(|a, b| a.solution == b.solution));
    sets.flat_map(move |set| separators.clone().into_iter().map(|it| Study::new(set, it)))
}

/// Reads [`Layout::LastIntegers`].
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
