//! `woes compare` checks a [`Rival`] on FILE or on generated inputs. This file holds its flags,
//! [`series`] picks the generated inputs, and [`Comparison`] deals with each input.

mod comparison;
mod large;
mod series;
mod summary;

use std::path::PathBuf;
use std::time::Duration;

use warehouse_woes::Part;

use crate::commands::checklist;
use crate::console::failure::Result;
use crate::console::values;
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::output::{self, Output};
use crate::rival::cases::Template;
use crate::rival::{self, Rival};
use comparison::Comparison;
use summary::Summary;

#[derive(clap::Args)]
#[command(
    mut_arg("command", |command| command.required(true)),
    mut_arg("build", |build| build.action(clap::ArgAction::Set)),
    after_help = "Examples:
  woes compare -- python3 day15.py
  woes compare input.txt -- ./day15 {}
  woes compare --input-as inputs/15.txt -- python3 day15.py
  woes compare --like input.txt -- ./day15
  woes compare --large -- ./day15
  woes compare --part 2 --cases 2k --seed 7 -- node part2.js"
)]
pub struct Args {
    /// The input; `-` is standard input [default: generated inputs, full of pushes that are
    /// easy to get wrong]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<Source>,
    /// The solver answers only this part, and prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// How many inputs to generate [default: 200, and then puzzle-size ones for 3 seconds]
    #[arg(long, value_name = "N", value_parser = values::positive_count, conflicts_with = "file")]
    cases: Option<u64>,
    /// The seed of the generated inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "file")]
    seed: u64,
    /// Generate maps that are wider than tall, and the reverse, as well as square ones
    #[arg(long, conflicts_with = "file")]
    oblong: bool,
    /// Try large inputs instead, which find limits such as a 32-bit sum or a short queue
    #[arg(long, conflicts_with_all = ["file", "like", "cases"])]
    large: bool,
    /// For a solver that takes only real inputs: give every generated or shrunk input the map size,
    /// robot start, number of moves and line ends of the file REAL
    #[arg(long, value_name = "REAL", conflicts_with = "oblong", value_hint = clap::ValueHint::FilePath)]
    like: Option<Source>,
    /// The most seconds to spend on shrinking an input [default: 40, or 110 with --like; plus 2 for
    /// every MB of input]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    shrink_for: Option<Duration>,
    /// Where to save the input that goes wrong; `-` is standard output [default: woes-case.txt,
    /// numbered if that exists]
    #[arg(short, long, value_name = "SAVE")]
    output: Option<PathBuf>,
    /// Replace SAVE if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    rival: rival::Args,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result {
    let files: Vec<_> = args.file.iter().chain(&args.like).cloned().collect();
    Source::check_list(&files)?;
    output::refuse_clashes(files.iter().filter_map(Source::real_path), &args.output)?;
    args.rival.build.iter().for_each(checklist::warn_of_an_operator);
    args.reading.start_threads(files.iter().map(Source::len).sum())?;
    let saves_to_stdout = args.output.as_ref().is_some_and(|path| path.as_os_str() == "-");
    let output = args.output.as_ref().map(|path| Output::new(path, args.force)).transpose()?;
    let template = args.like.as_ref().map(|real| Template::of(real, &args.reading)).transpose()?;
    let summary = Summary { on_stderr: saves_to_stdout, is_padded_for_like: template.is_some() };
    let mut comparison =
        Comparison { args, rival: Rival::new(&args.rival, args.part, template)?, output, summary };
    match &args.file {
        Some(file) => comparison.on_file(file),
        None if args.large => comparison.on_large(),
        None => comparison.on_generated(),
    }?;
    comparison.rival.unusual_lines.iter().for_each(|lines| lines.quote("the solver"));
    Ok(())
}
