//! What `compare` and `bench` say when a [`Rival`] has failed and we [doubt](Rival::doubt) that it
//! is called rightly: how it does on the easy input, and a *checklist* of ways to call it.

use std::path::PathBuf;

use warehouse_woes::{Part, Solution};

use crate::console::values::{Words, part_number};
use crate::console::{report, shell};
use crate::rival::{EasyRun, Evidence, NoAnswer, PARTS, Question, Reply, Rival, Verdict};

/// Words that mean something only to a shell.
const OPERATORS: [&str; 8] = ["<", ">", "|", ">>", "2>&1", "&&", "||", ";"];

/// Warns if a `--build` seems to be meant for a shell. We do not wait for a failure: in `a && b`,
/// `a` may succeed, and then an old program is run.
pub fn warn_of_an_operator(build: &Words) {
    let mut words = build.iter().map(|word| word.to_string_lossy());
    if let Some(word) = words.find(|word| is_an_operator(word)) {
        report::warning(&format!("--build has no shell, so `{word:.60}` is a plain argument"));
        report::help(&format!("to have a shell, use: {}", shell::TWO_BUILD_STEPS));
    }
}

/// A `;` usually touches the word before it.
fn is_an_operator(word: &str) -> bool {
    OPERATORS.contains(&word) || word.ends_with(';') && !word.contains(char::is_whitespace)
}

/// Prints the report on standard error, after a run with this `reply` on the input called `name`.
/// That run is shown in full if its `solution` is given.
pub fn report(
    rival: &mut Rival,
    easy: &EasyRun,
    name: &str,
    reply: &Reply,
    solution: Option<&Solution>,
) {
    let question = reply.question;
    let evidence = |part| rival.evidence(question, part);
    let [weaker, stronger] = by_evidence(rival, question);
    let weak = part_number(weaker);
    let strong = part_number(stronger);
    let failed = format!("part {weak} is either wrong or not solved");
    report::error(&match evidence(stronger) {
        it if !it.is_trusted() => "the solver has not been seen right on a small input, so we cannot tell whether it is always wrong or is called in the wrong way".into(),
        _ if question.part.is_some() => format!("the solver reads our input, but {failed}"),
        Evidence::Easy => format!("part {strong} was right on the easy input only, and {failed}"),
        _ => format!("part {strong} was right on a small input, but {failed}"),
    });
    show_run("the easy input", &easy.case.solve().expect("it is valid"), &easy.reply);
    if let Some(solution) = solution {
        show_run(name, solution, reply);
    } else if let Verdict::Unanswered(why @ NoAnswer::TimedOut(_)) = &reply.verdict {
        // A first run has a longer limit than the easy input had.
        report::note(&format!("on {name}, the solver {why}"));
    }
    if question.parts().into_iter().all(|part| evidence(part) == Evidence::Printed) {
        report::note("on a simple input its answers are right, but they do not count as they are");
    }
    let best = evidence(stronger);
    if matches!(best, Evidence::Nothing | Evidence::RealSize)
        && let Some(ends) = rival.try_other_line_ends(easy)
    {
        report::note(&format!("with {ends}, it prints a right sum for the easy input"));
        return report::help(&format!(
            "to check it, name a file with {ends}: woes compare --like REAL"
        ));
    }
    if !best.is_trusted() {
        rival.launcher.note_omissions();
    }
    checklist(rival, question, [&easy.reply, reply]).iter().for_each(|line| report::help(line));
}

/// Both parts, asked for or not, the one with less evidence first.
fn by_evidence(rival: &Rival, question: Question) -> [Part; 2] {
    let mut parts = PARTS;
    parts.sort_by_key(|&part| rival.evidence(question, part));
    parts
}

/// Gives our answers for the input called `name`, and what the solver did with it.
fn show_run(name: &str, solution: &Solution, reply: &Reply) {
    let answer =
        |part: Part| Some(format!("{} in part {}", solution.sum(part)?, part_number(part)));
    let answers: Vec<_> = reply.question.parts().into_iter().filter_map(answer).collect();
    report::note(&format!("for {name}, woes says {}", answers.join(" and ")));
    if let Verdict::Unanswered(
        why @ (NoAnswer::Crashed(_) | NoAnswer::TimedOut(_) | NoAnswer::Unbuilt(_)),
    ) = &reply.verdict
    {
        report::note(&format!("on {name}, the solver {why}"));
    }
    reply.quote(name);
}

