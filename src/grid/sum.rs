//! Counts the boxes and adds up their rows and columns by popcount, never a box at a time.

use std::ops::Add;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::Grid;
use super::word::Word;
use crate::tuning::{Event, Tuning};

/// A count of boxes, and the sums of their rows and of their columns.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Totals {
    pub boxes: u64,
    rows: u128,
    columns: u128,
}

/// Mask `k` has the bits whose number has bit `k` set.
const DIGITS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

impl Totals {
    pub fn gps(self) -> u128 {
        100 * self.rows + self.columns
    }

    /// The same narrow boxes at double width.
    pub fn widened(self) -> Self {
        Self { columns: 2 * self.columns, ..self }
    }

    /// Of rows that start every `spacing` tiles in `words`, the first of them row `top`. The
    /// spacing is a whole number of words, or a power of two.
    #[inline(always)]
    pub fn of(words: &[Word], spacing: usize, top: usize, wide: bool, tuning: &Tuning) -> Self {
        let mut totals = Self::default();
        if spacing <= 64 {
            // The low digits of a tile's number are its column, and the high ones its row.
            let (count, numbers, columns) = weigh(words, wide, spacing, tuning);
            let rows = (numbers - columns) >> spacing.ilog2();
            totals = Self { boxes: count, rows, columns };
        } else {
            for (row, words) in (0_u64..).zip(words.chunks(spacing / 64)) {
                let (count, columns, _) = weigh(words, wide, 1, tuning);
                let rows = u128::from(row) * u128::from(count);
                totals = totals + Self { boxes: count, rows, columns };
            }
        }
        Self { rows: totals.rows + top as u128 * u128::from(totals.boxes), ..totals }
    }
}

impl Add for Totals {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (rows, columns) = (self.rows + other.rows, self.columns + other.columns);
        Self { boxes: self.boxes + other.boxes, rows, columns }
    }
}

/// The boxes in `words`: their count, the sum of their tiles' numbers, and that of those numbers'
/// remainders by `modulus`, a power of two up to 64.
#[inline(always)]
fn weigh(words: &[Word], wide: bool, modulus: usize, tuning: &Tuning) -> (u64, u128, u128) {
    let (mut boxes, mut numbers, mut remainders) = (0, 0, 0);
    // In 2²⁰ words no sum passes 2⁵².
    for (piece, words) in words.chunks(tuning.sum_words).enumerate() {
        let (mut count, mut behind, mut digits) = (0, 0, [0; 6]);
        for word in words {
            let ones = |mask: u64| u64::from((word.anchors(wide) & mask).count_ones());
            count += ones(!0);
            // Each box is added once for its own word and once for each word after it.
            behind += count;
            for (sum, digit) in digits.iter_mut().zip(DIGITS) {
                *sum += ones(digit);
            }
        }
        if piece > 0 {
            tuning.note(Event::SumContinued);
        }
        let below =
            |places: usize| (0..6).map(|k| u64::from(k < places) * (digits[k] << k)).sum::<u64>();
        let end = (piece * tuning.sum_words + words.len()) as u128;
        boxes += count;
        numbers += 64 * (end * u128::from(count) - u128::from(behind)) + u128::from(below(6));
        remainders += u128::from(below(modulus.ilog2() as usize));
    }
    (boxes, numbers, remainders)
}

impl Grid<'_> {
    pub fn totals(&self) -> Totals {
        let (frame, tuning, level) = (self.frame, &self.tuning, self.level);
        let (rows, words) = (self.loaded_rows(), &self.words[..]);
        let height = tuning.task.div_ceil(frame.pitch);
        let part = |top: usize| {
            let words = &words[frame.words_of(top..rows.end.min(top + height))];
            dispatch!(level, _ => Totals::of(words, 64 * frame.pitch, top, frame.wide, tuning))
        };
        let loaded = if rows.len() <= height {
            part(rows.start)
        } else {
            rows.clone().into_par_iter().step_by(height).map(part).reduce(Totals::default, Add::add)
        };
        loaded + self.totals_not_loaded()
    }
}
