//! Other people's solvers. A *rival* is such a solver: a command that is given an input, and prints
//! its answers among any other text. A *case* is an input that we make for it.
//!
//! | Folder | Job |
//! |---|---|
//! | `run/` | Running the solver on an input, and collecting what it prints |
//! | `answers/` | Finding the answers in what it has printed |
//! | `cases/` | Making and editing cases |
//! | `shrink/` | Making an input on which it goes wrong as small as possible |

mod answers;
pub mod cases;
mod question;
mod run;
pub mod shrink;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use warehouse_woes::{Part, Solution};

use crate::console::escape;
use crate::console::failure::Result;
use crate::console::values::part_number;
pub use answers::Unreadable;
use answers::{Layout, Number, probe};
use cases::{Case, Form};
pub use question::{Question, other_part};
pub use run::{Args, Cost, Stop};
use run::{Launcher, Transcript};

/// Another solver, and what we have learnt about its output so far.
pub struct Rival {
    launcher: Launcher,
    /// The *form* that `--like` asks for: the map size, robot start, number of moves and line ends
    /// that all our cases must have.
    pub form: Option<Form>,
    /// Where the solver prints its answers. Most solvers print them last. Only if the last integers
    /// are wrong do we learn the places, by running the solver on easy inputs called *probes*.
    layouts: HashMap<Question, std::result::Result<Layout, Unreadable>>,
    /// Whether any run has given answers, which shows that our inputs reach the solver.
    pub has_answered: bool,
}

/// The solver's answers, compared with ours.
pub struct Reply {
    /// Empty if the solver is right.
    pub differences: Vec<Difference>,
    /// The lines that the answers were read from.
    pub lines: Vec<String>,
    pub cost: Cost,
}

/// One part on which the two solvers disagree.
#[derive(Clone)]
pub struct Difference {
    pub part: Part,
    ours: u128,
    theirs: String,
}

/// A run of the solver that gave no answers.
pub struct NoAnswer {
    pub cause: Cause,
    pub question: Question,
    /// The lines of its output that may show what went wrong.
    pub printed: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Cause {
    /// The solver crashed or timed out.
    Stopped(Stop),
    /// On this input, the answers are not where the solver usually prints them.
    NotFound,
    /// The solver would fail in the same way on every input.
    Unreadable(Unreadable),
}

impl Rival {
    pub fn new(args: &Args, form: Option<Form>) -> Result<Self> {
        let launcher = Launcher::new(args)?;
        Ok(Self { launcher, form, layouts: HashMap::new(), has_answered: false })
    }

    pub fn args(&self) -> &Args {
        &self.launcher.args
    }

    /// The case, changed to have the form that `--like` asks for, if any. See [`Form::fit`].
    pub fn fit(&self, case: &Case, part: Part) -> Option<Case> {
        self.form.as_ref().map_or_else(|| Some(case.clone()), |form| form.fit(case, part))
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
                return Ok(Err(NoAnswer {
                    cause: Cause::Stopped(stop),
                    question,
                    printed: stderr,
                }));
            }
        };
        let read = |layout: &Layout| {
            let answers = layout.read(&stdout, question).ok_or(Cause::NotFound)?;
            Ok(Reply::new(answers, solution, &stdout, cost))
        };
        let mut reply = read(&Layout::LastIntegers);
        if !reply.as_ref().is_ok_and(|reply| reply.differences.is_empty()) {
            if !self.layouts.contains_key(&question) {
                let samples = probe::samples(self, question)?;
                self.layouts.insert(question, Layout::learn(&samples, question));
            }
            reply = match &self.layouts[&question] {
                Ok(layout) => read(layout),
                Err(unreadable) => Err(Cause::Unreadable(*unreadable)),
            };
        }
        self.has_answered |= reply.is_ok();
        Ok(reply.map_err(|cause| NoAnswer { cause, question, printed: [stdout, stderr].concat() }))
    }
}

impl Reply {
    fn new(answers: Vec<(Part, Number)>, ours: &Solution, stdout: &[String], cost: Cost) -> Self {
        let mut lines: Vec<_> = answers.iter().map(|(_, number)| number.line).collect();
        lines.sort();
        lines.dedup();
        let differs = |(part, theirs): (Part, Number)| {
            let ours = question::sum(ours, part).filter(|&ours| !theirs.is(ours))?;
            Some(Difference { part, ours, theirs: theirs.text.into() })
        };
        let mut differences: Vec<_> = answers.into_iter().filter_map(differs).collect();
        differences.dedup_by_key(|difference| difference.part);
        Self { differences, lines: lines.iter().map(|&line| stdout[line].clone()).collect(), cost }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, ours, theirs } = self;
        let theirs = escape::text(theirs);
        write!(f, "part {}: woes says {ours}, the solver says {theirs:.60}", part_number(*part))
    }
}
