//! A *study* looks for a solver's answers in its [`Sample`]s.
//!
//! The *candidates* are the numbers in the first sample. A candidate's *place* is a [`Slot`] that
//! finds the corresponding number in each other sample. A candidate passes a test if it has a place
//! whose number passes in every sample.
//!
//! An answer is a number that is the right sum on every probe, or near it on every probe. Failing
//! that, it is a number that follows its part's name, as in `part 2: 9021`, or that is large and
//! depends on the input.

use std::collections::HashSet;

use warehouse_woes::Part;

use super::numbers::{self, Number};
use super::probe::Sample;
use super::slot::Slot;
use crate::rival::question::other_part;

/// A search tries only this many candidates, the last ones that it could use, which bounds the work
/// on a flood of output.
const MOST_TRIED: usize = 64;
/// The sums of a probe are larger than this. Counts of boxes or of milliseconds are mostly smaller.
const LARGE: u128 = 1000;

pub struct Study<'a> {
    /// The character that is taken to separate thousands, if any.
    pub separator: Option<char>,
    /// There is at least one sample.
    samples: &'a [Sample],
    /// The numbers in each sample.
    numbers: Vec<Vec<Number<'a>>>,
}

/// A place where the solver prints an answer.
pub struct Found {
    pub slot: Slot,
    /// The index of that answer among the candidates.
    pub index: usize,
}

impl<'a> Study<'a> {
    pub fn new(samples: &'a [Sample], separator: Option<char>) -> Self {
        let numbers = samples.iter().map(|sample| numbers::in_lines(&sample.stdout, separator));
        Self { separator, samples, numbers: numbers.collect() }
    }

    /// The places where a part's sum is printed, rightly or nearly so.
    pub fn answers(&self, part: Part) -> Vec<Found> {
        let is_right = |number: &Number, sample: &Sample| {
            sample.solution.sum(part).is_some_and(|sum| number.is(sum))
        };
        let is_near = |number: &Number, sample: &Sample| is_near(number, sample, part);

        let (mut found, mut kinds_of_line) = (Vec::new(), HashSet::new());
        for (index, number) in self.last_candidates(|number| is_near(number, &self.samples[0])) {
            // Of a series of lines that differ only in their numbers, only the last is an answer.
            let kind_of_line = (number.pattern, number.label);
            if kinds_of_line.contains(&kind_of_line) {
                continue;
            }
            let mut place = self.place(index, |numbers| self.in_all(numbers, is_right));
            // Running totals are near the sum too. So a number that is only near it must come last,
            // or be labelled with the part.
            if place.is_none() && (found.is_empty() || number.label == Some(part)) {
                let test =
                    |numbers: &[&Number]| self.in_all(numbers, is_near) && !all_same(numbers);
                place = self.place(index, test);
            }
            if let Some(place) = place {
                kinds_of_line.insert(kind_of_line);
                found.push(place);
            }
        }
        found
    }

    /// The likeliest place of a part's answer, for a solver that prints nothing near the sum.
    /// `taken` holds the indices of the other part's answers.
    pub fn wrong_answer(&self, part: Part, taken: &[usize]) -> Option<Found> {
        let taken_patterns: Vec<_> =
            taken.iter().map(|&at| self.candidates()[at].pattern).collect();
        let named = self.last_candidates(|number| number.named_part == Some(part));
        let large_and_varying = self.last_candidates(is_large).filter(|&(at, _)| self.varies(at));
        let like_the_other =
            self.last_candidates(|number| taken_patterns.contains(&number.pattern));
        let unnamed = large_and_varying.chain(like_the_other).filter(|(at, _)| !taken.contains(at));
        named.chain(unnamed).find_map(|(index, _)| self.place(index, |_| true))
    }

    /// Whether part 2's sum comes before part 1's, with no labels to say that this is meant.
    pub fn are_swapped(&self, one: &[Found], two: &[Found]) -> bool {
        let is_labelled = |found: &[Found], part| {
            found.iter().any(|found| self.candidates()[found.index].label == Some(part))
        };
        let first_of_one = one.iter().map(|found| found.index).min();
        let last_of_two = two.iter().map(|found| found.index).max();
        let two_comes_first = first_of_one.zip(last_of_two).is_some_and(|(one, two)| two < one);
        two_comes_first && !(is_labelled(one, Part::One) && is_labelled(two, Part::Two))
    }

    /// Whether every number that could be an answer is the same on two different probes.
    pub fn ignores_input(&self) -> bool {
        let has_two_probes = !self.samples.iter().all(|sample| self.is_of_first_probe(sample));
        let same_count = self.numbers.iter().all(|it| it.len() == self.candidates().len());
        // Where there are large numbers, a small one that follows no part's name is not the answer.
        let has_large = self.candidates().iter().any(is_large);
        let could_be_answer = |it: &Number| !has_large || is_large(it) || it.named_part.is_some();
        has_two_probes
            && same_count
            && !self.last_candidates(could_be_answer).any(|(index, _)| self.varies(index))
    }

    fn candidates(&self) -> &[Number<'a>] {
        &self.numbers[0]
    }

    /// The candidates that are `wanted`, with their indices, the last first.
    fn last_candidates(
        &self,
        mut wanted: impl FnMut(&Number) -> bool,
    ) -> impl Iterator<Item = (usize, &Number<'a>)> {
        let candidates = self.candidates().iter().enumerate().rev();
        candidates.filter(move |(_, number)| wanted(number)).take(MOST_TRIED)
    }

    /// The place of the candidate at `index`, if it has one whose numbers, one from each sample,
    /// pass `test`. A number that changes when a probe is run again is a time, and never passes.
    fn place(&self, index: usize, test: impl Fn(&[&Number]) -> bool) -> Option<Found> {
        let is_repeatable = |numbers: &[&Number]| {
            self.in_all(numbers, |number, sample| {
                !self.is_of_first_probe(sample) || number.text == numbers[0].text
            })
        };
        let slot = Slot::learn(&self.numbers, index, |it| is_repeatable(it) && test(it))?;
        Some(Found { slot, index })
    }

    /// Whether the candidate at `index` depends on the input, and on nothing else.
    fn varies(&self, index: usize) -> bool {
        self.place(index, |_| true).is_some() && self.place(index, all_same).is_none()
    }

    /// Takes one number from each sample, and says whether each passes `test` with its sample.
    fn in_all(&self, numbers: &[&Number], test: impl Fn(&Number, &Sample) -> bool) -> bool {
        numbers.iter().zip(self.samples).all(|(number, sample)| test(number, sample))
    }

    fn is_of_first_probe(&self, sample: &Sample) -> bool {
        sample.solution == self.samples[0].solution
    }
}

fn all_same(numbers: &[&Number]) -> bool {
    numbers.iter().all(|number| number.text == numbers[0].text)
}

/// Whether a number is within a third of a part's sum, and no nearer to the other part's.
fn is_near(number: &Number, sample: &Sample, part: Part) -> bool {
    let (Some(value), Some(own)) = (number.value, sample.solution.sum(part)) else {
        return false;
    };
    let distance = |sum: u128| value.abs_diff(sum as i128);
    let other = sample.solution.sum(other_part(part));
    distance(own) <= own / 3 && other.is_none_or(|other| distance(own) <= distance(other))
}

fn is_large(number: &Number) -> bool {
    number.value.is_some_and(|value| value.unsigned_abs() >= LARGE)
}
