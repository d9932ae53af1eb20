//! `woes bench`

mod figures;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use warehouse_woes::{Options, Part, Solution, parse, solve};

use crate::console::escape;
use crate::console::failure::{Context, Failure, Result};
use crate::console::progress::Progress;
use crate::console::report;
use crate::console::values;
use crate::files::reading::Reading;
use crate::files::source::Source;
use crate::files::stored::StoredInput;
use crate::rival::Rival;
use figures::{Figures, Race, Stage, Timing};

/// Measure how fast an input is solved, and race another solver on it
///
/// Each stage reads the file from its start, so the parts include parsing. COMMAND is timed as a
/// whole process beside `woes solve`, and its answers are read as `woes compare` reads them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes bench big.txt
  woes bench big.txt --simulate-all --threads 1 --json
  woes bench big.txt -- ./day15 {}")]
pub struct Args {
    /// The input; `-` is standard input, which is copied to a temporary file first
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Source,
    /// Measure one part; COMMAND then prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// Runs of each stage, up to 1M [default: at least 3, and as many as fit in 2 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: Option<u32>,
    /// Print one line of JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Keep simulating a part after it has settled
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    rival: Rival,
    #[command(flatten)]
    reading: Reading,
}

/// A branch predictor learns fewer moves than this by heart.
const LEARNABLE: u64 = 500_000;

pub fn run(args: &Args) -> Result {
    args.reading.start_threads(args.file.len())?;
    let (stored, solution) =
        StoredInput::solved(&args.file, &args.reading, &args.options(args.part))?;
    let bytes = stored.path().metadata().map_err(|error| args.file.blame(error))?.len();
    let bench = Bench { args, stored, solution };
    // The race goes first: a solver that fails should not be waited for.
    let race = (!args.rival.command.is_empty()).then(|| bench.race()).transpose()?;
    let figures =
        Figures::new(args.file.argument(), bytes, &bench.solution, bench.stages(bytes)?, race);
    let text = if args.json { escape::json(&figures) + "\n" } else { figures.to_string() };
    io::stdout().write_all(text.as_bytes())?;
    if bench.solution.moves < LEARNABLE {
        report::note(
            "a CPU learns so few moves by heart when they repeat; fresh ones take up to 4 times as long",
        );
    }
    Ok(())
}

impl Args {
    fn options(&self, part: Option<Part>) -> Options {
        let mut options = self.reading.options(part);
        options.simulate_all = self.simulate_all;
        options
    }
}

struct Bench<'a> {
    args: &'a Args,
    stored: StoredInput<'a>,
    solution: Solution,
}

/// What a stage does.
#[derive(Clone, Copy)]
enum Job {
    Parse,
    Solve(Option<Part>),
}

impl Bench<'_> {
    /// Times the jobs in turn, round after round, so that noise falls on all alike.
    fn rounds<J>(&self, jobs: &[J], time: impl Fn(&J) -> Result<Duration>) -> Result<Vec<Timing>> {
        let (start, mut times) = (Instant::now(), vec![Vec::new(); jobs.len()]);
        let enough = |done| {
            self.args.runs.map_or(done >= 3 && start.elapsed().as_secs() >= 2, |runs| done >= runs)
        };
        for _ in (0..).take_while(|&done| !enough(done)) {
            for (job, times) in jobs.iter().zip(&mut times) {
                times.push(time(job)?);
            }
        }
        Ok(times.into_iter().map(Timing::new).collect())
    }

    fn stages(&self, bytes: u64) -> Result<Vec<Stage>> {
        let Solution { part1, part2, moves, part1_simulated: one, part2_simulated: two, .. } =
            self.solution;
        let parts = u64::from(part1.is_some()) + u64::from(part2.is_some());
        let stages = [
            Some(("parse", Job::Parse, 0, 0)),
            part1.map(|_| ("part 1", Job::Solve(Some(Part::One)), one, moves - one)),
            part2.map(|_| ("part 2", Job::Solve(Some(Part::Two)), two, moves - two)),
            Some(("whole", Job::Solve(self.args.part), one + two, parts * moves - one - two)),
        ];
        let stages: Vec<_> = stages.into_iter().flatten().collect();
        let progress = Progress::new(|| None);
        let timings = self.rounds(&stages, |&(_, job, ..)| self.time(job, &progress))?;
        let stage = |((name, _, simulated, skipped), time): (_, Timing)| Stage {
            name,
            moves_per_second: moves as f64 / time.median,
            gb_per_second: bytes as f64 / 1e9 / time.median,
            time,
            simulated,
            skipped,
        };
        Ok(stages.into_iter().zip(timings).map(stage).collect())
    }

    fn time(&self, job: Job, progress: &Progress) -> Result<Duration> {
        let start = Instant::now();
        let input = progress.reading(self.stored.open()?);
        let done = match job {
            Job::Solve(part) => solve(input, &self.args.options(part)).map(drop),
            Job::Parse => parse(input, &self.args.options(None)).and_then(|mut puzzle| {
                while puzzle.moves.next_block()?.is_some() {}
                Ok(())
            }),
        };
        done.map(|()| start.elapsed()).map_err(|error| self.args.file.blame(error))
    }

    fn race(&self) -> Result<Race> {
        let (args, name) = (self.args, self.args.file.name());
        let part = args.part.or(self.solution.part1.is_none().then_some(Part::Two));
        let mut command: Vec<OsString> =
            vec![std::env::current_exe().cannot("find woes")?.into(), "solve".into()];
        let flags = args
            .reading
            .flags()
            .chain(part.map(|part| format!("--part={}", values::part_number(part))))
            .chain(args.simulate_all.then(|| "--simulate-all".into()))
            .chain(
                args.rival.takes_a_path().then(|| ["--".into(), "{}".into()]).into_iter().flatten(),
            );
        command.extend(flags.map(OsString::from));
        let ours = Rival { timeout: Some(values::LONGEST), command };

        let timings = self.rounds(&[&args.rival, &ours], |solver| {
            let run = solver
                .run(self.stored.path(), part)?
                .map_err(|no_answer| no_answer.report(&name))?;
            match run.answers.differences(&self.solution).next() {
                Some(difference) => Err(Failure::Other(format!(
                    "the solver differs on {name} ({difference}); `woes compare` finds out why"
                ))),
                None => Ok(run.time),
            }
        })?;
        let (theirs, ours) = (timings[0], timings[1]);
        let command = args.rival.command.iter().map(|word| word.to_string_lossy().into()).collect();
        Ok(Race { command, woes: ours, other: theirs, ratio: theirs.median / ours.median })
    }
}
