//! What `compare` and `bench` say when a [`Rival`] has failed and we [doubt](Rival::doubt) that it
//! is called rightly: how it does on the easy input, and a *checklist* of ways to call it.

use warehouse_woes::{Part, Solution};

use crate::console::report;
use crate::console::values::part_number;
use crate::rival::{EasyRun, Evidence, NoAnswer, PARTS, Question, Reply, Rival, Verdict};

/// Words that mean something only to a shell.
const OPERATORS: [&str; 8] = ["<", ">", "|", ">>", "2>&1", "&&", "||", ";"];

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
    let (weak, strong) = (part_number(weaker), part_number(stronger));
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
    if best == Evidence::Nothing
        && let Some(how) = rival.try_other_line_ends(easy)
    {
        report::note(&format!("{how}, it prints a right sum for the easy input"));
        return report::help(&format!("to check it, name a file {how}: woes compare --like REAL"));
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
    let (args, words) = (&rival.launcher.args, rival.launcher.args.words());
    let names: Vec<_> = args.input_as.iter().map(|path| path.to_string_lossy()).collect();
    let fixed_file = match names.is_empty() {
        true => "if it reads a fixed file, name that with".into(),
        false => format!("if it reads another file than {}, correct", names.join(" or ")),
    };
    let path = match words.iter().find(|word| word.contains("{}") && *word != "{}") {
        Some(word) => format!(
            r#"{{}} is replaced only as a whole argument, and so not in `{word:.60}`; a shell can put the path there, as in: -- sh -c './day15 --input="$1"' sh {{}}"#
        ),
        None => "if it takes a path, put {} among its arguments".into(),
    };

    let [weaker, stronger] = by_evidence(rival, question);
    let (worst, best) = (rival.evidence(question, weaker), rival.evidence(question, stronger));
    let seen = |level| question.parts().iter().any(|&it| rival.evidence(question, it) == level);
    let misses_input = best == Evidence::Nothing;
    let verdicts = replies.map(|reply| &reply.verdict);
    let timed_out =
        verdicts.iter().any(|it| matches!(it, Verdict::Unanswered(NoAnswer::TimedOut(_))));
    let crashed = verdicts.iter().any(|it| matches!(it, Verdict::Unanswered(NoAnswer::Crashed(_))));
    let is_constant =
        verdicts.iter().any(|it| matches!(it, Verdict::Unanswered(NoAnswer::Constant)));
    let ended_well = !timed_out && !crashed;
    let lines = [
        (
            timed_out,
            "a command that builds first, such as `cargo run`, may need a longer --timeout",
        ),
        (
            words.iter().any(|word| OPERATORS.contains(&&**word)),
            r#"there is no shell, so `<`, `>` and `|` are plain arguments; to have one, use: -- sh -c './day15 "$1" | tail' sh {}"#,
        ),
        (misses_input, &format!("{fixed_file} --input-as PATH")),
        (misses_input && !args.takes_a_path(), &path),
        (
            rival.form.is_none() && !is_constant && (misses_input || seen(Evidence::RealSize)),
            "if it counts on a real input's size, name one with `woes compare --like REAL`",
        ),
        (
            misses_input && ended_well || seen(Evidence::OnStderr),
            "if its answers go to standard error or a file, use: -- sh -c './day15 2>&1' or -- sh -c './day15; cat answers.txt'",
        ),
        (
            misses_input,
            "if its input is compiled in, have it built anew: --input-as PATH --build 'cargo build --release' -- target/release/day15",
        ),
        (
            seen(Evidence::Printed) && crashed,
            r#"to ignore its exit status, wrap it: -- sh -c '"$@"; exit 0' sh COMMAND"#,
        ),
        (
            seen(Evidence::Printed) && ended_well,
            "have it print its answers last, with part 1 first",
        ),
        (
            question.part.is_none() && best > worst && best >= Evidence::Printed,
            &format!(
                "if it solves only part {0}, check that with --part {0}",
                part_number(stronger)
            ),
        ),
    ];
    lines.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line.into()).collect()
}
