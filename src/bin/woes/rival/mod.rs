//! Another solver: a command that is given an input, and prints answers.
//!
//! ```text
//! launcher.rs ─────▶ process.rs ─────▶ numbers.rs ─────▶ layout.rs ──────▶ a reply
//! where it runs      how it ended      all it printed    which numbers are its answers
//! └─ stand_in.rs     └─ tree.rs                          ├─ probe.rs  easy inputs to learn from
//!                                                        ├─ study.rs  what they show
//!                                                        └─ slot.rs   finding a number again
//! ```

mod launcher;
mod layout;
mod mirror;
mod numbers;
mod probe;
mod process;
mod question;
mod slot;
mod stand_in;
mod study;
mod tree;

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use warehouse_woes::{Part, Solution};

use crate::console::failure::{Failure, Result};
use crate::console::values::part_number;
use crate::console::{escape, report};
pub use launcher::Args;
use launcher::Launcher;
use layout::{Layout, Unreadable};
use numbers::Number;
pub use process::Cost;
use process::Transcript;
pub use question::Question;

pub struct Rival {
    launcher: Launcher,
    /// Learnt the first time that the last integers are not the right answers.
    layouts: HashMap<Question, std::result::Result<Layout, Unreadable>>,
    has_answered: bool,
}

/// The solver's answers, held against ours.
pub struct Reply {
    pub differences: Vec<Difference>,
    /// The lines that the answers were read from.
    pub lines: Vec<String>,
    pub cost: Cost,
}

/// One part on which two solvers disagree.
#[derive(Clone)]
pub struct Difference {
    pub part: Part,
    ours: u128,
    theirs: String,
}

/// Why there is no reply.
pub struct NoAnswer {
    what: String,
    /// The first and last lines that the solver printed.
    said: Vec<String>,
    help: Option<String>,
    /// False if every input would fare the same.
    pub input_matters: bool,
}

impl Rival {
    pub fn new(args: &Args) -> Result<Self> {
        Ok(Self { launcher: Launcher::new(args)?, layouts: HashMap::new(), has_answered: false })
    }

    pub fn args(&self) -> &Args {
        &self.launcher.args
    }

    /// Runs the solver on a regular file, for which ours gave `solution`.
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
                let help = (!self.has_answered).then(|| self.launcher.how_to_give_input());
                let (what, said) = (stop.to_string(), ends(stderr));
                return Ok(Err(NoAnswer { what, said, help, input_matters: true }));
            }
        };
        let reply = |answers| Reply::new(answers, solution, &stdout, cost);
        let mut reply_found = Layout::LastIntegers.read(&stdout, question).map(reply);
        let mut cause = None;
        if reply_found.as_ref().is_none_or(|reply| !reply.differences.is_empty()) {
            if !self.layouts.contains_key(&question) {
                let samples = probe::samples(&mut self.launcher, question)?;
                self.layouts.insert(question, Layout::learn(&samples, question));
            }
            let layout = self.layouts[&question].as_ref();
            reply_found = layout.ok().and_then(|layout| layout.read(&stdout, question)).map(reply);
            cause = layout.err().copied();
        }
        self.has_answered |= reply_found.is_some();
        Ok(reply_found.ok_or_else(|| self.unread(cause, question, [stdout, stderr].concat())))
    }

    /// For output in which the answers cannot be found.
    fn unread(&self, cause: Option<Unreadable>, question: Question, said: Vec<String>) -> NoAnswer {
        let wanted = match question.part {
            Some(_) => "an integer",
            None => "two integers, one for each part (or one, with --part)",
        };
        let missing =
            format!("printed no answers that can be found: its standard output must hold {wanted}");
        let (what, help) = match cause {
            None => (missing, None),
            Some(Unreadable::NoNumbers) => (missing, Some(self.launcher.how_to_give_input())),
            Some(Unreadable::OneAnswer(part)) => {
                let part = part.map_or("1 or --part 2".into(), |it| part_number(it).to_string());
                (missing, Some(format!("it prints a single answer; check that with --part {part}")))
            }
            Some(Unreadable::IgnoresInput) => (
                "printed what it prints for any other input, so it cannot have read ours".into(),
                Some(self.launcher.how_to_give_input()),
            ),
        };
        NoAnswer { what, said: ends(said), help, input_matters: cause.is_none() }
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

impl NoAnswer {
    /// Says what went wrong on the input called `name`.
    pub fn report(&self, name: &str) -> Failure {
        report::error(&format!("on {name}, the solver {}", self.what));
        self.said.iter().for_each(|line| report::quote(line));
        self.help.iter().for_each(|help| report::help(help));
        Failure::Reported
    }
}

/// A few lines from each end. Python names a crash's cause last, Rust and Java first.
fn ends(mut lines: Vec<String>) -> Vec<String> {
    const EACH: usize = 6;
    if lines.len() > 2 * EACH + 1 {
        lines.splice(EACH..lines.len() - EACH, ["…".into()]);
    }
    lines
}
