//! The course of a comparison on one input: the solver is run, and if it goes wrong, the input is
//! reported, shrunk and saved.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use warehouse_woes::Solution;

use super::Args;
use super::summary::Summary;
use crate::commands::checklist;
use crate::console::failure::{Context, Failure, Result, ignore_closed_pipe};
use crate::console::{escape, report, status};
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::output::Output;
use crate::rival::cases::{self, Case};
use crate::rival::shrink::{Crash, Judge, Original, Shrinking, Shrunk, Symptom, shrink};
use crate::rival::{Limits, NoAnswer, Question, Reply, Rival, Verdict};
use crate::temporary::scratch::Scratch;

const TOO_LARGE: &str = "not shrunk, and nothing was saved: shrinking takes a map of at most 100M tiles, and a fault within the first 100M moves";

pub struct Comparison<'a> {
    pub args: &'a Args,
    pub rival: Rival,
    /// Where to save an input that goes wrong, if the user has said.
    pub output: Option<Output>,
    pub summary: Summary,
}

impl Comparison<'_> {
    pub fn on_file(&mut self, file: &Source) -> Result {
        let Args { part, reading, like, .. } = self.args;
        let name = file.name();
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(*part))?;
        if solution.wide && like.is_some() {
            let why = format!("{name} has `[]` for boxes, so --like cannot apply");
            return Err(Failure::Other(why));
        }
        status::show(0, 1, &format!("input 1 of 1: {name}"));
        let reply = stored
            .while_unchanged(|| self.rival.ask(&stored.path, &solution, Limits::default()))?;
        if let Verdict::Right(_) = reply.verdict {
            let agrees = format!("the solver agrees on {}", escape::text(&name));
            return self.summary.say(&agrees).map_err(Failure::Stdout);
        }
        let symptom = self.symptom(&reply, &name, Some(&solution))?.ok_or(Failure::Reported)?;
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
        let limits = Limits { solver: time_limit, deadline: None };
        self.rival.ask(&Scratch::holding(&self.rival.text(case))?.path, &solution, limits)
    }

    /// Takes the reply to a generated case. If the solver is wrong or crashes, this shrinks and
    /// saves the case, and fails. Any other lack of an answer is only reported.
    pub fn on_case(&mut self, case: &Case, reply: &Reply, name: &str, purpose: &str) -> Result {
        if let Verdict::Right(_) = reply.verdict {
            return Ok(());
        }
        let symptom = self.symptom(reply, name, None)?;
        report::note(&format!("that input was made to test {purpose}"));
        let Some(symptom) = symptom else { return Ok(()) };
        let input = Scratch::holding(&self.rival.text(case))?;
        self.pursue(case, (&input.path, &case.solve().expect("it is valid")), &symptom)
    }

    /// Reports how the solver has gone wrong on the input called `name`, and returns the symptom if
    /// that can be shrunk. If the cause may be the way in which it is called, this shows the easy
    /// input instead, and fails. `file` is our solution, if the input is the user's.
    fn symptom(
        &mut self,
        reply: &Reply,
        name: &str,
        file: Option<&Solution>,
    ) -> Result<Option<Symptom>> {
        if let Some(easy) = self.rival.doubt(reply) {
            let shown = self.summary.easy_input(&easy.case);
            checklist::report(&mut self.rival, &easy, name, reply, file);
            if self.output.is_some() {
                self.save(&easy.case)?;
            }
            return ignore_closed_pipe(shown).and(Err(Failure::Reported));
        }
        if let Verdict::Wrong(mut differences) = reply.verdict.clone() {
            let trusted = self.rival.trusted_parts(reply.question);
            differences.retain(|difference| trusted.contains(&difference.part));
            ignore_closed_pipe(self.summary.differences(name, &differences))?;
            return Ok(Some(Symptom::Differs(differences.remove(0))));
        }
        report::error(&format!("on {name}, the solver {}", reply.verdict));
        if let Verdict::Unanswered(NoAnswer::OnlyOnStderr(_)) = reply.verdict {
            reply.quote("that input");
            return Err(Failure::Reported);
        }
        self.rival.launcher.note_omissions();
        if let Verdict::Unanswered(NoAnswer::Crashed(status)) = reply.verdict {
            let Reply { suspects, printed, .. } = reply.clone();
            return Ok(Some(Symptom::Crashes(Crash { status, suspects, printed })));
        }
        reply.quote("that input");
        let is_unbuilt = matches!(reply.verdict, Verdict::Unanswered(NoAnswer::Unbuilt(_)));
        if is_unbuilt { Err(Failure::Reported) } else { Ok(None) }
    }

    /// Shrinks a case that has gone wrong, saves it or else the original, and fails.
    fn pursue(&mut self, case: &Case, original: Original, symptom: &Symptom) -> Result {
        let Args { part, like, shrink_for, .. } = self.args;
        let (path, solution) = original;
        // With `--like`, every case keeps its full size, and so each run takes longer.
        let least = if like.is_some() { 110 } else { 40 };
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
                format!("the {noun} does not show once the input is made like the file for --like")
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
    fn conclude(&mut self, shrunk: &Shrunk) -> Result {
        if shrunk.ran_out_of_time {
            report::note("shrinking ran out of time; --shrink-for gives it longer");
        }
        let shown = self.summary.shrunk(shrunk);
        if let Symptom::Crashes(crash) = &shrunk.symptom {
            crash.printed.quote(if shrunk.is_smaller { "the shrunk input" } else { "that input" });
        }
        let path = self.save(&shrunk.case)?;
        self.summary.note_the_replay(shrunk, &path);
        ignore_closed_pipe(shown).and(Err(Failure::Reported))
    }

    /// Saves a case, and returns its path.
    pub fn save(&mut self, case: &Case) -> Result<PathBuf> {
        self.save_from(&self.rival.text(case)[..])
    }

    fn save_from(&mut self, text: impl Read) -> Result<PathBuf> {
        status::clear();
        let output = self.output.take().map_or_else(|| Output::unused("woes-case", "txt"), Ok)?;
        output.save(text)?;
        if !self.summary.on_stderr {
            report::note(&format!("saved the input as {}", output.path().display()));
        }
        Ok(output.path().into())
    }
}

/// Says why an input is not shrunk, and fails.
fn give_up(symptom: &Symptom, why: &str) -> Result {
    if let Symptom::Crashes(crash) = symptom {
        crash.printed.quote("that input");
    }
    report::note(why);
    Err(Failure::Reported)
}
