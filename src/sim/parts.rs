//! Gives the same moves to both parts of the puzzle, side by side on rayon.

use std::ops::{Index, IndexMut};

use super::Simulator;
use super::laps::LapFinder;
use super::runner::Runner;
use crate::grid::Grid;
use crate::{Moves, Options, Part, Position, Result};

/// The parts that are being run: one of them, or both.
pub(crate) struct Runners<'s> {
    runners: [Option<Runner<'s>>; 2],
    /// Both parts get the same text, so they share the search for a [lap](super::laps) in it.
    laps: LapFinder,
}

impl<'s> Runners<'s> {
    /// Starts the parts that `options` ask for, on the map as it is written. For part 2 it is
    /// doubled in width, unless it is wide already.
    pub fn new(grid: Grid<'s>, robot: Position, options: &Options) -> Result<Self> {
        let start = |grid: Grid<'s>, robot| -> Result<_> {
            Ok(Some(Runner::new(Simulator::new(grid, robot)?, options)))
        };
        let runners = match options.parts(grid.layout.wide)? {
            [false, _] if grid.layout.wide => [None, start(grid, robot)?],
            [false, _] => [None, start(grid.widened()?, robot.widened())?],
            [true, false] => [start(grid, robot)?, None],
            [true, true] => {
                let wide = start(grid.widened()?, robot.widened())?;
                [start(grid, robot)?, wide]
            }
        };
        Ok(Self { runners, laps: LapFinder::new(!options.simulate_all, options.tuning) })
    }

    /// Gives `moves` to each part, on two threads if they are worth sharing out. The parts may hold
    /// some moves back until [`Self::catch_up`].
    pub fn take(&mut self, mut moves: Moves<'_>, worth_sharing: bool) {
        while !moves.text.is_empty() {
            let runners = self.runners.each_mut().map(Option::as_mut);
            match runners.map(|runner| runner.filter(|runner| !runner.settled)) {
                [None, None] => return,
                [Some(narrow), Some(wide)] if worth_sharing => {
                    let piece = self.laps.next_piece(&mut moves);
                    rayon::join(|| wide.take(piece), || narrow.take(piece));
                }
                runners => {
                    let piece = self.laps.next_piece(&mut moves);
                    runners.into_iter().flatten().for_each(|runner| runner.take(piece));
                }
            }
        }
    }

    /// Brings each part up to date with the moves that it has taken.
    pub fn catch_up(&mut self) {
        let runners = self.runners.iter_mut().flatten().filter(|runner| !runner.settled);
        runners.for_each(|runner| runner.catch_up(self.laps.lap()));
    }

    pub fn grids(&self) -> impl Iterator<Item = &Grid<'s>> {
        self.runners.iter().flatten().map(|runner| &runner.simulator.grid)
    }
}

impl<'s> Index<Part> for Runners<'s> {
    /// A part that is not being run has `None`.
    type Output = Option<Runner<'s>>;

    fn index(&self, part: Part) -> &Self::Output {
        &self.runners[part as usize]
    }
}

impl IndexMut<Part> for Runners<'_> {
    fn index_mut(&mut self, part: Part) -> &mut Self::Output {
        &mut self.runners[part as usize]
    }
}
