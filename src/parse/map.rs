//! Reads the rows of the map into a grid, and names what is wrong with them.

use fearless_simd::dispatch;

use super::extent::Extent;
use super::space::{blanks, gap, is_blank, is_line_end};
use super::tiles::{Seen, is_tile, tiles};
use super::{Cursor, band};
use crate::grid::{Builder, Grid};
use crate::{Error, ErrorKind, Move, Place, Position, Result};

/// Up to this many rows, the padding of a thin map does not count against the limit.
const FREE_ROWS: u64 = 1 << 24;

/// Reads from the map's first tile to the first move.
pub(super) fn read(cursor: &mut Cursor<'_>, max_tiles: u64) -> Result<(Grid, Position)> {
    let builder = Builder::new();
    let mut map = Rows { cursor, builder, seen: Seen::default(), robot: None, max_tiles };
    let mut end = map.row()?;
    // Rows since the last lost bet. A band is no taller, so lost work never exceeds useful work.
    let mut streak = 0;
    while let Some(byte) = map.cursor.skip(gap)? {
        if byte == b',' || Move::from_byte(byte).is_some() {
            break;
        }
        if !is_tile(byte) {
            return Err(map.fault(Stop::InSpace)?);
        }
        if streak * map.builder.grid().columns() >= 2 * map.cursor.tuning.task {
            let most = streak.min(map.rows_allowed());
            let kept = band::read(map.cursor, &mut map.builder, map.seen, most)?;
            streak = kept.map_or(0, |kept| streak + kept);
        }
        end = map.row()?;
        streak += 1;
    }
    let grid = map.builder.finish(map.seen.wide)?;
    match map.robot {
        Some(robot) => Ok((grid, robot)),
        None => Err(Error::at(last_tiles(&grid, end), ErrorKind::NoRobot)),
    }
}

/// The map so far.
struct Rows<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    builder: Builder,
    seen: Seen,
    robot: Option<Position>,
    max_tiles: u64,
}

/// Where the parser stopped in front of a fault.
enum Stop {
    /// After this many tiles of a row.
    InRow(usize),
    /// After blanks or line ends that follow a whole row.
    InSpace,
}

impl Rows<'_, '_> {
    /// Reads one row, and gives the line and column after its last tile.
    fn row(&mut self) -> Result<(u64, u64)> {
        let (row, width) = (self.builder.grid().rows(), self.builder.grid().columns());
        let (allowed, level) = (self.tiles_allowed(), self.cursor.level);
        let most = if row == 0 { allowed } else { allowed.min(width) };
        let mut len = 0;
        loop {
            let words = if row == 0 { len / 32 + 16 } else { self.builder.grid().pitch() };
            let (mut out, seen) = (self.builder.room(words)?, &mut self.seen);
            let piece = self.cursor.look(|input| {
                dispatch!(level, simd => tiles(simd, input, most - len, seen, out.from(len / 64)))
            })?;
            let Some((_, run)) = piece else { break };
            self.cursor.advance(run.len, Extent::flat(run.len));
            self.robot = self.robot.or(run.robot.map(|at| Position { row, column: len + at }));
            len += run.len;
            if run.ended {
                break;
            }
        }

        let end = self.cursor.line_and_column();
        let spaced = |&byte| is_blank(byte) || is_line_end(byte);
        if len < width || !self.cursor.window().first().is_none_or(spaced) {
            return Err(self.fault(Stop::InRow(len))?);
        }
        if row == 0 {
            self.builder.set_width(len)?;
        }
        if !self.cursor.skip(blanks)?.is_none_or(is_line_end) {
            return Err(self.fault(Stop::InSpace)?);
        }
        self.builder.room(self.builder.grid().pitch())?.wall_off(len);
        self.builder.keep(1);
        Ok(end)
    }

    fn max_rows(&self) -> u64 {
        FREE_ROWS.max(self.max_tiles / 64)
    }

    /// How many more tiles the limit allows in the next row.
    fn tiles_allowed(&self) -> usize {
        let (rows, columns) = (self.builder.grid().rows() as u64, self.builder.grid().columns());
        let left = if rows < self.max_rows() { self.max_tiles - rows * columns as u64 } else { 0 };
        left.try_into().unwrap_or(usize::MAX)
    }

    /// How many more whole rows the limit allows.
    fn rows_allowed(&self) -> usize {
        let grid = self.builder.grid();
        let rows = self.max_rows().min(self.max_tiles / grid.columns() as u64) - grid.rows() as u64;
        rows.try_into().unwrap_or(usize::MAX)
    }

    /// Names the fault at the cursor.
    #[cold]
    fn fault(&mut self, stop: Stop) -> Result<Error> {
        let place = self.cursor.place()?;
        let (rows, width) = (self.builder.grid().rows(), self.builder.grid().columns());
        let found = place.character().unwrap_or(' ');
        let kind = match stop {
            _ if place.after.trim_matches([' ', '\t', '…']).is_empty() && found != '…' => {
                ErrorKind::ShortRow(width)
            }
            _ if !u8::try_from(found).is_ok_and(is_tile) => ErrorKind::NotATile(found),
            Stop::InSpace => ErrorKind::LongRow(width),
            Stop::InRow(len) if rows > 0 && len == width => ErrorKind::LongRow(width),
            _ if rows as u64 == self.max_rows() => ErrorKind::TooManyRows(self.max_rows()),
            Stop::InRow(len) if len == self.tiles_allowed() => {
                ErrorKind::TooManyTiles(self.max_tiles)
            }
            _ if found == '@' => ErrorKind::SecondRobot,
            _ if matches!(found, 'O' | 'o') || place.after.starts_with("[]") => {
                ErrorKind::MixedBoxes
            }
            _ => ErrorKind::HalfBox,
        };
        Ok(Error::at(place, kind))
    }
}

/// The place just after the map's last tile. That text has left the window, so the grid stands in.
#[cold]
fn last_tiles(grid: &Grid, (line, column): (u64, u64)) -> Place {
    let columns = grid.columns().saturating_sub(Place::REACH)..grid.columns();
    let indices =
        columns.filter_map(|column| grid.index(Position { row: grid.rows() - 1, column }));
    let text: String = indices.map(|index| grid.tile(index).symbol()).collect();
    Place::new(line, column, text.as_bytes(), b"")
}
