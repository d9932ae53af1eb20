//! Looks for the answers in what a solver printed for the probes.
//!
//! An answer is a number that is the right sum on every probe, or near it on every probe. Failing
//! that, it is a number that is labelled as one, or that is large and depends on the input.

use std::collections::HashSet;

use warehouse_woes::Part;

use super::numbers::{self, Number};
use super::probe::Sample;
use super::question::sum;
use super::slot::Slot;

/// Numbers that are tried for one answer, from the end. It bounds the work on a flood of output.
const MOST_TRIED: usize = 64;
/// Every sum of a probe is larger. Counts of boxes or of milliseconds are mostly smaller.
const LARGE: u128 = 1000;

pub struct Study<'a> {
    /// Between thousands.
    pub separator: Option<char>,
    /// One or more, each with its numbers.
    samples: Vec<(&'a Sample, Vec<Number<'a>>)>,
}

/// A slot, and the index of its number in the first sample.
pub struct Found {
    pub slot: Slot,
    pub index: usize,
}

impl<'a> Study<'a> {
    pub fn new(samples: &'a [Sample], separator: Option<char>) -> Self {
        let numbers = |sample: &'a Sample| (sample, numbers::in_lines(&sample.stdout, separator));
        Self { separator, samples: samples.iter().map(numbers).collect() }
    }

    /// Where a part's sum is printed, rightly or nearly so.
    ///
    /// Of numbers that are only near the sum, as running totals are, one counts if it is labelled
    /// with the part or comes last.
    pub fn answers(&self, part: Part) -> Vec<Found> {
        let sums: Vec<_> = self.samples.iter().map(|(it, _)| sum(&it.solution, part)).collect();
        let all = |test: fn(&Number, u128) -> bool, found: &[&Number]| {
            found.iter().zip(&sums).all(|(number, sum)| sum.is_some_and(|sum| test(number, sum)))
        };
        let (mut found, mut patterns) = (Vec::new(), HashSet::new());
        for (index, number) in self.last_numbers(|number| all(is_near, &[number])) {
            // Of a series of like lines, only the last can be the answer.
            if patterns.contains(&(number.pattern, number.label)) {
                continue;
            }
            let may_be_near = found.is_empty() || number.label == Some(part);
            let near = || self.slot(index, |found| all(is_near, found) && !is_constant(found));
            let exact = self.slot(index, |found| all(|number, sum| number.is(sum), found));
            if let Some(slot) = exact.or_else(|| may_be_near.then(near)?) {
                patterns.insert((number.pattern, number.label));
                found.push(slot);
            }
        }
        found
    }

    /// Where a part's answer stands if it is nothing like the sum. Other parts have `taken` theirs.
    pub fn wrong_answer(&self, part: Part, taken: &[usize]) -> Option<Found> {
        let is_free = |&(index, _): &(usize, &Number)| !taken.contains(&index);
        let is_like_taken = |number: &Number| {
            taken
                .iter()
                .any(|&at| self.first().get(at).is_some_and(|it| it.pattern == number.pattern))
        };
        let labelled = self.last_numbers(|number| number.label == Some(part));
        let varying = self.last_numbers(is_large).filter(|&(index, _)| self.varies(index));
        labelled
            .chain(varying.filter(is_free))
            .chain(self.last_numbers(is_like_taken).filter(is_free))
            .find_map(|(index, _)| self.slot(index, |_| true))
    }

    /// Whether part 2's sum comes first, with no labels to say that this is meant.
    pub fn are_swapped(&self, one: &[Found], two: &[Found]) -> bool {
        let label = |found: &Found| self.first().get(found.index).and_then(|number| number.label);
        let is_labelled = |found: &[Found], part| found.iter().any(|it| label(it) == Some(part));
        let comes_first = |two: &Found| one.iter().all(|one| two.index < one.index);
        !(one.is_empty() || two.is_empty())
            && two.iter().all(comes_first)
            && !(is_labelled(one, Part::One) && is_labelled(two, Part::Two))
    }

    /// Whether no number that could be an answer depends on the input. Times may.
    pub fn ignores_input(&self) -> bool {
        let has_large = self.first().iter().any(is_large);
        let could_answer = |it: &Number| !has_large || is_large(it) || it.label.is_some();
        self.has_two_probes()
            && self.samples.iter().all(|(_, numbers)| numbers.len() == self.first().len())
            && !self.last_numbers(could_answer).any(|(index, _)| self.varies(index))
    }

    fn first(&self) -> &[Number<'a>] {
        &self.samples[0].1
    }

    fn has_two_probes(&self) -> bool {
        self.samples.iter().any(|(sample, _)| sample.solution != self.samples[0].0.solution)
    }

    /// The first sample's last numbers of a kind, from the end, each with its index.
    fn last_numbers(
        &self,
        mut wanted: impl FnMut(&Number) -> bool,
    ) -> impl Iterator<Item = (usize, &Number<'a>)> {
        let numbers = self.first().iter().enumerate().rev();
        numbers.filter(move |(_, number)| wanted(number)).take(MOST_TRIED)
    }

    /// A number that changes when a probe is run again is a time, and gets no slot.
    fn slot(&self, index: usize, fit: impl Fn(&[&Number]) -> bool) -> Option<Found> {
        let is_steady = |found: &[&Number]| {
            let is_first_probe = |sample: &Sample| sample.solution == self.samples[0].0.solution;
            let mut found_in = found.iter().zip(&self.samples);
            found_in.all(|(it, (sample, _))| !is_first_probe(sample) || it.text == found[0].text)
        };
        let outputs: Vec<_> = self.samples.iter().map(|(_, numbers)| &numbers[..]).collect();
        let slot = Slot::learn(&outputs, index, |found| is_steady(found) && fit(found))?;
        Some(Found { slot, index })
    }

    /// Whether a number is steady, and yet not the same for all probes.
    fn varies(&self, index: usize) -> bool {
        self.slot(index, |_| true).is_some() && self.slot(index, is_constant).is_none()
    }
}

fn is_constant(found: &[&Number]) -> bool {
    found.iter().all(|number| number.text == found[0].text)
}

/// Within a third, which tells a probe's two sums apart.
fn is_near(number: &Number, sum: u128) -> bool {
    number.value.is_some_and(|value| value.abs_diff(sum as i128) <= sum / 3)
}

fn is_large(number: &Number) -> bool {
    number.value.is_some_and(|value| value.unsigned_abs() >= LARGE)
}
