//! The size of a grid, and where each tile lies in it.
//!
//! ```text
//!   # # # # # # # #      a row of rim
//!   . O . @ . # # #      `pitch` words a row; what the map leaves of them is rim,
//!   . . O . . # # #      and serves as the left edge of the next row too
//!   # # # # # # # #      a row of rim
//! ```
//!
//! A tile's *index* counts tiles from the first of the rim, so a move adds a fixed *delta* to it:
//! ±1, or ± the tiles in `pitch` words. Whatever goes in a straight line meets a wall in the end.

use std::ops::Range;

use crate::{ErrorKind, Move, Position, Result};

#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    pub rows: usize,
    pub columns: usize,
    /// Words from one row to the next.
    pub pitch: usize,
    /// Whether boxes are two tiles wide.
    pub wide: bool,
}

impl Frame {
    /// A frame with no rows yet.
    pub fn with_columns(columns: usize) -> Self {
        let words = columns / 64 + 1;
        // With an even pitch, the tiles of a column would crowd into few cache sets.
        Self { rows: 0, columns, pitch: if words < 16 { words } else { words | 1 }, wide: false }
    }

    /// This narrow frame at double width.
    pub fn widened(self) -> Result<Self> {
        let pitch = if self.columns < 32 { 1 } else { 2 * self.pitch };
        Self { pitch, columns: self.columns.saturating_mul(2), wide: true, ..self }.checked()
    }

    /// Refuses a frame whose indexes would not fit a `usize`, with a row to spare at each end.
    /// All arithmetic on indexes, deltas and counts of tiles relies on this.
    pub fn checked(self) -> Result<Self> {
        let tiles = (self.rows as u128 + 4) * self.pitch as u128 * 64;
        usize::try_from(tiles).map(|_| self).map_err(|_| ErrorKind::OutOfMemory.into())
    }

    /// The number of words, rim included.
    #[inline]
    pub fn words(self) -> usize {
        (self.rows + 2) * self.pitch
    }

    /// The words of some rows of the map.
    #[inline]
    pub fn words_of(self, rows: Range<usize>) -> Range<usize> {
        (rows.start + 1) * self.pitch..(rows.end + 1) * self.pitch
    }

    pub fn index(self, Position { row, column }: Position) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| (row + 1) * self.pitch * 64 + column)
    }

    pub fn position(self, index: usize) -> Position {
        let tiles = self.pitch * 64;
        Position { row: index / tiles - 1, column: index % tiles }
    }

    #[inline]
    pub fn delta(self, direction: Move) -> Delta {
        let down = 64 * self.pitch as isize;
        Delta([-down, down, -1, 1][direction as usize])
    }
}

/// What a move adds to an index. The default is no move at all.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Delta(pub isize);

impl Delta {
    /// A row's tiles are an even number.
    #[inline(always)]
    pub fn is_sideways(self) -> bool {
        self.0 & 1 != 0
    }

    /// What the move adds to the GPS coordinate of a box, which is `100 × row + column`.
    #[inline(always)]
    pub fn gps(self) -> i64 {
        if self.is_sideways() { self.0 as i64 } else { 100 * self.0.signum() as i64 }
    }

    /// What a move up or down adds to the number of a word.
    #[inline(always)]
    pub fn stride(self) -> isize {
        self.0 >> 6
    }
}

/// The tiles in a straight line, from `first` on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Ray {
    pub first: usize,
    pub delta: Delta,
}

impl Ray {
    /// The tiles in front of the one at `index`.
    #[inline(always)]
    pub fn ahead_of(index: usize, delta: Delta) -> Self {
        Self { first: index, delta }.skip(1)
    }

    #[inline(always)]
    pub fn skip(self, tiles: usize) -> Self {
        Self { first: advance(self.first, self.delta.0, tiles), ..self }
    }

    /// The index of the tile just behind the first.
    #[inline(always)]
    pub fn origin(self) -> usize {
        self.first.wrapping_sub(self.delta.0 as usize)
    }
}

/// `from + by × times`. The sum fits a `usize`, though the product may not fit an `isize`.
#[inline(always)]
pub(crate) fn advance(from: usize, by: isize, times: usize) -> usize {
    from.wrapping_add((by as usize).wrapping_mul(times))
}
