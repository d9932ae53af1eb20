//! The choices that a caller has.

use crate::tuning::Tuning;
use crate::{ErrorKind, Result};

/// One half of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The map as given, with boxes of one tile (`O`).
    One,
    /// The map at double width, with wide boxes (`[]`).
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
    /// The one part to run. With `None`, the default, [`solve`](crate::solve()) runs every part
    /// that the map has, and [`parse`](crate::parse()) leaves the map as it is written.
    pub part: Option<Part>,
    /// Whether a map without wide boxes also runs at double width, as part 2, when `part` is
    /// `None`. By default it does. Otherwise only the map as it is written runs: as part 1, or as
    /// part 2 if it has wide boxes.
    pub widen: bool,
    /// Simulate every move. The sums are the same either way.
    ///
    /// By default a part skips the moves that come after it has *settled*, which means that no box
    /// can ever move again. Where one list of moves is written many times, it also skips the
    /// repeats that only lead back to a state that it has had before.
    pub simulate_all: bool,
    /// Keep track of the robot, for [`Simulation::robot`](crate::Simulation::robot) and
    /// [`Simulation::tiles`](crate::Simulation::tiles). The robot walks on when no box can move any
    /// more, so those moves are then simulated too. It is off by default.
    pub track_robot: bool,
    /// The most tiles that a map may have, as it is written.
    ///
    /// Even a short row takes the memory of 64 tiles. So in a map of more than 2²⁴ rows, each row
    /// counts as at least 64 tiles.
    pub max_tiles: u64,
    #[doc(hidden)]
    pub tuning: Tuning,
}

impl Options {
    /// Whether part 1 and part 2 are to run, on a map that is written with `wide` boxes or not.
    pub(crate) fn parts(&self, wide: bool) -> Result<[bool; 2]> {
        match self.part {
            Some(Part::One) if wide => Err(ErrorKind::NoPartOne.into()),
            Some(part) => Ok([part == Part::One, part == Part::Two]),
            None => Ok([!wide, wide || self.widen]),
        }
    }
}

impl Default for Options {
    /// Both parts run, moves are skipped where they can be, and a map may have 3,000,000,000 tiles.
    fn default() -> Self {
        Self {
            part: None,
            widen: true,
            simulate_all: false,
            track_robot: false,
            max_tiles: 3_000_000_000,
            tuning: Tuning::default(),
        }
    }
}
