//! Shows any row of a [`Grid`], whether or not it is loaded. A row that is not comes from the
//! grid's [`Supply`](super::Supply), with the rest of its band. Only the latest band is kept.

use std::ops::Range;

use crate::grid::store::Store;
use crate::grid::{Grid, Word, tile};
use crate::{ErrorKind, Result, Tile};

/// Gives the rows of a grid. It is quickest if they are asked for in order.
pub(in crate::grid) struct RowReader<'g, 's> {
    grid: &'g Grid<'s>,
    /// The tiles of the last band that was read from the supply, and the numbers of its rows.
    band: Store,
    rows: Range<usize>,
}

impl<'g, 's> RowReader<'g, 's> {
    pub fn new(grid: &'g Grid<'s>) -> Self {
        Self { grid, band: Store::EMPTY, rows: 0..0 }
    }

    /// The words of one row, unless the grid's supply has failed, now or earlier.
    pub fn row(&mut self, row: usize) -> Result<&[Word]> {
        let Grid { layout, level, ref tuning, ref demand, .. } = *self.grid;
        if let Some(words) = self.grid.loaded_row(row)? {
            return Ok(words);
        }
        if !self.rows.contains(&row) {
            let demand = demand.as_ref().expect("every row of a whole grid is loaded");
            let band = row / demand.supply.bands().height;
            let rows = demand.supply.bands().rows(band);
            let len = rows.len() * layout.pitch;
            self.rows = 0..0;
            self.band.reserve(len, tuning)?;
            demand.read_band(band, layout, level, &mut self.band[..len])?;
            self.rows = rows;
        }
        Ok(&self.band[(row - self.rows.start) * layout.pitch..][..layout.pitch])
    }
}

impl Grid<'_> {
    /// The words of one row, if it is loaded. It fails if the supply has ever failed.
    pub(in crate::grid) fn loaded_row(&self, row: usize) -> Result<Option<&[Word]>> {
        self.check()?;
        let words = self.layout.words_of(row..row + 1);
        Ok(self.loaded.contains(&words.start).then(|| &self.words[words]))
    }

    /// The tiles of a rectangle that lies within the map, row by row.
    pub fn tiles(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Vec<Tile>> {
        let (mut reader, mut tiles) = (RowReader::new(self), Vec::new());
        tiles.try_reserve_exact(rows.len() * columns.len()).map_err(|_| ErrorKind::OutOfMemory)?;
        for row in rows {
            let words = reader.row(row)?;
            tiles.extend(columns.clone().map(|column| tile(words, column, self.layout.wide)));
        }
        Ok(tiles)
    }
}
