//! The course of a comparison on one input: the solver is run, and if it goes wrong, the input is
//! reported, shrunk and saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use warehouse_woes::Solution;

use super::Args;
use super::summary::Summary;
use crate::commands::checklist;
use crate::console::failure::{Context, Failure, Result, ignore_closed_pipe};
use crate::console::{escape, report};
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::output::Output;
use crate::rival::cases::{self, Case};
use crate::rival::shrink::{Judge, Original, Shrinking, Shrunk, Symptom, shrink};
use crate::rival::{Cost, NoAnswer, Question, Reply, Rival, Verdict};
use crate::temporary::scratch::Scratch;

const TOO_LARGE: &str = "not shrunk, and nothing was saved: shrinking takes a map of at most 100M tiles, and a fault within the first 100M moves";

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
    Unanswered(NoAnswer),
}

impl Comparison<'_> {
    pub fn on_file(&mut self, file: &Source) -> Result {
        let (Args { part, reading, like, .. }, name) = (self.args, file.name());
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(*part))?;
        let question = Question::new(*part, solution.wide);
        if question.wide && like.is_some() {
            return Err(Failure::Other(format!(
                "{name} has `[]` for boxes, so --like cannot apply"
            )));
        }
        let ask = || self.rival.ask(&stored.path, question, &solution, None);
        let reply = stored.while_unchanged(ask)?;
        let symptom = match self.outcome(reply, &name, question, Some(&solution))? {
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
        let case = Case::load(&stored)?;
        stored.while_unchanged(|| self.pursue(&case, (&stored.path, &solution), &symptom))
    }

    /// Runs the solver on a generated case.
    pub fn ask(&mut self, case: &Case, time_limit: Option<Duration>) -> Result<Reply> {
        let solution = case.solve().expect("a generated input is valid");
        let input = Scratch::holding(&self.rival.text(case))?;
        let question = Question::new(self.args.part, false);
        self.rival.ask(input.file.path(), question, &solution, time_limit)
    }

    /// Takes the reply to a generated case, and returns what the run cost, or why it has no answer.
    /// If the solver is wrong or crashes, this shrinks and saves the case, and fails.
    pub fn on_case(
        &mut self,
        case: &Case,
        reply: Reply,
        name: &str,
        purpose: &str,
    ) -> Result<std::result::Result<Cost, NoAnswer>> {
        let question = Question::new(self.args.part, false);
        let note_the_purpose = || report::note(&format!("that input was made to test {purpose}"));
        let symptom = match self.outcome(reply, name, question, None)? {
            Outcome::Agrees(cost) => return Ok(Ok(cost)),
            Outcome::Unanswered(why) => {
                note_the_purpose();
                return Ok(Err(why));
            }
            Outcome::Shows(symptom) => symptom,
        };
        note_the_purpose();
        let input = Scratch::holding(&self.rival.text(case))?;
        let solution = case.solve().expect("a generated input is valid");
        self.pursue(case, (input.file.path(), &solution), &symptom)
    }

    /// Reports it if the solver has gone wrong on the input called `name`. If the cause may be the
    /// way in which it is called, this shows the easy input instead, and fails. `file` is our
    /// solution, if the input is the user's.
    fn outcome(
        &mut self,
        reply: Reply,
        name: &str,
        question: Question,
        file: Option<&Solution>,
    ) -> Result<Outcome> {
        if let Some(easy) = self.rival.doubt(&reply.verdict, question) {
            let shown = self.summary.easy_input(&easy.case);
            checklist::report(&mut self.rival, question, &easy, (name, &reply, file));
            if self.output.is_some() {
                self.save(&easy.case)?;
            }
            return ignore_closed_pipe(shown).and(Err(Failure::Reported));
        }
        match &reply.verdict {
            Verdict::Right(cost) => Ok(Outcome::Agrees(*cost)),
            Verdict::Wrong(differences) => {
                let (mut differences, trusted) =
                    (differences.clone(), self.rival.trusted_parts(question));
                differences.retain(|difference| trusted.contains(&difference.part));
                ignore_closed_pipe(self.summary.differences(name, &differences))?;
                Ok(Outcome::Shows(Symptom::Differs(differences.remove(0))))
            }
            Verdict::Unanswered(why) => {
                report::error(&format!("on {name}, the solver {why}"));
                self.rival.launcher.note_omissions();
                if let NoAnswer::Crashed(status) = *why {
                    return Ok(Outcome::Shows(Symptom::Crashes(status, reply.printed)));
                }
                reply.quote("that input");
                match why {
                    NoAnswer::Unbuilt(_) => Err(Failure::Reported),
                    why => Ok(Outcome::Unanswered(why.clone())),
                }
            }
        }
    }

    /// Shrinks a case that has gone wrong, saves it or else the original, and fails.
    fn pursue<T>(&mut self, case: &Case, original: Original, symptom: &Symptom) -> Result<T> {
        let (Args { part, like, shrink_for, .. }, (path, solution)) = (self.args, original);
        // With `--like`, every case keeps its full size, and so each run takes longer.
        let least = if like.is_some() { 90 } else { 20 };
        let default = Duration::from_secs(least + 2 * case.bytes() as u64 / 1_000_000);
        let question = Question::new(*part, solution.wide);
        let judge =
            Judge::new(&mut self.rival, question, symptom.clone(), shrink_for.unwrap_or(default));
        let noun = if matches!(symptom, Symptom::Crashes(..)) { "crash" } else { "difference" };
        let is_whole = case.moves.len() as u64 == solution.moves;
        let shrinking = shrink(judge, case, original)?;
        // If the fault lies in how FILE is written, the user has the input that shows it.
        let is_saved = is_whole && !matches!(shrinking, Shrinking::NoSymptom);
        let why = match shrinking {
            Shrinking::Done(shrunk) => return self.conclude(&shrunk),
            Shrinking::OutOfTime => "time ran out; --shrink-for gives it longer".into(),
            Shrinking::Varies(tally) => tally.to_string(),
            Shrinking::Unknown(why) => format!("a clean copy was tried, but {why}"),
            Shrinking::NoSymptom if !is_whole => return give_up(symptom, TOO_LARGE),
            Shrinking::NoSymptom if like.is_some() => {
                format!("the {noun} does not show in the form that --like gives")
            }
            Shrinking::NoSymptom => format!(
                "a clean, walled copy shows no {noun}; look at how the solver reads this file and treats its edges"
            ),
        };
        if is_saved {
            self.save_from(File::open(path).cannot("read the input again")?)?;
        }
        give_up(symptom, &format!("not shrunk: {why}"))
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
        let path = self.save(&shrunk.case)?;
        self.summary.note_the_replay(shrunk, &path);
        ignore_closed_pipe(shown).and(Err(Failure::Reported))
    }

    /// Saves a case, and returns its path.
    pub fn save(&mut self, case: &Case) -> Result<PathBuf> {
        self.save_from(&self.rival.text(case)[..])
    }

    fn save_from(&mut self, mut text: impl Read) -> Result<PathBuf> {
        let output = self.output.take().map_or_else(|| Output::unused("woes-case", "txt"), Ok)?;
        output
            .write(|out| io::copy(&mut text, out).map(drop))
            .or_else(Failure::unless_closed_pipe)?;
        if !self.summary.on_stderr {
            report::note(&format!("saved the input as {}", output.path().display()));
        }
        Ok(output.path().into())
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
