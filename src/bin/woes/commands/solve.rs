//! `woes solve`: prints the answers for one input or many, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;
use warehouse_woes::{Error, ErrorKind, Part, Solution, solve_many};

use crate::console::escape;
use crate::console::failure::{ErrorRecord, Failure, Result, ignore_closed_pipe};
use crate::console::progress::Progress;
use crate::console::report;
use crate::console::{shell, values};
use crate::input::reading::Reading;
use crate::input::source::Source;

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
    /// Simulate every move; the answers are the same
    ///
    /// By default, woes skips moves whose effect it can prove: when no box can move again, or when
    /// a repeated list of moves keeps leading back to the same state.
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result {
    Source::check_list(&args.files)?;
    args.reading.start_threads(if let [file] = &args.files[..] { file.len() } else { None })?;
    let mut options = args.reading.options(args.part);
    options.simulate_all = args.simulate_all;
    let progress = Progress::new(|| args.files.iter().map(Source::len).sum());

    // `lone_map` is the previous file, if that held a map but no moves.
    let mut failed = false;
    let mut lone_map = None;
    let printed = solve_many(
        &args.files,
        &options,
        |file| Ok(progress.reading(file.open(&args.reading)?)),
        |&file, result| {
            failed |= result.is_err();
            progress.suspend(|| {
                let printed = print(args, file, &result);
                match (&result, lone_map.take()) {
                    (Ok(Solution { moves: 0, .. }), _) => lone_map = Some(file),
                    (Err(error), Some(map))
                        if matches!(error.kind(), ErrorKind::MovesBeforeMap) =>
                    {
                        suggest_joining(map, file);
                    }
                    _ => {}
                }
                printed
            })
        },
    );
    ignore_closed_pipe(printed)?;
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Prints advice for a file with a map but no moves that is followed by one with moves but no map.
fn suggest_joining(map: &Source, moves: &Source) {
    let [map, moves] = [map, moves].map(|file| shell::quote(&file.argument()));
    let join = shell::JOIN_FILES;
    report::help(&format!(
        "if the two files are one input, join them: {join} {map} {moves} | woes solve"
    ));
}

/// The JSON for an input that failed.
#[derive(Serialize)]
struct FailureRecord {
    input: String,
    error: ErrorRecord,
}

/// Prints the result for one file. The error is that of writing to standard output.
fn print(args: &Args, file: &Source, result: &Result<Solution, Error>) -> io::Result<()> {
    match result {
        Ok(solution) => file.remark_on(solution),
        Err(error) => report::fault(&file.name(), error),
    }
    let text = match result {
        Ok(solution) if args.json => escape::json(&Record::new(file, solution)) + "\n",
        Err(error) if args.json => {
            escape::json(&FailureRecord { input: file.argument(), error: ErrorRecord::new(error) })
                + "\n"
        }
        Ok(solution) => lines(args, file, solution),
        Err(_) => return Ok(()),
    };
    io::stdout().write_all(text.as_bytes())
}

/// The answers for one file, as plain text.
fn lines(args: &Args, file: &Source, solution: &Solution) -> String {
    let name =
        if args.files.len() > 1 { escape::text(&file.argument()) + ": " } else { String::new() };
    let line = |(part, label)| {
        let label = if args.part.is_some() { "" } else { label };
        solution.sum(part).map(|sum| format!("{name}{label}{sum}\n"))
    };
    [(Part::One, "part 1: "), (Part::Two, "part 2: ")].into_iter().filter_map(line).collect()
}

/// The JSON for an input that was solved.
#[derive(Serialize)]
struct Record {
    input: String,
    part1: Option<u128>,
    part2: Option<u128>,
    rows: usize,
    columns: usize,
    boxes: u64,
    moves: u64,
}

impl Record {
    fn new(file: &Source, solution: &Solution) -> Self {
        let Solution { part1, part2, rows, columns, boxes, moves, .. } = *solution;
        Self { input: file.argument(), part1, part2, rows, columns, boxes, moves }
    }
}
