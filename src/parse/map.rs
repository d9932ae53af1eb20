//! Reads the rows of a map into a [`Builder`].
//!
//! Most rows are plain, and are taken a band or many bands at a time. The first, the last, the
//! robot's, one with a fault and one that crosses a window's edge are taken a rule at a time.

use super::bands;
use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{self, Expected, Limit, Next};
use super::leaves::{Row, Seen};
use crate::grid::{Builder, Built, Frame, Keep, tile, wall_off};
use crate::tuning::Event;
use crate::{Error, ErrorKind, Place, Position, Result};

/// Up to this many rows, the padding of a thin map does not count against the limit.
const FREE_ROWS: u64 = 1 << 24;

pub(super) struct Map {
    pub built: Built,
    /// The offset in the text of each band's first tile, and then that of the map's end.
    pub bounds: Vec<u64>,
    pub robot: Result<Position>,
}

/// Reads from the map's first tile to the first move.
pub(super) fn read(cursor: &mut Cursor<'_>, keep: Keep, max_tiles: u64) -> Result<Map> {
    let (builder, bounds) = (Builder::new(keep, cursor.tuning), Vec::new());
    let seen = Seen::default();
    Reader { cursor, builder, bounds, seen, robot: None, max_tiles, bands_at_once: 2 }.read()
}

/// The map so far.
struct Reader<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    builder: Builder,
    bounds: Vec<u64>,
    seen: Seen,
    robot: Option<Position>,
    max_tiles: u64,
    /// It doubles while rows are evenly spaced, so little is parsed in vain where they are not.
    bands_at_once: usize,
}

impl Reader<'_, '_> {
    fn read(mut self) -> Result<Map> {
        self.note_bound(self.cursor.offset())?;
        let (place, end) = loop {
            self.row()?;
            let end = (self.cursor.line_and_column(), self.cursor.offset());
            let Some(gap) = self.cursor.skip(grammar::gap)? else { break end };
            let frame = self.builder.frame();
            match self.cursor.look(|input| grammar::after_row(frame, gap, input))? {
                Some((_, Next::Row)) => self.plain_rows()?,
                _ => break end,
            }
        };
        self.note_bound(end)?;
        if self.robot.is_none() {
            // The robot may be missing only because the file changed while it was read.
            self.cursor.input.check_unchanged()?;
        }
        let robot = self.robot.ok_or_else(|| Error::at(self.last_tiles(place), ErrorKind::NoRobot));
        Ok(Map { built: self.builder.finish()?, bounds: self.bounds, robot })
    }

    /// Reads one row, in as many windows as it takes.
    fn row(&mut self) -> Result<()> {
        let (expected, mut row) = (self.expected(), Row::after(self.seen));
        let Frame { rows, pitch, .. } = expected.frame;
        while !row.stopped {
            let out = self.builder.room(if rows == 0 { row.len / 32 + 16 } else { pitch })?;
            let piece = self.cursor.look(|input| grammar::tiles(expected, row, out, input))?;
            let (bytes, longer) = piece.expect("a line end follows the last tile");
            self.cursor.advance(bytes, Extent::flat(bytes));
            row = longer;
        }
        self.cursor.look(|input| grammar::row_end(expected, row, input))?;
        if rows == 0 {
            self.builder.set_width(row.len)?;
        }
        self.robot = self.robot.or(row.robot.map(|column| Position { row: rows, column }));
        self.seen = row.seen;
        wall_off(self.builder.room(self.builder.frame().pitch)?, row.len);
        self.builder.add_rows(1, self.seen.wide)
    }

