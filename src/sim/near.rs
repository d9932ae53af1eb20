//! Rules 3 and 4 for the everyday push: a few boxes, all in one *strip* of 64 columns.
//!
//! Each push gets the word and the bit of the first box in the robot's way. Unless it answers
//! [`Outcome::Moved`], it has changed nothing.

use std::hint::{cold_path, select_unpredictable};

use crate::grid::Word;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Moved,
    Blocked,
    /// Blocked so far off that to remember it is quicker than to find it again.
    BlockedDeep,
    /// The boxes reach the side of the strip.
    AtSide,
    /// They go too deep, or past the rows at hand.
    TooFar,
}

impl Outcome {
    /// Whether the robot has moved, if that is decided.
    #[inline(always)]
    pub fn moved(self) -> Result<bool, Self> {
        match self {
            Self::Moved => Ok(true),
            Self::Blocked | Self::BlockedDeep => Ok(false),
            Self::AtSide | Self::TooFar => Err(self),
        }
    }
}

/// Rows searched before a push counts as far.
const DEPTH: usize = 16;
/// A wall past this many rows of boxes counts as deep.
const SHALLOW: usize = 2;

/// The rows at hand, as strips: the grid's own words or, with `STRADDLING`, the last 32 tiles of
/// each and the first 32 of the next. What is at the side of one is in the middle of the other.
pub(super) struct Strips<'a, const STRADDLING: bool>(pub &'a mut [Word]);

impl<const STRADDLING: bool> Strips<'_, STRADDLING> {
    /// `None` past the rows at hand.
    #[inline(always)]
    pub fn get(&self, word: usize) -> Option<Word> {
        let mut found = *self.0.get(word)?;
        if STRADDLING {
            found = found.map(|mask| mask >> 32);
            found ^= self.0.get(word + 1)?.map(|mask| mask << 32);
        }
        Some(found)
    }

    #[inline(always)]
    fn flip(&mut self, word: usize, flips: Word) {
        if STRADDLING {
            self.0[word] ^= flips.map(|mask| mask << 32);
            self.0[word + 1] ^= flips.map(|mask| mask >> 32);
        } else {
            self.0[word] ^= flips;
        }
    }

    /// Left or right. However long the chain, its first tile is cleared and the tile past its end
    /// is set. Under wide boxes left and right halves swap, so every mark between the two flips.
    ///
    /// ```text
    ///          @ [ ] [ ] .      . @ [ ] [ ]
    /// boxes    0 1 1 1 1 0  ─▶  0 0 1 1 1 1
    /// marks    0 1 0 1 0 0      0 0 1 0 1 0
    /// ```
    #[inline(always)]
    pub fn push_sideways<const WIDE: bool>(
        &mut self,
        word: usize,
        first: u64,
        right: bool,
    ) -> Outcome {
        let Some(Word { boxes, marks }) = self.get(word) else { return Outcome::TooFar };
        // The carry of an addition runs right through the chain. Both ends cost less than a branch.
        let right_end = boxes.wrapping_add(first) & !boxes;
        let left_gaps = !boxes & (first - 1);
        let left_end = (1_u64 << 63).wrapping_shr(left_gaps.leading_zeros());
        let end = select_unpredictable(right, right_end, left_end);
        if select_unpredictable(right, right_end, left_gaps) == 0 {
            cold_path();
            return Outcome::AtSide;
        }
        if marks & end != 0 {
            cold_path();
            return Outcome::Blocked;
        }
        let marks = if WIDE { first.abs_diff(end) } else { 0 };
        self.flip(word, Word { boxes: first | end, marks });
        Outcome::Moved
    }

    /// Narrow boxes, up or down: the first jumps to the end of the chain.
    #[inline(always)]
    pub fn push_column(&mut self, word: usize, first: u64, stride: isize) -> Outcome {
        // A second box is too common to branch on.
        let second = word.wrapping_add_signed(stride);
        let Some(Word { boxes, .. }) = self.get(second) else { return Outcome::TooFar };
        let mut end =
            select_unpredictable(boxes & first != 0, second.wrapping_add_signed(stride), second);
        let mut depth = 1;
        while let Some(Word { boxes, marks }) = self.get(end) {
            if boxes & first == 0 {
                if marks & first != 0 {
                    cold_path();
                    return blocked_after(depth);
                }
                self.flip(word, Word::narrow(first));
                self.flip(end, Word::narrow(first));
                return Outcome::Moved;
            }
            cold_path();
            if depth == DEPTH {
                break;
            }
            (end, depth) = (end.wrapping_add_signed(stride), depth + 1);
        }
        Outcome::TooFar
    }

    /// Wide boxes, up or down: a fan's frontier, in one word.
    ///
    /// Most pushes succeed, so boxes move as they are found, and are put back if that was wrong. A
    /// second loop to move them would end in a second mispredicted branch.
    #[inline(always)]
    pub fn push_fan(&mut self, mut word: usize, first: u64, stride: isize) -> Outcome {
        const SIDES: u64 = 1 | 1 << 63;
        let Some(Word { marks, .. }) = self.get(word) else { return Outcome::TooFar };
        let mut frontier = select_unpredictable(marks & first != 0, first, first.rotate_right(1));
        let (mut arriving, mut flipped, mut depth) = (0, [0; DEPTH], 0);
        let outcome = loop {
            if frontier & SIDES != 0 {
                cold_path();
                break Outcome::AtSide;
            }
            let ahead = word.wrapping_add_signed(stride);
            let Some(met) = self.get(ahead) else {
                cold_path();
                break Outcome::TooFar;
            };
            let covered = frontier | frontier << 1;
            if covered & met.walls() != 0 {
                cold_path();
                break blocked_after(depth + 1);
            }
            flipped[depth] = arriving ^ frontier;
            self.flip(word, Word::wide(flipped[depth]));
            if covered & met.boxes == 0 {
                self.flip(ahead, Word { boxes: covered, marks: frontier });
                return Outcome::Moved;
            }
            (arriving, frontier) = (frontier, met.lefts() & (covered | frontier >> 1));
            (word, depth) = (ahead, depth + 1);
            if depth == DEPTH {
                cold_path();
                break Outcome::TooFar;
            }
        };
        for &lefts in flipped[..depth].iter().rev() {
            word = word.wrapping_add_signed(-stride);
            self.flip(word, Word::wide(lefts));
        }
        outcome
    }
}

#[inline(always)]
fn blocked_after(rows: usize) -> Outcome {
    if rows > SHALLOW { Outcome::BlockedDeep } else { Outcome::Blocked }
}
