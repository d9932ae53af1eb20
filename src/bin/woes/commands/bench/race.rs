//! A *race* times `woes solve` and other solvers as whole processes, and checks every answer.

use std::ffi::OsString;

use warehouse_woes::{Part, Solution};

use super::figures::{Finish, Identity, Miss, Ratio, Side};
use super::interval::FEWEST_ROUNDS;
use super::method::Method;
use crate::commands::checklist;
use crate::console::failure::{Context, Failure, Result};
use crate::console::{report, shell, values};
use crate::input::stored::StoredInput;
use crate::rival::{self, Cost, Limits, NoAnswer, Question, Reply, Rival, Verdict};

const NO_ANSWER: &str = "no answer";

/// An *entrant* is a solver that takes part in the races.
pub struct Entrant {
    pub identity: Identity,
    rival: Rival,
    /// The checklist is given only once, however many inputs the solver fails on.
    has_had_the_checklist: bool,
}

/// Races the `others` on an input, and returns an entry for `woes` and then one for each of them.
/// One that fails is reported, and is not run on this input again.
pub fn run(
    method: &Method,
    input: &StoredInput,
    solution: &Solution,
    others: &mut [Entrant],
    heading: &str,
) -> Result<Vec<Result<Finish, Miss>>> {
    let mut woes = ourselves(method, Question::new(method.part, solution.wide), others)?;
    let mut entrants: Vec<_> = [&mut woes].into_iter().chain(others).collect();
    // Each entrant's trials, or why it has left the race.
    let mut all: Vec<_> = entrants.iter().map(|_| Ok(Vec::new())).collect();
    let mut order: Vec<_> = (0..all.len()).collect();
    for round in method.rounds(FEWEST_ROUNDS, heading) {
        for &index in &order {
            let Ok(trials) = &mut all[index] else { continue };
            match entrants[index].trial(input, solution)? {
                Ok(trial) => trials.push(trial),
                Err(_) if index == 0 => return Err(Failure::Reported),
                Err(miss) => all[index] = Err(miss),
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
    let finish = |index: usize, trials: Vec<Cost>| Finish {
        side: Side::new(&trials),
        against_woes: ours.as_ref().filter(|_| index > 0).map(|ours| Ratio::new(&trials, ours)),
        against_first: first.as_ref().filter(|_| index > 1).map(|first| Ratio::new(&trials, first)),
    };
    Ok((0..).zip(all).map(|(index, entry)| entry.map(|trials| finish(index, trials))).collect())
}

impl Entrant {
    pub fn new(args: &rival::Args, part: Option<Part>, name: Option<&str>) -> Result<Self> {
        let identity = Identity { name: name.map(String::from), command: args.words() };
        Ok(Self { identity, rival: Rival::new(args, part, None)?, has_had_the_checklist: false })
    }

    /// Says which lines the solver's answers were read from, unless they were the usual ones.
    pub fn note_unusual_lines(&self) {
        let name = format!("`{}`", self.identity.label());
        self.rival.unusual_lines.iter().for_each(|lines| lines.quote(&name));
    }

    /// A *trial* is one timed run of a solver in a race. A run is not timed if the one before it in
    /// that copy had another input, since the solver may then build itself anew. The inner error is
    /// the solver's failure, and the outer one is ours or the input's.
    fn trial(&mut self, input: &StoredInput, solution: &Solution) -> Result<Result<Cost, Miss>> {
        rival::release_freed_memory();
        let may_build = self.rival.launcher.is_new_to_the_copy(&input.path);
        let ask = || self.rival.ask(&input.path, solution, Limits::default());
        Ok(match input.while_unchanged(ask) {
            Ok(Reply { verdict: Verdict::Right(_), .. }) if may_build => {
                self.trial(input, solution)?
            }
            Ok(Reply { verdict: Verdict::Right(cost), .. }) => Ok(cost),
            Ok(reply) => Err(self.miss(&reply, input)),
            Err(why @ Failure::Solver(_)) => Err(Miss::reported(&why, "no_answer", NO_ANSWER)),
            Err(failure) => return Err(failure),
        })
    }

    /// Reports how the solver has failed on an input.
    fn miss(&mut self, reply: &Reply, input: &StoredInput) -> Miss {
        let name = &input.source.name();
        let (kind, verdict) = match reply.verdict {
            Verdict::Wrong(_) => ("wrong", "wrong"),
            Verdict::Unanswered(NoAnswer::Crashed(_)) => ("crashed", "crashed"),
            Verdict::Unanswered(NoAnswer::Unbuilt(_)) => ("build_failed", "build failed"),
            Verdict::Unanswered(NoAnswer::TimedOut(limit)) => {
                ("timed_out", &*format!("over {} s", limit.as_secs_f64()))
            }
            _ => ("no_answer", NO_ANSWER),
        };
        let label = self.identity.label();
        let failure = Failure::Other(format!("on {name}, `{label}` {}", reply.verdict));
        let miss = Miss::reported(&failure, kind, verdict);
        reply.quote(name);
        match self.rival.doubt(reply) {
            None => match reply.verdict {
                Verdict::Wrong(_) => self.suggest_shrinking(input),
                Verdict::Unanswered(NoAnswer::Crashed(_)) => {
                    self.rival.launcher.note_omissions();
                    self.suggest_shrinking(input);
                }
                Verdict::Unanswered(NoAnswer::OnlyOnStderr(_)) => {}
                _ => self.rival.launcher.note_omissions(),
            },
            Some(_) if self.has_had_the_checklist => {}
            Some(easy) => {
                checklist::report(&mut self.rival, &easy, name, reply, None);
                self.has_had_the_checklist = true;
            }
        }
        miss
    }

    fn suggest_shrinking(&self, input: &StoredInput) {
        let mut words = vec![input.source.argument()];
        words.extend(input.reading.flags());
        if let Some(part) = self.rival.part {
            words.extend(["--part".into(), values::part_number(part).to_string()]);
        }
        words.extend(self.rival.launcher.args.flags());
        report::help(&format!("to shrink that input: woes compare {}", shell::join(&words)));
    }
}

/// `woes` reads a file if any of the `others` does, and otherwise standard input.
pub fn woes_reads_a_file(others: &[Entrant]) -> bool {
    let mut all = others.iter().map(|entrant| &entrant.rival.launcher.args);
    all.any(|args| args.takes_a_path() || !args.input_as.is_empty())
}

/// Our side of a race: `woes solve`, run as a rival is.
fn ourselves(method: &Method, question: Question, others: &[Entrant]) -> Result<Entrant> {
    let mut words = vec!["solve".to_owned()];
    words.extend(method.reading.flags());
    words.extend(question.part.map(|part| format!("--part={}", values::part_number(part))));
    words.extend(method.simulate_all.then(|| "--simulate-all".into()));
    if woes_reads_a_file(others) {
        words.extend(["--".into(), "{}".into()]);
    }
    let program = std::env::current_exe().cannot("find woes")?.into();
    let command = [program].into_iter().chain(words.into_iter().map(OsString::from)).collect();
    let args = rival::Args { timeout: Some(values::LONGEST), command, ..Default::default() };
    Entrant::new(&args, method.part, Some("woes"))
}
