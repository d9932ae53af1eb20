//! Rule 3 for a chain: narrow boxes in any direction, or wide ones sideways.
//!
//! Each push closes up one tile of floor. So a run gets as far as there is floor before the first
//! wall, and the boxes that it meets end up packed in front of the robot.
//!
//! ```text
//!   @ O O . O . . O . #     three moves
//!   . . . @ O O O O . #
//! ```
//!
//! Only the ends of a chain change, and its length is remembered. So to push the same chain again
//! costs little however long it is, even after a step aside.

use super::push::{Push, Search};
use crate::grid::Grid;
use crate::tuning::Event;

/// The last chain that was measured.
#[derive(Clone, Default)]
pub(super) struct Chain {
    push: Push,
    /// Boxes fill at least this many tiles of the push's way.
    tiles: usize,
}

impl Chain {
    /// Pushes up to `moves` times, and says how often that succeeded.
    #[inline(always)]
    pub fn push(&mut self, grid: &mut Grid<'_>, push: Push, moves: usize) -> usize {
        let way = push.way;
        self.measure(grid, push);
        let (mut pushed, mut end) = (0, self.tiles);
        loop {
            let floor = grid.count_floor(way.skip(end), moves - pushed);
            (pushed, end) = (pushed + floor, end + floor);
            let met = if pushed < moves { grid.count_boxes(way.skip(end)) } else { 0 };
            if met == 0 {
                break;
            }
            grid.paint_floor(way.skip(end), met);
            end += met;
        }
        if pushed > 1 {
            grid.tuning.note(Event::ChainSwept);
        }

        // After an odd number of pushes, the halves of wide boxes have all swapped places.
        let swapped = grid.frame.wide && pushed % 2 == 1;
        let changed = if swapped { pushed } else { pushed.max(self.tiles) };
        grid.paint_floor(way, pushed.min(self.tiles));
        grid.paint_boxes(way.skip(changed), end - changed);
        *self = Self { push: push.after(pushed), tiles: end - pushed };
        pushed
    }

    /// Finds out whether a push would succeed. It moves no box.
    pub fn search(&mut self, grid: &mut Grid<'_>, push: Push) -> Search {
        let read = self.measure(grid, push);
        let words = 1 + if push.way.offset.is_sideways() { read / 64 } else { read };
        Search { free: grid.count_floor(push.way.skip(self.tiles), 1) == 1, words }
    }

    /// Becomes the chain in the way of `push`, and says how many of its tiles were not known.
    #[inline(always)]
    fn measure(&mut self, grid: &mut Grid<'_>, push: Push) -> usize {
        if self.push == push {
            grid.tuning.note(Event::ChainResumed);
        } else {
            *self = Self { push, tiles: 0 };
        }
        let more = grid.count_boxes(push.way.skip(self.tiles));
        self.tiles += more;
        more
    }
}
