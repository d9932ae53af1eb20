//! The course of a comparison: the solver is run on one input after another, and the first on which
//! it goes wrong is reported, shrunk and saved.

use std::io;
use std::path::Path;

use clap::Parser;
use warehouse_woes::Solution;

use super::summary::Summary;
use super::{Args, large};
use crate::commands::{generate, no_answer};
use crate::console::failure::{Failure, Result};
use crate::console::{escape, report};
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::output::Output;
use crate::rival::cases::generated::{self, Generated};
use crate::rival::cases::{self, Case};
use crate::rival::shrink::{Judge, Shrinking, Shrunk, Symptom, shrink};
use crate::rival::{Cause, Cost, EasyRun, Question, Rival, Stop};
use crate::temporary::scratch::Scratch;

const OUT_OF_TIME: &str = "not shrunk: time ran out; --shrink-for gives it longer";
const TOO_LARGE: &str =
    "not shrunk: that takes a map of at most 5M tiles, and a difference within the first 10M moves";

pub struct Comparison<'a> {
    pub args: &'a Args,
    pub rival: Rival,
    /// Where to save an input that goes wrong, if the user has said.
    pub output: Option<Output>,
    pub summary: Summary,
}

/// How the solver did on one input.
enum Outcome {
    Agrees(Cost),
    /// It went wrong in a way that can be shrunk.
    Shows(Symptom),
    /// It gave no answers, and there is nothing to shrink.
    Unanswered(Cause),
}

