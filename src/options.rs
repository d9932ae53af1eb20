//! The choices that a caller has.

use crate::tuning::Tuning;
use crate::{ErrorKind, Result};

/// One half of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The map as given, with narrow boxes.
    One,
    /// The map at double width, with wide boxes.
    Two,
}

/// How to read and solve an input. Start from the default and set fields.
///
/// ```
/// let mut options = warehouse_woes::Options::default();
/// options.part = Some(warehouse_woes::Part::Two);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The one part to run. With `None`, the default, [`solve`](crate::solve) runs every part
    /// that the map has, and [`parse`](crate::parse) leaves the map as it is written.
    pub part: Option<Part>,
    /// Keep simulating a part after it has settled. The sums are the same either way.
    pub simulate_all: bool,
    /// The most tiles that a map may have, as it is written.
    ///
    /// Rows are stored in words of 64 tiles, so in a map of more than 2²⁴ rows each row counts as
    /// at least 64.
    pub max_tiles: u64,
    #[doc(hidden)]
    pub tuning: Tuning,
}

impl Options {
    /// Whether part 1 and part 2 are to run, on a map that is written `wide` or not.
    pub(crate) fn parts(&self, wide: bool) -> Result<[bool; 2]> {
        match self.part {
            Some(Part::One) if wide => Err(ErrorKind::NoPartOne.into()),
            Some(part) => Ok([part == Part::One, part == Part::Two]),
            None => Ok([!wide, true]),
        }
    }
}

impl Default for Options {
    /// Both parts, shortcuts on, at most 3,000,000,000 tiles.
    fn default() -> Self {
        Self {
            part: None,
            simulate_all: false,
            max_tiles: 3_000_000_000,
            tuning: Tuning::default(),
        }
    }
}
