//! Runs a [`Rival`], checks its answers, and looks for a small [`Case`] on which it goes wrong.
//!
//! | Folder | Job |
//! |---|---|
//! | [`run`] | Running the solver on an input, and collecting what it prints |
//! | [`answers`] | Finding the answers in what it has printed |
//! | [`cases`] | Making and editing cases |
//! | [`shrink`] | Making an input on which it goes wrong as small as possible |

mod answers;
pub mod cases;
mod evidence;
mod question;
mod reply;
mod run;
pub mod shrink;

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use warehouse_woes::{Part, Solution};

use crate::console::failure::Result;
use crate::temporary::scratch::Scratch;
use answers::{Answers, Sample, Study};
use cases::{Case, Form, REAL_SIDE, lines};
pub use evidence::{Evidence, NoAnswer};
pub use question::{PARTS, Question};
use reply::differences;
pub use reply::{Difference, EasyRun, Excerpt, Reply, Verdict};
pub use run::{Args, Cost, release_freed_memory};
use run::{Launcher, Transcript};

/// A *rival* is someone else's solver: a command that is given an input, and prints its answers
/// among any other text. This holds the command, and what we have learnt about its output so far.
pub struct Rival {
    pub launcher: Launcher,
    /// The one part that the solver is to answer, if not both.
    pub part: Option<Part>,
    /// The form that all our cases must have, if `--like` asks for one.
    pub form: Option<Form>,
    evidence: HashMap<(Question, Part), Evidence>,
    /// A study takes several runs, so it is made only once a run has left us in doubt.
    studies: HashMap<Question, (Study, EasyRun)>,
}

impl Rival {
    pub fn new(args: &Args, part: Option<Part>, form: Option<Form>) -> Result<Self> {
        let (evidence, studies) = Default::default();
        Ok(Self { launcher: Launcher::new(args)?, part, form, evidence, studies })
    }

    /// The case, changed to have the form that `--like` asks for, if any. See [`Form::fit`].
    pub fn fit(&self, case: &Case, parts: &[Part]) -> Option<Case> {
        self.form.as_ref().map_or_else(|| Some(case.clone()), |form| form.fit(case, parts))
    }

    /// The text that the solver gets for a case, which must have been through [`Self::fit`] or be
    /// made in the right form.
    pub fn text(&self, case: &Case) -> Vec<u8> {
        self.form.as_ref().map_or_else(|| case.text(), |form| form.text(case))
    }

    /// Runs the solver on a regular file, and compares its answers with our `solution`. It may then
    /// be run on the probes too. An error means that we could not run it.
    pub fn ask(
        &mut self,
        input: &Path,
        solution: &Solution,
        limit: Option<Duration>,
    ) -> Result<Reply> {
        let question = Question::new(self.part, solution.wide);
        let transcript = self.launcher.run(input, limit)?;
        let verdict = self.verdict(&transcript, question, solution, limit)?;
        if let Verdict::Right(_) = verdict {
            let is_small = self.form.is_some() || solution.rows.max(solution.columns) < REAL_SIDE;
            let evidence = if is_small { Evidence::Small } else { Evidence::RealSize };
            question.parts().into_iter().for_each(|part| self.record(question, part, evidence));
        }
        Ok(Reply { question, verdict, printed: Excerpt::of(&transcript) })
    }

