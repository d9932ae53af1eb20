//! Times one input: each stage in this process, and a race of whole processes.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use warehouse_woes::{Options, Part, Solution, check, solve};

use super::figures::{Figures, Race, Side, Stage, Timing};
use super::machine::Machine;
use crate::console::failure::{Context, Failure, Result};
use crate::console::progress::Progress;
use crate::console::values;
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::rival::{self, Question, Rival};

pub struct Method<'a> {
    pub part: Option<Part>,
    pub runs: Option<u32>,
    pub simulate_all: bool,
    pub reading: &'a Reading,
}

/// What a stage does.
#[derive(Clone, Copy)]
enum Job {
    Check,
    Solve(Option<Part>),
}

impl Method<'_> {
    pub fn measure(
        &self,
        file: &Source,
        rival: Option<&mut Rival>,
        machine: &Machine,
    ) -> Result<Figures> {
        let (input, solution) = StoredInput::solved(file, self.reading, &self.options(self.part))?;
        let bytes = input.path().metadata().map_err(|error| file.blame(error))?.len();
        // The race goes first: a solver that fails should not be waited for.
        let race = rival.map(|rival| self.race(&input, &solution, rival)).transpose()?;
        let (threads, stages) = self.reading.with_threads(file.len(), || {
            (rayon::current_num_threads(), self.stages(&input, &solution, bytes))
        })?;
        let Solution { rows, columns, moves, part1, part2, .. } = solution;
        let (input, stages, machine) = (file.argument(), stages?, machine.clone());
        Ok(Figures {
            input,
            bytes,
            rows,
            columns,
            moves,
            part1,
            part2,
            threads,
            stages,
            race,
            machine,
        })
    }

    fn options(&self, part: Option<Part>) -> Options {
        let mut options = self.reading.options(part);
        options.simulate_all = self.simulate_all;
        options
    }

    /// Runs the jobs in turn, round after round, so that noise falls on all alike.
    fn rounds<J, T>(
        &self,
        jobs: &mut [J],
        run: impl Fn(&mut J) -> Result<T>,
    ) -> Result<Vec<Vec<T>>> {
        let start = Instant::now();
        let mut results: Vec<_> = jobs.iter().map(|_| Vec::new()).collect();
        let enough = |done| {
            self.runs.map_or(done >= 3 && start.elapsed().as_secs() >= 2, |runs| done >= runs)
        };
        for _ in (0..).take_while(|&done| !enough(done)) {
            for (job, results) in jobs.iter_mut().zip(&mut results) {
                results.push(run(job)?);
            }
        }
        Ok(results)
    }

    fn stages(&self, input: &StoredInput, solution: &Solution, bytes: u64) -> Result<Vec<Stage>> {
        let Solution { part1, part2, moves, part1_simulated: one, part2_simulated: two, .. } =
            *solution;
        let parts = u64::from(part1.is_some()) + u64::from(part2.is_some());
        let stages = [
            Some(("parse", Job::Check, 0, 0)),
            part1.map(|_| ("part 1", Job::Solve(Some(Part::One)), one, moves - one)),
            part2.map(|_| ("part 2", Job::Solve(Some(Part::Two)), two, moves - two)),
            Some(("whole", Job::Solve(self.part), one + two, parts * moves - one - two)),
        ];
        let mut stages: Vec<_> = stages.into_iter().flatten().collect();
        let progress = Progress::new(|| None);
        let times =
            self.rounds(&mut stages, |&mut (_, job, ..)| self.time(input, job, &progress))?;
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

    fn race(&self, input: &StoredInput, solution: &Solution, other: &mut Rival) -> Result<Race> {
        let name = input.source.name();
        let question = Question::new(self.part, input.is_wide(solution)?);
        let mut woes = self.ourselves(question, other.args())?;
        let costs = self.rounds(&mut [&mut *other, &mut woes], |solver| {
            let reply = solver.ask(input.path(), question, solution, None)?;
            let reply = reply.map_err(|no_answer| no_answer.report(&name))?;
            match reply.differences.first() {
                Some(difference) => Err(Failure::Other(format!(
                    "the solver differs on {name} ({difference}); `woes compare` finds out why"
                ))),
                None => Ok(reply.cost),
            }
        })?;
        let command = other.args().command.iter().map(|it| it.to_string_lossy().into()).collect();
        let (other, woes) = (Side::new(&costs[0]), Side::new(&costs[1]));
        Ok(Race { command, ratio: other.time.median / woes.time.median, woes, other })
    }

    /// `woes solve`, reading a file if the other solver does.
    fn ourselves(&self, question: Question, other: &rival::Args) -> Result<Rival> {
        let mut words = vec!["solve".to_owned()];
        words.extend(self.reading.flags());
        words.extend(question.part.map(|part| format!("--part={}", values::part_number(part))));
        words.extend(self.simulate_all.then(|| "--simulate-all".into()));
        if other.takes_a_path() || other.input_as.is_some() {
            words.extend(["--".into(), "{}".into()]);
        }
        let program = std::env::current_exe().cannot("find woes")?.into();
        let command = [program].into_iter().chain(words.into_iter().map(OsString::from)).collect();
        Rival::new(&rival::Args { input_as: None, timeout: Some(values::LONGEST), command })
    }
}
