//! A whole run of pushes on a fan, in one sweep away from the robot.
//!
//! Rows are counted from the robot's. The *lead* of something that moves is how far ahead of the
//! robot it will be once it does: 0 for the robot, and for a box one more than the greatest lead
//! behind it. Its *slack*, its row less its lead, is the number of moves before it starts.
//!
//! ```text
//!   row              lead  slack
//!    5   # . . .                    the wall is 5 - 1 - 1 = 3 moves away: the run ends there
//!    3   . [ ] .      2     1       moves 3 - 1 rows
//!    1   [ ] . .      1     0       moves 3 rows
//!    0   . @ . .      0
//! ```
//!
//! A column is *live* while the last thing in it could still get as far as the row at hand. The
//! live columns of one word are a *lane*, which skips straight to the next thing in its way.
//!
//! Boxes can move only when the sweep has ended, so they are listed. If the list fills up, it keeps
//! the farthest; they are moved, and another sweep lists those in front of them.

use std::collections::VecDeque;

use crate::grid::{Grid, Ray, advance, ones};
use crate::tuning::Event;

/// Scratch memory, empty until the first lift.
#[derive(Default)]
pub(super) struct Lift {
    /// The last lead in each column, by the column's index in the robot's row. The length is a
    /// power of two that no fan is as wide as, and indexes wrap round. All 0 between sweeps.
    leads: Vec<usize>,
    /// From left to right.
    lanes: Vec<Lane>,
    /// From near to far.
    groups: VecDeque<Group>,
}

/// A copy starts empty, and so reserves its own memory where a refusal can be handled.
impl Clone for Lift {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy)]
struct Lane {
    /// Its word in the robot's row.
    word: usize,
    live: u64,
    /// The greatest lead of its columns.
    lead: usize,
    /// Nothing is in its way before this row.
    next: usize,
}

/// Boxes of one word that have the same slack.
#[derive(Clone, Copy)]
struct Group {
    word: usize,
    lefts: u64,
    row: usize,
    slack: usize,
}

/// One sweep's progress.
struct Sweep {
    way: Ray,
    /// The moves that no wall has ruled out yet.
    moves: usize,
    last_row: usize,
    /// The leftmost and the rightmost column that has had a lead.
    columns: (usize, usize),
    /// Work so far, in boxes.
    spent: usize,
    most_groups: usize,
    /// Groups that fell off the list.
    dropped: usize,
}

impl Lift {
    /// Pushes along `way` up to `moves` times, and says how often that succeeded. Gives up, with
    /// nothing changed, if that is more work than `budget` or the system refuses the memory.
    #[inline(always)]
    pub fn push(
        &mut self,
        grid: &mut Grid<'_>,
        way: Ray,
        moves: usize,
        budget: usize,
    ) -> Option<usize> {
        if self.leads.is_empty() {
            self.reserve(grid)?;
        }
        let most_groups = grid.tuning.lift_groups.max(grid.frame.words() / 32);
        let (mut moves, mut last_row, mut budget) = (moves, usize::MAX, budget);
        loop {
            let columns = (way.origin(), way.origin());
            let mut sweep =
                Sweep { way, moves, last_row, columns, spent: 0, most_groups, dropped: 0 };
            self.sweep(grid, &mut sweep, budget);
            // Each further sweep is shorter than the last, so on average half of this one.
            let repeats = if sweep.dropped == 0 { 0 } else { sweep.dropped / self.groups.len() };
            if sweep.spent.saturating_mul(1 + repeats / 2) > budget {
                return None;
            }
            (moves, budget) = (sweep.moves, usize::MAX);
            for group in self.groups.iter().filter(|group| group.slack < moves) {
                grid.flip_wide(group.word, group.lefts);
                let landing = advance(group.word, way.offset.stride(), moves - group.slack);
                grid.flip_wide(landing, group.lefts);
            }
            if sweep.dropped == 0 || moves == 0 {
                grid.tuning.note(Event::FanLifted);
                return Some(moves);
            }
            grid.tuning.note(Event::LiftRepeated);
            last_row = self.groups[0].row;
        }
    }

    #[cold]
    fn reserve(&mut self, grid: &Grid<'_>) -> Option<()> {
        // A fan is at most twice as wide as it is high.
        let width = grid.frame.columns.min(2 * grid.frame.rows);
        self.lanes.try_reserve(width / 64 + 2).and(self.groups.try_reserve(1)).ok()?;
        self.leads = bytemuck::try_zeroed_vec(width.next_power_of_two()).ok()?;
        Some(())
    }

