//! `woes bench` times each [`Stage`](figures::Stage) of our solver on each input, and can [`race`]
//! it against any number of [`Rival`]s.
//!
//! | File | Job |
//! |---|---|
//! | [`measure`], [`race`] | Do the timing |
//! | [`figures`] | Holds the results for one input |
//! | [`interval`] | Gives a confidence interval for the ratio of two solvers' times |
//! | [`memory`] | Tells a solver's peak memory from our own |
//! | [`machine`] | Names the CPU and our version |
//! | [`table`], [`json`], [`plot`] | Write the results as text, JSON and SVG |

mod figures;
mod interval;
mod json;
mod machine;
mod measure;
mod memory;
mod plot;
mod race;
mod table;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use warehouse_woes::Part;

use crate::console::failure::{Context, Failure, Result};
use crate::console::{escape, report, values};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::output::Output;
use crate::rival::{self, Rival};
use figures::{Miss, Row};
use machine::Machine;
use measure::Method;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes bench big.txt
  woes bench big.txt --simulate-all --threads 1 --json
  woes bench inputs/*.txt --plot race.svg -- ./day15 {}
  woes bench big.txt --solver './v2 {}' --solver './v3 {}'")]
pub struct Args {
    /// Inputs, measured one after another; `-` is standard input, which is copied to a temporary
    /// file first
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<Source>,
    /// A solver to race, as one argument that is split into words as a shell would; give it once
    /// for each solver
    #[arg(long, value_name = "COMMAND", value_parser = words, group = "solvers")]
    solver: Vec<Words>,
    /// Measure one part; each solver then prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// Runs of each stage and each solver, up to 1M; a confidence interval takes 6 or more
    /// [default: as many as fit in 2 seconds, and at least 3, or 6 in a race]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: Option<u32>,
    /// Print one line of JSON for each input and solver instead of a table
    #[arg(long)]
    json: bool,
    /// Draw the throughput on each input, a bar for each solver, in a file whose name ends in .svg
    #[arg(long, value_name = "PICTURE")]
    plot: Option<PathBuf>,
    /// Replace PICTURE if it exists
    #[arg(long, requires = "plot")]
    force: bool,
    /// Skip no move, even if no box can move again or the list repeats
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    rival: rival::Args,
    #[command(flatten)]
    reading: Reading,
}

type Words = Vec<OsString>;

fn words(command: &str) -> std::result::Result<Words, &'static str> {
    let words = shlex::split(command).filter(|words| !words.is_empty());
    let words = words.ok_or("expected a command, with every quote closed")?;
    Ok(words.into_iter().map(OsString::from).collect())
}

/// The branch predictor can memorise fewer moves than this, when they are run again and again.
const MEMORABLE: u64 = 500_000;

pub fn run(args: &Args) -> Result {
    let Args { files, part, runs, simulate_all, reading, .. } = args;
    Source::check_list(files)?;
    let plot = args.plot.as_ref().map(|path| {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::Usage("the plot's name must end in .svg".into()));
        }
        Output::new(path, args.force)
    });
    let plot = plot.transpose()?;
    reading.start_threads(files.iter().map(Source::len).sum())?;
    let commands = args.solver.iter().chain([&args.rival.command]).filter(|it| !it.is_empty());
    let rival = |command| Rival::new(&rival::Args { command, ..args.rival.clone() }, None);
    let mut rivals = commands.cloned().map(rival).collect::<Result<Vec<_>>>()?;
    let commands: Vec<_> = rivals.iter().map(|rival| rival.args().words()).collect();
    let machine = Machine::this();
    let method = Method { part: *part, runs: *runs, simulate_all: *simulate_all, reading, machine };

    let mut rows = Vec::new();
    for file in files {
        let bad_input = |failure| Miss::reported(&failure, "input", "bad input");
        let figures = method.measure(file, &mut rivals).map_err(bad_input);
        let row = Row { input: file.argument(), figures };
        if args.json {
            write!(io::stdout(), "{}", json::lines(&row, &commands)).map_err(Failure::Stdout)?;
        }
        rows.push(row);
    }
    let moves = rows.iter().flat_map(|row| &row.figures).map(|figures| figures.moves);
    let Some(fewest_moves) = moves.min() else { return Err(Failure::Reported) };

    let others = (1..).zip(commands).map(|(number, it)| format!("{number}: {}", it.join(" ")));
    let solvers: Vec<_> =
        ["woes".into()].into_iter().chain(others.map(|it| escape::text(&it))).collect();
    // The figures are printed even if the plot cannot be saved, and the reverse.
    let text = if args.json { String::new() } else { table::of(&rows, &solvers) };
    let printed = io::stdout().write_all(text.as_bytes());
    if let Some(output) = plot {
        let svg = plot::draw(&rows, &solvers, &method.machine).cannot("draw the plot")?;
        output.write(|file| file.write_all(svg.as_bytes()))?;
    }
    printed.map_err(Failure::Stdout)?;
    if fewest_moves < MEMORABLE {
        report::note(
            "the branch predictor can memorise an input of under 500k moves, so its stage times are up to 4 times too good; use at least 1M moves",
        );
    }
    if rows.iter().all(Row::is_complete) { Ok(()) } else { Err(Failure::Reported) }
}