impl Comparison<'_> {
    pub fn on_file(&mut self, file: &Source) -> Result {
        let (Args { part, reading, like, shrink_for, .. }, name) = (self.args, file.name());
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(*part))?;
        let question = Question::new(*part, solution.wide);
        if question.wide && like.is_some() {
            return Err(Failure::Other(format!(
                "{name} has `[]` for boxes, so --like cannot apply"
            )));
        }
        let symptom = match self.check(stored.path(), &name, question, &solution)? {
            Outcome::Agrees(_) => {
                let agrees = format!("the solver agrees on {}", escape::text(&name));
                return self.summary.say(&agrees).map_err(Failure::Stdout);
            }
            Outcome::Shows(symptom) => symptom,
            Outcome::Unanswered(_) => return Err(Failure::Reported),
        };

        if solution.moves == 0 {
            return give_up("there are no moves to shrink");
        }
        if solution.rows as u64 * solution.columns as u64 > cases::MOST_TILES {
            return give_up(TOO_LARGE);
        }
        let noun = if matches!(symptom, Symptom::Crashes(_)) { "crash" } else { "difference" };
        let judge = Judge::new(&mut self.rival, question, symptom, *shrink_for);
        let case = Case::load(&stored)?;
        match shrink(judge, &case)? {
            Shrinking::Done(shrunk) => self.conclude(&shrunk)?,
            // The solver is known to go wrong only on the file's own text. Written out again, the
            // case may have other line ends or spaces, and is then not saved.
            Shrinking::OutOfTime if stored.holds(&self.rival.text(&case)) => {
                report::note(OUT_OF_TIME);
                self.save(&case)?;
            }
            Shrinking::OutOfTime => report::note(OUT_OF_TIME),
            Shrinking::NoSymptom if (case.moves.len() as u64) < solution.moves => {
                report::note(TOO_LARGE);
            }
            Shrinking::NoSymptom if like.is_some() => report::note(&format!(
                "not shrunk: the {noun} does not show in the form that --like gives"
            )),
            Shrinking::NoSymptom => report::note(&format!(
                "a clean, walled copy shows no {noun}; look at how the solver reads this file and treats its edges"
            )),
        }
        Err(Failure::Reported)
    }

    pub fn on_generated(&mut self) -> Result {
        let Args { cases: count, seed, oblong, .. } = *self.args;
        let cases: Box<dyn Iterator<Item = Generated>> = match self.rival.form.clone() {
            Some(form) => Box::new(generated::like(form, seed)),
            None => Box::new(generated::mixed(count, seed, oblong)),
        };
        for (number, Generated { case, feature }) in (1..=count).zip(cases) {
            let name = format!("generated input {number} of seed {seed}");
            self.on_case(&case, &name, &[format!("that input has {feature}")])?;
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
        if self.args.like.is_none() {
            report::note("all inputs were small, as real ones are; --large tries large ones");
        }
        Ok(())
    }

    pub fn on_large(&mut self) -> Result {
        let (seed, count) = (self.args.seed, large::INPUTS.len());
        for (passed, (feature, flags)) in large::INPUTS.into_iter().enumerate() {
            // The input is made from the very line that we print, so the two cannot disagree.
            let line = format!("generate {flags} --seed {seed}");
            let recipe = generate::recipe(&generate::Args::parse_from(line.split(' ')))?;
            let name = format!("large input {} of seed {seed}", passed + 1);
            let notes = [
                format!(
                    "the solver passed {passed} of the {count} large inputs; this one has {feature}"
                ),
                format!("to make it again: woes {line}"),
            ];
            let Cost { time, .. } = self.on_case(&Case::generated(recipe), &name, &notes)?;
            ignore_closed_pipe(self.summary.say(&format!("passed in {time:>8.2?}: {feature}")))?;
        }
        let agrees = format!("the solver agrees on {count} large inputs (seed {seed})");
        self.summary.say(&agrees).map_err(Failure::Stdout)
    }

    /// Checks the solver on a generated case, and returns what the run cost. If the solver goes
    /// wrong, this prints the `notes` about the case, shrinks and saves it, and fails.
    fn on_case(&mut self, case: &Case, name: &str, notes: &[String]) -> Result<Cost> {
        let question = Question::new(self.args.part, false);
        let solution = case.solve().expect("a generated input is valid");
        let input = Scratch::holding(&self.rival.text(case))?;
        let symptom = match self.check(input.file.path(), name, question, &solution)? {
            Outcome::Agrees(cost) => return Ok(cost),
            // The case is not the cause, so it is not worth describing or saving.
            Outcome::Unanswered(Cause::Unreadable(_)) => return Err(Failure::Reported),
            Outcome::Unanswered(_) => None,
            Outcome::Shows(symptom) => Some(symptom),
        };
        notes.iter().for_each(|note| report::note(note));
        if let Some(symptom) = symptom {
            let judge = Judge::new(&mut self.rival, question, symptom, self.args.shrink_for);
            match shrink(judge, case)? {
                Shrinking::Done(shrunk) => {
                    return self.conclude(&shrunk).and(Err(Failure::Reported));
                }
                Shrinking::OutOfTime => report::note(OUT_OF_TIME),
                Shrinking::NoSymptom => {
                    report::error("the solver gave other answers on the same input")
                }
            }
        }
        self.save(case).and(Err(Failure::Reported))
    }

    /// Runs the solver on the input called `name`, and reports it if the solver goes wrong.
    fn check(
        &mut self,
        input: &Path,
        name: &str,
        question: Question,
        solution: &Solution,
    ) -> Result<Outcome> {
        let why = match self.rival.ask(input, question, solution, None)? {
            Ok(reply) => {
                let Some(first) = reply.differences.first() else {
                    return Ok(Outcome::Agrees(reply.cost));
                };
                ignore_closed_pipe(self.summary.difference(name, &reply))?;
                return Ok(Outcome::Shows(Symptom::Differs(first.clone())));
            }
            Err(why) => why,
        };
        match (why.cause, no_answer::report(&why, &mut self.rival, name)?) {
            (Cause::Stopped(Stop::Crashed(status)), Some(EasyRun::Answered)) => {
                return Ok(Outcome::Shows(Symptom::Crashes(status)));
            }
            (_, Some(EasyRun::Unanswered | EasyRun::TimedOut)) if self.args.like.is_none() => {
                report::help(
                    "if it counts on the size or form of a real input, name one with --like",
                );
            }
            _ => {}
        }
        Ok(Outcome::Unanswered(why.cause))
    }

    /// Shows and saves a shrunk case. Each is done even if the other fails.
    fn conclude(&mut self, shrunk: &Shrunk) -> Result {
        if shrunk.ran_out_of_time {
            report::note("shrinking ran out of time; --shrink-for gives it longer");
        }
        let shown = self.summary.shrunk(shrunk);
        self.save(&shrunk.case)?;
        ignore_closed_pipe(shown)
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

/// Says why an input is not shrunk.
fn give_up(why: &str) -> Result {
    report::note(why);
    Err(Failure::Reported)
}

/// A closed standard output usually ends `woes` with success. A comparison goes on instead, so that
/// an input that goes wrong is still saved and the exit code is 1.
fn ignore_closed_pipe(printed: io::Result<()>) -> Result {
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)
}
