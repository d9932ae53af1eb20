//! `woes compare` runs another solver, the *rival*, on FILE or on generated inputs.
//!
//! An input that is held in memory for editing is a *case*. If the rival's answer differs from
//! ours, the case is *shrunk*: made smaller for as long as the answers still differ. The result is
//! printed and saved. With `--like`, every case gets the *form* of a real input: its map size,
//! robot start, number of moves and line ends.

mod summary;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use warehouse_woes::Part;

use super::no_answer;
use crate::console::failure::{Failure, Result};
use crate::console::{escape, report, values};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::output::Output;
use crate::rival::cases::{self, Case, Form, generated};
use crate::rival::shrink::{Deadline, Judge, Shrinking, Shrunk, shrink};
use crate::rival::{self, Cause, Difference, NoAnswer, Question, Rival};
use crate::temporary::scratch::Scratch;
use summary::Summary;

/// Check another solver, and find a small input on which it goes wrong
///
/// The solver may print labels, times and other text round its answers, with part 1 first. If the
/// answers are not the last integers that it prints, it is first run on easy inputs, to learn where
/// in its output they stand.
///
/// An input on which it goes wrong is shrunk: moves, boxes and walls are dropped for as long as the
/// answer stays wrong. The result is shown and saved.
#[derive(clap::Args)]
#[command(
    mut_arg("command", |command| command.required(true)),
    after_help = "Examples:
  woes compare -- python3 day15.py
  woes compare input.txt -- ./day15 {}
  woes compare --input-as inputs/15.txt -- python3 day15.py
  woes compare --like input.txt -- ./day15
  woes compare --part 2 --cases 2k --seed 7 -- node part2.js"
)]
pub struct Args {
    /// The input; `-` is standard input [default: generated inputs, full of pushes that are
    /// easy to get wrong]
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
    /// For a COMMAND that counts on a real input's form: give every generated or shrunk input the
    /// map size, robot start, number of moves and line ends of REAL
    #[arg(long, value_name = "REAL", conflicts_with = "oblong", value_hint = clap::ValueHint::FilePath)]
    like: Option<Source>,
    /// Seconds to spend on shrinking an input that goes wrong, at most [default: 20, or 90 with
    /// --like, since every input then keeps its full size]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, hide_default_value = true)]
    #[arg(default_value = "20", default_value_if("like", ArgPredicate::IsPresent, "90"))]
    shrink_for: Duration,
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

const OUT_OF_TIME: &str = "not shrunk: time ran out; --shrink-for gives it longer";
const TOO_LARGE: &str =
    "not shrunk: that takes a map of at most 5M tiles, and a difference within the first 10M moves";

pub fn run(args: &Args) -> Result {
    let files: Vec<_> = args.file.iter().chain(&args.like).cloned().collect();
    Source::check_list(&files)?;
    args.reading.start_threads(files.iter().map(Source::len).sum())?;
    let saves_to_stdout = args.output.as_ref().is_some_and(|path| path.as_os_str() == "-");
    let output = args.output.as_ref().map(|path| Output::new(path, args.force)).transpose()?;
    let form = args.like.as_ref().map(|real| Form::of(real, &args.reading)).transpose()?;
    let summary = Summary { on_stderr: saves_to_stdout, is_padded_for_like: form.is_some() };
    let mut comparison =
        Comparison { args, rival: Rival::new(&args.rival, form)?, output, summary };
    match &args.file {
        Some(file) => comparison.on_file(file),
        None => comparison.on_generated(),
    }
}

struct Comparison<'a> {
    args: &'a Args,
    rival: Rival,
    /// Where to save an input that goes wrong, if the user has said.
    output: Option<Output>,
    summary: Summary,
}

