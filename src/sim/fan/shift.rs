//! A *shift*: one push of a [fan](super) of any size.
//!
//! A [`Frontier`] goes through all rows once to look for a wall, and once more to move the boxes,
//! so any push needs only one row of memory.
//!
//! Rows in which the frontier stays the same form a *stack*. When a stack moves by one row, only
//! the rows at its two ends look different. So the tallest stack is remembered, and the frontier
//! jumps over it for as long as the robot keeps pushing.

use super::frontier::{Frontier, Met, ROWS_AT_ONCE};
use crate::Result;
use crate::grid::{Grid, Layout, advance};
use crate::sim::push::{Push, Search};
use crate::tuning::count_event;

#[derive(Clone)]
pub(super) struct Shift {
    frontier: Frontier,
    /// The tallest stack that the last search found.
    known: Stack,
    /// The push that will meet the `known` stack.
    known_for: Push,
    /// The tallest stack so far of the search that is under way.
    tallest: Stack,
}

/// A frontier that is repeated in each of the next `height` rows. With a height of 0 there is none.
#[derive(Clone, Default)]
struct Stack {
    /// The row nearest the robot, as the number of its first word.
    row: usize,
    height: usize,
    /// The boxes of one row of the stack, as [`Frontier::lefts`] gives them.
    lefts: Vec<(usize, u64)>,
}

impl Shift {
    pub fn new(layout: Layout) -> Result<Self> {
        Ok(Self {
            frontier: Frontier::new(layout)?,
            known: Stack::default(),
            known_for: Push::default(),
            tallest: Stack::default(),
        })
    }

    /// Whether `push` will meet a stack that it can jump over.
    #[inline(always)]
    pub fn knows_stack(&self, push: Push) -> bool {
        self.known_for == push && self.known.height > 0
    }

    /// Finds out whether a push would succeed. It moves no box.
    #[inline(always)]
    pub fn search(&mut self, grid: &mut Grid<'_>, push: Push) -> Search {
        let Self { frontier, known, known_for, tallest } = self;
        let stride = push.way.delta.stride();
        if *known_for != push {
            known.height = 0;
        }
        frontier.start(grid, push.way.first);
        tallest.height = 0;
        // `height` is that of the stack that ends at the frontier.
        let mut words = 0_usize;
        let mut height = 0;
        let met = loop {
            if known.jump(frontier, stride) {
                height += known.height;
                count_event!(grid.tuning, StackJumped);
            }
            if height > tallest.height {
                tallest.note(frontier, height, stride);
            }
            words += ROWS_AT_ONCE * frontier.width();
            match frontier.advance::<false>(grid, stride) {
                Met::SameBoxes => height += ROWS_AT_ONCE,
                Met::OtherBoxes => height = 0,
                met => break met,
            }
        };
        std::mem::swap(known, tallest);
        *known_for = push;
        Search { free: met == Met::Floor, words }
    }

    /// Makes the push, which the last search must have found to succeed. Says how many boxes moved.
    #[inline(always)]
    pub fn push(&mut self, grid: &mut Grid<'_>, push: Push) -> usize {
        let Self { frontier, known, known_for, .. } = self;
        let stride = push.way.delta.stride();
        let left = frontier.start(grid, push.way.first);
        grid.flip_wide(left / 64, 1 << (left % 64));
        let mut boxes_jumped = 0;
        loop {
            if known.jump(frontier, stride) {
                boxes_jumped = known.boxes();
            }
            if frontier.advance::<true>(grid, stride) == Met::Floor {
                break;
            }
        }
        known.row = known.row.wrapping_add_signed(stride);
        *known_for = push.after(1);
        frontier.boxes_shifted + boxes_jumped
    }
}

impl Stack {
    /// Makes `self` the stack of `height` rows that ends at `frontier`.
    #[inline(always)]
    fn note(&mut self, frontier: &Frontier, height: usize, stride: isize) {
        let row = advance(frontier.row, -stride, height);
        if self.height == 0 || self.row != row {
            self.lefts.clear();
            self.lefts.extend(frontier.lefts());
        }
        self.row = row;
        self.height = height;
    }

    /// Takes `frontier` to the far end of the stack if it stands at the near end. Returns whether
    /// it did.
    #[inline(always)]
    fn jump(&self, frontier: &mut Frontier, stride: isize) -> bool {
        let fits = self.height > 0
            && frontier.row == self.row
            && frontier.lefts().eq(self.lefts.iter().copied());
        if fits {
            frontier.row = advance(self.row, stride, self.height);
        }
        fits
    }

    /// The number of boxes that a jump passes.
    #[inline(always)]
    fn boxes(&self) -> usize {
        self.height * self.lefts.iter().map(|(_, lefts)| lefts.count_ones() as usize).sum::<usize>()
    }
}
