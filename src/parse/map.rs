//! Reads the rows of a map into a [`Builder`].
//!
//! Most rows are [plain](grammar::plain_rows), and are read in bulk, by the
//! [band](crate::grid::Bands). Every other row, and any row with a fault in it, is read by itself.

use super::bands::{self, BandParser};
use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{self, Expected, Limit, Next};
use super::leaves::{Row, Seen, tiles};
use crate::count::at_most;
use crate::grid::{Builder, Built, Keep, Layout, tile, wall_off};
use crate::tuning::count_event;
use crate::{Error, ErrorKind, Place, Position, Result};

/// A map may always have this many rows, however low the limit on its tiles is.
const ROWS_ALWAYS_ALLOWED: u64 = 1 << 24;
const FIRST_BANDS_AT_ONCE: usize = 2;

/// A map that has been read.
pub(super) struct Map {
    pub built: Built,
    /// The byte offset in the input of each band's first tile, and then that of the map's end.
    pub bounds: Vec<u64>,
    /// The robot, or the error for a map that has none. The caller decides whether to report that,
    /// since it may be reading just one band of a larger map.
    pub robot: Result<Position>,
}

/// Reads a map. The cursor must be at its first tile, and is left at the first move, if any.
pub(super) fn read(cursor: &mut Cursor<'_>, keep: Keep, max_tiles: u64) -> Result<Map> {
    let builder = Builder::new(keep, cursor.tuning);
    Reader {
        cursor,
        builder,
        bounds: Vec::new(),
        seen: Seen::default(),
        robot: None,
        max_tiles,
        bands_at_once: FIRST_BANDS_AT_ONCE,
    }
    .read()
}

/// What has been read of a map so far.
struct Reader<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    builder: Builder,
    bounds: Vec<u64>,
    seen: Seen,
    robot: Option<Position>,
    max_tiles: u64,
    /// The most bands to parse in parallel next time. This doubles each time that all of them can
    /// be kept, so little work is wasted on a map whose rows are unevenly spaced.
    bands_at_once: usize,
}

impl Reader<'_, '_> {
    fn read(mut self) -> Result<Map> {
        self.bounds.push(self.cursor.input.offset());
        let (place, end) = loop {
            self.row()?;
            let end = (self.cursor.line_and_column(), self.cursor.input.offset());
            let Some(gap) = self.cursor.skip(grammar::gap)? else { break end };
            let layout = self.builder.layout();
            match self.cursor.look(|input| grammar::after_row(layout, gap, input))? {
                Some((_, Next::Row)) => self.plain_rows()?,
                _ => break end,
            }
        };
        self.bounds.push(end);
        // A file that changed meanwhile may have given us a map with no robot, or with half a box.
        self.cursor.input.check_unchanged()?;
        let robot = self.robot.ok_or_else(|| Error::at(self.last_tiles(place), ErrorKind::NoRobot));
        Ok(Map { built: self.builder.finish()?, bounds: self.bounds, robot })
    }

    /// Reads one row, in as many windows as it takes.
    fn row(&mut self) -> Result<()> {
        let expected = self.expected();
        let mut row = Row::after(self.seen);
        let Expected { layout: Layout { rows, pitch, .. }, level, most, .. } = expected;
        while !row.stopped {
            // The first row's width is not known yet, so it gets twice the words it has filled.
            let words = if rows == 0 { 2 * (row.len / 64) + 16 } else { pitch };
            let out = self.builder.room(words)?;
            let piece = self.cursor.look(|input| tiles(level, most, row, out, input))?;
            let (bytes, longer) = piece.expect("a line end follows the last tile");
            self.cursor.advance(bytes, Extent::flat(bytes));
            row = longer;
        }
        // This rule accepts the row or names a fault, unless the text changes under it.
        let end = self.cursor.look(|input| grammar::row_end(expected, row, input))?;
        end.ok_or(ErrorKind::Changed)?;
        if rows == 0 {
            self.builder.set_width(row.len)?;
        }
        self.robot = self.robot.or(row.robot.map(|column| Position { row: rows, column }));
        self.seen = row.seen;
        wall_off(self.builder.room(self.builder.layout().pitch)?, row.len);
        self.builder.add_rows(1, self.seen.wide)
    }

    /// Reads the plain rows that come next. Before and after, the cursor is at a row's first tile.
    fn plain_rows(&mut self) -> Result<()> {
        loop {
            if self.builder.layout().rows.is_multiple_of(self.builder.band_height()) {
                self.bounds.push(self.cursor.input.offset());
                if self.builder.close_bands()? {
                    while self.bands_in_parallel()? {}
                }
            }
            if !self.plain_rows_within_band()? {
                return Ok(());
            }
        }
    }

