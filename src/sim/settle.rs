//! Proves that no box will ever move again, so that the remaining moves need not be simulated.
//!
//! Until a box moves, the robot is held within the floor that it can walk to. If no push from any
//! of that floor would succeed, the map has *settled*: its sum is final, whatever moves follow. The
//! check is a flood fill, which takes a [`Word`](crate::grid::Word) at a time.
//!
//! Many maps never settle. So the checks must pay for every word that they read out of an
//! *allowance* that grows with the moves, which holds them to a small share of the time. A check
//! runs only after a whole piece of the moves has pushed nothing.

use std::collections::HashMap;

use super::Simulator;
use super::push::{Push, Search};
use crate::Move;
use crate::grid::{Ray, ones};
use crate::tuning::count_event;

/// Decides when to check whether a map has settled.
pub(super) struct Settling {
    /// The bytes of moves that have been simulated and not yet spent on a check. To read one word
    /// costs `Tuning::settle_price` of them.
    allowance: i64,
    /// The next check waits until the allowance pays for this many words. A check that runs out
    /// doubles this number.
    words_needed: i64,
}

/// What a check has found.
#[derive(PartialEq)]
enum Finding {
    Settled,
    PushLeft,
    /// The check ran out of allowance, or covered more words than one check may.
    Unknown,
}

impl Settling {
    pub fn new() -> Self {
        Self { allowance: 0, words_needed: 256 }
    }

    /// Notes that `bytes` more of the moves have been simulated, and whether any of them `pushed` a
    /// box. Runs a check if one is due, and says whether the map is now known to have settled.
    pub fn has_settled(
        &mut self,
        simulator: &mut Simulator<'_>,
        bytes: usize,
        pushed: bool,
    ) -> bool {
        let price = simulator.grid.tuning.settle_price as i64;
        self.allowance += bytes as i64;
        if pushed || self.allowance < self.words_needed * price {
            return false;
        }
        let words_allowed = self.allowance.checked_div(price).unwrap_or(i64::MAX);
        let mut words_left = words_allowed;
        let finding = simulator.look_for_a_push(&mut words_left);
        let words_read = words_allowed - words_left;
        self.allowance -= words_read * price;
        if finding == Finding::Unknown {
            self.words_needed = self.words_needed.max(words_read).saturating_mul(2);
        }
        finding == Finding::Settled
    }
}

impl Simulator<'_> {
    /// Floods the floor from the robot, and tries to push every box that the flood touches.
    fn look_for_a_push(&mut self, words_left: &mut i64) -> Finding {
        let layout = self.grid.layout;
        let tuning = self.grid.tuning;
        let [up, down, left, right] = Move::ALL.map(|direction| layout.delta(direction));
        // This bounds the check's memory, to a small share of the grid's.
        let reach = tuning.settle_reach.max(layout.words() / 256);
        // The tiles that have been flooded, and the *seeds* from which the flood has yet to go on.
        // Both hold the number of a word, and a mask of tiles in it.
        let mut flooded: HashMap<usize, u64> = HashMap::new();
        let mut seeds = Vec::new();

        let mut next_seed = Some((self.robot / 64, 1_u64 << (self.robot % 64)));
        while let Some((word, seed)) = next_seed {
            *words_left -= 1;
            if flooded.len() + seeds.len() >= reach {
                count_event!(tuning, SettleCapped);
                return Finding::Unknown;
            }
            if *words_left < 0 {
                return Finding::Unknown;
            }
            let reached = flooded.entry(word).or_default();
            let fresh = flood_word(seed, self.grid.get(word).floor()) & !*reached;
            *reached |= fresh;

            let neighbours = [
                (up, word.wrapping_add_signed(up.stride()), fresh),
                (down, word.wrapping_add_signed(down.stride()), fresh),
                (left, word, fresh >> 1),
                (left, word - 1, fresh << 63),
                (right, word, fresh << 1),
                (right, word + 1, fresh >> 63),
            ];
            for (delta, next, touched) in neighbours {
                let met = self.grid.get(next);
                for bit in ones(touched & met.boxes) {
                    let search = self.search(Ray { first: 64 * next + bit, delta });
                    *words_left -= search.words as i64;
                    if search.free {
                        return Finding::PushLeft;
                    } else if *words_left < 0 {
                        return Finding::Unknown;
                    }
                }
                if touched & met.floor() != 0 && next != word {
                    seeds.push((next, touched & met.floor()));
                }
            }
            next_seed = seeds.pop();
        }
        Finding::Settled
    }

    /// Finds out whether a push along `way` would succeed. It moves no box.
    pub(super) fn search(&mut self, way: Ray) -> Search {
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

/// The bits of `floor` that are joined to one of `seeds` by unbroken floor.
fn flood_word(seeds: u64, floor: u64) -> u64 {
    // The carry of an addition runs from a seed through the floor above it, and flips each bit.
    let upward = |seeds: u64, floor: u64| (floor.wrapping_add(seeds) ^ floor) & floor | seeds;
    upward(seeds, floor) | upward(seeds.reverse_bits(), floor.reverse_bits()).reverse_bits()
}
