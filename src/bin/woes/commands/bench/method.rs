//! How every input is to be measured, in the stages and in a race alike.

use std::time::{Duration, Instant};

use warehouse_woes::{Options, Part};

use crate::console::status;
use crate::console::values::part_number;
use crate::input::reading::Reading;

/// Without `--runs`, rounds go on for at least this long.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// The status line is drawn no more often than this, since the terminal takes CPU time to show it.
const REDRAW_AFTER: Duration = Duration::from_millis(250);

pub struct Method<'a> {
    pub part: Option<Part>,
    pub runs: Option<usize>,
    pub simulate_all: bool,
    pub times_stages: bool,
    pub reading: &'a Reading,
}

impl Method<'_> {
    pub fn options(&self, part: Option<Part>) -> Options {
        let mut options = self.reading.options(part);
        options.simulate_all = self.simulate_all;
        options
    }

    /// What a reader of the results must know about the flags, if anything, as whole sentences.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(part) = self.part.map(part_number) {
            remarks.push(format!("Only part {part} was solved (--part {part})."));
        }
        if self.simulate_all {
            remarks.push("woes was told to skip no moves (--simulate-all).".into());
        }
        remarks
    }

    /// Numbers the *rounds* from 0, until there have been enough. A round runs each stage, or each
    /// solver, once. So a slow spell of the machine affects them all alike.
    ///
    /// Between rounds, the status line names the round and the input, which `heading` describes.
    pub fn rounds(&self, fewest: usize, heading: &str) -> impl Iterator<Item = usize> {
        let mut start = Instant::now();
        let mut last_drawn: Option<Instant> = None;
        (0..).take_while(move |&done| {
            // The first round may hold builds, so the clock starts after it.
            if done <= 1 {
                start = Instant::now();
            }
            let total =
                self.runs.unwrap_or_else(|| likely_rounds(done, start.elapsed()).max(fewest));
            if done >= total {
                status::clear();
                return false;
            }
            if last_drawn.is_none_or(|time| time.elapsed() >= REDRAW_AFTER) {
                let about = if self.runs.is_some() { "" } else { "about " };
                let text = format!("round {} of {about}{total}, {heading}", done + 1);
                status::show(done as u64, total as u64, &text);
                last_drawn = Some(Instant::now());
            }
            true
        })
    }
}

/// How many rounds will fill the [`LEAST_TIME`], if those after the first have taken `time`. This
/// is more than `done` until that time is over.
fn likely_rounds(done: usize, time: Duration) -> usize {
    match LEAST_TIME.checked_sub(time) {
        None => done,
        Some(_) if done <= 1 => done + 1,
        Some(time_left) => {
            done + 1 + ((done - 1) as f64 * time_left.div_duration_f64(time)) as usize
        }
    }
}
