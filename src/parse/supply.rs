//! Gives a grid the bands that it asks for: parsed again from the text, or copied if they were kept.

use std::sync::Mutex;

use super::cursor::Cursor;
use super::{grammar, map};
use crate::grid::{Bands, Keep, Supply, Word};
use crate::input::Text;
use crate::tuning::Tuning;
use crate::{Error, ErrorKind, Position, Result};

/// The window for a band that is read again. It stays in the cache between the read and the parser.
const WINDOW: usize = 60 << 10;

/// The rows of a map that has been checked.
pub(crate) struct Rows<'a> {
    bands: Bands,
    /// With none, the bands were kept.
    text: Option<Text<'a>>,
    /// Band `n` lies between the offsets `n` and `n + 1`.
    bounds: Vec<u64>,
    robot: Position,
    tuning: Tuning,
    failure: Mutex<Option<Error>>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        bands: Bands,
        text: Option<Text<'a>>,
        bounds: Vec<u64>,
        robot: Position,
        tuning: Tuning,
    ) -> Self {
        let tuning = Tuning { window: tuning.window.min(WINDOW), gauges: None, ..tuning };
        Self { bands, text, bounds, robot, tuning, failure: Mutex::new(None) }
    }

    /// Fails if a band could not be read again as it was. No sum can be trusted then.
    pub fn check(&self) -> Result<()> {
        self.failure.lock().expect("no panic under this lock").take().map_or(Ok(()), Err)
    }

    /// A band is a map of its own, in all but the robot.
    fn read_again(&self, text: &Text<'_>, band: usize, words: &mut [Word]) -> Result<()> {
        let (rows, frame) = (self.bands.rows(band), self.bands.frame);
        let mut cursor =
            Cursor::new(text.part(self.bounds[band]..self.bounds[band + 1]), self.tuning)?;
        cursor.skip(grammar::gap)?.ok_or(ErrorKind::Changed)?;
        let tiles = rows.len() as u64 * frame.columns as u64;
        let map = map::read(&mut cursor, Keep::Grid, tiles).map_err(|error| {
            if error.place().is_some() { ErrorKind::Changed.into() } else { error }
        })?;
        let robot = map.robot.ok().map(|robot| Position { row: rows.start + robot.row, ..robot });
        let grid = map.built.into_grid();
        if (grid.frame.rows, grid.frame.columns) == (rows.len(), frame.columns)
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

    fn fill(&self, band: usize, words: &mut [Word]) {
        let Some(text) = &self.text else { return self.bands.copy(band, words) };
        if let Err(error) = self.read_again(text, band, words) {
            words.fill(Word::WALL);
            self.failure.lock().expect("no panic under this lock").get_or_insert(error);
        }
    }
}
