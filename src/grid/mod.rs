//! The bit-packed store: rows of [`Word`]s in a [`Frame`] of wall. The robot is only an index into
//! it, and stands on floor.
//!
//! A grid need not hold all of its rows. With a [`Supply`] it starts with the robot's band, and
//! loads the next one up or down when a word of it is asked for. Nothing outside this folder can
//! see a word that is not loaded.

mod band;
mod builder;
mod frame;
mod load;
mod patches;
mod ray;
mod store;
mod sum;
mod widen;
mod word;

use std::ops::Range;

use fearless_simd::Level;

pub(crate) use band::{Bands, Digest};
pub(crate) use builder::{Builder, Built, Keep};
pub(crate) use frame::{Frame, Offset, Ray, advance};
pub(crate) use load::Supply;
use patches::Patches;
use store::Store;
pub(crate) use word::{Word, ones, wall_off};

use crate::tuning::Tuning;
use crate::{Position, Result, Tile};

#[derive(Clone)]
pub(crate) struct Grid<'s> {
    pub frame: Frame,
    pub tuning: Tuning,
    /// What `tuning.isa` comes to.
    pub level: Level,
    words: Store,
    /// The words that hold tiles: whole rows, and all of them if there is no supply.
    loaded: Range<usize>,
    supply: Option<&'s dyn Supply>,
    patches: Patches,
}

impl Grid<'_> {
    /// A grid with every row in `words`.
    fn whole(words: Store, frame: Frame, tuning: Tuning) -> Self {
        let (level, patches) = (tuning.isa.level(), Patches::new(frame, &tuning));
        Self { frame, tuning, level, words, loaded: 0..frame.words(), supply: None, patches }
    }

    #[inline(always)]
    pub fn get(&mut self, word: usize) -> Word {
        self.read(word..word + 1)[0]
    }

    /// Adds or removes a wide box at each bit of `lefts`.
    #[inline(always)]
    pub fn flip_wide(&mut self, word: usize, lefts: u64) {
        let words = self.edit(word..word + 2);
        words[0] ^= Word::wide(lefts);
        words[1] ^= Word::narrow(lefts >> 63);
    }

    #[inline(always)]
    fn read(&mut self, words: Range<usize>) -> &[Word] {
        self.need(&words);
        &self.words[words]
    }

    /// The one way to change tiles. The caller must leave every wall as it is.
    #[inline(always)]
    pub fn edit(&mut self, words: Range<usize>) -> &mut [Word] {
        self.need(&words);
        self.patches.forget(&words);
        &mut self.words[words]
    }

    /// The loaded words within `rows` rows of `word`.
    #[inline(always)]
    pub fn loaded_round(&self, word: usize, rows: usize) -> Range<usize> {
        let reach = rows.saturating_mul(self.frame.pitch);
        let end = self.loaded.end.min(word.saturating_add(reach));
        self.loaded.start.max(word.saturating_sub(reach))..end
    }

    #[inline(always)]
    fn need(&mut self, words: &Range<usize>) {
        if words.start < self.loaded.start || words.end > self.loaded.end {
            self.load(words.start, words.end);
        }
    }

    #[inline(always)]
    pub fn holds_box(&mut self, index: usize) -> bool {
        self.get(index / 64).boxes >> (index % 64) & 1 != 0
    }

    /// A whole grid again, if there is the memory for it.
    pub fn copied(&self) -> Result<Grid<'static>> {
        let mut store = Store::zeroed(self.frame.words(), &self.tuning)?;
        store[..self.frame.words()].copy_from_slice(&self.words[..self.frame.words()]);
        Ok(Grid::whole(store, self.frame, self.tuning))
    }

    /// The words of all rows of a whole grid.
    pub fn rows(&self) -> &[Word] {
        debug_assert!(self.supply.is_none());
        &self.words[self.frame.words_of(0..self.frame.rows)]
    }

    /// The words of one row of a whole grid, without those that are only rim.
    pub fn row(&self, row: usize) -> &[Word] {
        &self.rows()[row * self.frame.pitch..][..self.frame.columns.div_ceil(64)]
    }

    /// What stands on a tile of a whole grid, the robot aside.
    pub fn tile(&self, index: usize) -> Tile {
        debug_assert!(self.supply.is_none());
        tile(&self.words, index, self.frame.wide)
    }

    /// Every box of a whole grid in reading order; a wide one at its left half.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        debug_assert!(self.supply.is_none());
        self.frame.words_of(0..self.frame.rows).flat_map(move |word| {
            let anchors = self.words[word].anchors(self.frame.wide);
            ones(anchors).map(move |bit| self.frame.position(64 * word + bit))
        })
    }
}

/// The tile at `index` in `words`.
pub(crate) fn tile(words: &[Word], index: usize, wide: bool) -> Tile {
    let Word { boxes, marks } = words[index / 64].map(|mask| mask >> (index % 64) & 1);
    match (boxes, marks) {
        (0, 0) => Tile::Floor,
        (0, _) => Tile::Wall,
        (_, 0) if wide => Tile::BoxRight,
        (_, 0) => Tile::Box,
        _ => Tile::BoxLeft,
    }
}
