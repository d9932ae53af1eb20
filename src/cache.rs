//! Memory that only saves time.

use std::ops::{Deref, DerefMut};

/// A *cache* holds what could be worked out again. So its clone is empty, and costs nothing.
#[derive(Default)]
pub(crate) struct Cache<T>(T);

impl<T: Default> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Deref for Cache<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Cache<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
