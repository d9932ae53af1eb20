//! Rule 4 for every push at once: a proof that no box will ever move again.
//!
//! Until a box moves, the robot is held within the floor that it can walk to. If no push from any
//! of that floor would succeed, the warehouse has *settled*: its sum is final, whatever moves
//! follow. The check is a flood fill, a word at a time.
//!
//! Moves earn credit and checks spend it, so checks that never succeed cost a fixed small share of
//! the time. A check that runs out of credit is tried again with twice as much.

use std::collections::HashMap;

use super::push::{Push, Search};
use super::{Feed, Simulator};
use crate::grid::{Ray, ones};
use crate::moves::count_moves;
use crate::tuning::Event;
use crate::{Move, Moves};

/// The credit that the first check waits for, in words read.
const FIRST_BUDGET: i64 = 256;

/// Runs moves on one simulator until it has settled.
pub(crate) struct Settler<'s> {
    simulator: Simulator<'s>,
    feed: Feed,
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

impl<'s> Settler<'s> {
    pub fn new(simulator: Simulator<'s>, simulate_all: bool) -> Self {
        let active = State::Active { credit: 0, budget: FIRST_BUDGET };
        let state = if simulate_all { State::Unwatched } else { active };
        Self { simulator, feed: Feed::default(), simulated: 0, state }
    }

    /// The simulator after the last move. If it has settled, the robot's position is stale.
    pub fn finish(&mut self) -> &Simulator<'s> {
        self.feed.take_last(&mut self.simulator, b"");
        &self.simulator
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.state, State::Settled)
    }

    /// Runs `moves`, or as many as it takes to settle.
    pub fn apply(&mut self, moves: Moves<'_>) {
        if self.is_settled() {
            return;
        }
        let mut done = 0;
        for block in moves.text.chunks(self.simulator.grid.tuning.block) {
            let pushes = self.simulator.pushes;
            self.feed.take(&mut self.simulator, block);
            done += block.len();
            if self.settles(block.len(), self.simulator.pushes == pushes) {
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
        let price = self.simulator.grid.tuning.settle_price as i64;
        *credit += earned as i64;
        if !quiet || *credit < *budget * price {
            return false;
        }
        let allowed = credit.checked_div(price).unwrap_or(i64::MAX);
        let mut left = allowed;
        let verdict = self.simulator.check(&mut left);
        let spent = allowed - left;
        *credit -= spent * price;
        if matches!(verdict, Verdict::Unknown) {
            *budget = 2 * spent.max(*budget);
        }
        matches!(verdict, Verdict::Settled)
    }
}

impl Simulator<'_> {
    /// Floods the floor from the robot, and tries every box that it touches. `budget` counts down.
    fn check(&mut self, budget: &mut i64) -> Verdict {
        let (frame, tuning) = (self.grid.frame, self.grid.tuning);
        let [up, down, left, right] = Move::ALL.map(|direction| frame.offset(direction));
        let reach = tuning.settle_reach.max(frame.words() / 256);
        let mut flooded: HashMap<usize, u64> = HashMap::new();
        let mut seeds = vec![(self.robot / 64, 1_u64 << (self.robot % 64))];

        while let Some((word, seed)) = seeds.pop() {
            *budget -= 1;
            if flooded.len() + seeds.len() >= reach {
                tuning.note(Event::SettleCapped);
                return Verdict::Unknown;
            }
            if *budget < 0 || flooded.try_reserve(1).and(seeds.try_reserve(4)).is_err() {
                return Verdict::Unknown;
            }
            let reached = flooded.entry(word).or_default();
            let fresh = spread(seed, self.grid.get(word).floor()) & !*reached;
            *reached |= fresh;

            let neighbours = [
                (up, word.wrapping_add_signed(up.stride()), fresh),
                (down, word.wrapping_add_signed(down.stride()), fresh),
                (left, word, fresh >> 1),
                (left, word - 1, fresh << 63),
                (right, word, fresh << 1),
                (right, word + 1, fresh >> 63),
            ];
            for (offset, next, touched) in neighbours {
                let met = self.grid.get(next);
                for bit in ones(touched & met.boxes) {
                    let search = self.search(Ray { first: 64 * next + bit, offset });
                    *budget -= search.words as i64;
                    if search.free {
                        return Verdict::PushLeft;
                    } else if *budget < 0 {
                        return Verdict::Unknown;
                    }
                }
                if touched & met.floor() != 0 && next != word {
                    seeds.push((next, touched & met.floor()));
                }
            }
        }
        Verdict::Settled
    }

    /// Finds out whether a push along `way` would succeed. It moves no box.
    fn search(&mut self, way: Ray) -> Search {
        let push = Push { way, earlier: self.pushes };
        let search = if self.bumps.recall(push) {
            Search { free: false, words: 1 }
        } else if self.fans_out(push) {
            self.fan.search(&mut self.grid, push)
        } else {
            self.chain.search(&mut self.grid, push)
        };
        if !search.free {
            self.bumps.note(push);
        }
        search
    }
}

/// The bits of `floor` that are joined to one of `seeds`.
fn spread(seeds: u64, floor: u64) -> u64 {
    let upward = |seeds: u64, floor: u64| (floor.wrapping_add(seeds) ^ floor) & floor | seeds;
    upward(seeds, floor) | upward(seeds.reverse_bits(), floor.reverse_bits()).reverse_bits()
}
