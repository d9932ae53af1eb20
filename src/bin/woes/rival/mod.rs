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
mod question;
mod reply;
mod run;
pub mod shrink;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use warehouse_woes::{Part, Solution};

use crate::console::failure::Result;
pub use answers::Study;
use answers::last_integers;
use cases::{Case, Form, REAL_SIDE};
pub use question::Question;
use reply::differences;
pub use reply::{Difference, Excerpt, Reply, Verdict};
pub use run::{Args, Cost, Stop};
use run::{Launcher, Transcript};

/// A *rival* is someone else's solver: a command that is given an input, and prints its answers
/// among any other text. This holds the command, and what we have learnt about its output so far.
pub struct Rival {
    launcher: Launcher,
    /// The form that all our cases must have, if `--like` asks for one.
    pub form: Option<Form>,
    /// Whether a race has said how the solver might be called. It says so only once.
    pub has_had_the_checklist: bool,
    /// The questions to which the solver's last integers have been the right answers.
    answered: HashSet<Question>,
    /// Those of them for which that was on a small input, or one in the form that `--like` gives.
    answered_small: HashSet<Question>,
    /// A study takes several runs, so it is made only once the solver has failed.
    studies: HashMap<Question, Study>,
}

impl Rival {
    pub fn new(args: &Args, form: Option<Form>) -> Result<Self> {
        let launcher = Launcher::new(args)?;
        let (has_had_the_checklist, answered, answered_small, studies) = Default::default();
        Ok(Self { launcher, form, has_had_the_checklist, answered, answered_small, studies })
    }

    pub fn args(&self) -> &Args {
        &self.launcher.args
    }

    /// Says what the copy that `--input-as` makes has left out, if there is one.
    pub fn note_omissions(&self) {
        self.launcher.stand_in.iter().for_each(|stand_in| stand_in.note_omissions());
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

    /// Runs the solver on a regular file, and compares its answers with our `solution`. An error
    /// means that we could not run the solver.
    pub fn ask(
        &mut self,
        input: &Path,
        question: Question,
        solution: &Solution,
        time_limit: Option<Duration>,
    ) -> Result<Reply> {
        let transcript = self.launcher.run(input, time_limit)?;
        let verdict = self.verdict(&transcript, question, solution, time_limit)?;
        Ok(Reply { verdict, printed: Excerpt::of(&transcript) })
    }

    fn verdict(
        &mut self,
        Transcript { result, stdout, is_cut, .. }: &Transcript,
        question: Question,
        solution: &Solution,
        time_limit: Option<Duration>,
    ) -> Result<Verdict> {
        let cost = match *result {
            Ok(cost) => cost,
            Err(stop) => return Ok(Verdict::Stopped(stop)),
        };
        let last = last_integers(stdout, question);
        if last.as_ref().is_some_and(|answers| differences(answers, solution).is_empty()) {
            self.answered.insert(question);
            if self.form.is_some() || solution.rows.max(solution.columns) < REAL_SIDE {
                self.answered_small.insert(question);
            }
            return Ok(Verdict::Right(cost));
        }

        let layout = &self.study(question, time_limit)?.layout;
        let answers = match layout.covers(question) {
            true => layout.read(stdout, question),
            false => last.filter(|_| self.answered.contains(&question)),
        };
        Ok(match answers.map(|answers| differences(&answers, solution)) {
            Some(differences) if differences.is_empty() => Verdict::Right(cost),
            _ if *is_cut => Verdict::TooMuchOutput,
            Some(differences) => Verdict::Wrong(differences),
            None => Verdict::NotFound,
        })
    }

    /// What the probes show. They are run the first time that this is called for a question.
    pub fn study(&mut self, question: Question, time_limit: Option<Duration>) -> Result<&Study> {
        if !self.studies.contains_key(&question) {
            let study = Study::of(self, question, time_limit)?;
            self.studies.insert(question, study);
        }
        Ok(&self.studies[&question])
    }

    /// The parts of a question that are *trusted*: the solver has been exactly right in them on a
    /// small input, or on one in the form that `--like` gives. Until then we cannot tell a solver
    /// that is always wrong from one that is called in the wrong way.
    pub fn trusted_parts(&mut self, question: Question) -> Result<Vec<Part>> {
        let mut parts = question.parts();
        if !self.answered_small.contains(&question) {
            let trusted = &self.study(question, None)?.layout.trusted;
            parts.retain(|part| trusted.contains(part));
        }
        Ok(parts)
    }

    /// Whether enough parts are [trusted](Self::trusted_parts) to put a verdict down to the solver
    /// and the input, and not to the way in which the solver is called.
    pub fn accounts_for(&mut self, verdict: &Verdict, question: Question) -> Result<bool> {
        let trusted = self.trusted_parts(question)?;
        Ok(match verdict {
            Verdict::Right(_) | Verdict::TooMuchOutput => true,
            Verdict::Wrong(differences) => differences.iter().any(|it| trusted.contains(&it.part)),
            Verdict::Stopped(_) => !trusted.is_empty(),
            Verdict::NotFound => trusted == question.parts(),
        })
    }
}
