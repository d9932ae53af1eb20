//! Parsers for the kinds of value that several flags take.

use std::ffi::OsString;
use std::num::{IntErrorKind, ParseIntError};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use warehouse_woes::Part;

use crate::console::shell;

/// Reads `1` or `2`.
pub fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|part| if part == "1" { Part::One } else { Part::Two })
}

pub fn part_number(part: Part) -> u8 {
    if part == Part::One { 1 } else { 2 }
}

/// A command: its program, and then its arguments.
pub type Words = Vec<OsString>;

/// Splits a command into words, as a shell would.
pub fn words(command: &str) -> Result<Words, &'static str> {
    let words = shell::split(command).filter(|words| !words.is_empty());
    let words = words.ok_or("expected a command, with every quote closed")?;
    Ok(words.into_iter().map(OsString::from).collect())
}

/// The longest time that a flag accepts.
pub const LONGEST: Duration = Duration::from_secs(1_000_000);

/// Reads a time such as `10` or `0.5s`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero() && *time <= LONGEST)
        .ok_or("expected seconds above 0, up to 1000000")
}

const COUNT_FORMS: &str =
    "a whole number such as 1500, 20k or 1.5M, where k, M, G and T are powers of 1,000";

/// Reads a [`count`] that is not 0.
pub fn positive_count(text: &str) -> Result<u64, String> {
    match count(text)? {
        0 => Err(format!("expected 1 or more: {COUNT_FORMS}")),
        count => Ok(count),
    }
}

/// Reads a count such as `1500`, `20k`, `1.5M`, `10G` or `1_000`.
pub fn count(text: &str) -> Result<u64, String> {
    let bad_form = || format!("expected {COUNT_FORMS}");
    let number = text.trim_end_matches(char::is_alphabetic);
    let zeros = match text[number.len()..].to_ascii_uppercase().as_str() {
        "" => 0,
        "K" => 3,
        "M" => 6,
        "G" => 9,
        "T" => 12,
        _ => return Err(bad_form()),
    };
    let number = number.replace('_', "");
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    if whole.is_empty() || fraction.len() > zeros {
        return Err(bad_form());
    }
    format!("{whole}{fraction:0<zeros$}").parse().map_err(|error: ParseIntError| {
        match error.kind() {
            IntErrorKind::PosOverflow => format!("expected less than 2^64: {COUNT_FORMS}"),
            _ => bad_form(),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn counts_take_powers_of_a_thousand() {
        let good = [
            ("0", 0),
            ("20k", 20_000),
            ("1.5M", 1_500_000),
            ("10g", 10_000_000_000),
            ("1_000", 1000),
        ];
        for (text, value) in good {
            assert_eq!(count(text), Ok(value), "{text}");
        }
        for text in ["", "k", "-1", "1.5", "1.000", "1.2345k", "1,000", "5x", "1e6", "99999999T"] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
