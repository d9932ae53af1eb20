//! Keeps the [GPS sum](crate::Position::gps) up to date as boxes move.
//!
//! A box that moves one tile changes the sum by ±1 or ±100. So the grid is added up only the first
//! time that someone asks for the sum, and from then on each push reports its own change.

use std::sync::OnceLock;

use crate::Result;
use crate::grid::Grid;

#[derive(Clone, Default)]
pub(super) struct RunningSum {
    /// The total of all changes that have been reported.
    change: i128,
    /// The sum less `change`. It is set by the first call of `value`, and holds from then on.
    base: OnceLock<i128>,
}

impl RunningSum {
    /// Whether pushes must report their changes. They need not until the sum is first asked for,
    /// which saves the simulator's inner loop some work.
    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        self.base.get().is_some()
    }

    #[inline(always)]
    pub fn add(&mut self, change: i128) {
        self.change += change;
    }

    /// The sum of the boxes in `grid`, unless some of its rows could not be loaded.
    pub fn value(&self, grid: &Grid<'_>) -> Result<u128> {
        grid.check()?;
        let base = match self.base.get() {
            Some(&base) => base,
            None => {
                // Adding up uses rayon, which could deadlock under the lock of `get_or_init`.
                let base = grid.totals()?.gps() as i128 - self.change;
                *self.base.get_or_init(|| base)
            }
        };
        Ok((base + self.change) as u128)
    }
}
