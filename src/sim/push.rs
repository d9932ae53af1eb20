//! One attempt to push, as a key to what is known about it.

use crate::grid::Ray;

/// No box moves but by a push, so whatever a search learns holds while `earlier` is the same.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Push {
    /// From the first box on.
    pub way: Ray,
    /// The number of pushes before this one.
    pub earlier: u64,
}

impl Push {
    /// The same move again, after it has succeeded `times` times.
    #[inline(always)]
    pub fn after(self, times: usize) -> Self {
        Self { way: self.way.skip(times), earlier: self.earlier + times as u64 }
    }
}

/// Whether a push would succeed, and how many words were read to find out.
pub(super) struct Search {
    pub free: bool,
    pub words: usize,
}
