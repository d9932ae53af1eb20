//! A *lift*: a whole run of pushes on a [fan](super), made in one pass over the rows.
//!
//! Rows are counted from the robot's. The *depth* of a box is how many rows ahead of the robot it
//! will be once it moves: one more than the greatest depth behind it, where the robot's is 0. Its
//! *delay*, its row less its depth, is the number of moves before it starts to move. From then on
//! it keeps pace with the robot.
//!
//! ```text
//!   row              depth delay
//!    5   # . . .                    the wall is 5 - 1 - 1 = 3 moves away: the run ends there
//!    3   . [ ] .      2     1       moves 3 - 1 rows
//!    1   [ ] . .      1     0       moves 3 rows
//!    0   . @ . .      0
//! ```
//!
//! A column is *live* while the last box in it, or the robot, could still get as far as the row
//! that the pass has reached. Columns are taken in *strips*, each one [`Word`] wide, and each strip
//! skips straight to the next row that has something in one of its live columns.
//!
//! How far the run gets is known only when the pass has ended. So the pass lists the boxes, and
//! they are moved afterwards. The list takes at most 16 bytes a box.

use crate::grid::{Grid, Ray, Word, advance, ones};
use crate::sim::push::Pushed;
use crate::tuning::count_event;

/// Scratch memory, which is empty until the first lift.
///
/// A column is named by the [index](crate::grid::Layout) of its tile in the robot's row.
#[derive(Default)]
pub(super) struct Lift {
    /// The depth of the last box in each column. The length is a power of two that is at least the
    /// width of any lift, and columns wrap round. All depths are 0 between lifts.
    depths: Vec<usize>,
    /// The strips that have live columns, from left to right.
    strips: Vec<Strip>,
    /// The boxes that may move, from near to far.
    groups: Vec<Group>,
}

#[derive(Clone, Copy)]
struct Strip {
    /// The number of its word in the robot's row.
    word: usize,
    /// A bit for each of its live columns.
    live: u64,
    /// The greatest depth in its columns.
    depth: usize,
    /// Its live columns hold only floor before this row.
    next_row: usize,
}

/// Boxes of one word that have the same delay. Two numbers of 32 bits keep a group to 16 bytes; on
/// a grid of over 64 GiB they may not suffice, and the lift then gives up.
#[derive(Clone, Copy)]
struct Group {
    word: u32,
    delay: u32,
    /// A bit for the left half of each box.
    lefts: u64,
}

/// The progress of the pass over the rows.
struct Pass {
    /// The [stride](crate::grid::Delta::stride) of the run.
    stride: isize,
    /// The moves of the run that no wall has ruled out yet.
    moves: usize,
    /// The leftmost and the rightmost column that has been given a depth.
    leftmost: usize,
    rightmost: usize,
    /// The work so far, as a count of boxes and of strips in rows.
    work: usize,
}

impl Lift {
    /// Pushes along `way`, the tiles in front of the robot, up to `moves` times. It gives up, with
    /// nothing changed, if that is more work than `budget` or the system refuses the list.
    #[inline(always)]
    pub fn push(
        &mut self,
        grid: &mut Grid<'_>,
        way: Ray,
        moves: usize,
        budget: usize,
    ) -> Option<Pushed> {
        if self.depths.is_empty() {
            // The boxes of one run cover at most twice as many columns as rows.
            let width = grid.layout.columns.min(2 * grid.layout.rows);
            self.depths = vec![0; width.next_power_of_two()];
        }
        let robot = way.origin();
        let stride = way.delta.stride();
        let mut pass = Pass { stride, moves, leftmost: robot, rightmost: robot, work: 0 };
        let listed = self.list_boxes(grid, &mut pass, robot, budget);
        for column in pass.leftmost..pass.rightmost + 1 {
            *self.depth(column) = 0;
        }
        listed?;

        // A box may land where a farther one has not been taken away yet. That is harmless: boxes
        // are added and removed by XOR, so the order does not matter.
        let mut box_steps = 0;
        for Group { word, delay, lefts } in self.groups.drain(..) {
            let distance = pass.moves.saturating_sub(delay as usize);
            if distance > 0 {
                grid.flip_wide(word as usize, lefts);
                grid.flip_wide(advance(word as usize, stride, distance), lefts);
                box_steps += distance as u128 * u128::from(lefts.count_ones());
            }
        }
        count_event!(grid.tuning, FanLifted);
        Some(Pushed { times: pass.moves, box_steps })
    }

    /// The pass: it lists the boxes that may move, and cuts the run short at the nearest wall.
    #[inline(always)]
    fn list_boxes(
        &mut self,
        grid: &mut Grid<'_>,
        pass: &mut Pass,
        robot: usize,
        budget: usize,
    ) -> Option<()> {
        self.groups.clear();
        self.strips.clear();
        let live = 1 << (robot % 64);
        self.strips.push(Strip { word: robot / 64, live, depth: 0, next_row: 1 });
        let mut row = 1;
        while !self.strips.is_empty() {
            self.meet_row(grid, pass, row)?;
            pass.work += self.strips.len();
            if pass.work > budget {
                return None;
            }
            row = self.find_next_row(grid, pass, row);
        }
        Some(())
    }

