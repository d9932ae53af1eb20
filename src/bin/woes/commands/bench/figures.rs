//! What `woes bench` found for one input. The fields are the keys of its JSON.

use std::time::Duration;

use serde::Serialize;

use super::interval;
use super::machine::Machine;
use crate::console::escape;
use crate::rival::Cost;

#[derive(Serialize)]
pub struct Figures {
    pub input: String,
    pub bytes: u64,
    pub rows: usize,
    pub columns: usize,
    pub moves: u64,
    pub part1: Option<u128>,
    pub part2: Option<u128>,
    pub threads: usize,
    pub stages: Vec<Stage>,
    pub race: Option<Race>,
    #[serde(flatten)]
    pub machine: Machine,
}

/// A *stage* is a job that is timed inside our own process: parsing, a part, or all of the work.
#[derive(Serialize)]
pub struct Stage {
    pub name: &'static str,
    #[serde(flatten)]
    pub time: Timing,
    /// The input's moves, skipped ones too, divided by the median time.
    pub moves_per_second: f64,
    pub gb_per_second: f64,
    /// The moves that were simulated, summed over the parts that the stage runs.
    pub simulated: u64,
    /// The moves that were parsed but not simulated, because their effect was known. They are
    /// summed over the parts too.
    pub skipped: u64,
}

/// A *race* times `woes solve` and another solver as whole processes.
#[derive(Serialize)]
pub struct Race {
    pub command: Vec<String>,
    pub woes: Side,
    #[serde(flatten)]
    pub other: Other,
}

/// How the other solver did.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Other {
    Finished {
        #[serde(rename = "other")]
        side: Side,
        /// The other solver's median time divided by ours.
        ratio: f64,
        #[serde(flatten)]
        interval: Interval,
    },
    /// A run took longer than this limit. In JSON such an input is an error, and has no figures.
    TimedOut(Duration),
}

/// The 95% confidence interval of a ratio. With too few rounds, neither bound is known.
#[derive(Serialize)]
pub struct Interval {
    ratio_low: Option<f64>,
    ratio_high: Option<f64>,
}

/// The figures of one *side* of a race, that is, of one solver.
#[derive(Serialize)]
pub struct Side {
    #[serde(flatten)]
    pub time: Timing,
    /// The peak of resident memory, in the run that took most.
    pub peak_bytes: u64,
    /// The median of the solver's CPU time: user and system time, over all its threads.
    pub cpu_seconds: f64,
}

/// The times of several runs, in seconds.
#[derive(Clone, Copy, Serialize)]
pub struct Timing {
    pub runs: usize,
    #[serde(rename = "median_seconds")]
    pub median: f64,
    #[serde(rename = "min_seconds")]
    pub min: f64,
    #[serde(rename = "max_seconds")]
    pub max: f64,
}

impl Timing {
    /// Summarises `times`, which must not be empty.
    pub fn new(mut times: Vec<Duration>) -> Self {
        times.sort();
        let (runs, at) = (times.len(), |index: usize| times[index].as_secs_f64());
        Self {
            runs,
            median: at((runs - 1) / 2).midpoint(at(runs / 2)),
            min: at(0),
            max: at(runs - 1),
        }
    }
}

impl Side {
    /// Summarises `costs`, which has one entry for each run and must not be empty.
    pub fn new(costs: &[Cost]) -> Self {
        Self {
            time: Timing::new(costs.iter().map(|cost| cost.time).collect()),
            peak_bytes: costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or_default(),
            cpu_seconds: Timing::new(costs.iter().map(|cost| cost.cpu_time).collect()).median,
        }
    }
}

impl Other {
    /// Compares the two solvers' runs. Those at the same index were made in the same round.
    pub fn finished(theirs: &[Cost], ours: &[Cost]) -> Self {
        let side = Side::new(theirs);
        let ratio = side.time.median / Side::new(ours).time.median;
        let rounds = theirs.iter().zip(ours).map(|(a, b)| a.time.div_duration_f64(b.time));
        // The interval is for the median of the rounds' ratios, but we print the ratio of the two
        // medians. That may lie just outside, so the interval is stretched to include it.
        let stretched = |(low, high)| (ratio.min(low), ratio.max(high));
        let (ratio_low, ratio_high) = interval::of(rounds.collect()).map(stretched).unzip();
        Self::Finished { side, ratio, interval: Interval { ratio_low, ratio_high } }
    }
}

impl Interval {
    pub fn bounds(&self) -> Option<(f64, f64)> {
        self.ratio_low.zip(self.ratio_high)
    }

    /// Whether noise alone could explain the difference between the two solvers.
    pub fn includes_one(&self) -> bool {
        self.bounds().is_some_and(|(low, high)| (low..=high).contains(&1.0))
    }
}

impl Race {
    /// The other solver's command, with control characters escaped.
    pub fn command_line(&self) -> String {
        escape::text(&self.command.join(" "))
    }
}

impl Figures {
    /// Whether the other solver took too long on this input.
    pub fn timed_out(&self) -> bool {
        matches!(self.race, Some(Race { other: Other::TimedOut(_), .. }))
    }

    /// The stage that does all the work.
    pub fn whole(&self) -> &Stage {
        self.stages.last().expect("there are stages")
    }
}
