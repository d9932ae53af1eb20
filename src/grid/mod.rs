//! The bit-packed store of a map's tiles: rows of [`Word`]s, laid out by a [`Layout`].
//!
//! The robot is not stored here. The simulator keeps its index, and the tile under it is floor.

mod builder;
mod census;
mod demand;
mod edits;
mod layout;
mod patches;
mod ray;
mod store;
mod sum;
mod widen;
mod word;

use std::ops::Range;

use fearless_simd::Level;

pub(crate) use builder::{Builder, Built, Keep};
pub use census::TileCounts;
pub(crate) use census::{Census, Cut};
use demand::Demand;
pub(crate) use demand::{Bands, Digest, Supply};
use edits::Edits;
pub(crate) use edits::Watcher;
pub(crate) use layout::{Delta, Layout, Ray, advance};
use patches::Patches;
use store::Store;
pub(crate) use word::{Word, flip_wide, is_floor, ones, wall_off};

use crate::tuning::Tuning;
use crate::{Position, Result, Tile};

/// The tiles of one part of the puzzle.
///
/// A grid is either *whole*, with every row in memory, or [*on demand*](demand): it then *loads*
/// rows when the simulator first asks for a word of them, and may borrow the input's text for `'s`.
/// Nothing outside this folder can see a word that is not loaded.
#[derive(Clone)]
pub(crate) struct Grid<'s> {
    pub layout: Layout,
    pub tuning: Tuning,
    /// The instruction set that `tuning.isa` selects on this CPU.
    pub level: Level,
    words: Store,
    /// The numbers of the words that hold tiles. These are always entire, neighbouring rows.
    loaded: Range<usize>,
    /// Where the other rows come from. A whole grid has `None`.
    demand: Option<Demand<'s>>,
    edits: Edits,
    patches: Patches,
}

/// What the simulator reads and writes. Each call loads the rows that it needs.
impl Grid<'_> {
    /// The word with this number.
    #[inline(always)]
    pub fn get(&mut self, word: usize) -> Word {
        self.read(word..word + 1)[0]
    }

    #[inline(always)]
    pub fn holds_box(&mut self, index: usize) -> bool {
        self.get(index / 64).boxes >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_floor(&mut self, index: usize) -> bool {
        self.get(index / 64).floor() >> (index % 64) & 1 != 0
    }

    /// The words with these numbers.
    #[inline(always)]
    pub fn read(&mut self, words: Range<usize>) -> &[Word] {
        self.need(&words);
        &self.words[words]
    }

    /// The one way to change tiles. The caller must leave every wall as it is.
    #[inline(always)]
    pub fn edit(&mut self, words: Range<usize>) -> &mut [Word] {
        if !self.edits.has_noted(&words) {
            self.note_edit(words.start, words.end);
        }
        self.patches.forget(&words);
        &mut self.words[words]
    }

    /// Does [`flip_wide`] to the word with this number.
    #[inline(always)]
    pub fn flip_wide(&mut self, word: usize, lefts: u64) {
        flip_wide(self.edit(word..word + 2), 0, lefts);
    }

    /// The numbers of the loaded words within `rows` rows of `word`.
    #[inline(always)]
    pub fn loaded_round(&self, word: usize, rows: usize) -> Range<usize> {
        let reach = rows.saturating_mul(self.layout.pitch);
        let end = self.loaded.end.min(word.saturating_add(reach));
        self.loaded.start.max(word.saturating_sub(reach))..end
    }

    /// Loads these words, unless they are in memory already.
    #[inline(always)]
    fn need(&mut self, words: &Range<usize>) {
        if words.start < self.loaded.start || words.end > self.loaded.end {
            self.load(words.start, words.end);
        }
    }
}

/// What only a whole grid offers.
impl Grid<'static> {
    /// A grid with every row in `words`.
    fn whole(words: Store, layout: Layout, tuning: Tuning) -> Self {
        Self {
            layout,
            tuning,
            level: tuning.isa.level(),
            words,
            loaded: 0..layout.words(),
            demand: None,
            edits: Edits::default(),
            patches: Patches::new(layout, &tuning),
        }
    }

    /// The words of all rows of the map, without the rim above and below it.
    pub fn rows(&self) -> &[Word] {
        assert!(self.is_whole(), "rows on demand must be read with a check for failure");
        &self.words[self.layout.words_of(0..self.layout.rows)]
    }

    /// The words of one row, without those that hold only rim.
    pub fn row(&self, row: usize) -> &[Word] {
        &self.rows()[row * self.layout.pitch..][..self.layout.columns.div_ceil(64)]
    }

    /// The position of every box in reading order; that of a wide box is its left half.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        (0..self.layout.rows).flat_map(move |row| {
            self.row(row).iter().enumerate().flat_map(move |(number, word)| {
                let bits = ones(word.one_bit_a_box(self.layout.wide));
                bits.map(move |bit| Position { row, column: 64 * number + bit })
            })
        })
    }
}

impl<'s> Grid<'s> {
    /// A second grid with the same tiles, if there is the memory for it. The copy of an on-demand
    /// grid has no rows loaded, so it shows the map as it was before the first move.
    pub fn copied(&self) -> Result<Self> {
        if let Some(demand) = &self.demand {
            return Ok(demand.grid(self.layout, self.tuning));
        }
        let len = self.layout.words();
        let mut store = Store::zeroed(len, &self.tuning)?;
        store[..len].copy_from_slice(&self.words[..len]);
        Ok(Grid::whole(store, self.layout, self.tuning))
    }
}

/// The tile in one column of a row.
pub(crate) fn tile(row: &[Word], column: usize, wide: bool) -> Tile {
    let Word { boxes, marks } = row[column / 64].map(|mask| mask >> (column % 64) & 1);
    match (boxes, marks) {
        (0, 0) => Tile::Floor,
        (0, _) => Tile::Wall,
        (_, 0) if wide => Tile::BoxRight,
        (_, 0) => Tile::Box,
        _ => Tile::BoxLeft,
    }
}
