//! The parser. [`grammar`] says in nom what an input is, with the SIMD parsers in [`leaves`] for
//! its tiles and moves.
//!
//! The other files drive those rules through an input of any length, with a [`Cursor`]. [`title`]
//! skips any other text above the map, [`map`] reads the map, and [`moves`] the moves.

mod bands;
mod cursor;
mod extent;
mod grammar;
mod leaves;
mod map;
mod moves;
mod refusal;
mod supply;
mod title;

use cursor::Cursor;
pub use moves::MoveReader;
use supply::Rows;

use crate::grid::{Built, Grid, Keep};
use crate::{Error, ErrorKind, Input, Options, Position, Result};

/// An input that has been read as far as its moves.
pub(crate) struct Start<'a, 'grid> {
    /// The map as it is written.
    pub grid: Grid<'grid>,
    pub robot: Position,
    /// The number of [titles](title).
    pub skipped_lines: usize,
    pub moves: MoveReader<'a>,
}

/// Reads the map into a grid that holds every row.
pub(crate) fn whole<'a>(input: Input<'a>, options: &Options) -> Result<Start<'a, 'static>> {
    let mut cursor = Cursor::new(input, options.tuning)?;
    let skipped_lines = title::skip(&mut cursor)?;
    let map = map::read(&mut cursor, Keep::Grid, options.max_tiles)?;
    let robot = map.robot?;
    let moves = MoveReader::new(cursor);
    Ok(Start { grid: map.built.into_grid(), robot, skipped_lines, moves })
}

/// Reads and checks the map. Of a large map it keeps only what the grid needs to load any row
/// later.
pub(crate) fn on_demand<'a>(input: Input<'a>, options: &Options) -> Result<Start<'a, 'a>> {
    let mut cursor = Cursor::new(input, options.tuning)?;
    let text = cursor.input.text();
    let skipped_lines = title::skip(&mut cursor)?;
    let keep = if text.is_some() { Keep::Digests } else { Keep::Bands };
    let map = map::read(&mut cursor, keep, options.max_tiles)?;
    let robot = map.robot?;
    let grid = match map.built {
        Built::Grid(grid) => grid,
        Built::Bands(bands) => {
            let rows = Rows { bands, text, bounds: map.bounds, robot, tuning: options.tuning };
            Grid::on_demand(rows, options.tuning)
        }
    };
    Ok(Start { grid, robot, skipped_lines, moves: MoveReader::new(cursor) })
}

/// Reads an input that holds a map and nothing else.
pub(crate) fn map_alone(input: Input<'_>, options: &Options) -> Result<(Grid<'static>, Position)> {
    let mut cursor = Cursor::new(input, options.tuning)?;
    cursor.skip(grammar::gap)?.ok_or(ErrorKind::Empty)?;
    let map = map::read(&mut cursor, Keep::Grid, options.max_tiles)?;
    let robot = map.robot?;
    if cursor.window().is_empty() {
        Ok((map.built.into_grid(), robot))
    } else {
        Err(Error::at(cursor.place()?, ErrorKind::MovesAfterMap))
    }
}
