//! Gives a grid the [`Bands`] of a large map when it asks for them. If the input can be read again,
//! a band is parsed again, and must be what it was the first time. Otherwise it is copied from the
//! tiles that were kept.

use super::cursor::Cursor;
use super::{grammar, map};
use crate::grid::{Bands, Keep, Supply, Word};
use crate::input::Text;
use crate::tuning::Tuning;
use crate::{ErrorKind, Position, Result};

/// The bytes of a band that are read at a time. So few stay in the CPU's cache until they are
/// parsed.
const WINDOW: usize = 60 << 10;

/// The rows of a map that has been checked.
pub(super) struct Rows<'a> {
    pub bands: Bands,
    /// The input, if it can be read again. A stream cannot, so its rows are stored in `bands`.
    pub text: Option<Text<'a>>,
    /// Band `n` lies between the byte offsets `bounds[n]` and `bounds[n + 1]` of the input.
    pub bounds: Vec<u64>,
    /// Where the robot starts.
    pub robot: Position,
    pub tuning: Tuning,
}

impl Rows<'_> {
    /// Parses a band as a map of its own, and writes its tiles into `words`.
    ///
    /// These very bytes were parsed once before, and the same bytes always parse alike. So whatever
    /// is different now proves that the file has changed: no row, a fault in the text, another
    /// size, or other tiles. The band's checksum covers only walls and boxes, so the robot is
    /// checked apart: it must be where it started, and in no other band.
    fn read_again(&self, text: &Text<'_>, band: usize, words: &mut [Word]) -> Result<()> {
        let rows = self.bands.rows(band);
        let layout = self.bands.layout;
        let input = text.between(self.bounds[band]..self.bounds[band + 1]);
        let tuning = Tuning { window: self.tuning.window.min(WINDOW), ..self.tuning };
        let mut cursor = Cursor::new(input, tuning)?;
        cursor.skip(grammar::gap)?.ok_or(ErrorKind::Changed)?;
        let tiles = rows.len() as u64 * layout.columns as u64;
        let map = map::read(&mut cursor, Keep::Grid, tiles).map_err(|error| {
            if error.place().is_some() { ErrorKind::Changed.into() } else { error }
        })?;
        let robot = map.robot.ok().map(|robot| Position { row: rows.start + robot.row, ..robot });
        let grid = map.built.into_grid();
        if (grid.layout.rows, grid.layout.columns) == (rows.len(), layout.columns)
            && robot == Some(self.robot).filter(|robot| rows.contains(&robot.row))
        {
            words.copy_from_slice(grid.rows());
            if self.bands.matches(band, words) {
                return Ok(());
            }
        }
        Err(ErrorKind::Changed.into())
    }
}

impl Supply for Rows<'_> {
    fn bands(&self) -> &Bands {
        &self.bands
    }

    fn fill(&self, band: usize, words: &mut [Word]) -> Result<()> {
        match &self.text {
            Some(text) => self.read_again(text, band, words)?,
            None => self.bands.copy(band, words),
        }
        Ok(())
    }
}
