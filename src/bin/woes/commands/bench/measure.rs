//! Times each [`Stage`] on one input, and the [`Race`] if there is one.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use warehouse_woes::{Options, Part, Solution, check, solve};

use super::figures::{Figures, Other, Race, Side, Stage, Timing};
use super::machine::Machine;
use crate::commands::no_answer;
use crate::console::failure::{Context, Failure, Result};
use crate::console::progress::Progress;
use crate::console::values;
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::rival::{self, Cost, Question, Reply, Rival, Stop, Verdict};

/// How every input is to be measured.
pub struct Method<'a> {
    pub part: Option<Part>,
    pub runs: Option<u32>,
    pub simulate_all: bool,
    pub reading: &'a Reading,
    /// Whether an input on which the other solver times out still gets our own figures.
    pub outlasts_timeouts: bool,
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
        // The race goes first, so that a failure of the other solver is reported at once.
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

    /// Numbers the *rounds* from 0, until there have been enough. A round runs each stage, or each
    /// solver, once. So a slow spell of the machine affects them all alike.
    fn rounds(&self) -> impl Iterator<Item = u32> {
        let start = Instant::now();
        (0..).take_while(move |&done| match self.runs {
            Some(runs) => done < runs,
            None => done < 3 || start.elapsed().as_secs() < 2,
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
        for _ in self.rounds() {
            for (&(_, job, ..), times) in stages.iter().zip(&mut times) {
                times.push(self.time(input, job, &progress)?);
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

    fn race(&self, input: &StoredInput, solution: &Solution, other: &mut Rival) -> Result<Race> {
        let name = input.source.name();
        let question = Question::new(self.part, solution.wide);
        let mut woes = self.ourselves(question, other.args())?;
        let run = |solver: &mut Rival| -> Result<std::result::Result<Cost, Reply>> {
            let reply = solver.ask(input.path(), question, solution, None)?;
            Ok(if let Verdict::Right(cost) = reply.verdict { Ok(cost) } else { Err(reply) })
        };
        let (mut ours, mut theirs, mut timed_out) = (Vec::new(), Vec::new(), None);
        for round in self.rounds() {
            // The solvers take turns to go first, since the second may find the caches warm.
            for is_ours in [round % 2 == 1, round % 2 == 0] {
                if is_ours {
                    match run(&mut woes)? {
                        Ok(cost) => ours.push(cost),
                        Err(why) => {
                            return Err(Failure::Other(format!("on {name}, woes {}", why.verdict)));
                        }
                    }
                } else if timed_out.is_none() {
                    match run(other)? {
                        Ok(cost) => theirs.push(cost),
                        Err(why) => {
                            timed_out = Some(self.time_limit_hit(&why, other, question, &name)?)
                        }
                    }
                }
            }
        }
        Ok(Race {
            command: other.args().command.iter().map(|it| it.to_string_lossy().into()).collect(),
            woes: Side::new(&ours),
            other: timed_out.map_or_else(|| Other::finished(&theirs, &ours), Other::TimedOut),
        })
    }

    /// Reports why the other solver gave no answer. If it timed out and we can go on without it,
    /// this returns the time limit. Otherwise it fails.
    fn time_limit_hit(
        &self,
        why: &Reply,
        other: &mut Rival,
        question: Question,
        name: &str,
    ) -> Result<Duration> {
        crate::console::report::error(&format!("on {name}, the solver {}", why.verdict));
        why.printed.quote(name);
        if !other.accounts_for(&why.verdict, question)? {
            no_answer::report(other, question, None)?;
        }
        match why.verdict {
            Verdict::Stopped(Stop::TimedOut(limit)) if self.outlasts_timeouts => Ok(limit),
            _ => Err(Failure::Reported),
        }
    }

    /// Our side of a race: `woes solve`, run as a rival is. It reads a file if the other solver
    /// does, and otherwise standard input.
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
        Rival::new(&rival::Args { input_as: None, timeout: Some(values::LONGEST), command }, None)
    }
}
