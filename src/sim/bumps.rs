//! Remembers *bumps*, which are pushes that a wall has blocked. A blocked push stays blocked until
//! some box moves, so the same push can then be refused without a search through its boxes.

use super::push::Push;
use crate::cache::Cache;
use crate::grid::Grid;
use crate::tuning::count_event;

/// A hash table of bumps, in which a newer one takes an older one's slot.
#[derive(Clone)]
pub(super) struct Bumps {
    /// The number of slots is a power of two. Until [`Bumps::make_slots`] there are none, and
    /// nothing is remembered.
    slots: Cache<Vec<Push>>,
    /// The number of pushes that had succeeded when the latest bump happened. Once another has
    /// succeeded, every slot is stale.
    latest: u64,
    /// Where the tests count events. The move loop has no other access to the settings.
    #[cfg(feature = "counters")]
    pub tuning: crate::tuning::Tuning,
}

impl Bumps {
    #[cfg_attr(not(feature = "counters"), expect(unused_variables))]
    pub fn new(grid: &Grid<'_>) -> Self {
        Self {
            slots: Cache::default(),
            latest: u64::MAX,
            #[cfg(feature = "counters")]
            tuning: grid.tuning,
        }
    }

    /// Makes the slots, unless they are there or the system refuses the memory.
    #[inline(always)]
    pub fn make_slots(&mut self, grid: &Grid<'_>) {
        if self.slots.is_empty() {
            std::hint::cold_path();
            let count = grid.layout.words().clamp(64, 4096).next_power_of_two();
            if self.slots.try_reserve_exact(count).is_ok() {
                self.slots.resize(count, Push::default());
            }
        }
    }

    /// Whether `push` is known to be blocked.
    #[inline(always)]
    pub fn recall(&self, push: Push) -> bool {
        if push.earlier != self.latest {
            return false;
        }
        std::hint::cold_path();
        let known = self.slots.get(self.slot(push)) == Some(&push);
        if known {
            count_event!(self.tuning, BumpRecalled);
        }
        known
    }

    /// Records that `push` is blocked.
    #[inline(always)]
    pub fn note(&mut self, push: Push) {
        let slot = self.slot(push);
        self.latest = push.earlier;
        if let Some(slot) = self.slots.get_mut(slot) {
            *slot = push;
        }
    }

    /// A multiplicative hash of the push's first box and direction.
    #[inline(always)]
    fn slot(&self, Push { way, .. }: Push) -> usize {
        let key = (2 * way.first as u64).wrapping_add_signed(way.delta.0 as i64);
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52) as usize & self.slots.len().wrapping_sub(1)
    }
}
