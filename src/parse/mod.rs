//! The parser. `grammar.rs` says what an input is, in nom, over the SIMD parsers in `leaves/`.
//!
//! The other files drive those rules through an input of any length: a [`Cursor`] slides the window
//! between rules, and `title.rs`, `map.rs` and `moves.rs` each keep what their part has shown.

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
pub(crate) use supply::Rows;

use crate::grid::{Built, Frame, Grid, Keep, Supply};
use crate::{Error, ErrorKind, Input, Options, Position, Result};

/// An input that has been read as far as its moves.
pub(crate) struct Start<'a, T> {
    pub tiles: T,
    pub robot: Position,
    pub skipped_lines: usize,
    pub moves: MoveReader<'a>,
}

/// A map's tiles, as [`on_demand`] leaves them.
pub(crate) enum Tiles<'a> {
    /// It is too small to be worth loading in parts.
    Whole(Grid<'static>),
    OnDemand(Rows<'a>),
}

impl Tiles<'_> {
    /// That of the map as it is written.
    pub fn frame(&self) -> Frame {
        match self {
            Self::Whole(grid) => grid.frame,
            Self::OnDemand(rows) => rows.bands().frame,
        }
    }
}

/// Reads the map into a grid.
pub(crate) fn whole<'a>(input: Input<'a>, options: &Options) -> Result<Start<'a, Grid<'static>>> {
    let mut cursor = Cursor::new(input, options.tuning)?;
    let skipped_lines = title::skip(&mut cursor)?;
    let map = map::read(&mut cursor, Keep::Grid, options.max_tiles)?;
    let (robot, moves) = (map.robot?, MoveReader::new(cursor));
    Ok(Start { tiles: map.built.into_grid(), robot, skipped_lines, moves })
}

/// Checks the map, and keeps only what it takes to load any row later.
pub(crate) fn on_demand<'a>(input: Input<'a>, options: &Options) -> Result<Start<'a, Tiles<'a>>> {
    let mut cursor = Cursor::new(input, options.tuning)?;
    let text = cursor.input.text();
    let skipped_lines = title::skip(&mut cursor)?;
    let keep = if text.is_some() { Keep::Digests } else { Keep::Bands };
    let map = map::read(&mut cursor, keep, options.max_tiles)?;
    let robot = map.robot?;
    let tiles = match map.built {
        Built::Grid(grid) => Tiles::Whole(grid),
        Built::Bands(bands) => {
            Tiles::OnDemand(Rows::new(bands, text, map.bounds, robot, options.tuning))
        }
    };
    Ok(Start { tiles, robot, skipped_lines, moves: MoveReader::new(cursor) })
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
