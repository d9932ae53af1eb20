//! Keeps a verdict from resting on an *old file*: something that was built from an earlier input.
//!
//! Some tools compare the times of files in whole seconds: `make` 3.81, CMake's `file(COPY)`, and
//! Python with its `.pyc` files. Such a tool overlooks an input that follows the last one within a
//! second, and the solver then answers for the input before. A [`PAUSE`] before each input prevents
//! that, but would make every solver slow. So we pause only once we have seen an old file:
//!
//! ```text
//! input   right sum   printed
//! 1       10092       10092
//! 2       2028        10092    wrong, and the run before printed it too: pause, and run again
//! 2       2028        2028     the repeated number has gone: pause before every input from now on
//! ```
//!
//! A wrong answer that the run before did not give is never run again. So a solver whose result
//! varies gets no second chance.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use warehouse_woes::Solution;

use super::answers::whole_numbers;
use super::evidence::NoAnswer;
use super::question::Question;
use super::run::{Launcher, Limits, PAUSE, Transcript};
use crate::console::failure::Result;
use crate::console::report;

/// Only this many lines at the end of an output are remembered, which bounds the work on a flood.
const LAST_LINES: usize = 200;
/// A smaller number is more likely a label or a time than a sum: inside an outer wall, even one box
/// adds more than this.
const LEAST_SUM: i128 = 100;

/// When to pause, as long as no old file has been seen.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pace {
    /// Only to repeat a run that shows the sign of an old file.
    #[default]
    Watchful,
    /// Never. This is for the steps of shrinking, where the same wrong answer is to be expected
    /// again and again. Their result must be checked at the careful pace.
    Hasty,
    /// Before every input. This is for the runs that the report on a shrunk input rests on.
    Careful,
}

/// Runs a solver, and decides whether to pause first.
#[derive(Default)]
pub struct Pacer {
    pub pace: Pace,
    has_seen_an_old_file: bool,
    last_results: BTreeSet<RunResult>,
}

/// Something in the result of a run that an old file would repeat in the next run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RunResult {
    Sum(i128),
    Crash,
}

impl Pacer {
    /// Runs the solver on an input that has this `solution`.
    pub fn run(
        &mut self,
        launcher: &mut Launcher,
        input: &Path,
        solution: &Solution,
        question: Question,
        limits: Limits,
    ) -> Result<Transcript> {
        if self.has_seen_an_old_file || self.pace == Pace::Careful {
            return launcher.run_after_a_pause(input, limits);
        }
        let transcript = launcher.run(input, limits)?;
        if self.pace == Pace::Hasty || !launcher.has_a_copy() {
            return Ok(transcript);
        }

        let results_before = std::mem::replace(&mut self.last_results, results(&transcript));
        let repeated = &results_before & &self.last_results;
        if !launcher.input_came_too_soon()
            || repeated.is_empty()
            || has_the_right_sums(&transcript, solution, question)
        {
            return Ok(transcript);
        }

        let second_transcript = launcher.run_after_a_pause(input, limits)?;
        self.last_results = results(&second_transcript);
        if repeated.is_subset(&self.last_results) {
            return Ok(transcript);
        }
        self.pause_from_now_on(launcher);
        Ok(second_transcript)
    }

    /// Records that an old file has been seen, and tells the user why the runs get slow.
    pub fn pause_from_now_on(&mut self, launcher: &Launcher) {
        self.has_seen_an_old_file = true;
        let command = launcher.args.words().join(" ");
        report::note(&format!(
            "`{command:.60}` seems to overlook an input that follows another within a second, as some build tools do; from now on, each input waits for a second"
        ));
    }

    pub fn has_seen_an_old_file(&self) -> bool {
        self.has_seen_an_old_file
    }

    /// How long a new input may have to wait at the careful pace.
    pub fn longest_pause(launcher: &Launcher) -> Duration {
        if launcher.has_a_copy() { PAUSE } else { Duration::ZERO }
    }
}

fn results(transcript: &Transcript) -> BTreeSet<RunResult> {
    match transcript.result {
        Ok(_) => {
            let last_lines = transcript.stdout.rchunks(LAST_LINES).next().unwrap_or_default();
            let sums = whole_numbers(last_lines).filter(|&number| number >= LEAST_SUM);
            sums.map(RunResult::Sum).collect()
        }
        Err(NoAnswer::Crashed(_)) => [RunResult::Crash].into(),
        Err(_) => BTreeSet::new(),
    }
}

/// Whether the run ended well, with each sum that was asked for somewhere in its output.
fn has_the_right_sums(transcript: &Transcript, solution: &Solution, question: Question) -> bool {
    let is_printed = |sum| whole_numbers(&transcript.stdout).any(|it| it.try_into() == Ok(sum));
    let mut sums = question.parts().into_iter().filter_map(|part| solution.sum(part));
    transcript.result.is_ok() && sums.all(is_printed)
}
