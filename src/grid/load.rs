//! Rows on demand.
//!
//! The robot and the boxes that it pushes go from row to row, so the loaded bands are always
//! neighbours. Every other band is as the parser saw it, and its digest has its share of the sum.

use std::ops::Range;
use std::panic::RefUnwindSafe;

use super::Grid;
use super::band::Bands;
use super::frame::Frame;
use super::store::Store;
use super::sum::Totals;
use super::widen::widen;
use super::word::Word;
use crate::Result;
use crate::tuning::{Event, Tuning};

/// Where a grid gets the rows that it lacks.
pub(crate) trait Supply: Sync + RefUnwindSafe {
    fn bands(&self) -> &Bands;

    /// Writes the rows of `band`, as the map has them, into `words`. A supply that fails writes
    /// walls, which end every push, and tells its owner.
    fn fill(&self, band: usize, words: &mut [Word]);
}

impl<'s> Grid<'s> {
    /// A grid with only the band of `row` loaded. `frame` is the map's own, or that widened.
    pub fn on_demand(
        supply: &'s dyn Supply,
        frame: Frame,
        row: usize,
        tuning: Tuning,
    ) -> Result<Self> {
        let (words, bands) = (Store::zeroed(frame.words(), &tuning)?, supply.bands());
        let start = frame.words_of(bands.rows(row / bands.height)).start;
        let whole = Self::whole(words, frame, tuning);
        let mut grid = Self { loaded: start..start, supply: Some(supply), ..whole };
        grid.load(start, start + 1);
        Ok(grid)
    }

    /// Loads bands, and the rim beyond the outermost, until the words `start..end` are there.
    #[cold]
    pub(super) fn load(&mut self, start: usize, end: usize) {
        let supply = self.supply.expect("no word lies beyond the rim");
        let (frame, height) = (self.frame, supply.bands().height);
        while end > self.loaded.end {
            self.loaded.end = match self.loaded_rows().end {
                row if row == frame.rows => self.load_rim(self.loaded.end).end,
                row => self.load_band(supply, row / height).end,
            };
        }
        while start < self.loaded.start {
            self.loaded.start = match self.loaded_rows().start {
                0 => self.load_rim(0).start,
                row => self.load_band(supply, row / height - 1).start,
            };
        }
    }

    fn load_rim(&mut self, start: usize) -> Range<usize> {
        let rim = start..start + self.frame.pitch;
        self.words[rim.clone()].fill(Word::WALL);
        rim
    }

    fn load_band(&mut self, supply: &dyn Supply, band: usize) -> Range<usize> {
        self.tuning.note(Event::BandLoaded);
        let (written, rows) = (supply.bands().frame, supply.bands().rows(band));
        let (len, range) = (rows.len() * written.pitch, self.frame.words_of(rows));
        let words = &mut self.words[range.clone()];
        supply.fill(band, &mut words[..len]);
        if self.frame.wide != written.wide {
            // In place and from the back, so that no word is overwritten before it is read.
            let (growth, mut narrow) = (self.frame.pitch / written.pitch, [Word::default(); 64]);
            for start in (0..len).step_by(narrow.len()).rev() {
                let narrow = &mut narrow[..64.min(len - start)];
                narrow.copy_from_slice(&words[start..][..narrow.len()]);
                widen(self.level, narrow, &mut words[growth * start..][..growth * narrow.len()]);
            }
        }
        range
    }

    /// The rows of the map that are loaded.
    pub(super) fn loaded_rows(&self) -> Range<usize> {
        let row = |word: usize| (word / self.frame.pitch).saturating_sub(1).min(self.frame.rows);
        row(self.loaded.start)..row(self.loaded.end)
    }

    pub(super) fn totals_not_loaded(&self) -> Totals {
        let Some(bands) = self.supply.map(Supply::bands) else { return Totals::default() };
        let Range { start, end } = self.loaded_rows();
        let (above, below) = (start / bands.height, end.div_ceil(bands.height));
        let digests = bands.digests[..above].iter().chain(&bands.digests[below..]);
        let totals = digests.fold(Totals::default(), |totals, digest| totals + digest.totals);
        if self.frame.wide == bands.frame.wide { totals } else { totals.widened() }
    }
}
