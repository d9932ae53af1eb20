//! Makes part 2's tiles from part 1's by doubling every bit, those of the [rim](super::Layout) too.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Grid;
use super::store::Store;
use super::word::Word;
use crate::Result;

/// The number of words in a huge page, which is what one parallel task writes. If two threads took
/// a page fault on the same page, both would zero it.
const PAGE: usize = (2 << 20) / size_of::<Word>();

impl Grid<'_> {
    /// This grid, which must not be wide yet, at double width. A grid that loads its rows on demand
    /// must have none loaded: its wide copy gets its rows from the same source, and widens them as
    /// they are loaded.
    pub fn widened(&self) -> Result<Self> {
        let layout = self.layout.widened()?;
        let level = self.level;
        if let Some(demand) = &self.demand {
            return Ok(demand.grid(layout, self.tuning));
        }
        let mut store = Store::zeroed(layout.words(), &self.tuning)?;
        let narrow = &self.words[..self.layout.words()];
        let wide = &mut store[..layout.words()];
        let growth = layout.pitch / self.layout.pitch;
        // The narrow words for each task. Tests make this smaller, through `tuning.task`.
        let size = self.tuning.task.min(PAGE / growth);
        if narrow.len() <= size {
            widen(level, narrow, wide);
        } else {
            let tasks = narrow.par_chunks(size).zip(wide.par_chunks_mut(growth * size));
            tasks.for_each(|(narrow, wide)| widen(level, narrow, wide));
        }
        Ok(Grid::whole(store, layout, self.tuning))
    }
}

/// Widens the first `len` of `words`, so that they fill all of `words`.
pub(super) fn widen_in_place(level: Level, words: &mut [Word], len: usize) {
    let growth = words.len() / len;
    let mut buffer = [Word::default(); 64];
    // The work goes from back to front, so that no word is overwritten before it is read.
    for start in (0..len).step_by(buffer.len()).rev() {
        let narrow = &mut buffer[..64.min(len - start)];
        narrow.copy_from_slice(&words[start..][..narrow.len()]);
        widen(level, narrow, &mut words[growth * start..][..growth * narrow.len()]);
    }
}

/// Writes `narrow` at double width into `wide`. Usually `wide` has twice as many words. But a row
/// of under 32 tiles still fits one word when it is doubled, and then both have the same number.
fn widen(level: Level, narrow: &[Word], wide: &mut [Word]) {
    dispatch!(level, _ => if wide.len() == narrow.len() {
        for (&narrow, wide) in narrow.iter().zip(wide) {
            *wide = double(narrow);
        }
    } else {
        for (&narrow, wide) in narrow.iter().zip(wide.as_chunks_mut().0) {
            *wide = [double(narrow), double(narrow.map(|mask| mask >> 32))];
        }
    });
}

/// The first 32 tiles of a word, at double width.
#[inline(always)]
fn double(narrow: Word) -> Word {
    let Word { boxes: lefts, marks: walls } = narrow.map(interleave_zeros);
    Word { boxes: lefts | lefts << 1, marks: lefts | walls | walls << 1 }
}

/// Moves each of the lowest 32 bits from place `n` to place `2n`.
#[inline(always)]
fn interleave_zeros(bits: u64) -> u64 {
    let bits = bits & 0xFFFF_FFFF;
    let bits = (bits | bits << 16) & 0x0000_FFFF_0000_FFFF;
    let bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
    let bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    let bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}
