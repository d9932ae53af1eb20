//! Rule 3 for a fan: wide boxes pushed up or down, where one can move two, and those a pyramid.
//!
//! There are two ways to make a run of such pushes. A [`Shift`] makes one push, and takes 32 boxes
//! at a time. A [`Lift`] makes them all, but takes one box at a time. Which is cheaper depends on
//! boxes that have not been seen yet, so the two take turns, each with a budget that doubles. The
//! run then costs a small multiple of what the better one would.

mod frontier;
mod lift;
mod shift;

use fearless_simd::dispatch;

use super::push::{Push, Search};
use crate::Result;
use crate::grid::{Frame, Grid};
use lift::Lift;
use shift::Shift;

#[derive(Clone)]
pub(super) struct Fan {
    shift: Shift,
    lift: Lift,
}

/// A shift reads about this many words in the time that a lift takes for one box.
const WORDS_A_BOX: usize = 2;
/// And the smallest shift takes as long as this many boxes.
const BOXES_A_SHIFT: usize = 8;

impl Fan {
    pub fn new(frame: Frame) -> Result<Self> {
        Ok(Self { shift: Shift::new(frame)?, lift: Lift::default() })
    }

    /// Pushes up to `moves` times, and says how often that succeeded.
    #[inline(never)]
    pub fn push(&mut self, grid: &mut Grid<'_>, push: Push, moves: usize) -> usize {
        dispatch!(grid.level, _ => self.take_turns(grid, push, moves))
    }

    #[inline(always)]
    fn take_turns(&mut self, grid: &mut Grid<'_>, push: Push, moves: usize) -> usize {
        let (mut pushed, mut budget) = (0, moves.saturating_mul(BOXES_A_SHIFT));
        let mut lifts_turn = moves > 2 && !self.shift.knows_stack(push);
        while pushed < moves {
            let (way, left) = (push.after(pushed).way, moves - pushed);
            if lifts_turn && let Some(lifted) = self.lift.push(grid, way, left, budget) {
                return pushed + lifted;
            }
            let (mut spent, mut cost) = (0_usize, 0);
            while pushed < moves && spent <= budget {
                let search = self.shift.search(grid, push.after(pushed));
                if !search.free {
                    return pushed;
                }
                self.shift.push(grid, push.after(pushed));
                cost = search.words / WORDS_A_BOX;
                (pushed, spent) = (pushed + 1, spent.saturating_add(cost));
            }
            budget = spent.saturating_mul(2);
            // A lift may be in vain, so it must stand to save much more than it risks.
            lifts_turn = (moves - pushed).saturating_mul(cost) / 3 > budget;
        }
        pushed
    }

    /// Finds out whether a push would succeed. It moves no box.
    pub fn search(&mut self, grid: &mut Grid<'_>, push: Push) -> Search {
        dispatch!(grid.level, _ => self.shift.search(grid, push))
    }
}
