//! An input with its map read and its moves still to come.

use crate::parse::{self, Start};
use crate::{Input, MoveReader, Options, Result, Warehouse};

/// An input whose map has been read, as [`parse()`] gives it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Puzzle<'a> {
    /// The warehouse before the first move.
    pub warehouse: Warehouse,
    /// The moves, not read yet.
    pub moves: MoveReader<'a>,
    /// The number of [lines above the map](crate::Solution::skipped_lines).
    pub skipped_lines: usize,
}

/// Reads an input's map, and stops in front of its moves.
///
/// With [`Options::part`] set to [`Part::Two`](crate::Part::Two), a map without wide boxes (`[]`)
/// is doubled in width.
pub fn parse<'a>(input: Input<'a>, options: &Options) -> Result<Puzzle<'a>> {
    let Start { grid, robot, skipped_lines, moves } = parse::whole(input, options)?;
    let warehouse = match options.parts(grid.layout.wide)? {
        [false, true] if !grid.layout.wide => Warehouse::new(grid.widened()?, robot.widened())?,
        _ => Warehouse::new(grid, robot)?,
    };
    Ok(Puzzle { warehouse, moves, skipped_lines })
}