    /// Deals with each wall and box in `row` that stands in a live column, from left to right.
    #[inline(always)]
    fn meet_row(&mut self, grid: &mut Grid<'_>, pass: &mut Pass, row: usize) -> Option<()> {
        // A box can stand in two live columns, and must be dealt with only once.
        let mut last_column_done = 0;
        let mut number = 0;
        while let Some(&strip) = self.strips.get(number) {
            let mut tiles = Word::default();
            if strip.next_row == row {
                tiles = grid.get(advance(strip.word, pass.stride, row));
            }
            for bit in ones(strip.live & !tiles.floor()) {
                let column = 64 * strip.word + bit;
                if column <= last_column_done {
                    continue;
                }
                // After this many moves, the last box in the column touches this tile.
                let moves_to_touch = row - 1 - *self.depth(column);
                let is_wall = tiles.walls() >> bit & 1 != 0;
                if is_wall || moves_to_touch >= pass.moves {
                    // Either a wall ends the run, or the run ends before this box is pushed.
                    pass.moves = pass.moves.min(moves_to_touch);
                    self.strips[number].live &= !(1 << bit);
                    continue;
                }
                let left = tiles.left_half(column);
                number = self.add_box(pass, number, row, left)?;
                last_column_done = left + 1;
            }
            number += 1;
        }
        Some(())
    }

    /// Lists the box whose left half is in the column `left`, and makes both its columns live. The
    /// box was found from the strip with this `number`. Returns that strip's new number, since
    /// another may be inserted before it.
    #[inline(always)]
    fn add_box(
        &mut self,
        pass: &mut Pass,
        mut number: usize,
        row: usize,
        left: usize,
    ) -> Option<usize> {
        let right = left + 1;
        let depth = 1 + (*self.depth(left)).max(*self.depth(right));
        for column in [left, right] {
            *self.depth(column) = depth;
            number = self.make_live(number, column, depth, row);
        }
        pass.leftmost = pass.leftmost.min(left);
        pass.rightmost = pass.rightmost.max(right);
        pass.work += 1;

        let word = u32::try_from(advance(left / 64, pass.stride, row)).ok()?;
        let delay = u32::try_from(row - depth).ok()?;
        let lefts = 1 << (left % 64);
        match self.groups.last_mut() {
            Some(last) if (last.word, last.delay) == (word, delay) => last.lefts |= lefts,
            _ => {
                self.groups.try_reserve(1).ok()?;
                self.groups.push(Group { word, delay, lefts });
            }
        }
        Some(number)
    }

    /// Makes `column` live. It lies in the strip with this `number`, or in one beside it that may
    /// have to be inserted. An insertion can renumber the strip that had `number`, so its new
    /// number is returned.
    #[inline(always)]
    fn make_live(&mut self, mut number: usize, column: usize, depth: usize, row: usize) -> usize {
        let word = column / 64;
        let own_word = self.strips[number].word;
        let mut at = number.wrapping_add(word).wrapping_sub(own_word);
        if self.strips.get(at).is_none_or(|strip| strip.word != word) {
            at = number + usize::from(word > own_word);
            self.strips.insert(at, Strip { word, live: 0, depth, next_row: row + 1 });
            number += usize::from(word < own_word);
        }
        let strip = &mut self.strips[at];
        strip.live |= 1 << (column % 64);
        strip.depth = strip.depth.max(depth);
        strip.next_row = strip.next_row.min(row + 1);
        number
    }

    /// Gives the first row after `row` that has something in a live column. Strips that will meet
    /// nothing more are dropped.
    #[inline(always)]
    fn find_next_row(&mut self, grid: &mut Grid<'_>, pass: &Pass, row: usize) -> usize {
        let mut nearest = usize::MAX;
        self.strips.retain_mut(|strip| {
            let last_row = strip.depth + pass.moves;
            if strip.live != 0 && strip.next_row <= row + 1 && row < last_row {
                let word = advance(strip.word, pass.stride, row + 1);
                let clear = grid.count_clear_rows(word, pass.stride, strip.live, last_row - row);
                strip.next_row = row + 1 + clear;
            }
            let meets_more = strip.live != 0 && row < strip.next_row && strip.next_row <= last_row;
            nearest = if meets_more { nearest.min(strip.next_row) } else { nearest };
            meets_more
        });
        nearest
    }

    #[inline(always)]
    fn depth(&mut self, column: usize) -> &mut usize {
        let slot = column & (self.depths.len() - 1);
        &mut self.depths[slot]
    }
}
