//! Makes part 2's tiles from part 1's by doubling every bit, rim and all.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Grid;
use super::store::Store;
use super::word::Word;
use crate::Result;

/// Words in a huge page. Two threads that fault on the same page would both zero it.
const PAGE: usize = (2 << 20) / size_of::<Word>();

impl Grid<'_> {
    /// This whole, narrow grid at double width.
    pub fn widened(&self) -> Result<Grid<'static>> {
        let (frame, level) = (self.frame.widened()?, self.level);
        let mut store = Store::zeroed(frame.words(), &self.tuning)?;
        let (narrow, wide) = (&self.words[..self.frame.words()], &mut store[..frame.words()]);
        let growth = frame.pitch / self.frame.pitch;
        let size = self.tuning.task.min(PAGE / growth);
        if narrow.len() <= size {
            widen(level, narrow, wide);
        } else {
            let tasks = narrow.par_chunks(size).zip(wide.par_chunks_mut(growth * size));
            tasks.for_each(|(narrow, wide)| widen(level, narrow, wide));
        }
        Ok(Grid::whole(store, frame, self.tuning))
    }
}

/// `wide` is twice as long as `narrow`, or as long if every row still fits one word.
pub(super) fn widen(level: Level, narrow: &[Word], wide: &mut [Word]) {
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

/// The first 32 tiles at double width.
#[inline(always)]
fn double(narrow: Word) -> Word {
    let Word { boxes: lefts, marks: walls } = narrow.map(spread);
    Word { boxes: lefts | lefts << 1, marks: lefts | walls | walls << 1 }
}

/// Moves bit `n` to bit `2n`, for the first 32.
#[inline(always)]
fn spread(bits: u64) -> u64 {
    let bits = bits & 0xFFFF_FFFF;
    let bits = (bits | bits << 16) & 0x0000_FFFF_0000_FFFF;
    let bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
    let bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    let bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}
