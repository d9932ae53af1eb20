//! The grammar, in nom. Its leaves take whole runs of tiles and blocks of moves, 64 bytes at a
//! time, borrowed from the window.
//!
//! ```text
//! input  = gap (title gap){0,10} (row gap)+ moves       title.rs, map.rs
//! row    = tiles blanks line-end                        tiles.rs, band.rs
//! moves  = (plain-blocks | spaced-blocks)*              moves.rs
//! gap    = (blanks | line-end)*                         space.rs
//! ```
//!
//! A row or a line may be longer than a window, so no parser spans a repetition without bound:
//! each takes one piece, and the [`Cursor`] slides the window between pieces. A parser stops in
//! front of a fault, and only then is the cause worked out, off the hot path.

mod band;
mod block;
mod cursor;
mod extent;
mod map;
mod moves;
mod space;
mod tiles;
mod title;

use cursor::Cursor;
pub use moves::MoveReader;

use crate::grid::Grid;
use crate::{Input, Options, Position, Result};

/// What a nom parser of ours returns.
type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// Everything above the moves.
pub(crate) struct Map {
    pub grid: Grid,
    pub robot: Position,
    pub skipped_lines: usize,
}

/// Reads the map, and stops in front of the moves.
pub(crate) fn read_map<'a>(input: Input<'a>, options: &Options) -> Result<(Map, MoveReader<'a>)> {
    let mut cursor = Cursor::new(input, options.tuning);
    let skipped_lines = title::skip(&mut cursor)?;
    let (grid, robot) = map::read(&mut cursor, options.max_tiles)?;
    Ok((Map { grid, robot, skipped_lines }, MoveReader::new(cursor)))
}
