//! What `compare` and `bench` say when a [`Rival`] has failed and is not
//! [trusted](Rival::trusted_parts): how it does on the easy input, and a checklist of the ways to
//! call it that may help.

use warehouse_woes::{Part, Solution};

use crate::console::failure::Result;
use crate::console::report;
use crate::console::values::part_number;
use crate::rival::{Args, Question, Reply, Rival, Stop, Study, Verdict};

/// Prints the report on standard error. `file` has the name, the solution and the solver's reply
/// for an input of the user's, if that is to be shown too.
pub fn report(
    rival: &mut Rival,
    question: Question,
    file: Option<(&str, &Solution, &Reply)>,
) -> Result {
    let (args, has_form) = (rival.args().clone(), rival.form.is_some());
    rival.note_omissions();
    let study = rival.study(question, None)?;
    let right_part = study.layout.trusted.first().map(|&part| part_number(part));
    report::error(&match right_part {
        Some(right) => {
            format!("part {right} was right, but part {} is either wrong or not solved", 3 - right)
        }
        None => "the solver has not been seen right on a small input, so we cannot tell whether it is always wrong or is called in the wrong way".into(),
    });
    let easy = &study.easy;
    show_run("the easy input", &easy.solution, question, &easy.reply);
    if let Some((name, solution, reply)) = file {
        show_run(name, solution, question, reply);
    }
    if let Some(right) = right_part {
        report::help(&format!("if it solves only part {right}, check that with --part {right}"));
        return Ok(());
    }
    if question.parts().iter().all(|part| easy.right_parts.contains(part)) {
        report::note("its answers are right");
    }
    checklist(study, &args, has_form).iter().for_each(|line| report::help(line));
    Ok(())
}

/// Gives our answers for the input called `name`, and what the solver did with it.
fn show_run(name: &str, solution: &Solution, question: Question, reply: &Reply) {
    let answer =
        |part: Part| Some(format!("{} in part {}", solution.sum(part)?, part_number(part)));
    let answers: Vec<_> = question.parts().into_iter().filter_map(answer).collect();
    report::note(&format!("for {name}, woes says {}", answers.join(" and ")));
    if let Verdict::Stopped(_) = reply.verdict {
        report::note(&format!("on {name}, the solver {}", reply.verdict));
    }
    reply.printed.quote(name);
}

/// The ways to call a solver, without those that the study rules out.
fn checklist(study: &Study, args: &Args, has_form: bool) -> Vec<String> {
    let fixed_file = match args.input_as.first() {
        Some(path) => format!("if it reads another file than {}, correct", path.display()),
        None => "if it reads a fixed file, name that with".into(),
    };
    let path = match args.words().into_iter().find(|word| word.contains("{}") && word != "{}") {
        Some(word) => format!(
            r#"{{}} is replaced only as a whole argument, and so not in `{word:.60}`; a shell can put the path there, as in: -- sh -c './day15 --input="$1"' sh {{}}"#
        ),
        None => "if it takes a path, put {} among its arguments".into(),
    };
    let misses_input = !study.reads_our_input;
    let stop =
        if let Verdict::Stopped(stop) = study.easy.reply.verdict { Some(stop) } else { None };
    let has_a_sum = !study.easy.right_parts.is_empty();
    let lines = [
        (misses_input, &*format!("{fixed_file} --input-as PATH")),
        (misses_input && !args.takes_a_path(), &path),
        (
            !has_form && !study.takes_small_inputs,
            "if it counts on a real input's size, name one with `woes compare --like REAL`",
        ),
        (
            !study.uses_stdout && (stop.is_none() || study.reads_our_input),
            "if its answers go to standard error or a file, use: -- sh -c './day15 2>&1' or -- sh -c './day15; cat answers.txt'",
        ),
        (
            misses_input,
            "if its input is compiled in, have it built anew: --input-as PATH -- cargo run",
        ),
        (
            matches!(stop, Some(Stop::TimedOut(_))),
            "a command that builds first, such as `cargo run`, may need a longer --timeout",
        ),
        (
            has_a_sum && matches!(stop, Some(Stop::Crashed(_))),
            r#"to ignore its exit status, wrap it: -- sh -c '"$@"; exit 0' sh COMMAND"#,
        ),
        (has_a_sum && stop.is_none(), "have it print its answers last, with part 1 first"),
    ];
    lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line.into()).collect()
}
