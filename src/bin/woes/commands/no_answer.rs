//! What `compare` and `bench` say when the other solver, the *rival*, gives no answers: what
//! happened, some of its output, and a hint that fits the cause.

use crate::console::failure::Failure;
use crate::console::report;
use crate::console::values::part_number;
use crate::rival::{Cause, NoAnswer, Rival, Stop, Unreadable, other_part};

/// How many lines are quoted from each end of the solver's output. Both ends matter, since Python
/// names the cause of a crash last, and Rust and Java name it first.
const QUOTED: usize = 6;

/// Says on standard error why `rival` gave no answers for the input called `name`.
pub fn report(no_answer: &NoAnswer, rival: &Rival, name: &str) -> Failure {
    let (what, hint) = explain(no_answer, rival);
    report::error(&format!("on {name}, the solver {what}"));
    let mut quoted: Vec<_> = no_answer.printed.iter().map(String::as_str).collect();
    if quoted.len() > 2 * QUOTED + 1 {
        quoted.splice(QUOTED..quoted.len() - QUOTED, ["…"]);
    }
    quoted.into_iter().for_each(report::quote);
    hint.iter().for_each(|hint| report::help(hint));
    Failure::Reported
}

/// What happened, in words that follow "the solver", and the hint if there is one.
fn explain(no_answer: &NoAnswer, rival: &Rival) -> (String, Option<String>) {
    let wanted = match no_answer.question.part {
        Some(_) => "an integer",
        None => "two integers, one for each part (or one, with --part)",
    };
    let missing =
        format!("printed no answers that can be found: its standard output must hold {wanted}");
    let input_hint = Some(how_to_give_input(rival));
    match no_answer.cause {
        Cause::Stopped(stop) => {
            let what = match stop {
                Stop::TimedOut(limit) => {
                    format!("timed out after {limit:.1?}; --timeout gives it longer")
                }
                Stop::Crashed(status) => format!("crashed ({status})"),
            };
            (what, input_hint.filter(|_| !rival.has_answered))
        }
        Cause::NotFound => (missing, None),
        Cause::Unreadable(Unreadable::NoNumbers) => (missing, input_hint),
        Cause::Unreadable(Unreadable::IgnoresInput) => {
            let what = "printed what it prints for any other input, so it cannot have read ours";
            (what.into(), input_hint)
        }
        Cause::Unreadable(Unreadable::OneAnswer(part)) => {
            let part = part.map_or("1 or --part 2".into(), |it| part_number(it).to_string());
            (missing, Some(format!("it prints a single answer; check that with --part {part}")))
        }
        Cause::Unreadable(Unreadable::Constant(part)) => {
            let (part, other) = (part_number(part), part_number(other_part(part)));
            let hint = format!("if it solves only part {other}, check that with --part {other}");
            (format!("printed the same for part {part} as on other inputs"), Some(hint))
        }
    }
}

/// The hint for a solver that may not have got our input.
fn how_to_give_input(rival: &Rival) -> String {
    let fixed_file = match &rival.args().input_as {
        Some(path) => format!("if it reads another file than {}, correct", path.display()),
        None => "if it reads a fixed file, name that with".into(),
    };
    format!("{fixed_file} --input-as PATH; if it takes a path, put {{}} among its arguments")
}