/// The ways to call a solver, without those that the evidence and these `replies` rule out.
fn checklist(rival: &Rival, question: Question, replies: [&Reply; 2]) -> Vec<String> {
    let args = &rival.launcher.args;
    let words = args.words();

    let [weaker, stronger] = by_evidence(rival, question);
    let worst = rival.evidence(question, weaker);
    let best = rival.evidence(question, stronger);
    let seen = |level| question.parts().iter().any(|&it| rival.evidence(question, it) == level);
    let misses_input = best == Evidence::Nothing;

    let mut timed_out = false;
    let mut crash = None;
    let mut is_constant = false;
    for reply in replies {
        match reply.verdict {
            Verdict::Unanswered(NoAnswer::TimedOut(_)) => timed_out = true,
            Verdict::Unanswered(NoAnswer::Crashed(status)) => crash = crash.or(Some(status)),
            Verdict::Unanswered(NoAnswer::Constant) => is_constant = true,
            _ => {}
        }
    }
    let ended_well = !timed_out && crash.is_none();

    let mut hints = Vec::new();
    let mut hint = |text: &str| hints.push(text.to_owned());
    if timed_out {
        hint("a command that builds first, such as `cargo run`, may need a longer --timeout");
    }
    if words.iter().any(|word| is_an_operator(word)) {
        hint(&format!(
            "there is no shell, so `<`, `>` and `|` are plain arguments; to have one, use: {}",
            shell::OPERATOR
        ));
    }
    if misses_input {
        hint(&fixed_file_hint(&args.input_as));
    }
    if misses_input && !args.takes_a_path() {
        hint(&path_hint(&words));
    }
    if rival.template.is_none() && !is_constant && (misses_input || seen(Evidence::RealSize)) {
        hint("if it counts on a real input's size, name one with `woes compare --like REAL`");
    }
    if misses_input && ended_well {
        hint(&format!("if its answers go to a file, use: {}", shell::ANSWERS_FILE));
    }
    if misses_input && args.build().is_some() {
        hint(
            "if its input is compiled in, the build may not depend on that file; have it build everything each time, as `make -B` does",
        );
    } else if misses_input {
        hint(&format!(
            "if its input is compiled in, have it built anew: --input-as PATH {}",
            shell::COMPILED_IN
        ));
    }
    // A program that is killed has no code on Unix, and a very large one on Windows.
    let chosen_code = crash.and_then(|status| u8::try_from(status.code()?).ok());
    if let Some(code) = chosen_code.filter(|_| seen(Evidence::Printed)) {
        hint(&format!("to accept exit status {code}, wrap it: {}", shell::accepting(code)));
    }
    if seen(Evidence::Printed) && ended_well {
        hint("have it print its answers last, with part 1 first");
    }
    if question.part.is_none() && best > worst && best >= Evidence::Printed {
        let part = part_number(stronger);
        hint(&format!("if it solves only part {part}, check that with --part {part}"));
    }
    hints
}

fn fixed_file_hint(input_as: &[PathBuf]) -> String {
    if input_as.is_empty() {
        return "if it reads a fixed file, name that with --input-as PATH".into();
    }
    let names: Vec<_> = input_as.iter().map(|path| path.to_string_lossy()).collect();
    format!(
        "if it reads another file than {}, add --input-as PATH for that file",
        names.join(" or ")
    )
}

/// The hints put `{}` in quotes, which does no harm in any shell and is needed in PowerShell.
fn path_hint(words: &[String]) -> String {
    if words.iter().any(|word| word == "-encodedCommand") {
        return r#"PowerShell turns a bare {} into -encodedCommand; write "{}", with the quotes"#
            .into();
    }
    match words.iter().find(|word| word.contains("{}")) {
        Some(word) => format!(
            "{{}} is replaced only as a whole argument, and so not in `{word:.60}`; to have the path there, use: {}",
            shell::PATH_IN_A_WORD
        ),
        None => r#"if it takes a path, put "{}" among its arguments"#.into(),
    }
}
