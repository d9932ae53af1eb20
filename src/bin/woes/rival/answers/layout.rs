//! Learns a solver's [`Layout`] from the [`Sample`]s in which it printed a right sum.

use std::collections::{BTreeSet, HashSet};

use warehouse_woes::{Part, Solution};

use super::Answers;
use super::numbers::{self, Number};
use super::probe::Sample;
use super::slot::Slot;
use crate::rival::evidence::{Evidence, NoAnswer};
use crate::rival::question::{PARTS, Question};
use crate::rival::run::Stream;

/// Only the last so many copies of a sum are tried, which bounds the work on a flood of output.
const MOST_TRIED: usize = 64;

/// A *layout* says where in its output a solver prints its answers.
#[derive(Default)]
pub struct Layout {
    /// The character between thousands, if any.
    separator: Option<char>,
    /// A part has several slots if it is printed several times, and all must agree.
    slots: Vec<(Part, Slot)>,
    /// The evidence from each probe on which a part's slots held the right sum.
    pub proven: Vec<(Part, Evidence)>,
}

/// A sample, with the numbers on the stream that holds the answers.
type Parsed<'a> = (&'a Sample, Vec<Number<'a>>);

impl Layout {
    /// Reads the samples with no separator between thousands, and then with each character that may
    /// be one. The first reading that shows the most parts wins.
    pub fn learn(samples: &[Sample], stream: Stream, question: Question) -> Self {
        let lines = samples.iter().flat_map(|sample| &sample.transcript.on(stream).lines);
        let separators: BTreeSet<_> = lines.flat_map(|line| numbers::separators(line)).collect();
        let separators = [None].into_iter().chain(separators.into_iter().map(Some));
        let layouts = separators.map(|separator| Self::with(separator, samples, stream, question));
        let missing = |layout: &Self| PARTS.into_iter().filter(|&part| !layout.has(part)).count();
        layouts.min_by_key(missing).unwrap_or_default()
    }

    fn with(
        separator: Option<char>,
        samples: &[Sample],
        stream: Stream,
        question: Question,
    ) -> Self {
        let parsed: Vec<Parsed> = samples
            .iter()
            .filter(|sample| sample.transcript.result.is_ok())
            .map(|sample| {
                (sample, numbers::in_lines(&sample.transcript.on(stream).lines, separator))
            })
            .filter(|parsed| question.part.is_some() || !mixes_up_the_parts(parsed))
            .collect();
        let mut layout = Self { separator, ..Self::default() };
        for part in PARTS {
            let mut right: Vec<_> =
                parsed.iter().filter(|parsed| copies(parsed, part).next().is_some()).collect();
            // Where no box moves, the sum at the start is right too, and it is no answer. So the
            // easy input goes last, where it can only narrow a slot down.
            right.sort_by_key(|(sample, _)| sample.proves == Evidence::Easy);
            layout.slots.extend(slots(&right, part).into_iter().map(|slot| (part, slot)));
            if layout.has(part) {
                layout.proven.extend(right.iter().map(|(sample, _)| (part, sample.proves)));
            }
        }
        layout
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    fn has(&self, part: Part) -> bool {
        self.slots.iter().any(|slot| slot.0 == part)
    }

    /// Whether there is a slot for each part of the question.
    pub fn covers(&self, question: Question) -> bool {
        question.parts().into_iter().all(|part| self.has(part))
    }

    /// The answers in an output.
    pub fn read<'a>(
        &self,
        lines: &'a [String],
        question: Question,
        solution: &Solution,
    ) -> Result<Answers<'a>, NoAnswer> {
        let numbers = numbers::in_lines(lines, self.separator);
        let found = |part| -> Vec<_> {
            self.slots.iter().filter(|it| it.0 == part).map(|it| it.1.read(&numbers)).collect()
        };
        let [ones, twos] = PARTS.map(found);
        // Where a line is missing, a slot may slip onto the other part's answer. One number
        // never answers both parts: it is part 1's, unless it has only part 2's sum or label.
        let belongs_to = |part, number: &Number| {
            let is_in =
                |found: &[Option<Number>]| found.iter().flatten().any(|it| it.is_at(number));
            let looks_like_twos = number.is(solution, Part::Two) || number.label == Some(Part::Two);
            let is_twos = looks_like_twos && !number.is(solution, Part::One);
            !(is_in(&ones) && is_in(&twos)) || is_twos == (part == Part::Two)
        };
        let answer = |part| {
            let found = if part == Part::One { &ones } else { &twos };
            let own: Vec<_> = found.iter().flatten().filter(|it| belongs_to(part, it)).collect();
            if own.is_empty() || found.iter().any(Option::is_none) {
                return Err(NoAnswer::Missing(part));
            } else if own.iter().any(|number| number.value != own[0].value) {
                let mut lines: Vec<_> = own.iter().rev().map(|it| it.line.to_owned()).collect();
                lines.dedup();
                return Err(NoAnswer::Unclear(part, lines));
            }
            Ok((part, *own[0]))
        };
        question.parts().into_iter().map(answer).collect()
    }
}

/// The slots that hold a part's right sum in every one of the samples, or else in all that push a
/// box. They are sought among the first sample's numbers.
fn slots(samples: &[&Parsed], part: Part) -> Vec<Slot> {
    let Some(first) = samples.first() else { return Vec::new() };
    let outputs: Vec<_> = samples.iter().map(|(_, numbers)| &numbers[..]).collect();
    let is_right = |output: usize, number: &Number| number.is(&samples[output].0.solution, part);
    let may_spare_easy = first.0.proves == Evidence::Small
        && samples.last().is_some_and(|last| last.0.proves == Evidence::Easy);
    let without_easy = may_spare_easy.then(|| &outputs[..outputs.len() - 1]);
    let mut slots = Vec::new();
    let mut kinds_of_line = HashSet::new();
    for (index, number) in copies(first, part).rev().take(MOST_TRIED) {
        // Of a series of lines that differ only in their numbers, only the last is an answer.
        let kind_of_line = (number.pattern, number.label);
        if !kinds_of_line.contains(&kind_of_line)
            && let Some(slot) = Slot::learn(&outputs, index, is_right)
                .or_else(|| Slot::learn(without_easy?, index, is_right))
        {
            kinds_of_line.insert(kind_of_line);
            slots.push(slot);
        }
    }
    slots
}

/// Each copy of a part's right sum in a sample, with its index among the numbers.
fn copies<'p, 'a>(
    (sample, numbers): &'p Parsed<'a>,
    part: Part,
) -> impl DoubleEndedIterator<Item = (usize, &'p Number<'a>)> {
    numbers.iter().enumerate().filter(move |(_, number)| number.is(&sample.solution, part))
}

/// Whether part 2's sum comes before part 1's, with no labels to say that this is meant.
fn mixes_up_the_parts(parsed: &Parsed) -> bool {
    let is_labelled = |part| copies(parsed, part).any(|(_, number)| number.label == Some(part));
    let ends = copies(parsed, Part::One).next().zip(copies(parsed, Part::Two).next_back());
    ends.is_some_and(|((one, _), (two, _))| two < one) && !PARTS.into_iter().all(is_labelled)
}
