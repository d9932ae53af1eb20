//! Zeroed words that can grow, and that report a lack of memory instead of aborting.
//!
//! Page faults are most of the cost of filling a huge grid. So on Linux a large plane is a mapping
//! of huge pages: it grows without a copy, and each page is zeroed by the thread that first writes
//! to it.

use std::ops::{Deref, DerefMut};

use crate::{ErrorKind, Result};

pub(crate) enum Plane {
    Heap(Vec<u64>),
    #[cfg(target_os = "linux")]
    Pages(memmap2::MmapMut),
}

impl Plane {
    pub fn zeroed(words: usize) -> Result<Self> {
        let mut plane = Self::Heap(Vec::new());
        plane.grow(words)?;
        Ok(plane)
    }

    /// Makes room for at least `words` words.
    #[inline]
    pub fn reserve(&mut self, words: usize) -> Result<()> {
        match self.len() {
            len if words <= len => Ok(()),
            len => self.grow(words.max(len + len / 8)),
        }
    }

    fn grow(&mut self, words: usize) -> Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            _ if words >= 2 * huge::PAGE / 8 => huge::grow(self, words).ok(),
            Self::Heap(heap) => {
                heap.try_reserve(words - heap.len()).ok().map(|()| heap.resize(words, 0))
            }
            #[cfg(target_os = "linux")]
            Self::Pages(_) => Some(()),
        }
        .ok_or_else(|| ErrorKind::OutOfMemory.into())
    }
}

#[cfg(target_os = "linux")]
mod huge {
    use memmap2::{Advice, MmapMut, RemapOptions};

    use super::Plane;

    pub const PAGE: usize = 2 << 20;

    pub fn grow(plane: &mut Plane, words: usize) -> std::io::Result<()> {
        let bytes = words.saturating_mul(8).checked_next_multiple_of(PAGE).unwrap_or(usize::MAX);
        match plane {
            // SAFETY: the mapping is anonymous, so all of its new length is backed by memory.
            Plane::Pages(pages) => unsafe {
                pages.remap(bytes, RemapOptions::new().may_move(true))
            },
            Plane::Heap(heap) => {
                let mut pages = MmapMut::map_anon(bytes)?;
                // Only a hint: a kernel without huge pages refuses it.
                let _ = pages.advise(Advice::HugePage);
                bytemuck::cast_slice_mut(&mut pages)[..heap.len()].copy_from_slice(heap);
                *plane = Plane::Pages(pages);
                Ok(())
            }
        }
    }
}

impl Deref for Plane {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(heap) => heap,
            #[cfg(target_os = "linux")]
            Self::Pages(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl DerefMut for Plane {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(heap) => heap,
            #[cfg(target_os = "linux")]
            Self::Pages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        Self::Heap(self.to_vec())
    }
}
