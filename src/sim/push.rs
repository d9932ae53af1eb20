//! One attempt to push, and what can come of it.

use crate::grid::Ray;

/// Identifies one attempt to push, and so serves as a key to what is known about it.
///
/// Boxes move only by pushes. So whatever a search has learnt about the boxes along `way` stays
/// true for as long as the count of pushes is the same.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Push {
    /// The tiles in front of the robot, of which the first holds a box.
    pub way: Ray,
    /// The number of pushes that have succeeded before this one.
    pub earlier: u64,
}

impl Push {
    /// The same move again, after it has succeeded `times` times.
    #[inline(always)]
    pub fn after(self, times: usize) -> Self {
        Self { way: self.way.skip(times), earlier: self.earlier + times as u64 }
    }
}

/// The result of several pushes in one direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Pushed {
    /// How many of the pushes succeeded.
    pub times: usize,
    /// The distances that the boxes have moved, in tiles, all added up.
    pub box_steps: u128,
}

/// The result of a search through the boxes of a push, which moves none of them.
pub(super) struct Search {
    /// Whether the push would succeed.
    pub free: bool,
    /// The number of words of the grid that were read to find out.
    pub words: usize,
}
