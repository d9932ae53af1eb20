//! Directions and sizes. Every size can be drawn, but small ones are likelier, since they are
//! quick.

use arbitrary::Arbitrary;

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub fn symbol(self) -> u8 {
        b"^v<>"[self as usize]
    }

    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    /// The row and column that lie `tiles` this way. Off the top or the left they are huge.
    pub fn beyond(self, (row, column): (usize, usize), tiles: usize) -> (usize, usize) {
        match self {
            Self::Up => (row.wrapping_sub(tiles), column),
            Self::Down => (row.wrapping_add(tiles), column),
            Self::Left => (row, column.wrapping_sub(tiles)),
            Self::Right => (row, column.wrapping_add(tiles)),
        }
    }
}

/// A fraction below one: the cube of an evenly drawn one.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Share(u16);

impl Share {
    /// `whole` is at most 2¹⁶.
    pub fn of(self, whole: usize) -> usize {
        ((u64::from(self.0).pow(3) * whole as u64) >> 48) as usize
    }

    /// What is left of a whole, so large ones are likelier.
    pub fn rest(self) -> Self {
        Self(!(self.of(1 << 16) as u16))
    }
}

/// A count from 1 to 600.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Length(u8, Share);

impl Length {
    pub fn get(self) -> usize {
        let kind = self.0 % 8;
        let detail = usize::from(self.0 / 8);
        match kind {
            0..3 => 1 + detail % 4,
            3..6 => 1 + self.1.of(64),
            // Within two of a word's edge.
            6 => 64 * (1 + self.1.of(4)) + detail % 5 - 2,
            _ => 1 + self.1.of(600),
        }
    }
}
