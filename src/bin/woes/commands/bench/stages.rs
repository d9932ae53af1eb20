//! Times each [`Stage`] on one input.

use std::time::{Duration, Instant};

use warehouse_woes::{Part, Solution, check, solve};

use super::figures::{Stage, Timing};
use super::method::Method;
use crate::console::failure::Result;
use crate::input::stored::StoredInput;

/// With fewer rounds than this, a median would not get rid of one slow run.
const FEWEST_ROUNDS: usize = 3;

/// What a stage does.
#[derive(Clone, Copy)]
enum Job {
    Check,
    Solve(Option<Part>),
}

pub fn run(
    method: &Method,
    input: &StoredInput,
    solution: &Solution,
    bytes: u64,
    heading: &str,
) -> Result<Vec<Stage>> {
    let Solution { part1, part2, moves, part1_simulated: one, part2_simulated: two, .. } =
        *solution;
    let parts = u64::from(part1.is_some()) + u64::from(part2.is_some());
    // Each stage has a name, a job, and its counts of simulated and of skipped moves.
    let stages = [
        Some(("parse", Job::Check, 0, 0)),
        part1.map(|_| ("part 1", Job::Solve(Some(Part::One)), one, moves - one)),
        part2.map(|_| ("part 2", Job::Solve(Some(Part::Two)), two, moves - two)),
        Some(("whole", Job::Solve(method.part), one + two, parts * moves - one - two)),
    ];
    let stages: Vec<_> = stages.into_iter().flatten().collect();
    let mut times = vec![Vec::new(); stages.len()];
    for _ in method.rounds(FEWEST_ROUNDS, heading) {
        for (&(_, job, ..), times) in stages.iter().zip(&mut times) {
            times.push(input.while_unchanged(|| time(method, input, job))?);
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

fn time(method: &Method, stored: &StoredInput, job: Job) -> Result<Duration> {
    let start = Instant::now();
    let input = stored.open()?;
    let done = match job {
        Job::Solve(part) => solve(input, &method.options(part)),
        Job::Check => check(input, &method.options(None)),
    };
    done.map(|_| start.elapsed()).map_err(|error| stored.source.blame(error))
}
