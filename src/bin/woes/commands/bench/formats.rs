//! The short texts that the table, the Markdown and the plot share.

use std::time::Duration;

use super::figures::{Ratio, Row};

/// What a [`ratio`] means, for a reader who has no manual.
pub const RATIO_KEY: &str = "A ratio is that solver's time over the time of woes, with its 95% interval; ~ marks an interval that includes 1: no clear difference.";

/// A solver's time on an input and its ratio over `woes`, or else its verdict.
pub fn result(row: &Row, solver: usize) -> String {
    let finish = row.entries().get(solver).and_then(|entry| entry.as_ref().ok());
    match (row.seconds(solver), finish.and_then(|finish| finish.against_woes.as_ref())) {
        (Err(miss), _) => miss.verdict.clone(),
        (Ok(seconds), None) => time(seconds),
        (Ok(seconds), Some(over_woes)) => format!("{}, ratio {}", time(seconds), ratio(over_woes)),
    }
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
