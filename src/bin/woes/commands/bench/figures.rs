//! What `woes bench` found, as JSON and as a table.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use warehouse_woes::Solution;

use crate::console::escape;

#[derive(Serialize)]
pub struct Figures {
    input: String,
    bytes: u64,
    rows: usize,
    columns: usize,
    moves: u64,
    part1: Option<u128>,
    part2: Option<u128>,
    threads: usize,
    stages: Vec<Stage>,
    race: Option<Race>,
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
    pub woes: Timing,
    pub other: Timing,
    /// The other solver's median time over ours.
    pub ratio: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Timing {
    runs: usize,
    #[serde(rename = "median_seconds")]
    pub median: f64,
    #[serde(rename = "min_seconds")]
    min: f64,
    #[serde(rename = "max_seconds")]
    max: f64,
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

impl Figures {
    pub fn new(
        input: String,
        bytes: u64,
        solution: &Solution,
        stages: Vec<Stage>,
        race: Option<Race>,
    ) -> Self {
        let Solution { rows, columns, moves, part1, part2, .. } = *solution;
        let threads = rayon::current_num_threads();
        Self { input, bytes, rows, columns, moves, part1, part2, threads, stages, race }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bytes, rows, columns, moves, threads, .. } = self;
        let (name, runs) = (escape::text(&self.input), self.stages[0].time.runs);
        writeln!(f, "{name}: {rows}x{columns} tiles, {moves} moves, {bytes} bytes")?;
        writeln!(f, "threads: {threads}, runs: {runs}\n")?;
        let mut row = |name: &str, time: &str, [rate, bytes, simulated, skipped]: [&str; 4]| {
            writeln!(f, "{name:<7}{time} {rate:>9} {bytes:>7} {simulated:>12} {skipped:>12}")
        };
        row("stage", TIMES, ["moves/s", "GB/s", "simulated", "skipped"])?;
        for Stage { name, time, moves_per_second, gb_per_second, simulated, skipped } in
            &self.stages
        {
            let rates = [format!("{:.1}M", moves_per_second / 1e6), format!("{gb_per_second:.3}")];
            row(
                name,
                &time.to_string(),
                [&rates[0], &rates[1], &simulated.to_string(), &skipped.to_string()],
            )?;
        }
        if self.stages.iter().any(|stage| stage.skipped > 0) {
            writeln!(
                f,
                "\nSkipped moves came after settling, and were only checked. The rates include them;"
            )?;
            writeln!(f, "--simulate-all measures the simulator alone.")?;
        }
        self.race.iter().try_for_each(|race| race.fmt(f))
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { woes, other, ratio, .. } = self;
        writeln!(f, "\nprocess{TIMES}\nwoes   {woes}\nother  {other}\n")?;
        let command = escape::text(&self.command.join(" "));
        writeln!(
            f,
            "ratio: {ratio:.2} (the time of `{command}` over that of woes; its answers are right)"
        )
    }
}

/// The heading for a [`Timing`].
const TIMES: &str = "    median       min       max";

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = [self.median, self.min, self.max].map(Duration::from_secs_f64);
        times.iter().try_for_each(|time| write!(f, " {time:>9.2?}"))
    }
}
