//! `woes compare`
//!
//! ```text
//! FILE, or generated.rs ─▶ judge.rs ─ differs ─▶ shrink.rs ─▶ summary.rs, and a saved input
//!                                                ├─ route.rs    the same pushes, by shorter walks
//!                                                └─ restage.rs  the last moves, on a fresh map
//! ```

mod case;
mod deadline;
mod generated;
mod judge;
mod restage;
mod route;
mod shrink;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use warehouse_woes::{Part, parse};

use crate::console::failure::{Failure, Result};
use crate::console::{escape, report, values};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::output::Output;
use crate::rival::{self, Question, Rival};
use crate::temporary::scratch::Scratch;
use case::Case;
use deadline::Deadline;
use judge::Judge;
use shrink::{Outcome, Shrunk};

/// Check another solver, and find a small input on which it goes wrong
///
/// It may print its answers in any form, part 1 first. Where they are not its last integers, it is
/// run on easy inputs to see where they stand.
#[derive(clap::Args)]
#[command(
    mut_arg("command", |command| command.required(true)),
    after_help = "Examples:
  woes compare -- python3 day15.py
  woes compare input.txt -- ./day15 {}
  woes compare --input-as inputs/15.txt -- python3 day15.py
  woes compare --part 2 --cases 2k --seed 7 -- node part2.js"
)]
pub struct Args {
    /// The input; `-` is standard input [default: generated inputs that favour hard pushes]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<Source>,
    /// COMMAND solves only this part, and prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value = "200", value_parser = values::positive_count, conflicts_with = "file")]
    cases: u64,
    /// Picks the generated inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "file")]
    seed: u64,
    /// Generate maps that are wider than tall, and the reverse, as well as square ones
    #[arg(long, conflicts_with = "file")]
    oblong: bool,
    /// Seconds to spend on shrinking, at most
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = values::seconds)]
    shrink_for: Duration,
    /// Where to save the input that goes wrong [default: woes-case.txt, numbered if that exists]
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

const OUT_OF_TIME: &str = "not shrunk: time ran out; --shrink-for gives it longer";

pub fn run(args: &Args) -> Result {
    args.reading.start_threads(args.file.as_ref().map_or(Some(0), Source::len))?;
    let output = args.output.as_ref().map(|path| Output::new(path, args.force)).transpose()?;
    let mut comparison = Comparison { args, rival: Rival::new(&args.rival)?, output };
    match &args.file {
        Some(file) => comparison.on_file(file),
        None => comparison.on_generated(),
    }
}

struct Comparison<'a> {
    args: &'a Args,
    rival: Rival,
    /// Where to save a case, if the user has said.
    output: Option<Output>,
}

impl Comparison<'_> {
    fn on_file(&mut self, file: &Source) -> Result {
        let (Args { part, reading, .. }, name) = (self.args, file.name());
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(*part))?;
        let question = Question::new(*part, stored.is_wide(&solution)?);
        let reply = self.rival.ask(stored.path(), question, &solution, None)?;
        let reply = reply.map_err(|no_answer| no_answer.report(&name))?;
        let Some(difference) = reply.differences.first() else {
            return writeln!(io::stdout(), "the solver agrees on {}", escape::text(&name))
                .map_err(Failure::Stdout);
        };
        differed(summary::difference(&name, &reply))?;

        if solution.moves == 0 {
            return give_up("there are no moves to shrink");
        }
        if solution.rows as u64 * solution.columns as u64 > case::MOST_TILES {
            return give_up(case::TOO_LARGE);
        }
        let deadline = Deadline::after(self.args.shrink_for);
        let puzzle = parse(stored.open()?, &reading.options(None));
        let case = puzzle.and_then(Case::load).map_err(|error| file.blame(error))?;
        let judge = Judge::new(&mut self.rival, question, difference.part, deadline);
        match shrink::shrink(judge, &case)? {
            Outcome::Shrunk(shrunk) => self.conclude(&shrunk),
            // Only the file's own text is known to differ.
            Outcome::OutOfTime if stored.holds(&case.text()) => self.save_unshrunk(&case),
            Outcome::OutOfTime => give_up(OUT_OF_TIME),
            Outcome::NoDifference if (case.moves.len() as u64) < solution.moves => {
                give_up(case::TOO_LARGE)
            }
            Outcome::NoDifference => give_up(
                "a clean, walled copy shows no difference; look at how the solver reads this file and treats its edges",
            ),
        }
    }

    fn on_generated(&mut self) -> Result {
        let Args { part, cases, seed, oblong, shrink_for, .. } = *self.args;
        let question = Question::new(part, false);
        for (number, case) in (1_u64..).zip(generated::cases(cases, seed, oblong)) {
            let name = format!("generated input {number} of seed {seed}");
            let solution = case.solve().expect("a generated input is valid");
            let input = Scratch::holding(&case.text())?;
            let reply = match self.rival.ask(input.file.path(), question, &solution, None)? {
                Ok(reply) => reply,
                Err(no_answer) => {
                    let failure = Err(no_answer.report(&name));
                    return if no_answer.input_matters {
                        self.save(&case).and(failure)
                    } else {
                        failure
                    };
                }
            };
            let Some(difference) = reply.differences.first() else { continue };
            differed(summary::difference(&name, &reply))?;
            let deadline = Deadline::after(shrink_for);
            let judge = Judge::new(&mut self.rival, question, difference.part, deadline);
            return match shrink::shrink(judge, &case)? {
                Outcome::Shrunk(shrunk) => self.conclude(&shrunk),
                Outcome::OutOfTime => self.save_unshrunk(&case),
                Outcome::NoDifference => {
                    Err(Failure::Other("the solver gave other answers on the same input".into()))
                }
            };
        }
        let flag = if oblong { ", with --oblong" } else { "" };
        writeln!(io::stdout(), "the solver agrees on {cases} generated inputs (seed {seed}{flag})")
            .map_err(Failure::Stdout)?;
        if !oblong {
            report::note("all maps were square, as real ones are; --oblong tries other shapes too");
        }
        Ok(())
    }

    /// The case is shown even if it cannot be saved, and saved even if nobody is reading.
    fn conclude(&mut self, shrunk: &Shrunk) -> Result {
        let shown = summary::shrunk(shrunk);
        self.save(&shrunk.case)?;
        differed(shown).and(Err(Failure::Reported))
    }

    fn save_unshrunk(&mut self, case: &Case) -> Result {
        report::note(OUT_OF_TIME);
        self.save(case).and(Err(Failure::Reported))
    }

    fn save(&mut self, case: &Case) -> Result {
        let output = self.output.take().map_or_else(|| Output::unused("woes-case", "txt"), Ok)?;
        output.write(|file| file.write_all(&case.text())).or_else(Failure::unless_closed_pipe)?;
        report::note(&format!("saved the input as {}", output.path().display()));
        Ok(())
    }
}

/// Says why a difference is not shrunk.
fn give_up(why: &str) -> Result {
    report::note(why);
    Err(Failure::Reported)
}

/// A closed pipe must not turn a difference into success.
fn differed(printed: io::Result<()>) -> Result {
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)
}