    /// Lists the boxes that would move, and cuts the moves short at the nearest wall.
    #[inline(always)]
    fn sweep(&mut self, grid: &mut Grid<'_>, sweep: &mut Sweep, budget: usize) {
        let (robot, stride) = (sweep.way.origin(), sweep.way.offset.stride());
        self.groups.clear();
        self.lanes.clear();
        self.lanes.push(Lane { word: robot / 64, live: 1 << (robot % 64), lead: 0, next: 1 });
        let mut row = 1;
        while !self.lanes.is_empty() && row <= sweep.last_row && sweep.spent <= budget {
            self.meet_row(grid, sweep, row);
            let mut nearest = usize::MAX;
            sweep.spent += self.lanes.len();
            self.lanes.retain_mut(|lane| {
                let reach = lane.lead + sweep.moves;
                if lane.live != 0 && lane.next <= row + 1 && row < reach {
                    let word = advance(lane.word, stride, row + 1);
                    lane.next =
                        row + 1 + grid.count_clear_rows(word, stride, lane.live, reach - row);
                }
                let alive = lane.live != 0 && row < lane.next && lane.next <= reach;
                nearest = if alive { nearest.min(lane.next) } else { nearest };
                alive
            });
            row = nearest;
        }
        for column in sweep.columns.0..sweep.columns.1 + 1 {
            *self.lead(column) = 0;
        }
    }

    /// Deals with everything in `row` that stands in a live column.
    #[inline(always)]
    fn meet_row(&mut self, grid: &mut Grid<'_>, sweep: &mut Sweep, row: usize) {
        let (stride, mut number, mut done) = (sweep.way.offset.stride(), 0, 0);
        while let Some(&lane) = self.lanes.get(number) {
            let met = if lane.next == row {
                grid.get(advance(lane.word, stride, row))
            } else {
                Default::default()
            };
            for bit in ones(lane.live & !met.floor()) {
                let column = 64 * lane.word + bit;
                if column <= done {
                    continue;
                }
                let gap = row - 1 - *self.lead(column);
                if gap >= sweep.moves || met.walls() >> bit & 1 != 0 {
                    sweep.moves = sweep.moves.min(gap);
                    self.lanes[number].live &= !(1 << bit);
                    continue;
                }
                let left = column - usize::from(met.marks >> bit & 1 == 0);
                let lead = 1 + (*self.lead(left)).max(*self.lead(left + 1));
                for column in [left, left + 1] {
                    *self.lead(column) = lead;
                    number = self.join(number, column, lead, row);
                }
                let word = advance(left / 64, stride, row);
                self.list(sweep, Group { word, lefts: 1 << (left % 64), row, slack: row - lead });
                done = left + 1;
                sweep.columns = (sweep.columns.0.min(left), sweep.columns.1.max(done));
                sweep.spent += 1;
            }
            number += 1;
        }
    }

    #[inline(always)]
    fn lead(&mut self, column: usize) -> &mut usize {
        let slot = column & (self.leads.len() - 1);
        &mut self.leads[slot]
    }

    /// Makes `column` live, in lane `number` or one beside it. Gives that first lane's new number.
    #[inline(always)]
    fn join(&mut self, mut number: usize, column: usize, lead: usize, row: usize) -> usize {
        let (word, own) = (column / 64, self.lanes[number].word);
        let mut at = number.wrapping_add(word).wrapping_sub(own);
        if self.lanes.get(at).is_none_or(|lane| lane.word != word) {
            at = number + usize::from(word > own);
            self.lanes.insert(at, Lane { word, live: 0, lead, next: row + 1 });
            number += usize::from(word < own);
        }
        let lane = &mut self.lanes[at];
        lane.live |= 1 << (column % 64);
        (lane.lead, lane.next) = (lane.lead.max(lead), lane.next.min(row + 1));
        number
    }

    #[inline(always)]
    fn list(&mut self, sweep: &mut Sweep, group: Group) {
        match self.groups.back_mut() {
            Some(last) if (last.word, last.slack) == (group.word, group.slack) => {
                last.lefts |= group.lefts;
            }
            _ => {
                if self.groups.len() >= sweep.most_groups || self.groups.try_reserve(1).is_err() {
                    self.groups.pop_front();
                    sweep.dropped += 1;
                }
                self.groups.push_back(group);
            }
        }
    }
}
