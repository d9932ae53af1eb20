//! What is kept of a map whose rows are loaded on demand: a [`Digest`] of each of its [`Bands`],
//! and their tiles too if the input is a stream that cannot be read again.
//!
//! A grid gives each row whole [`Word`]s, which a thin map would mostly waste. So a band is
//! *packed* before it is digested or kept, with as many rows to a word as fit:
//!
//! ```text
//!   a a a # # # # #
//!   b b b # # # # #   ─▶   a a a # b b b #
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::grid::store::Store;
use crate::grid::sum::Totals;
use crate::grid::{Layout, Word};
use crate::tuning::Tuning;

/// The bands of a map as it is written. A *band* is a fixed number of consecutive rows, which are
/// parsed and loaded together: about 256 KiB of text, or 4,096 short rows.
pub(crate) struct Bands {
    pub layout: Layout,
    /// The number of rows in each band but the last.
    pub height: usize,
    pub(in crate::grid) digests: Vec<Digest>,
    /// The packed tiles of every band if the input is a stream, and otherwise nothing.
    pub(in crate::grid) packed: Store,
}

/// A *digest* is the summary that is kept of a band in place of its rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest {
    /// The band's share of the GPS sum, for as long as it is not loaded.
    pub(super) totals: Totals,
    /// The checksum shows whether a band that is read again is still the same.
    checksum: u64,
}

impl Bands {
    /// The numbers of the rows in `band`.
    pub fn rows(&self, band: usize) -> Range<usize> {
        band * self.height..self.layout.rows.min((band + 1) * self.height)
    }

    /// Whether `words` hold the rows that `band` had when it was first parsed.
    pub fn matches(&self, band: usize, words: &mut [Word]) -> bool {
        let packed = pack(self.layout, words);
        let same = checksum(&words[..packed]) == self.digests[band].checksum;
        unpack(self.layout, words);
        same
    }

    /// Copies the rows of a band that was kept into `words`.
    pub fn copy(&self, band: usize, words: &mut [Word]) {
        let start = band * packed_len(self.layout, self.height);
        let len = packed_len(self.layout, self.rows(band).len());
        words[..len].copy_from_slice(&self.packed[start..start + len]);
        unpack(self.layout, words);
    }
}

impl Digest {
    /// Digests the rows in `words`, of which the first is row `top`. It leaves them packed.
    pub fn of(
        words: &mut [Word],
        layout: Layout,
        top: usize,
        level: Level,
        tuning: &Tuning,
    ) -> Self {
        dispatch!(level, _ => {
            let len = pack(layout, words);
            let totals = Totals::of(&words[..len], packed_width(layout), top, layout.wide, tuning);
            Self { totals, checksum: checksum(&words[..len]) }
        })
    }
}

/// The number of tiles from the start of one packed row to the start of the next.
fn packed_width(layout: Layout) -> usize {
    if layout.pitch == 1 { layout.columns.next_power_of_two() } else { 64 * layout.pitch }
}

/// The number of words that `rows` packed rows take.
pub(in crate::grid) fn packed_len(layout: Layout, rows: usize) -> usize {
    (rows * packed_width(layout)).div_ceil(64)
}

/// Packs the rows in `words` into the front of `words`, and says how many words they now take.
#[inline(always)]
fn pack(layout: Layout, words: &mut [Word]) -> usize {
    let width = packed_width(layout);
    let len = packed_len(layout, words.len() / layout.pitch);
    if width < 64 {
        let rows_a_word = 64 / width;
        let row_mask = (1 << width) - 1;
        for number in 0..len {
            let mut packed = Word::default();
            for row in words[number * rows_a_word..].iter().take(rows_a_word).rev() {
                packed = packed.map(|mask| mask << width);
                packed ^= row.map(|mask| mask & row_mask);
            }
            words[number] = packed;
        }
    }
    len
}

/// Undoes [`pack`].
fn unpack(layout: Layout, words: &mut [Word]) {
    let width = packed_width(layout);
    if width < 64 {
        for row in (0..words.len()).rev() {
            let (word, bit) = (row * width / 64, row * width % 64);
            words[row] = words[word].map(|mask| mask >> bit).walled_after(layout.columns);
        }
    }
}

/// A checksum that catches accidents, but not forgeries. It takes one multiplication a word, and
/// none of these waits for the result of another.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "both halves of each product are used")]
fn checksum(words: &[Word]) -> u64 {
    let mut sum = 0_u64;
    let mut key = 0_u64;
    for word in words {
        key = key.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(word.boxes ^ key) * u128::from(word.marks ^ key.rotate_left(29));
        sum = sum.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    sum
}
