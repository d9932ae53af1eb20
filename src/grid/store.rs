//! The memory behind a grid: a list of [`Word`]s that starts as zeros and can grow.
//! If the system refuses the memory, that is an error and not an abort.
//!
//! A large store takes up memory only where it is written. On Linux it is a mapping of huge pages,
//! which spares most page faults and grows without a copy.

use std::ops::{Deref, DerefMut};

use super::word::Word;
use crate::tuning::Tuning;
use crate::{ErrorKind, Result};

pub(crate) enum Store {
    Heap(Vec<Word>),
    #[cfg(target_os = "linux")]
    Pages(memmap2::MmapMut),
}

impl Store {
    pub const EMPTY: Self = Self::Heap(Vec::new());

    pub fn zeroed(words: usize, tuning: &Tuning) -> Result<Self> {
        let mut store = Self::EMPTY;
        store.reserve(words, tuning)?;
        Ok(store)
    }

    /// Grows the store to at least `words` words. It fails if their tiles would overflow a `usize`.
    #[inline]
    pub fn reserve(&mut self, words: usize, tuning: &Tuning) -> Result<()> {
        let len = self.len();
        let fits = words <= len
            || words <= usize::MAX / 64 && self.grow(words.max(len + len / 8), tuning).is_some();
        if fits { Ok(()) } else { Err(ErrorKind::OutOfMemory.into()) }
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn grow(&mut self, words: usize, tuning: &Tuning) -> Option<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Pages(pages) => huge::grow(pages, words, tuning).ok()?,
            #[cfg(target_os = "linux")]
            Self::Heap(heap) if words >= tuning.mapped_words => {
                *self = Self::Pages(huge::copy(heap, words, tuning).ok()?);
            }
            Self::Heap(heap) if heap.is_empty() => *heap = bytemuck::try_zeroed_vec(words).ok()?,
            Self::Heap(heap) => {
                heap.try_reserve(words - heap.len()).ok()?;
                heap.resize(words, Word::default());
            }
        }
        Some(())
    }
}

#[cfg(target_os = "linux")]
mod huge {
    use std::io;

    use memmap2::{Advice, MmapMut, RemapOptions};

    use super::Word;
    use crate::tuning::{Tuning, count_event};

    /// The length of a mapping for this many words. By default it is a whole number of 2 MiB pages.
    fn bytes(words: usize, tuning: &Tuning) -> usize {
        words.next_multiple_of(tuning.mapped_words) * size_of::<Word>()
    }

    /// A new mapping with room for `words` words, which begins with a copy of `start`.
    pub fn copy(start: &[Word], words: usize, tuning: &Tuning) -> io::Result<MmapMut> {
        let mut pages = MmapMut::map_anon(bytes(words, tuning))?;
        // This is only a hint, and a kernel without huge pages may refuse it.
        let _ = pages.advise(Advice::HugePage);
        bytemuck::cast_slice_mut(&mut pages)[..start.len()].copy_from_slice(start);
        Ok(pages)
    }

    pub fn grow(pages: &mut MmapMut, words: usize, tuning: &Tuning) -> io::Result<()> {
        count_event!(tuning, StoreRemapped);
        // SAFETY: the mapping is anonymous, so all of its new length is backed by memory.
        unsafe { pages.remap(bytes(words, tuning), RemapOptions::new().may_move(true)) }
    }
}

impl Deref for Store {
    type Target = [Word];

    #[inline(always)]
    fn deref(&self) -> &[Word] {
        match self {
            Self::Heap(heap) => heap,
            #[cfg(target_os = "linux")]
            Self::Pages(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl DerefMut for Store {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Word] {
        match self {
            Self::Heap(heap) => heap,
            #[cfg(target_os = "linux")]
            Self::Pages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        Self::Heap(self.to_vec())
    }
}
