//! The boxes that a wide push moves in one row, carried from row to row.
//!
//! The *frontier* has a bit for the left half of each such box. The next row's frontier is every
//! left half within one tile of one of those bits. No queue, no recursion, no box seen twice.
//!
//! ```text
//!   [ ] [ ] . [ ]      1 0 1 0 0 0 0    lefts & (f | f << 1 | f >> 1)
//!   . [ ] . . . .      0 1 0 0 0 0 0    f
//!   . @ . . . . .
//! ```
//!
//! It spreads by at most one tile a row. So its span of words is fitted once for a *leg* of rows,
//! and within a leg the loop has a fixed width.

use std::ops::Range;

use crate::Result;
use crate::grid::{Plane, Words, bit};

/// Rows in a leg.
pub(super) const LEG: usize = 16;

#[derive(Clone)]
pub(super) struct Frontier {
    /// A row of words, all zero outside `span`.
    bits: Plane,
    pitch: usize,
    span: Range<usize>,
    /// The first word of the grid's row that has been reached.
    row: usize,
}

/// What a frontier met in one leg.
#[derive(PartialEq)]
pub(super) enum Met {
    Wall,
    /// A row with room for all of it.
    Floor,
    /// Only boxes exactly in line with its own.
    SameBoxes,
    OtherBoxes,
}

impl Frontier {
    pub fn new(pitch: usize) -> Result<Self> {
        Ok(Self { bits: Plane::zeroed(pitch)?, pitch, span: 0..0, row: 0 })
    }

    /// The words of the span.
    #[inline(always)]
    pub fn bits(&self) -> &[u64] {
        &self.bits[self.span.clone()]
    }

    /// Where in the grid the span starts.
    #[inline(always)]
    pub fn word(&self) -> usize {
        self.row + self.span.start
    }

    /// Becomes the box at the index `first`, and gives the index of its left half.
    #[inline(always)]
    pub fn start(&mut self, words: &Words<'_>, first: usize) -> usize {
        let left = first - usize::from(!bit(words.marks, first));
        let word = left / 64 % self.pitch;
        self.bits[self.span.clone()].fill(0);
        self.bits[word] = 1 << (left % 64);
        (self.span, self.row) = (word..word + 1, left / 64 - word);
        self.fit();
        left
    }

    /// Goes whole rows on, unchanged.
    #[inline(always)]
    pub fn skip(&mut self, words: isize) {
        self.row = self.row.wrapping_add_signed(words);
    }

    /// Goes one leg on. With `SHIFT`, the boxes of each row replace those of the next.
    #[inline(always)]
    pub fn advance<const SHIFT: bool>(&mut self, words: &mut Words<'_>, pitch: isize) -> Met {
        let word = self.word();
        // Most frontiers are narrow, and a copy of known length stays in registers.
        let met = match &mut self.bits[self.span.clone()] {
            [a] => {
                let mut copy = [*a];
                let met = leg::<SHIFT>(&mut copy, words, word, pitch);
                [*a] = copy;
                met
            }
            [a, b] => {
                let mut copy = [*a, *b];
                let met = leg::<SHIFT>(&mut copy, words, word, pitch);
                [*a, *b] = copy;
                met
            }
            bits => leg::<SHIFT>(bits, words, word, pitch),
        };
        if matches!(met, Met::SameBoxes | Met::OtherBoxes) {
            self.skip(pitch * LEG as isize);
            self.fit();
        }
        met
    }

    /// Makes the span just wide enough for the next leg. The frontier is not empty.
    #[inline(always)]
    fn fit(&mut self) {
        let (bits, Range { mut start, mut end }) = (&*self.bits, self.span.clone());
        while bits[start] == 0 {
            start += 1;
        }
        while bits[end - 1] == 0 {
            end -= 1;
        }
        start -= usize::from(start > 0 && bits[start].trailing_zeros() as usize <= LEG);
        end += usize::from(end < self.pitch && bits[end - 1].leading_zeros() as usize <= LEG);
        self.span = start..end;
    }
}

#[inline(always)]
fn leg<const SHIFT: bool>(
    bits: &mut [u64],
    words: &mut Words<'_>,
    mut word: usize,
    pitch: isize,
) -> Met {
    let mut changes = 0;
    for _ in 0..LEG {
        word = word.wrapping_add_signed(pitch);
        let boxes = &mut words.boxes[word..word + bits.len()];
        let marks = &mut words.marks[word..word + bits.len()];
        let (mut walls, mut onward, mut before, mut carry) = (0, 0, 0, 0);
        for i in 0..bits.len() {
            let (old, after) = (bits[i], bits.get(i + 1).copied().unwrap_or(0));
            let covered = old | old << 1 | before >> 63;
            let new = boxes[i] & marks[i] & (covered | old >> 1 | after << 63);
            walls |= covered & marks[i] & !boxes[i];
            let change = old ^ new;
            if SHIFT {
                boxes[i] ^= change ^ change << 1 ^ carry;
                marks[i] ^= change;
            }
            (bits[i], before, carry) = (new, old, change >> 63);
            (changes, onward) = (changes | change, onward | new);
        }
        if !SHIFT && walls != 0 {
            return Met::Wall;
        } else if onward == 0 {
            return Met::Floor;
        }
    }
    if changes == 0 { Met::SameBoxes } else { Met::OtherBoxes }
}
