//! Arguments that several subcommands share.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use warehouse_woes::{Input, Options, Part};

use crate::failure::{Context, Result};

/// How to read an input.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Read files instead of mapping them; use it if a file may be cut short meanwhile
    #[arg(long)]
    no_mmap: bool,
    /// Refuse a map of more tiles [default: 3G]
    #[arg(long, value_name = "N", value_parser = count)]
    max_tiles: Option<u64>,
    /// Threads to use, at most 1,024 [default: one for each core; fewer for a small file]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

const MOST_THREADS: usize = 1024;
/// Fewer bytes are solved before a second thread could start.
const TINY: u64 = 32 << 10;
/// Fewer bytes have no use for more than one thread a part.
pub const SMALL: u64 = 1 << 20;

impl Reading {
    pub fn options(&self, part: Option<Part>) -> Options {
        let mut options = Options::default();
        options.part = part;
        options.max_tiles = self.max_tiles.unwrap_or(options.max_tiles);
        options
    }

    pub fn open(&self, path: &Path) -> warehouse_woes::Result<Input<'static>> {
        if self.no_mmap { Ok(Input::from_reader(File::open(path)?)) } else { Input::open(path) }
    }

    /// These settings, for another `woes` process.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let flags = [
            self.no_mmap.then(|| "--no-mmap".into()),
            self.max_tiles.map(|tiles| format!("--max-tiles={tiles}")),
            self.threads.map(|threads| format!("--threads={threads}")),
        ];
        flags.into_iter().flatten()
    }

    /// Starts rayon's pool, with this thread in it, for a job of `bytes` if that is known.
    pub fn start_threads(&self, bytes: Option<u64>) -> Result {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = match (self.threads, bytes) {
            (Some(threads), _) => threads.get().min(MOST_THREADS),
            (None, Some(..TINY)) => 1,
            (None, Some(..SMALL)) => cores().min(2),
            (None, _) => 0,
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
        pool.build_global().cannot("start threads (--threads 1 needs none)")
    }
}

/// Reads `1` or `2`.
pub fn part() -> impl TypedValueParser<Value = Part> {
    PossibleValuesParser::new(["1", "2"])
        .map(|part| if part == "1" { Part::One } else { Part::Two })
}

pub fn part_number(part: Part) -> u8 {
    if part == Part::One { 1 } else { 2 }
}

/// The longest time that an option takes.
pub const LONGEST: Duration = Duration::from_secs(1_000_000);

/// Reads a time such as `10` or `0.5s`.
pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero() && *time <= LONGEST)
        .ok_or("expected seconds above 0, up to 1000000")
}

pub fn positive_count(text: &str) -> std::result::Result<u64, String> {
    Some(count(text)?).filter(|&count| count > 0).ok_or("expected 1 or more".into())
}

/// Reads a count such as `1500`, `20k`, `1.5M`, `10G` or `1_000`.
pub fn count(text: &str) -> std::result::Result<u64, String> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let zeros = match text[number.len()..].to_ascii_uppercase().as_str() {
        "" => 0,
        "K" => 3,
        "M" => 6,
        "G" => 9,
        "T" => 12,
        _ => return Err("a count may end in k, M, G or T, for powers of 1,000".into()),
    };
    let number = number.replace('_', "");
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    if whole.is_empty() || fraction.len() > zeros {
        return Err("expected a whole number, such as 1500, 20k or 1.5M".into());
    }
    format!("{whole}{fraction:0<zeros$}").parse().map_err(|error| format!("{error}"))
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
