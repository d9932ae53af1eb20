//! Keeps a verdict from resting on an *old file*: something that was built from an earlier input.
//!
//! Some tools compare the times of files in whole seconds: `make` 3.81, CMake's `file(COPY)`, and
//! Python with its `.pyc` files. Such a tool overlooks an input that follows the last one within a
//! second, and the solver then answers for the input before. A [`PAUSE`] before each input prevents
//! that, but would make every solver slow. So there is one rule: a new input comes without a pause
//! only if an old file would be recognised, or cannot occur.
//!
//! It would be recognised if the last run was right, and had other sums than this input has:
//!
//! ```text
//! input   right sum   printed
//! 1       10092       10092
//! 2       2028        10092    the sum of input 1: pause, and run again
//! 2       2028        2028     that sum has gone: pause before every input from now on
//! ```
//!
//! No other run is ever repeated, so a solver whose result varies gets no second chance.
//!
//! An old file cannot occur once the solver has been right on two such inputs within one whole
//! second. The two must have the same size, since Python also notices a change of size.

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use warehouse_woes::{Part, Solution};

use super::evidence::NoAnswer;
use super::question::Question;
use super::run::{Launcher, Limits, Transcript};
use crate::console::failure::Result;
use crate::console::report;

/// The file system's clock lags behind ours, by less than this.
const CLOCK_LAG: Duration = Duration::from_millis(50);
const SECOND: Duration = Duration::from_secs(1);
/// After this long, even a tool that counts whole seconds sees that a file is newer.
const PAUSE: Duration = SECOND.saturating_add(CLOCK_LAG);

/// Runs a solver, and decides whether to pause first.
pub struct Pacer {
    old_files: OldFiles,
    /// The last time at which a file in the copy may have changed.
    idle_since: SystemTime,
    /// The input that is in the copy, if the solver was right on it.
    solved: Option<Solved>,
}

#[derive(Clone, Copy, PartialEq)]
enum OldFiles {
    Possible,
    Seen,
    RuledOut,
}

/// An input on which the solver was right.
struct Solved {
    solution: Solution,
    bytes: u64,
    /// The input was put into the copy just after this time.
    started: SystemTime,
}

impl Pacer {
    /// The user may have built the project a moment ago, so even the first input may need a pause.
    pub fn new(launcher: &Launcher) -> Self {
        let newest_file = launcher.newest_copied_file();
        Self {
            old_files: if newest_file.is_some() { OldFiles::Possible } else { OldFiles::RuledOut },
            idle_since: newest_file.unwrap_or(UNIX_EPOCH),
            solved: None,
        }
    }

    /// Runs the solver on an input that has this `solution`. `right_parts` gives the parts in which
    /// a run has printed the sum of a solution.
    pub fn run(
        &mut self,
        launcher: &mut Launcher,
        input: &Path,
        solution: &Solution,
        question: Question,
        limits: Limits,
        right_parts: impl Fn(&Transcript, &Solution) -> Vec<Part>,
    ) -> Result<Transcript> {
        if self.old_files == OldFiles::RuledOut || launcher.has_had(input) {
            return self.launch(launcher, input, limits);
        }
        let earlier = self.take_recognisable_input(solution, question);
        if earlier.is_none() {
            self.pause(limits);
        }
        let started = SystemTime::now();
        let mut run = self.launch(launcher, input, limits)?;

        let looks_old = |run: &Transcript| {
            let Some(earlier) = earlier.as_ref().filter(|_| run.result.is_ok()) else {
                return false;
            };
            let right = right_parts(run, solution);
            right_parts(run, &earlier.solution).iter().any(|part| !right.contains(part))
        };
        if looks_old(&run) {
            self.pause(limits);
            launcher.put_input(input)?;
            let second_run = self.launch(launcher, input, limits)?;
            if looks_old(&second_run) {
                // The solver is simply wrong, and happens to give the earlier sum.
                return Ok(run);
            }
            if !matches!(second_run.result, Err(NoAnswer::TimedOut(_))) {
                self.pause_from_now_on(launcher);
            }
            run = second_run;
        }

        if run.result.is_ok() && right_parts(&run, solution) == question.parts() {
            let bytes = input.metadata().map_or(0, |metadata| metadata.len());
            if self.is_undecided()
                && let Some(earlier) = earlier
                && earlier.bytes == bytes
                && whole_second(earlier.started - CLOCK_LAG) == whole_second(self.idle_since)
                && right_parts(&run, &earlier.solution).is_empty()
            {
                self.old_files = OldFiles::RuledOut;
            }
            self.solved = Some(Solved { solution: solution.clone(), bytes, started });
        }
        Ok(run)
    }

    /// Whether an old file has neither been seen nor been ruled out.
    pub fn is_undecided(&self) -> bool {
        self.old_files == OldFiles::Possible
    }

    /// Whether a second run like the last could rule old files out: the last was right, and two
    /// runs that each take `time` fit into a second.
    pub fn could_decide(&self, time: Duration) -> bool {
        self.solved.is_some() && 2 * time + CLOCK_LAG < SECOND
    }

    /// How long a new input may have to wait.
    pub fn longest_pause(&self) -> Duration {
        if self.old_files == OldFiles::RuledOut { Duration::ZERO } else { PAUSE }
    }

    /// The last input, if the next one is to follow it with no pause because an old file would be
    /// recognised by its sums.
    fn take_recognisable_input(&mut self, next: &Solution, question: Question) -> Option<Solved> {
        let earlier = self.solved.take()?;
        let saves_time = !self.pause_left().is_zero();
        let is_recognisable = every_sum_differs(&earlier.solution, next, question);
        (self.is_undecided() && saves_time && is_recognisable).then_some(earlier)
    }

    fn launch(
        &mut self,
        launcher: &mut Launcher,
        input: &Path,
        limits: Limits,
    ) -> Result<Transcript> {
        let run = launcher.run(input, limits);
        self.idle_since = SystemTime::now();
        run
    }

    fn pause_left(&self) -> Duration {
        PAUSE.saturating_sub(self.idle_since.elapsed().unwrap_or_default())
    }

    fn pause(&self, limits: Limits) {
        std::thread::sleep(limits.cut_short(self.pause_left()));
    }

    /// Records that an old file has been seen, and tells the user why the runs get slow.
    fn pause_from_now_on(&mut self, launcher: &Launcher) {
        self.old_files = OldFiles::Seen;
        let command = launcher.args.words().join(" ");
        report::note(&format!(
            "`{command:.60}` seems to overlook an input that follows another within a second, as some build tools do; from now on, each input waits for a second"
        ));
    }
}

/// Sleeps until a new whole second has begun on the file system's clock too.
pub fn wait_for_the_next_second(limits: Limits) {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    std::thread::sleep(limits.cut_short(PAUSE - Duration::new(0, now.subsec_nanos())));
}

fn whole_second(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// Each part counts, because each may be a program of its own, with its own old file.
fn every_sum_differs(earlier: &Solution, later: &Solution, question: Question) -> bool {
    earlier.wide == later.wide
        && question.parts().into_iter().all(|part| earlier.sum(part) != later.sum(part))
}
