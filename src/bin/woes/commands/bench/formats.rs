//! The short texts that the table, the Markdown and the plot share.

use std::time::Duration;

use super::figures::{Ratio, Row};
use super::ranking::Standing;

/// What a [`ratio`] means, for a reader who has no manual.
pub const RATIO_KEY: &str = "A ratio is that solver's time over the time of woes (the median over the rounds), with its 95% interval; ~ marks an interval that includes 1.";

/// What a [`skipped`] share means.
const SKIPPED_KEY: &str = "Skipped moves were only checked, since woes could prove their effect; --simulate-all turns that off.";

/// A solver's time on an input and its ratio over `woes`, or else its verdict. For `woes` itself,
/// the share that it skipped takes the place of the ratio.
pub fn result(row: &Row, solver: usize) -> String {
    match (row.seconds(solver), row.finish(solver).and_then(|finish| finish.against_woes.as_ref()))
    {
        (Err(miss), _) => miss.verdict.clone(),
        (Ok(seconds), None) => match skipped(row) {
            Some(share) => format!("{}, {share} of moves skipped", time(seconds)),
            None => time(seconds),
        },
        (Ok(seconds), Some(over_woes)) => format!("{}, ratio {}", time(seconds), ratio(over_woes)),
    }
}

/// The share of an input's moves that `woes` skipped, if there are any. It is rounded down, so that
/// it never claims all of them.
pub fn skipped(row: &Row) -> Option<String> {
    let share = row.figures.as_ref().ok()?.skipped_share;
    let percent = (100.0 * share).floor();
    (share > 0.0).then(|| if percent == 0.0 { "<1%".into() } else { format!("{percent}%") })
}

/// [`SKIPPED_KEY`], if `woes` has skipped moves of any input.
pub fn skipped_key(rows: &[Row]) -> Option<&'static str> {
    rows.iter().find_map(skipped).and(Some(SKIPPED_KEY))
}

/// A solver's mean ratio over `woes`, if it has solved any input.
pub fn mean_ratio(standing: &Standing) -> String {
    if standing.solved == 0 { "-".into() } else { rounded(standing.mean_ratio) }
}

/// The ratio, with its interval if it has one.
pub fn ratio(&Ratio { ratio, ratio_low, ratio_high }: &Ratio) -> String {
    let Some((low, high)) = ratio_low.zip(ratio_high) else { return rounded(ratio) };
    let tie = if (low..=high).contains(&1.0) { "~" } else { "" };
    format!("{tie}{} ({}-{})", rounded(ratio), rounded(low), rounded(high))
}

/// Rounds to three significant digits, or to two below 1. No whole digit is dropped.
pub fn rounded(value: f64) -> String {
    let digits = if value < 1.0 { 2.0 } else { 3.0 };
    let decimals = (digits - 1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

pub fn time(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}

/// Cuts the middle out of a long text, since a command's start and a path's end say most.
pub fn shortened(text: &str, most: usize) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    if characters.len() > most {
        characters.splice(most / 3..=characters.len() - (most - most / 3), ['…']);
    }
    characters.into_iter().collect()
}
