//! What `woes bench` found for one input. The fields are the keys of its JSON.

use std::time::Duration;

use serde::Serialize;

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

#[derive(Serialize)]
pub struct Stage {
    pub name: &'static str,
    #[serde(flatten)]
    pub time: Timing,
    /// The input's moves, skipped ones too, over the median time.
    pub moves_per_second: f64,
    pub gb_per_second: f64,
    /// Moves, summed over the parts that the stage runs.
    pub simulated: u64,
    pub skipped: u64,
}

/// Whole process against whole process.
#[derive(Serialize)]
pub struct Race {
    pub command: Vec<String>,
    pub woes: Side,
    pub other: Side,
    /// The other solver's median time over ours.
    pub ratio: f64,
}

#[derive(Serialize)]
pub struct Side {
    #[serde(flatten)]
    pub time: Timing,
    /// Resident memory, in the run that took most.
    pub peak_bytes: u64,
}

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
    /// Sums up one run or more.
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
    /// Sums up one run or more.
    pub fn new(costs: &[Cost]) -> Self {
        Self {
            time: Timing::new(costs.iter().map(|cost| cost.time).collect()),
            peak_bytes: costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or_default(),
        }
    }
}

impl Race {
    /// The other solver's command, fit to be shown.
    pub fn command_line(&self) -> String {
        escape::text(&self.command.join(" "))
    }
}

impl Figures {
    /// The stage that does all the work.
    pub fn whole(&self) -> &Stage {
        self.stages.last().expect("there are stages")
    }
}
