//! The bit-packed store: two planes of bits, `boxes` and `marks`, with 64 tiles to a word.
//!
//! ```text
//! map     # . O .        # # [ ] . .
//! boxes   0 0 1 0        0 0 1 1 0 0      any part of a box
//! marks   1 0 0 0        1 1 1 0 0 0      a wall, or on a box its left half
//! ```
//!
//! A tile's *index* is its bit in a plane, so a move adds ±1 or ± a row's bits. The robot is only
//! an index, and stands on floor.
//!
//! A rim of wall encloses every map: a row above, a row below, and the rest of each row's words,
//! which is at least one bit and serves as the left edge of the next row too. Nothing that walks
//! until it meets a wall needs a bounds check.

mod builder;
mod plane;
mod sum;
mod widen;

pub(crate) use builder::Builder;
pub(crate) use plane::Plane;

use crate::{Position, Tile};

#[derive(Clone)]
pub(crate) struct Grid {
    boxes: Plane,
    marks: Plane,
    rows: usize,
    columns: usize,
    /// Words from one row to the next.
    pitch: usize,
    wide: bool,
}

/// The same span of words in both planes.
pub(crate) struct Words<'a> {
    pub boxes: &'a mut [u64],
    pub marks: &'a mut [u64],
}

impl Words<'_> {
    /// The span from `start` on.
    #[inline]
    pub fn from(&mut self, start: usize) -> Words<'_> {
        Words { boxes: &mut self.boxes[start..], marks: &mut self.marks[start..] }
    }

    /// One word of `boxes` and of `marks`.
    #[inline(always)]
    pub fn get(&self, word: usize) -> (u64, u64) {
        (self.boxes[word], self.marks[word])
    }

    /// Flips bits of one word in each plane.
    #[inline(always)]
    pub fn flip(&mut self, word: usize, boxes: u64, marks: u64) {
        self.boxes[word] ^= boxes;
        self.marks[word] ^= marks;
    }

    /// Turns a row into wall from `column` on.
    #[inline]
    pub fn wall_off(&mut self, column: usize) {
        let (word, wall) = (column / 64, !0 << (column % 64));
        self.boxes[word] &= !wall;
        self.marks[word] |= wall;
        for (boxes, marks) in self.boxes.iter_mut().zip(self.marks.iter_mut()).skip(word + 1) {
            (*boxes, *marks) = (0, !0);
        }
    }
}

impl Grid {
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn pitch(&self) -> usize {
        self.pitch
    }

    pub fn is_wide(&self) -> bool {
        self.wide
    }

    /// Both planes, rim included. The caller must leave every wall as it is.
    #[inline(always)]
    pub fn words(&mut self) -> Words<'_> {
        let len = (self.rows + 2) * self.pitch;
        Words { boxes: &mut self.boxes[..len], marks: &mut self.marks[..len] }
    }

    pub fn index(&self, Position { row, column }: Position) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| (row + 1) * self.pitch * 64 + column)
    }

    pub fn position(&self, index: usize) -> Position {
        let stride = self.pitch * 64;
        Position { row: index / stride - 1, column: index % stride }
    }

    pub fn tile(&self, index: usize) -> Tile {
        match (bit(&self.boxes, index), bit(&self.marks, index)) {
            (false, false) => Tile::Floor,
            (false, true) => Tile::Wall,
            (true, false) if !self.wide => Tile::Box,
            (true, false) => Tile::BoxRight,
            (true, true) => Tile::BoxLeft,
        }
    }

    /// Every box in reading order; a wide one at its left half.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        (self.pitch..(self.rows + 1) * self.pitch).flat_map(move |word| {
            let anchors = self.boxes[word] & self.anchors()[word];
            ones(anchors).map(move |bit| self.position(64 * word + bit))
        })
    }

    /// The plane that, masked by `boxes`, has one bit for each box.
    fn anchors(&self) -> &[u64] {
        if self.wide { &self.marks } else { &self.boxes }
    }
}

#[inline]
pub(crate) fn bit(plane: &[u64], index: usize) -> bool {
    plane[index / 64] >> (index % 64) & 1 != 0
}

/// The numbers of the bits that are set, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
