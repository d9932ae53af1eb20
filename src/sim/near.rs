//! The everyday pushes: a few boxes, all in one column of words.
//!
//! Each function gets the word and the bit of the first box in the robot's way. If it answers
//! [`Outcome::TooFar`], it has changed nothing.

use std::hint::{cold_path, select_unpredictable};

use crate::grid::Words;

pub(super) enum Outcome {
    Moved,
    Blocked,
    TooFar,
}

/// Rows searched before a push counts as far.
const DEPTH: usize = 12;

/// Left or right. However long the chain, its first tile is cleared and the tile past its end is
/// set. Under wide boxes left and right halves swap, so every mark between the two flips.
///
/// ```text
///          @ [ ] [ ] .      . @ [ ] [ ]
/// boxes    0 1 1 1 1 0  ─▶  0 0 1 1 1 1
/// marks    0 1 0 1 0 0      0 0 1 0 1 0
/// ```
#[inline(always)]
pub(super) fn sideways<const WIDE: bool>(
    words: &mut Words<'_>,
    word: usize,
    first: u64,
    step: isize,
) -> Outcome {
    let (boxes, marks) = words.get(word);
    // The carry of an addition runs right through the chain. Both ends cost less than a branch.
    let right = boxes.wrapping_add(first) & !boxes;
    let left = (1_u64 << 63).unbounded_shr((!boxes & (first - 1)).leading_zeros());
    let end = select_unpredictable(step > 0, right, left);
    if end == 0 {
        cold_path();
        return Outcome::TooFar;
    }
    if marks & end != 0 {
        cold_path();
        return Outcome::Blocked;
    }
    words.flip(word, first | end, if WIDE { first.abs_diff(end) } else { 0 });
    Outcome::Moved
}

/// Narrow boxes, up or down: the first box jumps to the end of the chain.
#[inline(always)]
pub(super) fn column(words: &mut Words<'_>, word: usize, first: u64, pitch: isize) -> Outcome {
    // A second box is too common to branch on.
    let second = word.wrapping_add_signed(pitch);
    let third = second.wrapping_add_signed(pitch);
    let mut end = select_unpredictable(words.boxes[second] & first != 0, third, second);
    for _ in 0..DEPTH {
        let (boxes, marks) = words.get(end);
        if boxes & first == 0 {
            if marks & first != 0 {
                cold_path();
                return Outcome::Blocked;
            }
            words.flip(word, first, 0);
            words.flip(end, first, 0);
            return Outcome::Moved;
        }
        cold_path();
        end = end.wrapping_add_signed(pitch);
    }
    Outcome::TooFar
}

/// Wide boxes, up or down: [`super::frontier`]'s sweep, with a frontier of one word.
///
/// Most pushes succeed, so boxes move as they are found, and are put back if that was wrong. A
/// second loop to move them would end in a second mispredicted branch.
#[inline(always)]
pub(super) fn fan(words: &mut Words<'_>, start: usize, first: u64, pitch: isize) -> Outcome {
    const EDGES: u64 = 1 | 1 << 63;
    if first & 1 != 0 {
        cold_path();
        return Outcome::TooFar;
    }
    let mut frontier = select_unpredictable(words.get(start).1 & first != 0, first, first >> 1);
    let (mut word, mut arriving) = (start, 0);
    let mut flipped = [0; DEPTH];
    let mut depth = 0;
    let outcome = loop {
        if frontier & EDGES != 0 || depth == DEPTH {
            cold_path();
            break Outcome::TooFar;
        }
        let ahead = word.wrapping_add_signed(pitch);
        let (boxes, marks) = words.get(ahead);
        let covered = frontier | frontier << 1;
        if covered & marks & !boxes != 0 {
            cold_path();
            break Outcome::Blocked;
        }
        flipped[depth] = arriving ^ frontier;
        flip_wide(words, word, flipped[depth]);
        if covered & boxes == 0 {
            words.flip(ahead, covered, frontier);
            return Outcome::Moved;
        }
        (arriving, frontier) = (frontier, boxes & marks & (covered | frontier >> 1));
        (word, depth) = (ahead, depth + 1);
    };
    for &lefts in flipped[..depth].iter().rev() {
        word = word.wrapping_add_signed(-pitch);
        flip_wide(words, word, lefts);
    }
    outcome
}

/// Adds or removes a wide box at each bit of `lefts`.
#[inline(always)]
fn flip_wide(words: &mut Words<'_>, word: usize, lefts: u64) {
    words.flip(word, lefts ^ lefts << 1, lefts);
}
