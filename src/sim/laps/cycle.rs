//! Finds a [cycle](super), by looking at the *state* of the map, its boxes and its robot, after
//! each lap.
//!
//! This is Brent's method. One earlier state is kept, the *checkpoint*, and each new state is
//! compared with it. Now and then the present state becomes the checkpoint, and each checkpoint is
//! kept a quarter longer than the one before. So in the end the checkpoint lies within the cycle,
//! and stays there for as long as the cycle takes.
//!
//! The robot's place is compared first. Tiles are saved only if the robot came back to the previous
//! checkpoint, and then only the rows that changed while that one was kept. Those rows are enough
//! as long as no other row has changed since.

use std::ops::Range;

use crate::grid::{Grid, Watcher, Word};
use crate::sim::Simulator;

/// So that saving and comparing tiles stays cheap beside simulating, a [`Word`] is saved or
/// compared at most once for this many bytes of moves.
const BYTES_A_WORD: u64 = 2;

/// A piece of the repeated text that leads back to the state in which it began.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Cycle {
    /// Its length, which is a whole number of laps.
    pub bytes: u64,
    /// How many of its moves push a box.
    pub pushes: u64,
}

/// The checkpoint, and what has happened since.
pub(in crate::sim) struct CycleSearch {
    /// The robot's index, and the count of pushes, at the checkpoint.
    robot: usize,
    pushes: u64,
    saved: Option<SavedTiles>,
    /// The laps since the checkpoint was set, and the number of laps after which it moves.
    laps: u64,
    laps_to_wait: u64,
    /// Whether any of those laps ended with the robot where it was at the checkpoint.
    robot_came_back: bool,
}

/// Some of the grid's words, as they were at the checkpoint.
struct SavedTiles {
    range: Range<usize>,
    words: Vec<Word>,
    /// The number of laps from one comparison of these words to the next.
    interval: u64,
}

impl CycleSearch {
    /// Sets the first checkpoint, at the start of a lap.
    pub fn new(simulator: &mut Simulator<'_>) -> Self {
        // From here on, the grid notes for this search which of its words are edited.
        simulator.grid.take_edited(Watcher::Cycle);
        Self::checkpoint(simulator, None, 1)
    }

    fn checkpoint(simulator: &Simulator<'_>, saved: Option<SavedTiles>, laps_to_wait: u64) -> Self {
        let &Simulator { robot, pushes, .. } = simulator;
        Self { robot, pushes, saved, laps: 0, laps_to_wait, robot_came_back: false }
    }

    /// Looks at the state after one more lap of `lap_bytes` bytes.
    pub fn after_lap(&mut self, simulator: &mut Simulator<'_>, lap_bytes: u64) -> Option<Cycle> {
        self.laps += 1;
        if simulator.robot == self.robot {
            self.robot_came_back = true;
            let pushes = simulator.pushes - self.pushes;
            let is_same = |saved: &SavedTiles| {
                self.laps.is_multiple_of(saved.interval) && saved.matches(&mut simulator.grid)
            };
            // Without a push, no tile can have changed.
            if pushes == 0 || self.saved.as_ref().is_some_and(is_same) {
                return Some(Cycle { bytes: self.laps * lap_bytes, pushes });
            }
        }
        if self.laps == self.laps_to_wait {
            let range = simulator.grid.take_edited(Watcher::Cycle);
            let interval = (BYTES_A_WORD * range.len() as u64).div_ceil(lap_bytes).max(1);
            // The old tiles go first, so that two sets are never held at once.
            self.saved = None;
            let worth_saving = self.robot_came_back && interval <= self.laps;
            let saved = worth_saving.then(|| SavedTiles::of(&mut simulator.grid, range, interval));
            *self = Self::checkpoint(simulator, saved.flatten(), self.laps + self.laps.div_ceil(4));
        }
        None
    }
}

impl SavedTiles {
    /// Copies a range of the grid's words, unless the system refuses the memory.
    fn of(grid: &mut Grid<'_>, range: Range<usize>, interval: u64) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(range.len()).ok()?;
        words.extend_from_slice(grid.read(range.clone()));
        Some(Self { range, words, interval })
    }

    /// Whether all of the grid is as it was when these words were saved.
    fn matches(&self, grid: &mut Grid<'_>) -> bool {
        let edited = grid.edited(Watcher::Cycle);
        self.range.start <= edited.start
            && edited.end <= self.range.end
            && grid.read(self.range.clone()) == self.words
    }
}
