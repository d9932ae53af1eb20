//! What `woes bench` found for one input. The fields are the keys of its JSON.

use std::time::Duration;

use serde::Serialize;
use warehouse_woes::Solution;

use super::interval;
use super::machine::Machine;
use crate::console::failure::{ErrorRecord, Failure};
use crate::rival::Cost;

/// How another solver is called, and what the user calls it.
#[derive(Clone, Serialize)]
pub struct Identity {
    pub name: Option<String>,
    pub command: Vec<String>,
}

impl Identity {
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.command.join(" "))
    }
}

/// A *row* holds all that was found for one input.
pub struct Row {
    pub input: String,
    pub figures: Result<Figures, Miss>,
}

#[derive(Serialize)]
pub struct Figures {
    pub bytes: u64,
    pub rows: usize,
    pub columns: usize,
    pub moves: u64,
    pub part1: Option<u128>,
    pub part2: Option<u128>,
    pub threads: usize,
    /// The threads of `woes` in a race, where it may get its input in another way than the stages.
    #[serde(skip)]
    pub race_threads: usize,
    /// The share of the moves that `woes` skips, from 0 to 1, over the parts that it solves.
    #[serde(skip)]
    pub skipped_share: f64,
    /// Empty if they are not to be shown.
    pub stages: Vec<Stage>,
    /// How each solver did in the [race](super::race), `woes` first. Empty if there was no race.
    #[serde(skip)]
    pub entries: Vec<Result<Finish, Miss>>,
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

/// A *miss* says why there are no figures for an input, or for one solver on it.
#[derive(Serialize)]
pub struct Miss {
    #[serde(flatten)]
    cause: ErrorRecord,
    kind: &'static str,
    /// What the table and the plot show in place of a time.
    #[serde(skip)]
    pub verdict: String,
}

/// The figures of a solver that was right in every round of a race.
#[derive(Serialize)]
pub struct Finish {
    #[serde(rename = "other")]
    pub side: Side,
    /// `None` for `woes` itself.
    #[serde(flatten)]
    pub against_woes: Option<Ratio>,
    /// `None` for `woes` and the first other solver, and if that one did not finish.
    pub against_first: Option<Ratio>,
}

/// A *ratio* compares two solvers. Each round gives one's time divided by the other's, and this is
/// the median of those, with its 95% confidence interval. So a machine that drifts between rounds
/// does not affect it. With too few rounds, neither bound is known.
#[derive(Serialize)]
pub struct Ratio {
    pub ratio: f64,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
}

/// The figures of one *side* of a race, that is, of one solver.
#[derive(Serialize)]
pub struct Side {
    #[serde(flatten)]
    pub time: Timing,
    /// The peak of resident memory, in the run that took most, if it is known.
    pub peak_bytes: Option<u64>,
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
    pub fn new(times: Vec<Duration>) -> Self {
        let mut seconds: Vec<_> = times.iter().map(Duration::as_secs_f64).collect();
        seconds.sort_by(f64::total_cmp);
        let runs = seconds.len();
        Self { runs, median: median(&seconds), min: seconds[0], max: seconds[runs - 1] }
    }
}

fn median(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

impl Side {
    /// Summarises a solver's `runs`, which must not be empty.
    pub fn new(runs: &[Cost]) -> Self {
        Self {
            time: Timing::new(runs.iter().map(|run| run.time).collect()),
            peak_bytes: runs.iter().filter_map(|run| run.peak_bytes).max(),
            cpu_seconds: Timing::new(runs.iter().map(|run| run.cpu_time).collect()).median,
        }
    }
}

impl Miss {
    /// Reports a failure on standard error, and records it.
    pub fn reported(failure: &Failure, kind: &'static str, verdict: &str) -> Self {
        failure.report();
        Self { cause: ErrorRecord::of(failure), kind, verdict: verdict.into() }
    }
}

impl Ratio {
    /// Compares two solvers' runs. Those at the same index were made in the same round.
    pub fn new(over: &[Cost], under: &[Cost]) -> Self {
        let rounds = over.iter().zip(under).map(|(a, b)| a.time.div_duration_f64(b.time));
        let mut ratios: Vec<_> = rounds.collect();
        ratios.sort_by(f64::total_cmp);
        let ratio = median(&ratios);
        let (ratio_low, ratio_high) = interval::of(&ratios).unzip();
        Self { ratio, ratio_low, ratio_high }
    }
}

impl Row {
    pub fn entries(&self) -> &[Result<Finish, Miss>] {
        self.figures.as_ref().map_or(&[], |figures| &figures.entries)
    }

    /// The median time of a solver, by its number. With no race, that is our whole stage's.
    pub fn seconds(&self, solver: usize) -> Result<f64, &Miss> {
        let figures = self.figures.as_ref()?;
        Ok(match figures.entries.get(solver) {
            Some(entry) => entry.as_ref()?.side.time.median,
            None => figures.whole().time.median,
        })
    }

    /// The figures of a solver, by its number, if it has finished a race on this input.
    pub fn finish(&self, solver: usize) -> Option<&Finish> {
        self.entries().get(solver)?.as_ref().ok()
    }

    /// Whether the input was valid, and every solver was right on it.
    pub fn is_complete(&self) -> bool {
        self.figures.is_ok() && self.entries().iter().all(Result::is_ok)
    }
}

impl Figures {
    /// The stage that does all the work.
    pub fn whole(&self) -> &Stage {
        self.stages.last().expect("there are stages")
    }
}

pub fn skipped_share(solution: &Solution) -> f64 {
    let parts = u64::from(solution.part1.is_some()) + u64::from(solution.part2.is_some());
    let moves = parts * solution.moves;
    let skipped = moves - solution.part1_simulated - solution.part2_simulated;
    skipped as f64 / moves.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::super::ranking;
    use super::*;

    fn runs(seconds: [u64; 7]) -> [Cost; 7] {
        let run = |time| Cost { time, cpu_time: time, peak_bytes: None };
        seconds.map(Duration::from_secs).map(run)
    }

    /// The machine becomes four times as slow in the middle of the fourth round. The other solver
    /// takes half the time of `woes` in most rounds, but its median is twice that of `woes`.
    #[test]
    fn a_drifting_machine_changes_neither_the_ratio_nor_the_ranking() {
        let woes = runs([4, 4, 4, 4, 16, 16, 16]);
        let other = runs([2, 1, 2, 8, 8, 8, 12]);
        let ratio = Ratio::new(&other, &woes);
        assert_eq!(ratio.ratio, 0.5);
        assert_eq!(ratio.ratio_low.zip(ratio.ratio_high), Some((0.25, 2.0)));

        let finish = |runs: [Cost; 7], against_woes| {
            Ok(Finish { side: Side::new(&runs), against_woes, against_first: None })
        };
        let figures = Figures {
            bytes: 1,
            rows: 1,
            columns: 1,
            moves: 0,
            part1: None,
            part2: None,
            threads: 1,
            race_threads: 1,
            skipped_share: 0.0,
            stages: Vec::new(),
            entries: vec![finish(woes, None), finish(other, Some(ratio))],
            machine: Machine::this(),
        };
        let standings = ranking::of(&[Row { input: "input".into(), figures: Ok(figures) }], 2);
        assert_eq!(standings[0].solver, 1);
        assert!((standings[0].mean_ratio - 0.5).abs() < 1e-9);
    }
}
