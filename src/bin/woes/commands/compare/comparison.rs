//! The course of a comparison: the solver is run on one input after another, and the first on which
//! it goes wrong is reported, shrunk and saved.

use std::io;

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
use crate::rival::{Cost, Question, Reply, Rival, Stop, Verdict};
use crate::temporary::scratch::Scratch;

const OUT_OF_TIME: &str = "not shrunk: time ran out; --shrink-for gives it longer";
const ALL_SQUARE: &str = "all maps were square, as real ones are; --oblong tries other shapes too";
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
    Unanswered(Verdict),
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
        let ask = || self.rival.ask(&stored.path, question, &solution, None);
        let reply = stored.while_unchanged(ask)?;
        let symptom = match self.outcome(reply, &name, question, &solution)? {
            Outcome::Agrees(_) => {
                let agrees = format!("the solver agrees on {}", escape::text(&name));
                return self.summary.say(&agrees).map_err(Failure::Stdout);
            }
            Outcome::Shows(symptom) => symptom,
            Outcome::Unanswered(_) => return Err(Failure::Reported),
        };

        if solution.moves == 0 {
            return give_up(&symptom, "there are no moves to shrink");
        }
        if solution.rows as u64 * solution.columns as u64 > cases::MOST_TILES {
            return give_up(&symptom, TOO_LARGE);
        }
        let noun = if matches!(symptom, Symptom::Crashes(..)) { "crash" } else { "difference" };
        let judge = Judge::new(&mut self.rival, question, symptom.clone(), *shrink_for);
        let case = Case::load(&stored)?;
        let why = match shrink(judge, &case)? {
            Shrinking::Done(shrunk) => return self.conclude(&shrunk),
            // The solver is known to go wrong only on the file's own text. Written out again, the
            // case may have other line ends or spaces, and is then not saved.
            Shrinking::OutOfTime if stored.holds(&self.rival.text(&case)) => {
                self.save(&case)?;
                OUT_OF_TIME.into()
            }
            Shrinking::OutOfTime => OUT_OF_TIME.into(),
            Shrinking::Unknown(why) => format!("not shrunk: a clean copy was made, but {why}"),
            Shrinking::NoSymptom if (case.moves.len() as u64) < solution.moves => TOO_LARGE.into(),
            Shrinking::NoSymptom if like.is_some() => {
                format!("not shrunk: the {noun} does not show in the form that --like gives")
            }
            Shrinking::NoSymptom => format!(
                "a clean, walled copy shows no {noun}; look at how the solver reads this file and treats its edges"
            ),
        };
        give_up(&symptom, &why)
    }

    pub fn on_generated(&mut self) -> Result {
        let Args { cases: count, seed, oblong, .. } = *self.args;
        let cases: Box<dyn Iterator<Item = Generated>> = match self.rival.form.clone() {
            Some(form) => Box::new(generated::like(form, seed)),
            None => Box::new(generated::mixed(count, seed, oblong)),
        };
        for (number, Generated { case, feature }) in (1..=count).zip(cases) {
            let name = format!("generated input {number} of seed {seed}");
            match self.on_case(&case, &name, &format!("that input has {feature}"))? {
                Ok(_) => {}
                Err(Verdict::TooMuchOutput) => return Err(Failure::Reported),
                Err(_) => return self.save(&case).and(Err(Failure::Reported)),
            }
        }
        let flag = match &self.args.like {
            Some(real) => format!(", like {}", escape::text(&real.name())),
            None if oblong => ", with --oblong".into(),
            None => String::new(),
        };
        let agrees = format!("the solver agrees on {count} generated inputs (seed {seed}{flag})");
        self.summary.say(&agrees).map_err(Failure::Stdout)?;
        if flag.is_empty() {
            report::note(ALL_SQUARE);
        }
        if self.args.like.is_none() {
            report::note("all inputs were small, as real ones are; --large tries large ones");
        }
        Ok(())
    }

    /// An input that gets no answer, as after a time-out, does not keep the solver from the others.
    pub fn on_large(&mut self) -> Result {
        let Args { seed, oblong, .. } = *self.args;
        let inputs = [&large::SQUARE[..], if oblong { &large::OBLONG } else { &[] }].concat();
        let (count, mut passed) = (inputs.len(), 0);
        for (number, (feature, flags)) in (1..).zip(inputs) {
            // The input is made from the very line that we print, so the two cannot disagree.
            let line = format!("generate {flags} --seed {seed}");
            let recipe = generate::recipe(&generate::Args::parse_from(line.split(' ')))?;
            let name = format!("large input {number} of seed {seed}");
            let note = format!("that input has {feature}; to make it again: woes {line}");
            let result = match self.on_case(&Case::generated(recipe), &name, &note)? {
                Ok(Cost { time, .. }) => {
                    passed += 1;
                    format!("passed in {time:>8.2?}")
                }
                Err(Verdict::Stopped(_)) => "timed out".into(),
                Err(_) => "no answer".into(),
            };
            ignore_closed_pipe(self.summary.say(&format!("{result:<18}: {feature}")))?;
        }
        if passed < count {
            let tally = format!("passed {passed} of the {count} large inputs (seed {seed})");
            return Err(Failure::Other(format!(
                "the solver {tally}, and left the rest unanswered"
            )));
        }
        let agrees = format!("the solver agrees on {count} large inputs (seed {seed})");
        self.summary.say(&agrees).map_err(Failure::Stdout)?;
        if !oblong {
            report::note(ALL_SQUARE);
        }
        Ok(())
    }

    /// Checks the solver on a generated case, and returns what the run cost, or why it gave no
    /// answer. If the solver is wrong or crashes, this shrinks and saves the case, and fails. The
    /// `note` about the case is printed unless the solver agrees.
    fn on_case(
        &mut self,
        case: &Case,
        name: &str,
        note: &str,
    ) -> Result<std::result::Result<Cost, Verdict>> {
        let question = Question::new(self.args.part, false);
        let solution = case.solve().expect("a generated input is valid");
        let input = Scratch::holding(&self.rival.text(case))?;
        let reply = self.rival.ask(input.file.path(), question, &solution, None)?;
        let symptom = match self.outcome(reply, name, question, &solution)? {
            Outcome::Agrees(cost) => return Ok(Ok(cost)),
            Outcome::Unanswered(verdict) => {
                report::note(note);
                return Ok(Err(verdict));
            }
            Outcome::Shows(symptom) => symptom,
        };
        report::note(note);
        let judge = Judge::new(&mut self.rival, question, symptom.clone(), self.args.shrink_for);
        let why = match shrink(judge, case)? {
            Shrinking::Done(shrunk) => return self.conclude(&shrunk),
            Shrinking::OutOfTime => OUT_OF_TIME.into(),
            Shrinking::Unknown(why) => format!("not shrunk: the input was tried again, but {why}"),
            Shrinking::NoSymptom => "not shrunk: the solver agreed when it was run again".into(),
        };
        self.save(case)?;
        give_up(&symptom, &why)
    }

    /// Reports it if the solver has gone wrong on the input called `name`. If the cause may be the
    /// way in which it is called, this shows the easy input instead, and fails.
    fn outcome(
        &mut self,
        reply: Reply,
        name: &str,
        question: Question,
        solution: &Solution,
    ) -> Result<Outcome> {
        if let Verdict::Right(cost) = reply.verdict {
            return Ok(Outcome::Agrees(cost));
        }
        if !self.rival.accounts_for(&reply.verdict, question)? {
            let easy = self.rival.study(question, None)?.easy.case.clone();
            let shown = self.summary.easy_input(&easy);
            let file = self.args.file.as_ref().map(|_| (name, solution, &reply));
            no_answer::report(&mut self.rival, question, file)?;
            if self.output.is_some() {
                self.save(&easy)?;
            }
            return ignore_closed_pipe(shown).and(Err(Failure::Reported));
        }
        let Reply { verdict, printed } = reply;
        if let Verdict::Wrong(mut differences) = verdict {
            let trusted = self.rival.trusted_parts(question)?;
            differences.retain(|difference| trusted.contains(&difference.part));
            ignore_closed_pipe(self.summary.differences(name, &differences))?;
            return Ok(Outcome::Shows(Symptom::Differs(differences.remove(0))));
        }
        report::error(&format!("on {name}, the solver {verdict}"));
        self.rival.note_omissions();
        match verdict {
            Verdict::Stopped(Stop::Crashed(status)) => {
                return Ok(Outcome::Shows(Symptom::Crashes(status, printed)));
            }
            Verdict::TooMuchOutput => {}
            _ => printed.quote("that input"),
        }
        Ok(Outcome::Unanswered(verdict))
    }

    /// Shows and saves a shrunk case, each even if the other goes wrong. Then it fails.
    fn conclude<T>(&mut self, shrunk: &Shrunk) -> Result<T> {
        if shrunk.ran_out_of_time {
            report::note("shrinking ran out of time; --shrink-for gives it longer");
        }
        let shown = self.summary.shrunk(shrunk);
        if let Symptom::Crashes(_, printed) = &shrunk.symptom {
            printed.quote("the shrunk input");
        }
        self.save(&shrunk.case)?;
        ignore_closed_pipe(shown).and(Err(Failure::Reported))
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

/// Says why an input is not shrunk, and fails.
fn give_up<T>(symptom: &Symptom, why: &str) -> Result<T> {
    if let Symptom::Crashes(_, printed) = symptom {
        printed.quote("that input");
    }
    report::note(why);
    Err(Failure::Reported)
}

/// A closed standard output usually ends `woes` with success. A comparison goes on instead, so that
/// an input that goes wrong is still saved and the exit code is 1.
fn ignore_closed_pipe(printed: io::Result<()>) -> Result {
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)
}
