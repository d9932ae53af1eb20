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

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use warehouse_woes::{Part, Solution};

use crate::console::failure::Result;
pub use answers::Unreadable;
pub use answers::probe::{EasyRun, try_easy_input};
use answers::{Layout, holds_right_answers, probe};
use cases::{Case, Form};
pub use question::{Question, other_part};
pub use reply::{Cause, Difference, NoAnswer, Reply};
pub use run::{Args, Cost, Stop};
use run::{Launcher, Transcript};

/// A *rival* is someone else's solver: a command that is given an input, and prints its answers
/// among any other text. This holds the command, and what we have learnt about its output so far.
pub struct Rival {
    launcher: Launcher,
    /// The form that all our cases must have, if `--like` asks for one.
    pub form: Option<Form>,
    /// Where the solver prints its answers. Learning that takes several runs, so it is done only
    /// once the last integers have been wrong.
    layouts: HashMap<Question, std::result::Result<Layout, Unreadable>>,
    /// Whether any run has given answers, which shows that our inputs reach the solver.
    pub has_answered: bool,
}

impl Rival {
    pub fn new(args: &Args, form: Option<Form>) -> Result<Self> {
        let launcher = Launcher::new(args)?;
        Ok(Self { launcher, form, layouts: HashMap::new(), has_answered: false })
    }

    pub fn args(&self) -> &Args {
        &self.launcher.args
    }

    /// What the copy that `--input-as` makes has left out, as a sentence.
    pub fn omissions(&self) -> Option<String> {
        self.launcher.omissions()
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

    /// Runs the solver on a regular file, and compares its answers with our `solution`. The outer
    /// error means that we could not run the solver, and the inner one that it gave no answers.
    pub fn ask(
        &mut self,
        input: &Path,
        question: Question,
        solution: &Solution,
        time_limit: Option<Duration>,
    ) -> Result<std::result::Result<Reply, NoAnswer>> {
        let Transcript { result, stdout, stderr } = self.launcher.run(input, time_limit)?;
        let cost = match result {
            Ok(cost) => cost,
            Err(stop) => {
                let was_right = holds_right_answers(&stdout, question, solution);
                self.has_answered |= was_right;
                let cause = Cause::Stopped(stop);
                return Ok(Err(NoAnswer { cause, question, printed: stderr, was_right }));
            }
        };
        let read = |layout: &Layout| {
            let answers = layout.read(&stdout, question).ok_or(Cause::NotFound)?;
            Ok(Reply::new(answers, solution, &stdout, cost))
        };
        let mut reply = read(&Layout::LastIntegers);
        if !reply.as_ref().is_ok_and(|reply| reply.differences.is_empty()) {
            if !self.layouts.contains_key(&question) {
                let samples = probe::samples(self, question, time_limit)?;
                self.layouts.insert(question, Layout::learn(&samples, question));
            }
            reply = match &self.layouts[&question] {
                Ok(layout) => read(layout),
                Err(unreadable) => Err(Cause::Unreadable(*unreadable)),
            };
        }
        self.has_answered |= reply.is_ok();
        Ok(reply.map_err(|cause| NoAnswer {
            cause,
            question,
            printed: [stdout, stderr].concat(),
            was_right: false,
        }))
    }
}
