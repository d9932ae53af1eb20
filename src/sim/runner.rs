//! Runs one part of the puzzle, and leaves out the moves that cannot matter: all that come after
//! the map has [settled](super::settle), and whole cycles of [laps](super::laps).

use super::laps::{Cycle, CycleSearch, Piece};
use super::settle::Settling;
use super::{Feed, Simulator};
use crate::count::at_most;
use crate::moves::count_moves;
use crate::tuning::count_event;
use crate::{Moves, Options};

pub(crate) struct Runner<'s> {
    /// The simulator is up to date only after [`Runner::catch_up`]. Once the map has settled, its
    /// robot stays where it was then.
    pub simulator: Simulator<'s>,
    /// The number of moves that were simulated, and not skipped.
    pub simulated: u64,
    feed: Feed,
    /// Checks whether the map has settled. It is `None` if the part must go on even then.
    settling: Option<Settling>,
    pub settled: bool,
    /// This is `None` unless the text is repeating a lap.
    repeat: Option<Repeat>,
    /// How many bytes of the present lap have been simulated.
    phase: usize,
}

/// How far a part has got with repeated text.
enum Repeat {
    Searching(CycleSearch),
    /// A cycle has been found. `put_off` counts the bytes of text that have gone by since, and are
    /// neither simulated nor skipped yet.
    Cycling {
        cycle: Cycle,
        put_off: u64,
    },
}

impl<'s> Runner<'s> {
    pub fn new(simulator: Simulator<'s>, options: &Options) -> Self {
        Self {
            simulator,
            simulated: 0,
            feed: Feed::default(),
            settling: (!options.simulate_all && !options.track_robot).then(Settling::new),
            settled: false,
            repeat: None,
            phase: 0,
        }
    }

    /// Takes the next piece of the moves. It may hold some of them back.
    pub fn take(&mut self, piece: Piece<'_>) {
        match piece {
            Piece::Plain(moves) => self.simulate(moves),
            Piece::Repeated { text, lap, last } => {
                self.take_laps(text.len(), lap);
                if last {
                    self.skip_cycles(lap);
                    self.repeat = None;
                    self.phase = 0;
                }
            }
        }
    }

    /// Makes all moves that have been held back. `lap` is the one that the text is repeating.
    pub fn catch_up(&mut self, lap: Option<&[u8]>) {
        if let Some(lap) = lap {
            self.skip_cycles(lap);
        }
        self.feed.take_all(&mut self.simulator, b"");
    }

    /// Takes `bytes` more of the repeated text. It is simulated lap by lap until a cycle is found.
    fn take_laps(&mut self, mut bytes: usize, lap: &[u8]) {
        while bytes > 0 && !self.settled {
            if self.phase == 0 && !matches!(self.repeat, Some(Repeat::Cycling { .. })) {
                self.look_for_a_cycle(lap);
            }
            if let Some(Repeat::Cycling { put_off, .. }) = &mut self.repeat {
                *put_off += bytes as u64;
                return;
            }
            bytes -= self.simulate_from_lap(bytes as u64, lap);
        }
    }

    /// Shows the state at the start of a lap to the search for a cycle.
    fn look_for_a_cycle(&mut self, lap: &[u8]) {
        self.feed.take_all(&mut self.simulator, b"");
        match &mut self.repeat {
            Some(Repeat::Searching(search)) => {
                if let Some(cycle) = search.after_lap(&mut self.simulator, lap.len() as u64) {
                    self.repeat = Some(Repeat::Cycling { cycle, put_off: 0 });
                }
            }
            _ => self.repeat = Some(Repeat::Searching(CycleSearch::new(&mut self.simulator))),
        }
    }

    /// Deals with the text that has been put off: whole cycles are counted, and the rest simulated.
    fn skip_cycles(&mut self, lap: &[u8]) {
        let Some(Repeat::Cycling { cycle, put_off }) = &mut self.repeat else { return };
        let cycles = *put_off / cycle.bytes;
        let mut bytes = *put_off % cycle.bytes;
        *put_off = 0;
        if cycles > 0 {
            self.simulator.pushes += cycles * cycle.pushes;
            count_event!(self.simulator.grid.tuning, CycleSkipped);
        }
        while bytes > 0 {
            bytes -= self.simulate_from_lap(bytes, lap) as u64;
        }
    }

    /// Simulates up to `most` more bytes of `lap`, but not past its end. Says how many it took.
    fn simulate_from_lap(&mut self, most: u64, lap: &[u8]) -> usize {
        let rest = &lap[self.phase..];
        let text = &rest[..at_most(most, rest.len())];
        self.simulate(Moves { text, len: count_moves(text) });
        self.phase = (self.phase + text.len()) % lap.len();
        text.len()
    }

    /// Simulates `moves`, or as many of them as it takes to settle.
    fn simulate(&mut self, moves: Moves<'_>) {
        if self.settled {
            return;
        }
        let mut done = 0;
        for text in moves.text.chunks(self.simulator.grid.tuning.settle_interval) {
            let pushes = self.simulator.pushes;
            self.feed.take(&mut self.simulator, text);
            done += text.len();
            let pushed = self.simulator.pushes != pushes;
            if let Some(settling) = &mut self.settling
                && settling.has_settled(&mut self.simulator, text.len(), pushed)
            {
                self.settled = true;
                self.simulated += count_moves(&moves.text[..done]) as u64;
                return;
            }
        }
        self.simulated += moves.len() as u64;
    }
}
