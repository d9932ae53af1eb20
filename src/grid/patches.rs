//! Lets a long run of moves up or down pass empty rows without reading them.
//!
//! In a large grid, each row that the robot passes is a cache line of its own, and most often a
//! miss. So the grid is cut across into *layers* of 32 to 64 rows, and a *patch* is a piece of a
//! layer that is one [`Word`](super::Word) wide. Its words are combined into one mask, which says
//! which columns are all floor. Later runs through the same patch read only that mask.
//!
//! ```text
//!   . . O .
//!   . . . .   ─▶   1 1 0 0
//!   . . . #
//! ```
//!
//! A layer remembers two patches, one at an even word of the row and one at an odd word, since a
//! wide box may lie across two neighbours. Any edit in the layer discards both.

use std::ops::Range;

use super::layout::Layout;
use crate::cache::Cache;
use crate::tuning::Tuning;

#[derive(Clone)]
pub(super) struct Patches {
    /// The patches of each layer. The list reaches only as far as the last layer that has had a
    /// patch.
    layers: Cache<Vec<[Patch; 2]>>,
    /// A layer is 2^`scale` words, so that an edit finds its layer without a division.
    scale: u32,
    /// A run reads this many rows one by one before it turns to patches.
    pub least_rows: usize,
}

#[derive(Clone, Copy, Default)]
struct Patch {
    /// Which word of each row the patch covers, counted from 1. With 0 nothing is known.
    column: usize,
    /// A bit for each of its 64 columns that is floor in every row.
    floor: u64,
}

impl Patches {
    pub fn new(layout: Layout, tuning: &Tuning) -> Self {
        let scale = layout.pitch.saturating_mul(tuning.patch_rows).ilog2() + 1;
        // A small grid stays in the cache, and gains nothing from patches.
        let cached = layout.words() < tuning.task / 4 || layout.rows < tuning.patch_rows;
        let least_rows = if cached { usize::MAX } else { 2 * tuning.patch_rows };
        Self { layers: Cache::default(), scale, least_rows }
    }

    /// The numbers of the words of the layer that holds `word`. The last layer may reach past the
    /// grid.
    #[inline(always)]
    pub fn layer(&self, word: usize) -> Range<usize> {
        let number = word >> self.scale;
        number << self.scale..(number + 1) << self.scale
    }

    /// The mask of the patch that holds `word`, if it is known. `column` is the word's place in its
    /// row.
    #[inline(always)]
    pub fn floor(&self, word: usize, column: usize) -> Option<u64> {
        let patch = self.layers.get(word >> self.scale)?[column % 2];
        (patch.column == column + 1).then_some(patch.floor)
    }

    /// Remembers a patch's mask.
    pub fn note(&mut self, word: usize, column: usize, floor: u64) {
        let number = word >> self.scale;
        let layers = self.layers.len().max(number + 1);
        self.layers.resize(layers, Default::default());
        self.layers[number][column % 2] = Patch { column: column + 1, floor };
    }

    /// Forgets the patches of every layer that holds any of these words.
    #[inline(always)]
    pub fn forget(&mut self, words: &Range<usize>) {
        if self.layers.is_empty() {
            return;
        }
        let end = self.layers.len().min(((words.end - 1) >> self.scale) + 1);
        for layer in self.layers[..end].iter_mut().skip(words.start >> self.scale) {
            layer[0].column = 0;
            layer[1].column = 0;
        }
    }
}
