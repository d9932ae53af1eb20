//! Remembers which words of a [`Grid`] may have changed, so that others need look at only those.
//!
//! Each [`Watcher`] has one range that encloses every edit since it last asked. Keeping the ranges
//! costs the simulator nothing in the common case: an edit makes just one test, whether its words
//! are in every range already. That test also tells that they are loaded.

use std::ops::Range;

use super::Grid;

/// Who wants to know of edits.
#[derive(Clone, Copy)]
pub(crate) enum Watcher {
    /// The search for a cycle of laps, which saves and compares only words that may change.
    Cycle,
    /// The counts of tiles by region, which are renewed only where they may have changed.
    Census,
}

/// The numbers of the words that have been edited.
#[derive(Clone)]
pub(super) struct Edits {
    /// The range of each watcher. It is empty if nothing has been edited since the watcher asked.
    watched: [Range<usize>; 2],
    /// Words that are loaded, and lie in both ranges.
    noted: Range<usize>,
}

/// Until a watcher first asks, everything counts as edited.
impl Default for Edits {
    fn default() -> Self {
        Self { watched: [0..usize::MAX, 0..usize::MAX], noted: 0..0 }
    }
}

impl Edits {
    /// Whether `words` are loaded and in every watcher's range, so that an edit needs no record.
    #[inline(always)]
    pub fn has_noted(&self, words: &Range<usize>) -> bool {
        self.noted.start <= words.start && words.end <= self.noted.end
    }
}

impl Grid<'_> {
    /// Loads the words `start..end`, and adds them to each watcher's range.
    #[cold]
    pub(super) fn note_edit(&mut self, start: usize, end: usize) {
        self.need(&(start..end));
        let mut noted = self.loaded.clone();
        for watched in &mut self.edits.watched {
            *watched = if Range::is_empty(watched) {
                start..end
            } else {
                watched.start.min(start)..watched.end.max(end)
            };
            noted = noted.start.max(watched.start)..noted.end.min(watched.end);
        }
        self.edits.noted = noted;
    }

    /// The words that may have changed since `watcher` last called [`Self::take_edited`].
    pub fn edited(&self, watcher: Watcher) -> Range<usize> {
        let Range { start, end } = self.edits.watched[watcher as usize];
        if start == end { 0..0 } else { start.max(self.loaded.start)..end.min(self.loaded.end) }
    }

    /// Gives what [`Self::edited`] gives, and starts that watcher's range afresh.
    pub fn take_edited(&mut self, watcher: Watcher) -> Range<usize> {
        let edited = self.edited(watcher);
        self.edits.watched[watcher as usize] = 0..0;
        self.edits.noted = 0..0;
        edited
    }
}
