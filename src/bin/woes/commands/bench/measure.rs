//! Times each [`Stage`] on one input, and starts the [`race`] if there is one.

use std::time::{Duration, Instant};

use warehouse_woes::{Options, Part, Solution, check, solve};

use super::figures::{Figures, Stage, Timing};
use super::machine::Machine;
use super::race;
use crate::console::failure::Result;
use crate::console::progress::Progress;
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::rival::Rival;

/// With fewer rounds than this, a median would not get rid of one slow run.
const FEWEST_STAGE_ROUNDS: usize = 3;

/// How every input is to be measured.
pub struct Method<'a> {
    pub part: Option<Part>,
    pub runs: Option<u32>,
    pub simulate_all: bool,
    pub reading: &'a Reading,
    pub machine: Machine,
}

/// What a stage does.
#[derive(Clone, Copy)]
enum Job {
    Check,
    Solve(Option<Part>),
}

impl Method<'_> {
    pub fn measure(&self, file: &Source, rivals: &mut [Rival]) -> Result<Figures> {
        let (input, solution) = StoredInput::solved(file, self.reading, &self.options(self.part))?;
        let bytes = input.path.metadata().map_err(|error| file.blame(error))?.len();
        // The race goes first, so that a failure of another solver is reported at once.
        let entries = match rivals {
            [] => Vec::new(),
            rivals => race::run(self, &input, &solution, rivals)?,
        };
        let (threads, stages) = self.reading.with_threads(file.len(), || {
            (rayon::current_num_threads(), self.stages(&input, &solution, bytes))
        })?;
        let Solution { rows, columns, moves, part1, part2, .. } = solution;
        let (stages, machine) = (stages?, self.machine.clone());
        Ok(Figures { bytes, rows, columns, moves, part1, part2, threads, stages, entries, machine })
    }

    fn options(&self, part: Option<Part>) -> Options {
        let mut options = self.reading.options(part);
        options.simulate_all = self.simulate_all;
        options
    }

    /// Numbers the *rounds* from 0, until there have been enough. A round runs each stage, or each
    /// solver, once. So a slow spell of the machine affects them all alike.
    pub fn rounds(&self, fewest: usize) -> impl Iterator<Item = usize> {
        let start = Instant::now();
        (0..).take_while(move |&done| match self.runs {
            Some(runs) => done < runs as usize,
            None => done < fewest || start.elapsed().as_secs() < 2,
        })
    }

    fn stages(&self, input: &StoredInput, solution: &Solution, bytes: u64) -> Result<Vec<Stage>> {
        let Solution { part1, part2, moves, part1_simulated: one, part2_simulated: two, .. } =
            *solution;
        let parts = u64::from(part1.is_some()) + u64::from(part2.is_some());
        // Each stage has a name, a job, and its counts of simulated and of skipped moves.
        let stages = [
            Some(("parse", Job::Check, 0, 0)),
            part1.map(|_| ("part 1", Job::Solve(Some(Part::One)), one, moves - one)),
            part2.map(|_| ("part 2", Job::Solve(Some(Part::Two)), two, moves - two)),
            Some(("whole", Job::Solve(self.part), one + two, parts * moves - one - two)),
        ];
        let stages: Vec<_> = stages.into_iter().flatten().collect();
        let progress = Progress::new(|| None);
        let mut times = vec![Vec::new(); stages.len()];
        for _ in self.rounds(FEWEST_STAGE_ROUNDS) {
            for (&(_, job, ..), times) in stages.iter().zip(&mut times) {
                times.push(input.while_unchanged(|| self.time(input, job, &progress))?);
            }
        }
        let stage = |((name, _, simulated, skipped), time): (_, Timing)| Stage {
            name,
            moves_per_second: moves as f64 / time.median,
            gb_per_second: bytes as f64 / 1e9 / time.median,
            time,
            simulated,
            skipped,
        };
        Ok(stages.into_iter().zip(times.into_iter().map(Timing::new)).map(stage).collect())
    }

    fn time(&self, stored: &StoredInput, job: Job, progress: &Progress) -> Result<Duration> {
        let start = Instant::now();
        let input = progress.reading(stored.open()?);
        let done = match job {
            Job::Solve(part) => solve(input, &self.options(part)),
            Job::Check => check(input, &self.options(None)),
        };
        done.map(|_| start.elapsed()).map_err(|error| stored.source.blame(error))
    }
}
