//! An input with its map read and its moves still to come.

use crate::parse::{Map, read_map};
use crate::{ErrorKind, Input, MoveReader, Options, Part, Result, Warehouse};

/// What [`parse`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Puzzle<'a> {
    /// The warehouse before the first move.
    pub warehouse: Warehouse,
    /// The moves, not read yet.
    pub moves: MoveReader<'a>,
    /// Lines of other text that stood above the map.
    pub skipped_lines: usize,
}

/// Reads an input's map, and stops in front of its moves.
///
/// With [`Options::part`] set to [`Part::Two`], a narrow map is widened.
pub fn parse<'a>(input: Input<'a>, options: &Options) -> Result<Puzzle<'a>> {
    let mut puzzle = as_written(input, options)?;
    if options.part == Some(Part::Two) && !puzzle.warehouse.is_wide() {
        puzzle.warehouse = puzzle.warehouse.widened()?;
    }
    Ok(puzzle)
}

pub(crate) fn as_written<'a>(input: Input<'a>, options: &Options) -> Result<Puzzle<'a>> {
    let (Map { grid, robot, skipped_lines }, moves) = read_map(input, options)?;
    if options.part == Some(Part::One) && grid.is_wide() {
        return Err(ErrorKind::NoPartOne.into());
    }
    Ok(Puzzle { warehouse: Warehouse::new(grid, robot, options.tuning)?, moves, skipped_lines })
}
