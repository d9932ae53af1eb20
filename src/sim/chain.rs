//! Pushes a *chain*: boxes in a straight line. Those are narrow boxes (`O`) in any direction, or
//! wide ones (`[]`) sideways.
//!
//! Each push closes up one tile of floor. So a series of equal moves gets as far as there is floor
//! before the first wall, and the boxes that it meets end up packed in front of the robot.
//!
//! ```text
//!   @ O O . O . . O . #     three moves
//!   . . . @ O O O O . #
//! ```
//!
//! Only the ends of a chain change, and its length is remembered. So to push the same chain again
//! costs little however long it is, even after a step aside.

use super::push::{Push, Pushed, Search};
use crate::grid::Grid;
use crate::tuning::count_event;

/// The last chain that was measured.
#[derive(Clone, Default)]
pub(super) struct Chain {
    push: Push,
    /// Boxes fill at least this many tiles at the start of the push's way.
    tiles: usize,
}

impl Chain {
    /// Pushes up to `moves` times.
    #[inline(always)]
    pub fn push(&mut self, grid: &mut Grid<'_>, push: Push, moves: usize) -> Pushed {
        let way = push.way;
        self.measure(grid, push);
        // The chain covers the tiles `times..end` of the way.
        // `tile_steps` adds up the distances that they have moved; a wide box counts twice in it.
        let mut times = 0;
        let mut end = self.tiles;
        let mut tile_steps = 0;
        loop {
            let floor = grid.count_floor(way.skip(end), moves - times);
            tile_steps += floor as u128 * (end - times) as u128;
            times += floor;
            end += floor;
            let met = if times < moves { grid.count_boxes(way.skip(end)) } else { 0 };
            if met == 0 {
                break;
            }
            grid.paint_floor(way.skip(end), met);
            end += met;
        }
        if times > 1 {
            count_event!(grid.tuning, ChainPushedFar);
        }

        // After an odd number of pushes, the halves of wide boxes have all swapped places.
        // Otherwise the tiles that the chain covered at the start, and covers still, are unchanged.
        let swapped = grid.layout.wide && times % 2 == 1;
        let first_changed = if swapped { times } else { times.max(self.tiles) };
        grid.paint_floor(way, times.min(self.tiles));
        grid.paint_boxes(way.skip(first_changed), end - first_changed);
        *self = Self { push: push.after(times), tiles: end - times };
        Pushed { times, box_steps: if grid.layout.wide { tile_steps / 2 } else { tile_steps } }
    }

    /// Finds out whether a push would succeed. It moves no box.
    pub fn search(&mut self, grid: &mut Grid<'_>, push: Push) -> Search {
        let read = self.measure(grid, push);
        let words = 1 + if push.way.delta.is_sideways() { read / 64 } else { read };
        Search { free: grid.count_floor(push.way.skip(self.tiles), 1) == 1, words }
    }

    /// Makes `self` the chain in the way of `push`, and says how many of its tiles had to be read.
    #[inline(always)]
    fn measure(&mut self, grid: &mut Grid<'_>, push: Push) -> usize {
        if self.push == push {
            count_event!(grid.tuning, ChainResumed);
        } else {
            *self = Self { push, tiles: 0 };
        }
        let more = grid.count_boxes(push.way.skip(self.tiles));
        self.tiles += more;
        more
    }
}