    fn verdict(
        &mut self,
        Transcript { result, stdout, is_cut, .. }: &Transcript,
        question: Question,
        solution: &Solution,
        time_limit: Option<Duration>,
    ) -> Result<Verdict> {
        let cost = match result {
            Ok(cost) => *cost,
            Err(why) => {
                let has_run = !matches!(why, NoAnswer::Unbuilt(_));
                if has_run && self.trusted_parts(question) != question.parts() {
                    self.study(question, time_limit)?;
                }
                return Ok(Verdict::Unanswered(why.clone()));
            }
        };
        let last = answers::last_integers(stdout, question);
        let is_right = last.as_ref().is_some_and(|last| differences(last, solution).is_empty());
        if is_right && last.as_ref().is_some_and(answers::stand_alone) {
            return Ok(Verdict::Right(cost));
        }

        self.study(question, time_limit)?;
        let (study @ Study { layout, .. }, _) = &self.studies[&question];
        let was_right =
            question.parts().iter().all(|&it| self.evidence(question, it) >= Evidence::RealSize);
        if was_right && !is_right && study.is_constant(stdout, question) {
            // Its answers were right only because they are those of the input that it has built in.
            self.evidence.retain(|&(asked, _), _| asked != question);
            return Ok(Verdict::Unanswered(NoAnswer::Constant));
        }
        // A solver may take only certain files, and so fail the probes. Its last integers count
        // if they are right, or have been before and have not slipped a line onto part 1's sum.
        let counts = |last: &Answers| {
            let has_slipped = matches!(last[..], [_, (_, two)] if two.is(solution, Part::One));
            if is_right { layout.is_empty() } else { was_right && !has_slipped }
        };
        let answers = match layout.covers(question) {
            true => layout.read(stdout, question, solution),
            false => last.filter(counts).ok_or(NoAnswer::NotFound),
        };
        Ok(match answers.map(|answers| differences(&answers, solution)) {
            Ok(differences) if differences.is_empty() => Verdict::Right(cost),
            _ if *is_cut => Verdict::Unanswered(NoAnswer::TooMuchOutput),
            Ok(differences) => Verdict::Wrong(differences),
            Err(why) => Verdict::Unanswered(why),
        })
    }

    /// Runs the probes, unless that has been done for this question.
    fn study(&mut self, question: Question, time_limit: Option<Duration>) -> Result {
        if self.studies.contains_key(&question) {
            return Ok(());
        }
        let form = self.form.clone();
        let (study, Sample { case, transcript, .. }) =
            Study::of(question, form.as_ref(), |case| {
                self.launcher.run(Scratch::holding(&self.text(case))?.file.path(), time_limit)
            })?;
        study.evidence.iter().for_each(|&(part, evidence)| self.record(question, part, evidence));
        let printed = Excerpt::of(&transcript);
        let verdict = Verdict::Unanswered(transcript.result.err().unwrap_or(NoAnswer::NotFound));
        let easy = EasyRun { case, reply: Reply { question, verdict, printed } };
        self.studies.insert(question, (study, easy));
        Ok(())
    }

    /// Runs the solver on the easy input with the other kind of line end. If it then prints a right
    /// sum, this returns the words for that kind.
    pub fn try_other_line_ends(&mut self, easy: &EasyRun) -> Option<&'static str> {
        let [(how, text), ..] = lines::rewritten(&self.text(&easy.case));
        // The solver has failed already, so a run that cannot be made costs only a hint.
        let run = self.launcher.run(Scratch::holding(&text).ok()?.file.path(), None).ok()?;
        answers::right_parts(&run.stdout, &easy.case.solve()?).next().and(Some(how))
    }

    fn record(&mut self, question: Question, part: Part, evidence: Evidence) {
        self.evidence.insert((question, part), evidence.max(self.evidence(question, part)));
    }

    pub fn evidence(&self, question: Question, part: Part) -> Evidence {
        *self.evidence.get(&(question, part)).unwrap_or(&Evidence::Nothing)
    }

    pub fn trusted_parts(&self, question: Question) -> Vec<Part> {
        let parts = question.parts().into_iter();
        parts.filter(|&part| self.evidence(question, part).is_trusted()).collect()
    }

    /// Returns how the solver did on the easy input, if a verdict may be down to the way in which
    /// it is called. That is so until enough parts are [trusted](Evidence::is_trusted).
    pub fn doubt(&self, &Reply { question, ref verdict, .. }: &Reply) -> Option<EasyRun> {
        let trusted = self.trusted_parts(question);
        let is_certain = match verdict {
            Verdict::Wrong(differences) => differences.iter().any(|it| trusted.contains(&it.part)),
            Verdict::Unanswered(NoAnswer::TimedOut(_) | NoAnswer::Crashed(_)) => {
                !trusted.is_empty()
            }
            Verdict::Unanswered(NoAnswer::NotFound | NoAnswer::Constant | NoAnswer::Missing(_)) => {
                trusted == question.parts()
            }
            _ => true,
        };
        (!is_certain).then(|| self.studies[&question].1.clone())
    }
}
