//! Counts the boxes, and adds up their rows and columns, by popcount and never a box at a time.
//!
//! A bit's *offset* in its [`Word`] runs from 0 to 63. The offsets of the bits that are set can be
//! added one binary digit at a time: digit `k` contributes 2ᵏ for each of those bits whose offset
//! has that digit. So six popcounts are enough for a word.

use std::ops::Add;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::Grid;
use super::word::Word;
use crate::Result;
use crate::tuning::{Tuning, count_event};

/// A count of boxes, and the sums of their rows and of their columns.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Totals {
    pub boxes: u64,
    rows: u128,
    columns: u128,
}

/// Mask `k` selects the bits whose offset, from 0 to 63, has binary digit `k` set.
const DIGITS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

impl Totals {
    /// The [GPS sum](crate::Position::gps) of the boxes.
    pub fn gps(self) -> u128 {
        100 * self.rows + self.columns
    }

    /// The totals of the same boxes, once their map has been doubled in width for part 2.
    pub fn widened(self) -> Self {
        Self { columns: 2 * self.columns, ..self }
    }

    /// The totals of the rows in `words`, of which the first is row `top`. A row starts every
    /// `width` tiles, which must be a whole number of words or a power of two.
    #[inline(always)]
    pub fn of(words: &[Word], width: usize, top: usize, wide: bool, tuning: &Tuning) -> Self {
        let mut totals = Self::default();
        if width <= 64 {
            // The low binary digits of a box's offset are its column, and the high ones its row.
            let (boxes, offsets, columns) = add_offsets(words, wide, width, tuning);
            let rows = (offsets - columns) >> width.ilog2();
            totals = Self { boxes, rows, columns };
        } else {
            for (row, words) in (0_u64..).zip(words.chunks(width / 64)) {
                let (boxes, columns, _) = add_offsets(words, wide, 1, tuning);
                let rows = u128::from(row) * u128::from(boxes);
                totals = totals + Self { boxes, rows, columns };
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

/// Gives three numbers for the boxes in `words`: their count, the sum of their offsets, and the sum
/// of their offsets modulo `modulus`, a power of two up to 64. Here an offset counts tiles from the
/// start of `words`.
#[inline(always)]
fn add_offsets(words: &[Word], wide: bool, modulus: usize, tuning: &Tuning) -> (u64, u128, u128) {
    let mut boxes = 0;
    let mut offsets = 0;
    let mut remainders = 0;
    // Within a piece of up to 2²⁰ words no sum passes 2⁵², so the inner loop can use 64 bits.
    for (piece, words) in words.chunks(tuning.sum_words).enumerate() {
        let mut count = 0;
        let mut words_to_end = 0;
        let mut digits = [0; 6];
        for word in words {
            let ones = |mask: u64| u64::from((word.one_bit_a_box(wide) & mask).count_ones());
            count += ones(!0);
            // Each box is added once for its own word and once for each later word of the piece.
            words_to_end += count;
            for (sum, digit) in digits.iter_mut().zip(DIGITS) {
                *sum += ones(digit);
            }
        }
        if piece > 0 {
            count_event!(tuning, SumContinued);
        }
        let lowest_digits =
            |len: usize| (0..6).map(|k| u64::from(k < len) * (digits[k] << k)).sum::<u64>();
        let end = (piece * tuning.sum_words + words.len()) as u128;
        let word_numbers = end * u128::from(count) - u128::from(words_to_end);
        boxes += count;
        offsets += 64 * word_numbers + u128::from(lowest_digits(6));
        remainders += u128::from(lowest_digits(modulus.ilog2() as usize));
    }
    (boxes, offsets, remainders)
}

impl Grid<'_> {
    /// The totals of all boxes. It reads every row that is in memory; the other rows were added up
    /// as they were parsed. It fails if a row could not be loaded.
    pub fn totals(&self) -> Result<Totals> {
        let not_loaded = self.totals_not_loaded()?;
        let layout = self.layout;
        let tuning = &self.tuning;
        let level = self.level;
        let rows = self.loaded_rows();
        let words = &self.words[..];
        let height = tuning.task.div_ceil(layout.pitch);
        let task = |top: usize| {
            let words = &words[layout.words_of(top..rows.end.min(top + height))];
            dispatch!(level, _ => Totals::of(words, 64 * layout.pitch, top, layout.wide, tuning))
        };
        let loaded = if rows.is_empty() {
            Totals::default()
        } else if rows.len() <= height {
            task(rows.start)
        } else {
            rows.clone().into_par_iter().step_by(height).map(task).reduce(Totals::default, Add::add)
        };
        Ok(loaded + not_loaded)
    }
}
