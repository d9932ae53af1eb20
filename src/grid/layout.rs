//! The size of a grid, and where each tile lies in it.

use std::ops::Range;

use crate::{ErrorKind, Move, Position, Result};

/// The size of a map, and the number of [`Word`](super::Word)s that each of its rows takes.
///
/// The map is enclosed in a *rim* of wall, so whatever goes in a straight line meets a wall in the
/// end, even on a map with open edges.
///
/// ```text
///   # # # # # # # #      a row of rim
///   . O . @ . # # #      what the map leaves of a row's words is rim,
///   . . O . . # # #      and serves as the left edge of the next row too
///   # # # # # # # #      a row of rim
/// ```
///
/// Words are *numbered* from the start of the rim. A tile's *index* is 64 times the number of its
/// word, plus its bit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// The *pitch*: the number of words from the start of one row to the start of the next.
    pub pitch: usize,
    /// Whether boxes are two tiles wide.
    pub wide: bool,
}

impl Layout {
    /// The layout of a map that has no rows yet, and whose boxes are not wide.
    pub fn with_columns(columns: usize) -> Self {
        let words = columns / 64 + 1;
        // With a large even pitch, the tiles of a column would crowd into few cache sets.
        Self { rows: 0, columns, pitch: if words < 16 { words } else { words | 1 }, wide: false }
    }

    /// This layout at double width, for part 2. It must not be wide already.
    pub fn widened(self) -> Result<Self> {
        let pitch = if self.columns < 32 { 1 } else { 2 * self.pitch };
        Self { pitch, columns: self.columns.saturating_mul(2), wide: true, ..self }.checked()
    }

    /// Refuses a layout whose indexes would not fit a `usize`, with a row to spare at each end.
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

    /// The numbers of the words that hold these rows of the map.
    #[inline]
    pub fn words_of(self, rows: Range<usize>) -> Range<usize> {
        (rows.start + 1) * self.pitch..(rows.end + 1) * self.pitch
    }

    /// The index of a position, unless it lies outside the map.
    pub fn index(self, Position { row, column }: Position) -> Option<usize> {
        (row < self.rows && column < self.columns).then(|| (row + 1) * self.pitch * 64 + column)
    }

    /// The position of an index that lies within the map.
    pub fn position(self, index: usize) -> Position {
        let tiles_a_row = self.pitch * 64;
        Position { row: index / tiles_a_row - 1, column: index % tiles_a_row }
    }

    #[inline]
    pub fn delta(self, direction: Move) -> Delta {
        let down = 64 * self.pitch as isize;
        Delta([-down, down, -1, 1][direction as usize])
    }
}

/// A *delta* is what a move adds to a tile's [index](Layout): ±1 sideways, or ± the tiles of a
/// row's words up and down. The default, 0, is no move at all.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Delta(pub isize);

impl Delta {
    /// Whether the move goes left or right. Only those deltas are odd.
    #[inline(always)]
    pub fn is_sideways(self) -> bool {
        self.0 & 1 != 0
    }

    /// What the move adds to the [GPS coordinate](Position::gps) of a box.
    #[inline(always)]
    pub fn gps(self) -> i64 {
        if self.is_sideways() { self.0 as i64 } else { 100 * self.0.signum() as i64 }
    }

    /// The *stride* of a move up or down: what it adds to the number of a word.
    #[inline(always)]
    pub fn stride(self) -> isize {
        self.0 >> 6
    }
}

/// A *ray*: the tiles in a straight line, from the index `first` on.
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

    /// This ray without its first `tiles` tiles.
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

/// Computes `from + by × times`. The sum must fit a `usize`, but the product need not fit an
/// `isize`.
#[inline(always)]
pub(crate) fn advance(from: usize, by: isize, times: usize) -> usize {
    from.wrapping_add((by as usize).wrapping_mul(times))
}
