//! `woes solve`

use std::io::{self, Write};

use serde::Serialize;
use warehouse_woes::{Error, Part, Solution, solve_many};

use crate::console::escape;
use crate::console::failure::{Failure, Result};
use crate::console::progress::Progress;
use crate::console::report;
use crate::console::values;
use crate::files::reading::Reading;
use crate::files::source::Source;

/// Print the GPS sums after the last move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes solve input.txt
  woes solve --part 2 < input.txt
  woes solve --json inputs/*.txt")]
pub struct Args {
    /// Inputs, solved in parallel and printed in order; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-", value_hint = clap::ValueHint::FilePath)]
    files: Vec<Source>,
    /// Solve one part, and print only its number
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// Print one line of JSON for each input
    #[arg(long)]
    json: bool,
    /// Keep simulating a part after it has settled
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result {
    if args.files.iter().filter(|file| file.is_stdin()).count() > 1 {
        return Err(Failure::Usage("standard input (`-`) can be read only once".into()));
    }
    args.reading.start_threads(if let [file] = &args.files[..] { file.len() } else { None })?;
    let mut options = args.reading.options(args.part);
    options.simulate_all = args.simulate_all;
    let progress = Progress::new(|| args.files.iter().map(Source::len).sum());

    let mut failed = false;
    let printed = solve_many(
        &args.files,
        &options,
        |file| Ok(progress.reading(file.open(&args.reading)?)),
        |file, result| {
            failed |= result.is_err();
            progress.suspend(|| print(args, file, &result))
        },
    );
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)?;
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn print(
    args: &Args,
    file: &Source,
    result: &std::result::Result<Solution, Error>,
) -> io::Result<()> {
    match result {
        Ok(solution) => file.remark_on(solution),
        Err(error) => report::fault(&file.name(), error),
    }
    let text = match result {
        _ if args.json => escape::json(&Record::new(file, result)) + "\n",
        Ok(solution) => lines(args, file, solution),
        Err(_) => return Ok(()),
    };
    io::stdout().write_all(text.as_bytes())
}

fn lines(args: &Args, file: &Source, solution: &Solution) -> String {
    let name =
        if args.files.len() > 1 { escape::text(&file.argument()) + ": " } else { String::new() };
    let line = |(label, sum): (&str, Option<u128>)| {
        let label = if args.part.is_some() { "" } else { label };
        sum.map(|sum| format!("{name}{label}{sum}\n"))
    };
    [("part 1: ", solution.part1), ("part 2: ", solution.part2)]
        .into_iter()
        .filter_map(line)
        .collect()
}

#[derive(Serialize)]
#[serde(untagged)]
enum Record {
    Solved {
        input: String,
        part1: Option<u128>,
        part2: Option<u128>,
        rows: usize,
        columns: usize,
        boxes: u64,
        moves: u64,
    },
    Failed {
        input: String,
        error: Fault,
    },
}

#[derive(Serialize)]
struct Fault {
    message: String,
    line: Option<u64>,
    column: Option<u64>,
}

impl Record {
    fn new(file: &Source, result: &std::result::Result<Solution, Error>) -> Self {
        let input = file.argument();
        match *result {
            Ok(Solution { part1, part2, rows, columns, boxes, moves, .. }) => {
                Self::Solved { input, part1, part2, rows, columns, boxes, moves }
            }
            Err(ref error) => {
                let (line, column) = error.place().map(|place| (place.line, place.column)).unzip();
                Self::Failed {
                    input,
                    error: Fault { message: error.kind().to_string(), line, column },
                }
            }
        }
    }
}