    /// Reads plain rows on this thread, at most to the end of the current band. Returns whether
    /// there were any.
    fn plain_rows_within_band(&mut self) -> Result<bool> {
        let expected = self.expected();
        let seen = self.seen;
        let Layout { rows, columns, pitch, .. } = expected.layout;
        let height = self.builder.band_height();
        let left_in_band = height - rows % height;
        let in_window = self.cursor.window().len() / (columns + 1);
        // The window may be mostly moves. So that a small map does not get the memory of a whole
        // band, each call asks for room for about as many rows as have been read so far.
        let doubling = 64 + rows;
        let most = left_in_band.min(in_window).min(doubling).min(self.rows_allowed());

        let out = self.builder.room(most * pitch)?;
        let parsed = self.cursor.look(|input| grammar::plain_rows(expected, seen, out, input))?;
        let Some((bytes, plain)) = parsed.filter(|(_, plain)| plain.rows > 0) else {
            return Ok(false);
        };
        if plain.together {
            count_event!(self.cursor.tuning, ShortRowsTogether);
        }
        self.cursor.advance(bytes, plain.extent);
        self.builder.add_rows(plain.rows, seen.wide)?;
        Ok(true)
    }

    /// Reads whole bands of plain rows on all cores. Returns whether there were any.
    fn bands_in_parallel(&mut self) -> Result<bool> {
        let expected = self.expected();
        let seen = self.seen;
        let height = self.builder.band_height();
        let Some(band_bytes) = bands::guess_band_bytes(self.cursor, expected.layout, height)?
        else {
            return Ok(false);
        };
        let count = self.bands_to_try(band_bytes);
        if count == 0 {
            return Ok(false);
        }

        let needs_digests = self.builder.needs_digests();
        let tuning = self.cursor.tuning;
        let parser = BandParser { expected, seen, height, band_bytes, needs_digests, tuning };
        let out = self.builder.room(count * height * expected.layout.pitch)?;
        let bands = parser.parse(self.cursor.window(), out);

        for band in &bands {
            count_event!(tuning, BandsInParallel);
            self.cursor.advance(band.bytes, band.extent);
            self.bounds.push(self.cursor.input.offset());
        }
        let digests: Vec<_> = bands.iter().map(|band| band.digest).collect();
        self.builder.add_rows(bands.len() * height, seen.wide)?;
        self.builder.close_digested_bands(&digests)?;

        let all_kept = bands.len() == count;
        self.bands_at_once =
            if all_kept { self.bands_at_once.saturating_mul(2) } else { FIRST_BANDS_AT_ONCE };
        Ok(!bands.is_empty())
    }

    /// How many bands of `band_bytes` bytes to parse in parallel now. It is 0 if that does not pay.
    fn bands_to_try(&self, band_bytes: usize) -> usize {
        let window = self.cursor.window().len();
        let tuning = self.cursor.tuning;
        let in_window = window / band_bytes;
        let within_limit = self.rows_allowed() / self.builder.band_height();
        // A band of short rows has little text but as many words as any. This bounds their memory.
        let within_memory = tuning.window.div_ceil(tuning.task);
        let count = in_window.min(within_limit).min(within_memory).min(self.bands_at_once);
        let one_small_task = count == 1 && window / 2 < tuning.task;
        if one_small_task { 0 } else { count }
    }

    /// The most rows that the map may have: see [`Options::max_tiles`](crate::Options::max_tiles).
    fn max_rows(&self) -> u64 {
        ROWS_ALWAYS_ALLOWED.max(self.max_tiles / 64)
    }

    /// What the next row must be like, given the rows so far and the limits.
    fn expected(&self) -> Expected {
        let layout = self.builder.layout();
        let (limit, allowed) = match layout.rows as u64 {
            rows if rows == self.max_rows() => (Limit::Rows(rows), 0),
            rows => (Limit::Tiles(self.max_tiles), self.max_tiles - rows * layout.columns as u64),
        };
        let width = if layout.rows == 0 { usize::MAX } else { layout.columns };
        Expected { layout, most: at_most(allowed, width), limit, level: self.cursor.level }
    }

    /// How many more whole rows the limit allows.
    fn rows_allowed(&self) -> usize {
        let Layout { rows, columns, .. } = self.builder.layout();
        let allowed = self.max_rows().min(self.max_tiles / columns as u64) - rows as u64;
        allowed.try_into().unwrap_or(usize::MAX)
    }

    /// The place just after the map's last tile. The last row's text may have been dropped by now,
    /// so the excerpt is rebuilt from its parsed tiles.
    #[cold]
    fn last_tiles(&self, (line, column): (u64, u64)) -> Place {
        let Layout { columns, wide, .. } = self.builder.layout();
        let row = self.builder.last_row();
        let shown = columns.saturating_sub(Place::CONTEXT)..columns;
        let text: String = shown.map(|column| tile(row, column, wide).symbol()).collect();
        Place::new(line, column, text.as_bytes(), b"")
    }
}
