//! The tiles of a warehouse, and their positions.

use crate::{Error, ErrorKind};

/// What stands at one position of a warehouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `@`
    Robot,
    /// `O`, a narrow box: one that covers a single tile.
    Box,
    /// `[`, the left half of a wide box: one that covers two tiles, as all boxes do in part 2.
    BoxLeft,
    /// `]`, the right half of a wide box.
    BoxRight,
}

impl Tile {
    /// The character that stands for this tile in a map.
    pub fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Robot => '@',
            Self::Box => 'O',
            Self::BoxLeft => '[',
            Self::BoxRight => ']',
        }
    }
}

/// The tile that a character of a map stands for; `o` is a box too.
impl TryFrom<char> for Tile {
    type Error = Error;

    fn try_from(symbol: char) -> Result<Self, Error> {
        [Self::Floor, Self::Wall, Self::Robot, Self::Box, Self::BoxLeft, Self::BoxRight]
            .into_iter()
            .find(|tile| tile.symbol() == symbol.to_ascii_uppercase())
            .ok_or_else(|| ErrorKind::NotATile(symbol).into())
    }
}

/// A place in a warehouse, counted from 0 at the top left corner, walls included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Rows down from the top.
    pub row: usize,
    /// Tiles right from the left edge.
    pub column: usize,
}

impl Position {
    /// Where this tile's left half is in part 2, which doubles the width of every tile.
    pub(crate) fn widened(self) -> Self {
        Self { column: 2 * self.column, ..self }
    }

    /// The GPS coordinate of a box here: `100 × row + column`. A part's answer is its *GPS sum*:
    /// this, added over the boxes.
    pub fn gps(self) -> u128 {
        100 * self.row as u128 + self.column as u128
    }
}
