//! Pushes a *fan*: wide boxes (`[]`) that go up or down, where one box can push two others, and
//! those can push a whole pyramid.
//!
//! There are two ways to make a [run](super::feed) of such pushes. A [`Shift`] makes one push, and
//! takes 32 boxes at a time. A [`Lift`] makes all pushes of the run, but takes one box at a time.
//! Which is cheaper depends on boxes that have not been seen yet. So the two are tried alternately,
//! with a budget of work that doubles each time, and the run costs a small multiple of what the
//! better one would.

pub(super) mod frontier;
mod lift;
mod shift;

use fearless_simd::dispatch;

use super::push::{Push, Pushed, Search};
use crate::Result;
use crate::cache::Cache;
use crate::grid::{Grid, Layout};
use lift::Lift;
use shift::Shift;

#[derive(Clone)]
pub(super) struct Fan {
    shift: Shift,
    lift: Cache<Lift>,
}

/// The unit of work is the time that a lift takes for one box. That is as long as a shift takes to
/// read about this many words of the grid.
const WORDS_A_BOX: usize = 2;
/// The smallest shift takes about as long as a lift takes for this many boxes.
const BOXES_A_SHIFT: usize = 8;

impl Fan {
    pub fn new(layout: Layout) -> Result<Self> {
        Ok(Self { shift: Shift::new(layout)?, lift: Cache::default() })
    }

    /// Pushes up to `moves` times.
    #[inline(never)]
    pub fn push(&mut self, grid: &mut Grid<'_>, push: Push, moves: usize) -> Pushed {
        dispatch!(grid.level, _ => self.alternate(grid, push, moves))
    }

    #[inline(always)]
    fn alternate(&mut self, grid: &mut Grid<'_>, push: Push, moves: usize) -> Pushed {
        let Pushed { mut times, mut box_steps } = Pushed::default();
        let mut budget = moves.saturating_mul(BOXES_A_SHIFT);
        // If the last shift found a stack, the next ones jump over it, and are cheaper than a lift.
        let mut try_lift = moves > 2 && !self.shift.knows_stack(push);
        while times < moves {
            let way = push.after(times).way;
            let left = moves - times;
            if try_lift && let Some(lift) = self.lift.push(grid, way, left, budget) {
                return Pushed { times: times + lift.times, box_steps: box_steps + lift.box_steps };
            }
            let mut spent = 0_usize;
            let mut last_cost = 0;
            while times < moves && spent <= budget {
                let search = self.shift.search(grid, push.after(times));
                if !search.free {
                    return Pushed { times, box_steps };
                }
                box_steps += self.shift.push(grid, push.after(times)) as u128;
                last_cost = search.words / WORDS_A_BOX;
                times += 1;
                spent = spent.saturating_add(last_cost);
            }
            budget = spent.saturating_mul(2);
            // A lift may use up its budget in vain. It is tried only if that would add less than a
            // third to the cost of making the remaining pushes by shifts.
            let cost_by_shifts = (moves - times).saturating_mul(last_cost);
            try_lift = budget < cost_by_shifts / 3;
        }
        Pushed { times, box_steps }
    }

    /// Finds out whether a push would succeed. It moves no box.
    pub fn search(&mut self, grid: &mut Grid<'_>, push: Push) -> Search {
        dispatch!(grid.level, _ => self.shift.search(grid, push))
    }
}
