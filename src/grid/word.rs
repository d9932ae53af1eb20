//! The unit in which a grid holds its tiles.

use std::ops::BitXorAssign;

use bytemuck::{Pod, Zeroable};

/// A *word* is 64 tiles of one row, in two masks. The leftmost tile is the lowest bit.
///
/// ```text
/// map     # . O .        # # [ ] . .
/// boxes   0 0 1 0        0 0 1 1 0 0      a box, or half of one
/// marks   1 0 0 0        1 1 1 0 0 0      a wall, or on a box its left half
/// ```
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Word {
    pub boxes: u64,
    pub marks: u64,
}

impl Word {
    pub const WALL: Self = Self { boxes: 0, marks: !0 };

    /// A narrow box at each bit of `boxes`.
    #[inline(always)]
    pub fn narrow(boxes: u64) -> Self {
        Self { boxes, marks: 0 }
    }

    /// A wide box with its left half at each bit of `lefts`, to be added or removed by XOR. The
    /// right half of a box at the last bit belongs in the next word, and is left out.
    #[inline(always)]
    pub fn wide(lefts: u64) -> Self {
        Self { boxes: lefts ^ lefts << 1, marks: lefts }
    }

    #[inline(always)]
    pub fn floor(self) -> u64 {
        !(self.boxes | self.marks)
    }

    #[inline(always)]
    pub fn walls(self) -> u64 {
        self.marks & !self.boxes
    }

    /// The left halves of wide boxes.
    #[inline(always)]
    pub fn lefts(self) -> u64 {
        self.boxes & self.marks
    }

    /// The index of the left half of the wide box at the index `tile`, which is in this word.
    #[inline(always)]
    pub fn left_half(self, tile: usize) -> usize {
        tile.wrapping_sub(usize::from(self.marks >> (tile % 64) & 1 == 0))
    }

    /// One bit for each box: that of its left half, if boxes are `wide`.
    #[inline(always)]
    pub fn one_bit_a_box(self, wide: bool) -> u64 {
        if wide { self.lefts() } else { self.boxes }
    }

    /// Applies the same `change` to both masks.
    #[inline(always)]
    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { boxes: change(self.boxes), marks: change(self.marks) }
    }

    /// The first `tiles` tiles, fewer than 64, and wall after them.
    #[inline(always)]
    pub fn walled_after(self, tiles: usize) -> Self {
        let wall = !0 << tiles;
        Self { boxes: self.boxes & !wall, marks: self.marks | wall }
    }
}

impl BitXorAssign for Word {
    #[inline(always)]
    fn bitxor_assign(&mut self, flips: Self) {
        self.boxes ^= flips.boxes;
        self.marks ^= flips.marks;
    }
}

/// Whether the tile at `index`, counted from the start of `words`, lies in them and is floor.
#[inline(always)]
pub(crate) fn is_floor(words: &[Word], index: usize) -> bool {
    // An x86 address can scale a number by the 8 bytes of a mask, but not by the 16 of a word. So
    // reading the words as masks saves a shift. Two slices of one length need one bounds check.
    let masks: &[u64] = bytemuck::cast_slice(words);
    let ([boxes @ .., _], [_, marks @ ..]) = (masks, masks) else { return false };
    let at = index / 64 * 2;
    at < boxes.len() && (boxes[at] | marks[at]) >> (index % 64) & 1 == 0
}

/// Adds a wide box, or removes the one that is there, with its left half at each bit of `lefts` in
/// `words[word]`. Another word must follow, for the right half of a box at the last bit.
#[inline(always)]
pub(crate) fn flip_wide(words: &mut [Word], word: usize, lefts: u64) {
    words[word] ^= Word::wide(lefts);
    words[word + 1] ^= Word::narrow(lefts >> 63);
}

/// Turns a row into wall from `column` on.
#[inline]
pub(crate) fn wall_off(row: &mut [Word], column: usize) {
    row[column / 64] = row[column / 64].walled_after(column % 64);
    row[column / 64 + 1..].fill(Word::WALL);
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
