//! Lets a run up or down pass empty rows without reading them.
//!
//! Each row of a large grid is a cache line of its own, and most often a miss. So the grid is cut
//! across into *regions* of 32 to 64 rows, and the words of one column of a region, a *patch*, are
//! folded into one: which of its 64 columns of tiles are all floor. Later runs through the same
//! patch read only that.
//!
//! ```text
//!   . . O .
//!   . . . .   ─▶   1 1 0 0
//!   . . . #
//! ```
//!
//! A region remembers two patches, an even and an odd one, since a wide box may lie across both.
//! Any edit in the region forgets them.

use std::ops::Range;

use super::frame::Frame;
use crate::tuning::Tuning;

#[derive(Clone)]
pub(super) struct Patches {
    /// Empty until the first patch is noted.
    regions: Vec<[Patch; 2]>,
    /// A region is 2^`scale` words, so that an edit finds its own without a division.
    scale: u32,
    /// The shortest run that is worth a look.
    pub least_rows: usize,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    /// The column of words, counted from 1. With 0 nothing is known.
    column: usize,
    floor: u64,
}

impl Patches {
    pub fn new(frame: Frame, tuning: &Tuning) -> Self {
        let scale = frame.pitch.saturating_mul(tuning.patch_rows).ilog2() + 1;
        // A grid of a few bands stays in the cache.
        let cached = frame.words() < tuning.task / 4 || frame.rows < tuning.patch_rows;
        let least_rows = if cached { usize::MAX } else { 2 * tuning.patch_rows };
        Self { regions: Vec::new(), scale, least_rows }
    }

    /// The words of the region that holds `word`. The last region may reach past the grid.
    #[inline(always)]
    pub fn region(&self, word: usize) -> Range<usize> {
        let number = word >> self.scale;
        number << self.scale..(number + 1) << self.scale
    }

    /// The columns that are all floor in the patch of `word`, which lies in `column` of the words.
    #[inline(always)]
    pub fn floor(&self, word: usize, column: usize) -> Option<u64> {
        let patch = self.regions.get(word >> self.scale)?[column % 2];
        (patch.column == column + 1).then_some(patch.floor)
    }

    /// If the system refuses the memory for it, the patch is simply read again next time.
    pub fn note(&mut self, word: usize, column: usize, floor: u64) {
        let number = word >> self.scale;
        let missing = (number + 1).saturating_sub(self.regions.len());
        if self.regions.try_reserve(missing).is_ok() {
            self.regions.resize(self.regions.len() + missing, Default::default());
            self.regions[number][column % 2] = Patch { column: column + 1, floor };
        }
    }

    #[inline(always)]
    pub fn forget(&mut self, words: &Range<usize>) {
        if self.regions.is_empty() {
            return;
        }
        let end = self.regions.len().min(((words.end - 1) >> self.scale) + 1);
        for region in self.regions[..end].iter_mut().skip(words.start >> self.scale) {
            (region[0].column, region[1].column) = (0, 0);
        }
    }
}
