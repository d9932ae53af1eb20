//! One push of a fan.
//!
//! A [`Frontier`] goes through the fan once to look for a wall, and once more to move the boxes, so
//! memory is one row whatever the push.
//!
//! Rows that repeat a frontier form a *stack*, whose inside does not change when it moves. The
//! tallest is remembered, and the frontier jumps over it for as long as the robot keeps pushing.

use super::frontier::{Frontier, LEG, Met};
use crate::Result;
use crate::grid::{Frame, Grid, advance};
use crate::sim::push::{Push, Search};
use crate::tuning::Event;

#[derive(Clone)]
pub(super) struct Shift {
    frontier: Frontier,
    /// The tallest stack of the last search, and the push that it holds for.
    known: (Stack, Push),
    /// The tallest stack of the search under way.
    tallest: Stack,
}

/// A frontier in the row that starts at the word `row`, repeated in each of the next `height` rows.
#[derive(Clone, Default)]
struct Stack {
    row: usize,
    height: usize,
    lefts: Vec<(usize, u64)>,
}

impl Shift {
    pub fn new(frame: Frame) -> Result<Self> {
        let frontier = Frontier::new(frame)?;
        Ok(Self { frontier, known: Default::default(), tallest: Stack::default() })
    }

    #[inline(always)]
    pub fn knows_stack(&self, push: Push) -> bool {
        self.known.1 == push && self.known.0.height > 0
    }

    #[inline(always)]
    pub fn search(&mut self, grid: &mut Grid<'_>, push: Push) -> Search {
        let Self { frontier, known: (known, known_for), tallest } = self;
        let stride = push.way.offset.stride();
        if *known_for != push {
            known.height = 0;
        }
        frontier.start(grid, push.way.first);
        tallest.height = 0;
        let (mut words, mut height) = (0_usize, 0);
        let met = loop {
            if known.jump(frontier, stride) {
                height += known.height;
                grid.tuning.note(Event::StackJumped);
            }
            if height > tallest.height {
                tallest.note(frontier, height, stride);
            }
            words += LEG * frontier.width();
            match frontier.advance::<false>(grid, stride) {
                Met::SameBoxes => height += LEG,
                Met::OtherBoxes => height = 0,
                met => break met,
            }
        };
        std::mem::swap(known, tallest);
        *known_for = push;
        Search { free: met == Met::Floor, words }
    }

    /// Moves the boxes that the last search found free.
    #[inline(always)]
    pub fn push(&mut self, grid: &mut Grid<'_>, push: Push) {
        let Self { frontier, known: (known, known_for), .. } = self;
        let stride = push.way.offset.stride();
        let left = frontier.start(grid, push.way.first);
        grid.flip_wide(left / 64, 1 << (left % 64));
        loop {
            known.jump(frontier, stride);
            if frontier.advance::<true>(grid, stride) == Met::Floor {
                break;
            }
        }
        known.row = known.row.wrapping_add_signed(stride);
        *known_for = push.after(1);
    }
}

impl Stack {
    /// Becomes the stack of `height` rows that ends at `frontier`, if there is memory for it.
    #[inline(always)]
    fn note(&mut self, frontier: &Frontier, height: usize, stride: isize) {
        let row = advance(frontier.row, -stride, height);
        if self.height == 0 || self.row != row {
            self.height = 0;
            self.lefts.clear();
            if self.lefts.try_reserve(frontier.width()).is_err() {
                return;
            }
            self.lefts.extend(frontier.lefts());
        }
        (self.row, self.height) = (row, height);
    }

    /// Takes `frontier` to the far end, if it stands at the near end.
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
}
