//! Rows on demand: a large map is held in memory only where the robot or a push comes near.
//!
//! The parser cuts such a map into [`Bands`], and keeps a [`Digest`] of each. A grid then gets a
//! band's tiles from a [`Supply`] when it first needs them. The robot and the boxes that it pushes
//! go from row to row, so the loaded bands are always neighbours. Every other band is still as the
//! parser saw it.
//!
//! ```text
//!   band 0   digest only
//!   band 1   . O . # . .     loaded: the simulator reads and edits these tiles
//!   band 2   . . @ O . .     loaded
//!   band 3   digest only     a `RowReader` can show it, without keeping it
//! ```
//!
//! A supply can fail, for instance if the file has changed. The simulator is too hot to handle
//! errors, so it is given a band of walls, which end every push, and the grid remembers the failure
//! for good. A sum or a tile leaves an on-demand grid only through [`Grid::totals`] and
//! [`RowReader`], and both report that failure first.

mod band;
mod reader;

use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, RefUnwindSafe};
use std::sync::Arc;

pub(super) use band::packed_len;
pub(crate) use band::{Bands, Digest};
pub(super) use reader::RowReader;

use super::Grid;
use super::layout::Layout;
use super::store::Store;
use super::sum::Totals;
use super::widen::widen_in_place;
use super::word::Word;
use crate::tuning::{Tuning, count_event};
use crate::{Error, ErrorKind, Result};

/// Where a grid gets the rows that it lacks. Both parts share one supply.
pub(crate) trait Supply: Send + Sync + RefUnwindSafe {
    fn bands(&self) -> &Bands;

    /// Writes the rows of `band`, as the input has them, into `words`.
    fn fill(&self, band: usize, words: &mut [Word]) -> Result<()>;
}

/// What a grid needs to load rows on demand.
#[derive(Clone)]
pub(super) struct Demand<'s> {
    supply: Arc<dyn Supply + 's>,
    /// Why the first band that could not be loaded was filled with walls.
    failure: Option<Arc<AssertUnwindSafe<Error>>>,
    last_look: Option<Box<reader::Look>>,
}

impl<'s> Demand<'s> {
    /// A grid on the same supply, with no rows loaded. `layout` gives its size: that of the map as
    /// it is written, or at double width.
    pub(super) fn grid(&self, layout: Layout, tuning: Tuning) -> Grid<'s> {
        let demand = Some(self.clone());
        Grid { loaded: 0..0, demand, ..Grid::whole(Store::EMPTY, layout, tuning) }
    }
}

impl<'s> Grid<'s> {
    /// The map of `supply` as it is written, with no rows loaded and no memory reserved for them.
    pub fn on_demand(supply: impl Supply + 's, tuning: Tuning) -> Self {
        let layout = supply.bands().layout;
        Demand { supply: Arc::new(supply), failure: None, last_look: None }.grid(layout, tuning)
    }

    pub fn is_whole(&self) -> bool {
        self.demand.is_none()
    }

    /// Makes the grid ready for a robot that starts in `row`. An on-demand grid reserves address
    /// space for all rows, and loads the band that holds `row`.
    pub fn open_at(&mut self, row: usize) -> Result<()> {
        let Some(Demand { supply, .. }) = &self.demand else { return Ok(()) };
        let bands = supply.bands();
        let start = self.layout.words_of(bands.rows(row / bands.height)).start;
        self.words = Store::zeroed(self.layout.words(), &self.tuning)?;
        self.loaded = start..start;
        self.load(start, start + 1);
        self.check()
    }

    /// Fails if a band could not be loaded. Nothing that was simulated since can be trusted.
    pub fn check(&self) -> Result<()> {
        let Some(Demand { failure: Some(failure), .. }) = &self.demand else { return Ok(()) };
        // An error cannot be cloned, so each call makes one with the same cause.
        Err(match failure.kind() {
            ErrorKind::Io(cause) => {
                let code = cause.raw_os_error();
                code.map_or(cause.kind().into(), io::Error::from_raw_os_error).into()
            }
            ErrorKind::OutOfMemory => ErrorKind::OutOfMemory.into(),
            _ => ErrorKind::Changed.into(),
        })
    }

    /// Loads bands, and the rim beyond the outermost, until the words `start..end` are in memory.
    #[cold]
    pub(super) fn load(&mut self, start: usize, end: usize) {
        while end > self.loaded.end {
            self.loaded.end = match self.loaded_rows().end {
                row if row == self.layout.rows => self.load_rim(self.loaded.end).end,
                row => self.load_band_of(row).end,
            };
        }
        while start < self.loaded.start {
            self.loaded.start = match self.loaded_rows().start {
                0 => self.load_rim(0).start,
                row => self.load_band_of(row - 1).start,
            };
        }
    }

    /// Writes the row of wall that begins at the word `start`, and gives the numbers of its words.
    fn load_rim(&mut self, start: usize) -> Range<usize> {
        let rim = start..start + self.layout.pitch;
        self.words[rim.clone()].fill(Word::WALL);
        rim
    }

    /// Loads the band that holds `row`, and gives the numbers of its words.
    fn load_band_of(&mut self, row: usize) -> Range<usize> {
        count_event!(self.tuning, BandLoaded);
        let demand = self.demand.as_mut().expect("no word lies beyond the rim of a whole grid");
        let band = row / demand.supply.bands().height;
        let range = self.layout.words_of(demand.supply.bands().rows(band));
        let words = &mut self.words[range.clone()];
        if let Err(error) = demand.read_band(band, self.layout, self.level, words) {
            words.fill(Word::WALL);
            demand.failure.get_or_insert(Arc::new(AssertUnwindSafe(error)));
        }
        range
    }

    /// The rows of the map that are loaded.
    pub(super) fn loaded_rows(&self) -> Range<usize> {
        let row = |word: usize| (word / self.layout.pitch).saturating_sub(1).min(self.layout.rows);
        row(self.loaded.start)..row(self.loaded.end)
    }

    /// Counts and adds up the boxes in the bands that are not loaded, from their digests.
    pub(super) fn totals_not_loaded(&self) -> Result<Totals> {
        self.check()?;
        let Some(Demand { supply, .. }) = &self.demand else { return Ok(Totals::default()) };
        let bands = supply.bands();
        let rows = self.loaded_rows();
        let above = &bands.digests[..rows.start / bands.height];
        let below = &bands.digests[rows.end.div_ceil(bands.height)..];
        let totals = above.iter().chain(below).fold(Totals::default(), |sum, it| sum + it.totals);
        Ok(if self.layout.wide == bands.layout.wide { totals } else { totals.widened() })
    }
}

impl Demand<'_> {
    /// Writes the starting tiles of `band` into `words`, and doubles their width if `layout` is
    /// wide and the map is not.
    fn read_band(
        &self,
        band: usize,
        layout: Layout,
        level: fearless_simd::Level,
        words: &mut [Word],
    ) -> Result<()> {
        let bands = self.supply.bands();
        let len = bands.rows(band).len() * bands.layout.pitch;
        self.supply.fill(band, &mut words[..len])?;
        if layout.wide != bands.layout.wide {
            widen_in_place(level, words, len);
        }
        Ok(())
    }
}