    /// Reads the plain rows that come next. Before and after, the cursor is at a row's first tile.
    fn plain_rows(&mut self) -> Result<()> {
        let (height, pitch) = (self.builder.band_height(), self.builder.frame().pitch);
        loop {
            if self.builder.frame().rows.is_multiple_of(height) {
                self.note_bound(self.cursor.offset())?;
                if self.builder.close_bands()? {
                    while self.bands_in_parallel()? {}
                }
            }
            let (expected, seen) = (self.expected(), self.seen);
            let to_bands_end = height - expected.frame.rows % height;
            // A small map should not pay for a whole band's room.
            let at_hand = self.cursor.window().len() / (expected.frame.columns + 1);
            let most =
                to_bands_end.min(self.rows_allowed()).min(at_hand).min(64 + expected.frame.rows);
            let out = self.builder.room(most * pitch)?;
            let plain =
                self.cursor.look(|input| grammar::plain_rows(expected, seen, out, input))?;
            let Some((bytes, plain)) = plain.filter(|(_, plain)| plain.rows > 0) else {
                return Ok(());
            };
            if plain.together {
                self.cursor.tuning.note(Event::ShortRowsTogether);
            }
            self.cursor.advance(bytes, plain.extent);
            self.builder.add_rows(plain.rows, seen.wide)?;
        }
    }

    /// Reads whole bands on all cores, and says whether it is worth trying for more.
    fn bands_in_parallel(&mut self) -> Result<bool> {
        let (expected, height) = (self.expected(), self.builder.band_height());
        let Some(spacing) = bands::spacing(self.cursor, expected.frame, height)? else {
            return Ok(false);
        };
        let (window, tuning) = (self.cursor.window(), self.cursor.tuning);
        let count = (window.len() / spacing)
            .min(self.rows_allowed() / height)
            .min(self.bands_at_once)
            .min(tuning.window.div_ceil(tuning.task));
        if count < 2 && window.len() / 2 < tuning.task || count == 0 {
            return Ok(false);
        }
        let digested = self.builder.needs_digests();
        let out = self.builder.room(count * height * expected.frame.pitch)?;
        let guess = bands::Guess { expected, seen: self.seen, height, spacing, digested, tuning };
        let (bands, digests) = guess.read(window, out);
        for &(bytes, extent) in &bands {
            tuning.note(Event::BandsInParallel);
            self.cursor.advance(bytes, extent);
            self.note_bound(self.cursor.offset())?;
        }
        self.builder.add_rows(bands.len() * height, self.seen.wide)?;
        self.builder.close_digested_bands(&digests)?;
        self.bands_at_once =
            2 * if bands.len() < count { 1 } else { self.bands_at_once.min(1 << 20) };
        Ok(!bands.is_empty())
    }

    fn note_bound(&mut self, offset: u64) -> Result<()> {
        self.bounds.try_reserve(1).map_err(|_| ErrorKind::OutOfMemory)?;
        self.bounds.push(offset);
        Ok(())
    }

    fn max_rows(&self) -> u64 {
        FREE_ROWS.max(self.max_tiles / 64)
    }

    fn expected(&self) -> Expected {
        let frame = self.builder.frame();
        let (limit, allowed) = match frame.rows as u64 {
            rows if rows == self.max_rows() => (Limit::Rows(rows), 0),
            rows => (Limit::Tiles(self.max_tiles), self.max_tiles - rows * frame.columns as u64),
        };
        let width = if frame.rows == 0 { usize::MAX } else { frame.columns };
        Expected {
            frame,
            most: allowed.min(width as u64) as usize,
            limit,
            level: self.cursor.level,
        }
    }

    /// How many more whole rows the limit allows.
    fn rows_allowed(&self) -> usize {
        let Frame { rows, columns, .. } = self.builder.frame();
        let allowed = self.max_rows().min(self.max_tiles / columns as u64) - rows as u64;
        allowed.try_into().unwrap_or(usize::MAX)
    }

    /// The place just after the map's last tile. That text has left the window, so bits stand in.
    #[cold]
    fn last_tiles(&self, (line, column): (u64, u64)) -> Place {
        let (Frame { columns, wide, .. }, row) = (self.builder.frame(), self.builder.last_row());
        let tiles = columns.saturating_sub(Place::REACH)..columns;
        let text: String = tiles.map(|column| tile(row, column, wide).symbol()).collect();
        Place::new(line, column, text.as_bytes(), b"")
    }
}
