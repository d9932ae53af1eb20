//! Takes in the rows of a map as they are parsed. Neither width nor height is known in advance.
//!
//! A large map need not be kept whole. Once one of its [`Bands`] is complete, that band can be
//! *closed*: its [`Digest`] is kept, and its memory is used for the next.

use super::Grid;
use super::demand::{Bands, Digest, packed_len};
use super::layout::Layout;
use super::store::Store;
use super::word::Word;
use crate::Result;
use crate::tuning::Tuning;

/// What to keep of a large map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    /// Every row, in a grid that is ready to run.
    Grid,
    /// Each band's digest and a compact copy of its rows, for an input that cannot be read again.
    Bands,
    /// Only each band's digest.
    Digests,
}

/// What a finished builder has kept.
#[expect(clippy::large_enum_variant, reason = "there is one for each input")]
pub(crate) enum Built {
    Grid(Grid<'static>),
    Bands(Bands),
}

impl Built {
    /// The grid of a builder that was told to [`Keep::Grid`]. It panics for any other.
    pub fn into_grid(self) -> Grid<'static> {
        let Self::Grid(grid) = self else { unreachable!("a whole grid was asked for") };
        grid
    }
}

pub(crate) struct Builder {
    keep: Keep,
    tuning: Tuning,
    /// The closed bands. Their layout, which gives the map's size, counts all rows so far, and has
    /// no columns until the first row is done.
    bands: Bands,
    /// One row of wall, as a grid has above its map, and then the rows that are not closed.
    held: Store,
    /// The number of the first row that is not closed.
    top: usize,
}

impl Builder {
    pub fn new(keep: Keep, tuning: Tuning) -> Self {
        let bands = Bands {
            layout: Layout::default(),
            height: 1,
            digests: Vec::new(),
            packed: Store::EMPTY,
        };
        Self { keep, tuning, bands, held: Store::EMPTY, top: 0 }
    }

    pub fn layout(&self) -> Layout {
        self.bands.layout
    }

    pub fn band_height(&self) -> usize {
        self.bands.height
    }

    /// Whether bands need a [`Digest`].
    pub fn needs_digests(&self) -> bool {
        self.keep != Keep::Grid
    }

    /// Gives `words` words for the parser to write into, from the start of the next row on.
    #[inline]
    pub fn room(&mut self, words: usize) -> Result<&mut [Word]> {
        let Layout { rows, pitch, .. } = self.bands.layout;
        let start = (rows - self.top + 1) * pitch;
        self.held.reserve(start + words, &self.tuning)?;
        Ok(&mut self.held[start..start + words])
    }

    /// Fixes the width, once the first row is written, and puts the row of wall above it.
    pub fn set_width(&mut self, columns: usize) -> Result<()> {
        let layout = Layout::with_columns(columns).checked()?;
        let words = self.room(2 * layout.pitch)?;
        words.copy_within(..layout.pitch, layout.pitch);
        words[..layout.pitch].fill(Word::WALL);
        self.bands.layout = layout;
        self.bands.height = self.tuning.task.div_ceil(64 * layout.pitch);
        Ok(())
    }

    /// Adds the next `rows` rows, which the parser has written and padded with wall. `wide` says
    /// whether the map has shown a wide box so far.
    pub fn add_rows(&mut self, rows: usize, wide: bool) -> Result<()> {
        let layout = self.bands.layout;
        self.bands.layout = Layout { rows: layout.rows + rows, wide, ..layout }.checked()?;
        Ok(())
    }

    /// The last row that was added. Its band must not have been closed.
    pub fn last_row(&self) -> &[Word] {
        let Layout { rows, pitch, .. } = self.bands.layout;
        &self.held[(rows - self.top) * pitch..][..pitch]
    }

    /// Closes the bands that are held. It returns false, and closes none, while the map has so few
    /// rows that all of them may yet be kept. With [`Keep::Grid`] there is nothing to close, and it
    /// returns true.
    pub fn close_bands(&mut self) -> Result<bool> {
        let Bands { layout, height, .. } = &self.bands;
        let tuning = &self.tuning;
        if !self.needs_digests() {
            return Ok(true);
        }
        if layout.rows < tuning.whole_rows {
            return Ok(false);
        }
        let held =
            self.held[layout.words_of(0..layout.rows - self.top)].chunks_mut(height * layout.pitch);
        let digest = |(top, words)| Digest::of(words, *layout, top, tuning.isa.level(), tuning);
        let digests: Vec<_> = (self.top..).step_by(*height).zip(held).map(digest).collect();
        self.close_digested_bands(&digests).map(|()| true)
    }

    /// Closes the bands that are held, whose `digests` the caller has made already.
    pub fn close_digested_bands(&mut self, digests: &[Digest]) -> Result<()> {
        if !self.needs_digests() {
            return Ok(());
        }
        let Bands { layout, height, digests: all, packed } = &mut self.bands;
        if self.keep == Keep::Bands {
            let size = packed_len(*layout, *height);
            packed.reserve((all.len() + digests.len()) * size, &self.tuning)?;
            let held = self.held[layout.words_of(0..layout.rows - self.top)]
                .chunks(*height * layout.pitch);
            for (kept, band) in packed[all.len() * size..].chunks_mut(size).zip(held) {
                let len = size.min(band.len());
                kept[..len].copy_from_slice(&band[..len]);
            }
        }
        all.extend_from_slice(digests);
        self.top = layout.rows;
        Ok(())
    }

    /// Ends the map. If no band has been closed, all rows are still held, and they become a grid
    /// whatever [`Keep`] says.
    pub fn finish(mut self) -> Result<Built> {
        if self.top > 0 {
            self.close_bands()?;
            return Ok(Built::Bands(self.bands));
        }
        self.room(self.bands.layout.pitch)?.fill(Word::WALL);
        Ok(Built::Grid(Grid::whole(self.held, self.bands.layout, self.tuning)))
    }
}
