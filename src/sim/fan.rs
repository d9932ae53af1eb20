//! Wide boxes pushed up or down, where one box can move two, and those a whole pyramid.
//!
//! One sweep of a [`Frontier`] looks for a wall, and a second moves the boxes, so memory is one row
//! whatever the push.
//!
//! Rows that repeat a frontier form a *stack*, whose inside does not change when it moves. The
//! tallest is remembered, and both sweeps jump over it for as long as the robot keeps pushing.

use super::far::{Push, Search};
use super::frontier::{Frontier, LEG, Met};
use crate::Result;
use crate::grid::Words;

#[derive(Clone)]
pub(super) struct Fan {
    frontier: Frontier,
    /// The tallest stack of the last search, and the push that it holds for.
    known: (Stack, Push),
    /// The tallest stack of the search under way.
    tallest: Stack,
    pub jumps: u64,
}

/// The frontier `bits`, at `word` in the grid, is repeated in each of the next `height` rows.
#[derive(Clone, Default)]
struct Stack {
    word: usize,
    height: usize,
    bits: Vec<u64>,
}

impl Fan {
    pub fn new(pitch: usize) -> Result<Self> {
        let frontier = Frontier::new(pitch)?;
        Ok(Self { frontier, known: Default::default(), tallest: Stack::default(), jumps: 0 })
    }

    #[inline(always)]
    pub fn search(&mut self, words: &mut Words<'_>, push: Push) -> Search {
        let Self { frontier, known: (known, known_for), tallest, jumps } = self;
        let pitch = push.step >> 6;
        if *known_for != push {
            known.height = 0;
        }
        frontier.start(words, push.first);
        tallest.height = 0;
        let (mut read, mut height) = (0, 0);
        let met = loop {
            if known.jump(frontier, pitch) {
                height += known.height;
                *jumps += 1;
            }
            if height > tallest.height {
                tallest.note(frontier, height, pitch);
            }
            read += LEG * frontier.bits().len();
            match frontier.advance::<false>(words, pitch) {
                Met::SameBoxes => height += LEG,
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
        let left = frontier.start(words, push.first);
        words.flip(left / 64, 1 << (left % 64), 1 << (left % 64));
        words.flip((left + 1) / 64, 1 << ((left + 1) % 64), 0);
        loop {
            known.jump(frontier, pitch);
            if frontier.advance::<true>(words, pitch) == Met::Floor {
                break;
            }
        }
        known.word = known.word.wrapping_add_signed(pitch);
        *known_for = push.repeated();
    }
}

impl Stack {
    /// Becomes the stack of `height` rows that ends at `frontier`.
    #[inline(always)]
    fn note(&mut self, frontier: &Frontier, height: usize, pitch: isize) {
        let word = frontier.word().wrapping_add_signed(-pitch * height as isize);
        if self.height == 0 || self.word != word {
            self.word = word;
            frontier.bits().clone_into(&mut self.bits);
        }
        self.height = height;
    }

    /// Takes `frontier` to the far end, if it stands at the near end.
    #[inline(always)]
    fn jump(&self, frontier: &mut Frontier, pitch: isize) -> bool {
        let fits = self.height > 0 && frontier.word() == self.word && frontier.bits() == self.bits;
        if fits {
            frontier.skip(pitch * self.height as isize);
        }
        fits
    }
}
