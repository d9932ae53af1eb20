//! What `compare` and `bench` say when a [`Rival`] gives no answers: what happened, some of its
//! output, and the hints that fit what we have seen.

use crate::console::failure::Result;
use crate::console::report;
use crate::console::values::part_number;
use crate::rival::{
    Args, Cause, EasyRun, NoAnswer, Rival, Stop, Unreadable, other_part, try_easy_input,
};

/// How many lines are quoted from each end of the solver's output. Both ends matter, since Python
/// names the cause of a crash last, and Rust and Java name it first.
const QUOTED: usize = 6;

/// Says on standard error why `rival` gave no answers for the input called `name`. After a crash or
/// a time-out, the hints depend on how the solver does on the easy input, which is returned too.
pub fn report(no_answer: &NoAnswer, rival: &mut Rival, name: &str) -> Result<Option<EasyRun>> {
    report::error(&format!("on {name}, the solver {}", what_happened(no_answer)));
    let mut quoted: Vec<_> = no_answer.printed.iter().map(String::as_str).collect();
    if quoted.len() > 2 * QUOTED + 1 {
        quoted.splice(QUOTED..quoted.len() - QUOTED, ["…"]);
    }
    quoted.into_iter().for_each(report::quote);
    rival.omissions().inspect(|omissions| report::note(omissions));
    match no_answer.cause {
        Cause::Stopped(stop) => return help_after_stop(stop, no_answer, rival).map(Some),
        Cause::NotFound => {}
        Cause::Unreadable(Unreadable::NoNumbers | Unreadable::IgnoresInput) => {
            help_with_input(rival.args());
        }
        Cause::Unreadable(Unreadable::OneAnswer(part)) => {
            let part = part.map_or("1 or --part 2".into(), |it| part_number(it).to_string());
            report::help(&format!("it prints a single answer; check that with --part {part}"));
        }
        Cause::Unreadable(Unreadable::Constant(part)) => {
            let other = part_number(other_part(part));
            report::help(&format!(
                "if it solves only part {other}, check that with --part {other}"
            ));
        }
    }
    Ok(None)
}

/// What happened, in words that follow "the solver".
fn what_happened(no_answer: &NoAnswer) -> String {
    match no_answer.cause {
        Cause::Stopped(Stop::TimedOut(limit)) => {
            format!("timed out after {limit:.1?}; --timeout gives it longer")
        }
        Cause::Stopped(Stop::Crashed(status)) => format!("crashed ({status})"),
        Cause::Unreadable(Unreadable::IgnoresInput) => {
            "printed what it prints for any other input, so it cannot have read ours".into()
        }
        Cause::Unreadable(Unreadable::Constant(part)) => {
            format!("printed the same for part {} as on other inputs", part_number(part))
        }
        Cause::NotFound | Cause::Unreadable(Unreadable::NoNumbers | Unreadable::OneAnswer(_)) => {
            let wanted = match no_answer.question.part {
                Some(_) => "an integer",
                None => "two integers, one for each part (or one, with --part)",
            };
            format!("printed no answers that can be found: its standard output must hold {wanted}")
        }
    }
}

fn help_after_stop(stop: Stop, no_answer: &NoAnswer, rival: &mut Rival) -> Result<EasyRun> {
    if no_answer.was_right {
        report::note("its answers are right");
    }
    let easy_run = try_easy_input(rival, no_answer.question)?;
    report::note(match easy_run {
        EasyRun::Answered => "it does answer a small easy input",
        EasyRun::RightButFailed => {
            "on a small easy input it prints the right answers, and then fails"
        }
        EasyRun::TimedOut => "it times out on a small easy input",
        EasyRun::Unanswered => "it does not answer a small easy input",
    });
    let was_right_but_failed = no_answer.was_right && matches!(stop, Stop::Crashed(_));
    if was_right_but_failed || easy_run == EasyRun::RightButFailed {
        report::help(r#"to ignore its exit status, wrap it: -- sh -c '"$@"; exit 0' sh COMMAND"#);
    }
    if easy_run != EasyRun::Answered && !rival.has_answered {
        help_with_input(rival.args());
    }
    if easy_run == EasyRun::TimedOut {
        report::help(
            "a command that builds first, such as `cargo run`, may need a longer --timeout",
        );
    }
    Ok(easy_run)
}

/// The hints for a solver that may not have got our input.
fn help_with_input(args: &Args) {
    let mut words = args.command.iter().map(|word| word.to_string_lossy());
    if let Some(word) = words.find(|word| word.contains("{}") && word != "{}") {
        let way_round = r#"-- sh -c './day15 --input="$1"' sh {}"#;
        report::help(&format!(
            "{{}} is replaced only as a whole argument, and so not in `{word:.60}`; a shell can put the path there, as in: {way_round}"
        ));
    }
    let fixed_file = match &args.input_as {
        Some(path) => format!("if it reads another file than {}, correct", path.display()),
        None => "if it reads a fixed file, name that with".into(),
    };
    report::help(&format!(
        "{fixed_file} --input-as PATH; if it takes a path, put {{}} among its arguments"
    ));
}
