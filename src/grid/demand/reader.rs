//! Shows any row of a [`Grid`], whether or not it is loaded. A row that is not comes from the
//! grid's [`Supply`](super::Supply), with the rest of its band. Only the latest band is kept.

use std::ops::Range;

use crate::grid::store::Store;
use crate::grid::{Grid, Word, tile};
use crate::{ErrorKind, Result, Tile};

/// A [`Look`] of more tiles than this is not kept.
const LARGEST_LOOK: usize = 4 << 20;

/// A *look* is the answer to a call of [`Grid::tiles`]. The last one is kept for a caller that
/// asks for it again: a row that is still not loaded has not changed, and need not be parsed again.
#[derive(Clone)]
pub(super) struct Look {
    rectangle: [Range<usize>; 2],
    tiles: Vec<Tile>,
}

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
    pub fn tiles(&mut self, rows: Range<usize>, columns: Range<usize>) -> Result<Vec<Tile>> {
        let rectangle = [rows.clone(), columns.clone()];
        let earlier = self.demand.as_mut().and_then(|demand| demand.last_look.take());
        let earlier = earlier.filter(|look| look.rectangle == rectangle);
        // Parsing a row costs little beside turning all of its columns into tiles.
        let loaded = self.loaded_rows();
        let is_worth_keeping = (rows.start < loaded.start || loaded.end < rows.end)
            && columns.len() < self.layout.columns
            && rows.len() * columns.len() <= LARGEST_LOOK;
        let mut reader = RowReader::new(self);
        let mut tiles = Vec::new();
        tiles.try_reserve_exact(rows.len() * columns.len()).map_err(|_| ErrorKind::OutOfMemory)?;
        for row in rows {
            match &earlier {
                Some(look) if self.loaded_row(row)?.is_none() => {
                    tiles.extend(&look.tiles[tiles.len()..][..columns.len()]);
                }
                _ => {
                    let words = reader.row(row)?;
                    tiles.extend(columns.clone().map(|it| tile(words, it, self.layout.wide)));
                }
            }
        }
        if let Some(demand) = self.demand.as_mut().filter(|_| is_worth_keeping) {
            demand.last_look = Some(Box::new(Look { rectangle, tiles: tiles.clone() }));
        }
        Ok(tiles)
    }
}
