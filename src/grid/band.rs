//! What is kept of a map whose rows are loaded on demand: a digest of each *band* of rows, and
//! their bits only if the text cannot be read again.
//!
//! A grid gives each row whole words, which a thin map would mostly waste. So a band is *packed*
//! first, with as many rows to a word as fit:
//!
//! ```text
//!   a a a # # # # #
//!   b b b # # # # #   ─▶   a a a # b b b #
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::frame::Frame;
use super::store::Store;
use super::sum::Totals;
use super::word::Word;
use crate::tuning::Tuning;

/// The bands of a map as it is written.
pub(crate) struct Bands {
    pub frame: Frame,
    /// Rows in each band but the last.
    pub height: usize,
    pub(super) digests: Vec<Digest>,
    /// Every band, packed, if they are kept.
    pub(super) packed: Store,
}

/// What stands in for a band that is not loaded, and vouches for one that is read again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest {
    pub(super) totals: Totals,
    hash: u64,
}

impl Bands {
    pub fn rows(&self, band: usize) -> Range<usize> {
        band * self.height..self.frame.rows.min((band + 1) * self.height)
    }

    pub fn boxes(&self) -> u64 {
        self.digests.iter().map(|digest| digest.totals.boxes).sum()
    }

    /// Whether `words` are the rows that `band` had.
    pub fn matches(&self, band: usize, words: &mut [Word]) -> bool {
        let packed = pack(self.frame, words);
        let same = hash(&words[..packed]) == self.digests[band].hash;
        unpack(self.frame, words);
        same
    }

    /// Copies the rows of a kept band into `words`.
    pub fn copy(&self, band: usize, words: &mut [Word]) {
        let start = band * packed_len(self.frame, self.height);
        let len = packed_len(self.frame, self.rows(band).len());
        words[..len].copy_from_slice(&self.packed[start..start + len]);
        unpack(self.frame, words);
    }
}

impl Digest {
    /// Of the rows in `words`, from row `top` on. It leaves them packed.
    pub fn of(words: &mut [Word], frame: Frame, top: usize, level: Level, tuning: &Tuning) -> Self {
        dispatch!(level, _ => {
            let packed = pack(frame, words);
            let totals = Totals::of(&words[..packed], spacing(frame), top, frame.wide, tuning);
            Self { totals, hash: hash(&words[..packed]) }
        })
    }
}

/// Tiles from one packed row to the next.
fn spacing(frame: Frame) -> usize {
    if frame.pitch == 1 { frame.columns.next_power_of_two() } else { 64 * frame.pitch }
}

/// The words that `rows` packed rows take.
pub(super) fn packed_len(frame: Frame, rows: usize) -> usize {
    (rows * spacing(frame)).div_ceil(64)
}

/// Packs whole rows into the first of their own words, and says how many those are.
#[inline(always)]
fn pack(frame: Frame, words: &mut [Word]) -> usize {
    let (spacing, len) = (spacing(frame), packed_len(frame, words.len() / frame.pitch));
    if spacing < 64 {
        let (together, tiles) = (64 / spacing, (1 << spacing) - 1);
        for number in 0..len {
            let mut packed = Word::default();
            for row in words[number * together..].iter().take(together).rev() {
                packed = packed.map(|mask| mask << spacing);
                packed ^= row.map(|mask| mask & tiles);
            }
            words[number] = packed;
        }
    }
    len
}

/// Undoes [`pack`].
fn unpack(frame: Frame, words: &mut [Word]) {
    let spacing = spacing(frame);
    if spacing < 64 {
        for row in (0..words.len()).rev() {
            let (word, bit) = (row * spacing / 64, row * spacing % 64);
            words[row] = words[word].map(|mask| mask >> bit).walled_after(frame.columns);
        }
    }
}

/// One multiplication a word, none waiting for another. It is proof against accidents only.
#[inline(always)]
fn hash(words: &[Word]) -> u64 {
    let (mut sum, mut key) = (0_u64, 0_u64);
    for word in words {
        key = key.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(word.boxes ^ key) * u128::from(word.marks ^ key.rotate_left(29));
        sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    sum
}
