//! A *race* times `woes solve` and other solvers as whole processes, and checks every answer.

use std::ffi::OsString;

use warehouse_woes::Solution;

use super::figures::{Finish, Miss, Ratio, Side, Trial};
use super::interval::FEWEST_ROUNDS;
use super::measure::Method;
use super::memory;
use crate::commands::no_answer;
use crate::console::failure::{Context, Failure, Result};
use crate::console::values;
use crate::input::stored::StoredInput;
use crate::rival::{self, Question, Reply, Rival, Stop, Verdict};

const NO_ANSWER: &str = "no answer";

/// A solver's trials on one input, or why it has left the race.
type Trials = std::result::Result<Vec<Trial>, Miss>;

/// Races the `rivals` on an input, and returns an entry for `woes` and then one for each of them. A
/// rival that fails is reported, and is not run on this input again.
pub fn run(
    method: &Method,
    input: &StoredInput,
    solution: &Solution,
    rivals: &mut [Rival],
) -> Result<Vec<std::result::Result<Finish, Miss>>> {
    let (name, question) = (input.source.name(), Question::new(method.part, solution.wide));
    let mut woes = ourselves(method, question, rivals)?;
    let mut solvers: Vec<_> = [&mut woes].into_iter().chain(rivals).collect();
    let mut all: Vec<Trials> = solvers.iter().map(|_| Ok(Vec::new())).collect();
    let mut order: Vec<_> = (0..all.len()).collect();
    for round in method.rounds(FEWEST_ROUNDS) {
        for &index in &order {
            let (solver, Ok(trials)) = (&mut *solvers[index], &mut all[index]) else { continue };
            let floor = memory::lower_floor();
            match input.while_unchanged(|| solver.ask(&input.path, question, solution, None)) {
                Ok(Reply { verdict: Verdict::Right(cost), .. }) => {
                    trials.push(Trial { cost, floor })
                }
                Ok(reply) if index == 0 => {
                    return Err(Failure::Other(format!("on {name}, woes {}", reply.verdict)));
                }
                Ok(reply) => all[index] = Err(miss(&reply, solver, question, &name)?),
                Err(failure) if index == 0 || matches!(failure, Failure::Input(..)) => {
                    return Err(failure);
                }
                Err(failure) => all[index] = Err(Miss::reported(&failure, "no_answer", NO_ANSWER)),
            }
        }
        // A run gains or loses by what ran just before it. So the order rotates, and is reversed
        // after each full turn.
        order.rotate_left(1);
        if (round + 1) % order.len() == 0 {
            order.reverse();
        }
    }

    let [ours, first] = [0, 1].map(|index| all[index].as_ref().ok().cloned());
    let finish = |index: usize, trials: Vec<Trial>| Finish {
        side: Side::new(&trials),
        against_woes: ours.as_ref().filter(|_| index > 0).map(|ours| Ratio::new(&trials, ours)),
        against_first: first.as_ref().filter(|_| index > 1).map(|first| Ratio::new(&trials, first)),
    };
    Ok((0..).zip(all).map(|(index, entry)| entry.map(|trials| finish(index, trials))).collect())
}

/// Reports how a rival has failed on the input called `name`.
fn miss(reply: &Reply, rival: &mut Rival, question: Question, name: &str) -> Result<Miss> {
    let (kind, verdict) = match reply.verdict {
        Verdict::Wrong(_) => ("wrong", "wrong"),
        Verdict::Stopped(Stop::Crashed(_)) => ("crashed", "crashed"),
        Verdict::Stopped(Stop::TimedOut(limit)) => {
            ("timed_out", &*format!("over {} s", limit.as_secs_f64()))
        }
        _ => ("no_answer", NO_ANSWER),
    };
    let command = rival.args().words().join(" ");
    let failure = Failure::Other(format!("on {name}, `{command}` {}", reply.verdict));
    let miss = Miss::reported(&failure, kind, verdict);
    reply.printed.quote(name);
    if rival.accounts_for(&reply.verdict, question)? {
        rival.note_omissions();
    } else if !std::mem::replace(&mut rival.has_had_the_checklist, true) {
        no_answer::report(rival, question, None)?;
    }
    Ok(miss)
}

/// Our side of a race: `woes solve`, run as a rival is. It reads a file if any rival does, and
/// otherwise standard input.
fn ourselves(method: &Method, question: Question, rivals: &[Rival]) -> Result<Rival> {
    let mut words = vec!["solve".to_owned()];
    words.extend(method.reading.flags());
    words.extend(question.part.map(|part| format!("--part={}", values::part_number(part))));
    words.extend(method.simulate_all.then(|| "--simulate-all".into()));
    if rivals.iter().map(Rival::args).any(|args| args.takes_a_path() || !args.input_as.is_empty()) {
        words.extend(["--".into(), "{}".into()]);
    }
    let program = std::env::current_exe().cannot("find woes")?.into();
    let command = [program].into_iter().chain(words.into_iter().map(OsString::from)).collect();
    Rival::new(&rival::Args { input_as: Vec::new(), timeout: Some(values::LONGEST), command }, None)
}
