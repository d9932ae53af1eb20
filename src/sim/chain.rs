//! A straight chain of boxes, of any length: narrow ones in any direction, wide ones sideways.
//!
//! Only its two ends change in the `boxes` plane, so the work is in finding the far end. That end
//! is remembered: when the robot pushes again, the search starts there.

use super::far::{Push, Search};
use super::is_sideways;
use crate::grid::{Words, bit};

/// The last chain searched.
#[derive(Clone, Default)]
pub(super) struct Chain {
    push: Push,
    /// Boxes fill every tile from the push's first up to this one.
    end: usize,
    pub resumed: u64,
}

impl Chain {
    #[inline(always)]
    pub fn search(&mut self, words: &Words<'_>, push: Push) -> Search {
        let known = self.push == push;
        self.resumed += u64::from(known);
        let from = if known { self.end } else { push.first };
        let end = end_of_boxes(words.boxes, from, push.step);
        (self.push, self.end) = (push, end);
        let tiles_a_word = push.step.unsigned_abs().max(64);
        Search { free: !bit(words.marks, end), words: end.abs_diff(from) / tiles_a_word + 1 }
    }

    /// Moves the chain that the last search found free.
    #[inline(always)]
    pub fn shift(&mut self, words: &mut Words<'_>, wide: bool) {
        let (first, end) = (self.push.first, self.end);
        words.flip(first / 64, 1 << (first % 64), 0);
        words.flip(end / 64, 1 << (end % 64), 0);
        if wide {
            flip_range(words.marks, first.min(end), first.max(end));
        }
        self.push = self.push.repeated();
    }
}

/// The first tile that holds no box, going from `from` by `step`. The rim is such a tile.
#[inline(always)]
fn end_of_boxes(boxes: &[u64], mut from: usize, step: isize) -> usize {
    if !is_sideways(step) {
        while bit(boxes, from) {
            from = from.wrapping_add_signed(step);
        }
        return from;
    }
    let ahead = if step > 0 { !0 << (from % 64) } else { !0 >> (63 - from % 64) };
    let mut word = from / 64;
    let mut gaps = !boxes[word] & ahead;
    while gaps == 0 {
        word = word.wrapping_add_signed(step);
        gaps = !boxes[word];
    }
    64 * word + if step > 0 { gaps.trailing_zeros() } else { gaps.ilog2() } as usize
}

/// Flips the bits `start..end`.
#[inline(always)]
fn flip_range(plane: &mut [u64], start: usize, end: usize) {
    for word in &mut plane[start / 64..end / 64] {
        *word = !*word;
    }
    plane[start / 64] ^= (1 << (start % 64)) - 1;
    plane[end / 64] ^= (1 << (end % 64)) - 1;
}
