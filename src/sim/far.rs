//! Pushes of any size, and the memory of which ones failed.
//!
//! Blocked stays blocked until some box moves. So a long search that ends at a wall is noted with
//! the number of pushes so far, and is not repeated while that number stands.

use fearless_simd::{Level, dispatch};

use super::chain::Chain;
use super::fan::Fan;
use super::frontier::LEG;
use super::is_sideways;
use crate::Result;
use crate::grid::{Grid, Words};
use crate::tuning::Shortcuts;

/// A push as it was tried: the index of the first box, the step, and the pushes before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Push {
    pub first: usize,
    pub step: isize,
    pub epoch: u64,
}

impl Push {
    /// The same move again, after this one has succeeded.
    pub fn repeated(self) -> Self {
        Self { first: self.first.wrapping_add_signed(self.step), epoch: self.epoch + 1, ..self }
    }

    fn slot(self) -> usize {
        let key = (2 * self.first as u64).wrapping_add_signed(self.step as i64);
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize
    }
}

/// What a search found, and how many words it read.
pub(super) struct Search {
    pub free: bool,
    pub words: usize,
}

/// Blocked pushes that can be remembered at once. A newer one takes an older one's slot.
const SLOTS: usize = 4096;
/// A search that reads fewer words is not worth a slot. An everyday fan that straddles two words
/// counts as one leg of each.
const LONG: usize = 2 * LEG + 1;

#[derive(Clone)]
pub(super) struct Far {
    chain: Chain,
    /// Only a wide grid has one.
    fan: Option<Fan>,
    /// Empty until the first long search fails.
    blocked: Vec<Push>,
    bumps_recalled: u64,
    level: Level,
}

impl Far {
    pub fn new(grid: &Grid, level: Level) -> Result<Self> {
        let fan = grid.is_wide().then(|| Fan::new(grid.pitch())).transpose()?;
        Ok(Self { chain: Chain::default(), fan, blocked: Vec::new(), bumps_recalled: 0, level })
    }

    /// Pushes the box at `first`, if nothing is in the way.
    #[inline(never)]
    pub fn push(&mut self, mut words: Words<'_>, first: usize, step: isize, epoch: u64) -> bool {
        let push = Push { first, step, epoch };
        dispatch!(self.level, _ => self.search_and_shift(&mut words, push))
    }

    #[inline(always)]
    fn search_and_shift(&mut self, words: &mut Words<'_>, push: Push) -> bool {
        let free = self.search(words, push).free;
        match &mut self.fan {
            _ if !free => {}
            Some(fan) if !is_sideways(push.step) => fan.shift(words, push),
            fan => self.chain.shift(words, fan.is_some()),
        }
        free
    }

    /// Finds out whether a push would succeed. It moves no box.
    #[inline(always)]
    pub fn search(&mut self, words: &mut Words<'_>, push: Push) -> Search {
        if self.blocked.get(push.slot()) == Some(&push) {
            self.bumps_recalled += 1;
            return Search { free: false, words: 1 };
        }
        let search = match &mut self.fan {
            Some(fan) if !is_sideways(push.step) => fan.search(words, push),
            _ => self.chain.search(words, push),
        };
        if !search.free && search.words >= LONG {
            self.blocked.resize(SLOTS, Push::default());
            self.blocked[push.slot()] = push;
        }
        search
    }

    pub fn shortcuts(&self) -> Shortcuts {
        Shortcuts {
            bumps_recalled: self.bumps_recalled,
            chains_resumed: self.chain.resumed,
            stacks_jumped: self.fan.as_ref().map_or(0, |fan| fan.jumps),
        }
    }
}
