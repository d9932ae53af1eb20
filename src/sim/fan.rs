//! Wide boxes pushed up or down, where one box can move two, and those a whole pyramid.
//!
//! The *frontier* has a bit for the left half of each box that moves in one row. The next row's
//! frontier is every left half within one tile of such a bit. No queue, no recursion, no box seen
//! twice.
//!
//! ```text
//!   [ ] [ ] . [ ]      1 0 1 0 0 0 0    lefts & (f | f << 1 | f >> 1)
//!   . [ ] . . . .      0 1 0 0 0 0 0    f
//!   . @ . . . . .
//! ```
//!
//! One sweep looks for a wall, and a second moves the boxes, so memory is one row whatever the
//! push. Rows that repeat a frontier form a *stack*, whose inside does not change when it moves.
//! The tallest is remembered, and both sweeps jump over it for as long as the robot keeps pushing.

use std::ops::Range;

use super::far::{Push, Search};
use crate::Result;
use crate::grid::{Plane, Words, bit};

/// A stack of fewer rows is not worth remembering.
const TALL: usize = 8;

#[derive(Clone)]
pub(super) struct Fan {
    frontier: Frontier,
    /// The tallest stack of the last search, and the push that it holds for.
    known: (Stack, Push),
    /// The tallest stack of the search under way.
    tallest: Stack,
    pub jumps: u64,
}

#[derive(Clone)]
struct Frontier {
    /// A row of words, all zero outside `span`.
    bits: Plane,
    span: Range<usize>,
    /// The first word of the grid's row that the frontier has reached.
    row: usize,
}

/// From `row` on, the next `height` rows all repeat the frontier `bits`, which starts at `start`.
#[derive(Clone, Default)]
struct Stack {
    row: usize,
    height: usize,
    start: usize,
    bits: Vec<u64>,
}

/// What the frontier met in the next row.
#[derive(PartialEq)]
enum Met {
    Wall,
    Floor,
    SameBoxes,
    OtherBoxes,
}

impl Fan {
    pub fn new(pitch: usize) -> Result<Self> {
        let frontier = Frontier { bits: Plane::zeroed(pitch)?, span: 0..0, row: 0 };
        Ok(Self { frontier, known: Default::default(), tallest: Stack::default(), jumps: 0 })
    }

    #[inline(always)]
    pub fn search(&mut self, words: &mut Words<'_>, push: Push) -> Search {
        let Self { frontier, known: (known, known_for), tallest, jumps } = self;
        let pitch = push.step >> 6;
        if *known_for != push {
            known.height = 0;
        }
        frontier.start(words, push);
        tallest.height = 0;
        let (mut read, mut height) = (0, 0);
        let met = loop {
            if frontier.jump(known, pitch) {
                height += known.height;
                *jumps += 1;
            }
            // Whether the stack ends in the next row is not known until the frontier is changed.
            if height >= TALL && height > tallest.height {
                tallest.note(frontier, height, pitch);
            }
            read += frontier.span.len();
            match frontier.advance::<false>(words, pitch) {
                Met::SameBoxes => height += 1,
                Met::OtherBoxes => height = 0,
                met => break met,
            }
        };
        std::mem::swap(known, tallest);
        *known_for = push;
        Search { free: met == Met::Floor, words: read }
    }

    /// Moves the boxes that the last search found free.
    #[inline(always)]
    pub fn shift(&mut self, words: &mut Words<'_>, push: Push) {
        let Self { frontier, known: (known, known_for), .. } = self;
        let pitch = push.step >> 6;
        let left = frontier.start(words, push);
        words.flip(left / 64, 1 << (left % 64), 1 << (left % 64));
        words.flip((left + 1) / 64, 1 << ((left + 1) % 64), 0);
        loop {
            frontier.jump(known, pitch);
            if frontier.advance::<true>(words, pitch) == Met::Floor {
                break;
            }
        }
        known.row = known.row.wrapping_add_signed(pitch);
        *known_for = push.repeated();
    }
}

impl Stack {
    /// Becomes the stack of `height` rows that ends at `frontier`.
    #[inline(always)]
    fn note(&mut self, frontier: &Frontier, height: usize, pitch: isize) {
        let row = frontier.row.wrapping_add_signed(-pitch * height as isize);
        if self.height == 0 || self.row != row {
            (self.row, self.start) = (row, frontier.span.start);
            frontier.bits[frontier.span.clone()].clone_into(&mut self.bits);
        }
        self.height = height;
    }
}

impl Frontier {
    /// Becomes the push's first box, and gives the index of its left half.
    #[inline(always)]
    fn start(&mut self, words: &Words<'_>, push: Push) -> usize {
        let left = push.first - usize::from(!bit(words.marks, push.first));
        let word = left % push.step.unsigned_abs() / 64;
        self.bits[self.span.clone()].fill(0);
        self.bits[word] = 1 << (left % 64);
        (self.span, self.row) = (word..word + 1, left / 64 - word);
        left
    }

    /// Goes to the far end of `stack`, if this is its near end.
    #[inline(always)]
    fn jump(&mut self, stack: &Stack, pitch: isize) -> bool {
        let fits = self.row == stack.row
            && stack.height > 0
            && self.span.start == stack.start
            && self.bits[self.span.clone()] == stack.bits;
        if fits {
            self.row = self.row.wrapping_add_signed(pitch * stack.height as isize);
        }
        fits
    }

    /// Goes one row on. With `SHIFT`, the old frontier's boxes replace the new one's in that row.
    #[inline(always)]
    fn advance<const SHIFT: bool>(&mut self, words: &mut Words<'_>, pitch: isize) -> Met {
        let bits = &mut *self.bits;
        self.row = self.row.wrapping_add_signed(pitch);
        // A box at the edge of a word can touch one that reaches into the next word.
        let Range { mut start, mut end } = self.span;
        start -= usize::from(start > 0) & bits[start] as usize;
        end += (bits[end - 1] >> 62 != 0 && end < bits.len()) as usize;

        let frontier = &mut bits[start..end];
        let boxes = &mut words.boxes[self.row + start..][..frontier.len()];
        let marks = &mut words.marks[self.row + start..][..frontier.len()];
        let (mut walls, mut changes, mut before, mut carry) = (0, 0, 0, 0);
        for i in 0..frontier.len() {
            let (old, after) = (frontier[i], frontier.get(i + 1).copied().unwrap_or(0));
            let covered = old | old << 1 | before >> 63;
            let new = boxes[i] & marks[i] & (covered | old >> 1 | after << 63);
            walls |= covered & marks[i] & !boxes[i];
            let change = old ^ new;
            if SHIFT {
                boxes[i] ^= change ^ change << 1 ^ carry;
                marks[i] ^= change;
            }
            (frontier[i], before, carry) = (new, old, change >> 63);
            changes |= change;
        }

        while start < end && bits[start] == 0 {
            start += 1;
        }
        while start < end && bits[end - 1] == 0 {
            end -= 1;
        }
        self.span = start..end;
        if !SHIFT && walls != 0 {
            Met::Wall
        } else if start == end {
            Met::Floor
        } else if changes == 0 {
            Met::SameBoxes
        } else {
            Met::OtherBoxes
        }
    }
}
