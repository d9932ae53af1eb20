//! A run of the solver that gave no answers: what we say about it, and the hint that fits the cause.

use super::answers::Unreadable;
use super::question::other_part;
use super::{Question, Rival, Stop};
use crate::console::failure::Failure;
use crate::console::report;
use crate::console::values::part_number;

/// How many lines are quoted from each end of the solver's output. Both ends matter, since Python
/// names the cause of a crash last, and Rust and Java name it first.
const QUOTED: usize = 6;

pub struct NoAnswer {
    pub cause: Cause,
    /// What happened, in words that follow "the solver".
    what: String,
    /// The first and last lines that the solver printed.
    quoted: Vec<String>,
    help: Option<String>,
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

impl NoAnswer {
    pub(super) fn new(
        cause: Cause,
        mut quoted: Vec<String>,
        asked: Question,
        rival: &Rival,
    ) -> Self {
        let wanted = match asked.part {
            Some(_) => "an integer",
            None => "two integers, one for each part (or one, with --part)",
        };
        let missing =
            format!("printed no answers that can be found: its standard output must hold {wanted}");
        let input_help = Some(rival.launcher.how_to_give_input());
        let (what, help) = match cause {
            Cause::Stopped(stop) => (stop.to_string(), input_help.filter(|_| !rival.has_answered)),
            Cause::NotFound => (missing, None),
            Cause::Unreadable(Unreadable::NoNumbers) => (missing, input_help),
            Cause::Unreadable(Unreadable::IgnoresInput) => (
                "printed what it prints for any other input, so it cannot have read ours".into(),
                input_help,
            ),
            Cause::Unreadable(Unreadable::OneAnswer(part)) => {
                let part = part.map_or("1 or --part 2".into(), |it| part_number(it).to_string());
                (missing, Some(format!("it prints a single answer; check that with --part {part}")))
            }
            Cause::Unreadable(Unreadable::Constant(part)) => {
                let (part, other) = (part_number(part), part_number(other_part(part)));
                let what = format!("printed the same for part {part} as on other inputs");
                (
                    what,
                    Some(format!("if it solves only part {other}, check that with --part {other}")),
                )
            }
        };
        if quoted.len() > 2 * QUOTED + 1 {
            quoted.splice(QUOTED..quoted.len() - QUOTED, ["…".into()]);
        }
        Self { cause, what, quoted, help }
    }

    /// Says on standard error what went wrong on the input called `name`.
    pub fn report(&self, name: &str) -> Failure {
        report::error(&format!("on {name}, the solver {}", self.what));
        self.quoted.iter().for_each(|line| report::quote(line));
        self.help.iter().for_each(|help| report::help(help));
        Failure::Reported
    }
}