impl Comparison<'_> {
    fn on_file(&mut self, file: &Source) -> Result {
        let (Args { part, reading, like, .. }, name) = (self.args, file.name());
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(*part))?;
        let question = Question::new(*part, stored.is_wide(&solution)?);
        if question.wide && like.is_some() {
            return Err(Failure::Other(format!(
                "{name} has `[]` for boxes, so --like cannot apply"
            )));
        }
        let reply = self.rival.ask(stored.path(), question, &solution, None)?;
        let reply = reply.map_err(|why| no_answer::report(&why, &self.rival, &name))?;
        let Some(&Difference { part, .. }) = reply.differences.first() else {
            let agrees = format!("the solver agrees on {}", escape::text(&name));
            return self.summary.say(&agrees).map_err(Failure::Stdout);
        };
        ignore_closed_pipe(self.summary.difference(&name, &reply))?;

        if solution.moves == 0 {
            return give_up("there are no moves to shrink");
        }
        if solution.rows as u64 * solution.columns as u64 > cases::MOST_TILES {
            return give_up(TOO_LARGE);
        }
        let deadline = Deadline::after(self.args.shrink_for);
        let case = Case::load(&stored)?;
        match shrink(Judge::new(&mut self.rival, question, part, deadline), &case)? {
            Shrinking::Done(shrunk) => self.conclude(&shrunk),
            // The solver is known to go wrong only on the file's own text. Written out again, the
            // case may have other line ends or spaces, and is then not saved.
            Shrinking::OutOfTime if stored.holds(&self.rival.text(&case)) => {
                self.save_unshrunk(&case)
            }
            Shrinking::OutOfTime => give_up(OUT_OF_TIME),
            Shrinking::NoDifference if (case.moves.len() as u64) < solution.moves => {
                give_up(TOO_LARGE)
            }
            Shrinking::NoDifference if like.is_some() => {
                give_up("not shrunk: the difference does not show in the form that --like gives")
            }
            Shrinking::NoDifference => give_up(
                "a clean, walled copy shows no difference; look at how the solver reads this file and treats its edges",
            ),
        }
    }

    fn on_generated(&mut self) -> Result {
        let Args { part, cases: count, seed, oblong, shrink_for, .. } = *self.args;
        let question = Question::new(part, false);
        let cases: Box<dyn Iterator<Item = Case>> = match self.rival.form.clone() {
            Some(form) => Box::new(generated::like(form, seed)),
            None => Box::new(generated::mixed(count, seed, oblong)),
        };
        for (number, case) in (1..=count).zip(cases) {
            let name = format!("generated input {number} of seed {seed}");
            let solution = case.solve().expect("a generated input is valid");
            let input = Scratch::holding(&self.rival.text(&case))?;
            let reply = match self.rival.ask(input.file.path(), question, &solution, None)? {
                Ok(reply) => reply,
                Err(why) => return self.unanswered(&why, &name, &case),
            };
            let Some(&Difference { part, .. }) = reply.differences.first() else { continue };
            ignore_closed_pipe(self.summary.difference(&name, &reply))?;
            let deadline = Deadline::after(shrink_for);
            return match shrink(Judge::new(&mut self.rival, question, part, deadline), &case)? {
                Shrinking::Done(shrunk) => self.conclude(&shrunk),
                Shrinking::OutOfTime => self.save_unshrunk(&case),
                Shrinking::NoDifference => {
                    Err(Failure::Other("the solver gave other answers on the same input".into()))
                }
            };
        }
        let flag = match &self.args.like {
            Some(real) => format!(", like {}", escape::text(&real.name())),
            None if oblong => ", with --oblong".into(),
            None => String::new(),
        };
        let agrees = format!("the solver agrees on {count} generated inputs (seed {seed}{flag})");
        self.summary.say(&agrees).map_err(Failure::Stdout)?;
        if flag.is_empty() {
            report::note("all maps were square, as real ones are; --oblong tries other shapes too");
        }
        Ok(())
    }

    /// Reports that a generated case got no answers, and saves it if it may be the cause.
    fn unanswered(&mut self, why: &NoAnswer, name: &str, case: &Case) -> Result {
        let failure = no_answer::report(why, &self.rival, name);
        if matches!(why.cause, Cause::Stopped(_)) && self.args.like.is_none() {
            report::help("if it counts on the size or form of a real input, name one with --like");
        }
        if !matches!(why.cause, Cause::Unreadable(_)) {
            self.save(case)?;
        }
        Err(failure)
    }

    /// Shows and saves a shrunk case. Each is done even if the other fails.
    fn conclude(&mut self, shrunk: &Shrunk) -> Result {
        if shrunk.ran_out_of_time {
            report::note("shrinking ran out of time; --shrink-for gives it longer");
        }
        let shown = self.summary.shrunk(shrunk);
        self.save(&shrunk.case)?;
        ignore_closed_pipe(shown).and(Err(Failure::Reported))
    }

    fn save_unshrunk(&mut self, case: &Case) -> Result {
        report::note(OUT_OF_TIME);
        self.save(case).and(Err(Failure::Reported))
    }

    fn save(&mut self, case: &Case) -> Result {
        let output = self.output.take().map_or_else(|| Output::unused("woes-case", "txt"), Ok)?;
        let text = self.rival.text(case);
        output.write(|file| file.write_all(&text)).or_else(Failure::unless_closed_pipe)?;
        if !self.summary.on_stderr {
            report::note(&format!("saved the input as {}", output.path().display()));
        }
        Ok(())
    }
}

/// Says why a difference is not shrunk.
fn give_up(why: &str) -> Result {
    report::note(why);
    Err(Failure::Reported)
}

/// A closed standard output usually ends `woes` with success. After a difference we go on instead,
/// so that the input is still saved and the exit code is 1.
fn ignore_closed_pipe(printed: io::Result<()>) -> Result {
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)
}
