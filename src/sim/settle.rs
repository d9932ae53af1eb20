//! Proves that no box will ever move again.
//!
//! Until a box moves, the robot is held within the floor that it can walk to. If no push from any
//! of that floor would succeed, the warehouse has *settled*: its sum is final, whatever moves
//! follow. The check is a flood fill, a word at a time.
//!
//! Moves earn credit and checks spend it, so checks that never succeed cost a fixed small share of
//! the time. A check that runs out of credit is tried again with twice as much.

use std::collections::HashMap;

use super::Warehouse;
use super::far::Push;
use crate::grid::ones;
use crate::moves::count_moves;
use crate::{Move, Moves};

/// The credit that the first check waits for, in words read.
const FIRST_BUDGET: i64 = 256;
/// A fill may reach this many words, or one in 256 of the grid's if that is more.
const REACH: usize = 1 << 14;

/// Runs moves on one warehouse until it has settled.
pub(crate) struct Settler {
    pub warehouse: Warehouse,
    /// Moves that were run, and not skipped.
    pub simulated: u64,
    state: State,
}

enum State {
    /// Every move is to be run.
    Unwatched,
    /// `credit` is in bytes of moves, `budget` in words.
    Active {
        credit: i64,
        budget: i64,
    },
    Settled,
}

enum Verdict {
    Settled,
    PushLeft,
    Unknown,
}

impl Settler {
    pub fn new(warehouse: Warehouse, simulate_all: bool) -> Self {
        let active = State::Active { credit: 0, budget: FIRST_BUDGET };
        Self {
            warehouse,
            simulated: 0,
            state: if simulate_all { State::Unwatched } else { active },
        }
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.state, State::Settled)
    }

    /// Runs `moves`, or as many as it takes to settle. After that the robot's place is stale.
    pub fn apply(&mut self, moves: Moves<'_>) {
        if self.is_settled() {
            return;
        }
        let mut done = 0;
        for block in moves.text.chunks(self.warehouse.tuning.block) {
            let pushes = self.warehouse.pushes;
            super::walk::text(&mut self.warehouse, block);
            done += block.len();
            if self.settles(block.len(), self.warehouse.pushes == pushes) {
                self.state = State::Settled;
                self.simulated += count_moves(&moves.text[..done]) as u64;
                return;
            }
        }
        self.simulated += moves.len() as u64;
    }

    /// Earns credit for a block, and checks if the block was `quiet` and the credit allows it.
    fn settles(&mut self, earned: usize, quiet: bool) -> bool {
        let State::Active { credit, budget } = &mut self.state else { return false };
        let price = self.warehouse.tuning.settle_price as i64;
        *credit += earned as i64;
        if !quiet || *credit < *budget * price {
            return false;
        }
        let allowed = credit.checked_div(price).unwrap_or(i64::MAX);
        let mut left = allowed;
        let verdict = check(&mut self.warehouse, &mut left);
        let spent = allowed - left;
        *credit -= spent * price;
        if matches!(verdict, Verdict::Unknown) {
            *budget = 2 * spent.max(*budget);
        }
        matches!(verdict, Verdict::Settled)
    }
}

/// Floods the floor from the robot, and tries every box at its shore. `budget` counts down.
fn check(warehouse: &mut Warehouse, budget: &mut i64) -> Verdict {
    let steps = Move::ALL.map(|direction| warehouse.step_of(direction));
    let Warehouse { grid, robot, pushes, far, .. } = warehouse;
    let mut words = grid.words();
    let reach = REACH.max(words.boxes.len() / 256);
    let mut flooded: HashMap<usize, u64> = HashMap::new();
    let mut seeds = vec![(*robot / 64, 1_u64 << (*robot % 64))];

    while let Some((word, seed)) = seeds.pop() {
        *budget -= 1;
        if *budget < 0 || flooded.len() + seeds.len() >= reach {
            return Verdict::Unknown;
        }
        let (boxes, marks) = words.get(word);
        let wet = flooded.entry(word).or_default();
        let fresh = spread(seed, !(boxes | marks)) & !*wet;
        *wet |= fresh;

        let [up, down, left, right] = steps;
        let neighbours = [
            (up, word.wrapping_add_signed(up >> 6), fresh),
            (down, word.wrapping_add_signed(down >> 6), fresh),
            (left, word, fresh >> 1),
            (left, word - 1, fresh << 63),
            (right, word, fresh << 1),
            (right, word + 1, fresh >> 63),
        ];
        for (step, next, touched) in neighbours {
            let (boxes, marks) = words.get(next);
            for bit in ones(touched & boxes) {
                let push = Push { first: 64 * next + bit, step, epoch: *pushes };
                let search = far.search(&mut words, push);
                *budget -= search.words as i64;
                if search.free {
                    return Verdict::PushLeft;
                } else if *budget < 0 {
                    return Verdict::Unknown;
                }
            }
            let floor = touched & !(boxes | marks);
            if floor != 0 && next != word {
                seeds.push((next, floor));
            }
        }
    }
    Verdict::Settled
}

/// Every run of `floor` that holds a bit of `seeds`.
fn spread(seeds: u64, floor: u64) -> u64 {
    let upward = |seeds: u64, floor: u64| (floor.wrapping_add(seeds) ^ floor) & floor | seeds;
    upward(seeds, floor) | upward(seeds.reverse_bits(), floor.reverse_bits()).reverse_bits()
}
