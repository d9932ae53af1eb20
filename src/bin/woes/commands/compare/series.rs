//! The series of inputs that `woes compare` makes when it is given no FILE.

use std::time::{Duration, Instant};

use clap::Parser;

use super::comparison::Comparison;
use super::{Args, large};
use crate::commands::generate;
use crate::console::failure::{Failure, Result, ignore_closed_pipe};
use crate::console::{escape, report, status};
use crate::rival::cases::Case;
use crate::rival::cases::generated::{self, Generated};
use crate::rival::{Cost, NoAnswer, Reply, Verdict};

const ALL_SQUARE: &str = "all maps were square, as real ones are; --oblong tries other shapes too";
/// Without `--cases`, there are this many usual inputs, and at most as many puzzle-size ones.
const CASES: u64 = 200;
/// No puzzle-size input is begun once they have taken this long.
const PUZZLE_SIZE_TIME: Duration = Duration::from_secs(3);

impl Comparison<'_> {
    pub fn on_generated(&mut self) -> Result {
        let Args { cases: asked, seed, oblong, .. } = *self.args;
        let count = asked.unwrap_or(CASES);
        let cases: Box<dyn Iterator<Item = Generated>> = match self.rival.template.clone() {
            Some(template) => Box::new(generated::like(template, seed)),
            None => Box::new(generated::mixed(count, seed, oblong)),
        };
        for (number, input) in (1..=count).zip(cases) {
            let name = format!("generated input {number} of seed {seed}");
            status::show(number - 1, count, &format!("generated input {number} of {count}"));
            let reply = self.ask(&input.case, None)?;
            self.expect_agreement(&input, &reply, &name)?;
        }
        let more = match (asked, &self.args.like) {
            (None, None) => format!(", and on {} more of puzzle size", self.on_puzzle_size()?),
            _ => String::new(),
        };
        let flag = match &self.args.like {
            Some(real) => format!(", like {}", escape::text(&real.name())),
            None if oblong => ", with --oblong".into(),
            None => String::new(),
        };
        let noun = if count == 1 { "input" } else { "inputs" };
        let agrees =
            format!("the solver agrees on {count} generated {noun} (seed {seed}{flag}){more}");
        self.summary.say(&agrees).map_err(Failure::Stdout)?;
        if flag.is_empty() {
            report::note(ALL_SQUARE);
        }
        if self.args.like.is_none() {
            report::note("all inputs were small, as real ones are; --large tries large ones");
        }
        Ok(())
    }

    /// Some bugs show only a few times in a million moves, so this gives the solver as many moves
    /// as there is time for. It returns the number of inputs that were checked.
    fn on_puzzle_size(&mut self) -> Result<u64> {
        let start = Instant::now();
        let seed = self.args.seed;
        let mut done = 0;
        for input in generated::puzzle_size(seed) {
            let text = format!("puzzle-size input {} of at most {CASES}", done + 1);
            status::show(done, CASES, &text);
            // A solver that cannot finish even one in time is merely slow, which is no failure.
            let reply = self.ask(&input.case, (done == 0).then_some(PUZZLE_SIZE_TIME))?;
            let excuse = match reply.verdict {
                Verdict::Unanswered(NoAnswer::TimedOut(_)) if done == 0 => Some("takes too long"),
                Verdict::Unanswered(NoAnswer::TooMuchOutput) => Some("prints too much"),
                _ => None,
            };
            if let Some(excuse) = excuse {
                report::note(&format!("the solver {excuse} to be checked on puzzle-size inputs"));
                break;
            }
            done += 1;
            let name = format!("puzzle-size input {done} of seed {seed}");
            self.expect_agreement(&input, &reply, &name)?;
            if done == CASES || start.elapsed() >= PUZZLE_SIZE_TIME {
                break;
            }
        }
        Ok(done)
    }

    /// Fails unless the solver has agreed. An input that got no answer is saved as it is.
    fn expect_agreement(&mut self, input: &Generated, reply: &Reply, name: &str) -> Result {
        self.on_case(&input.case, reply, name, &input.feature)?;
        match reply.verdict {
            Verdict::Right(_) => Ok(()),
            Verdict::Unanswered(NoAnswer::TooMuchOutput) => Err(Failure::Reported),
            _ => self.save(&input.case).and(Err(Failure::Reported)),
        }
    }

    /// An input that gets no answer, as after a time-out, does not keep the solver from the others.
    pub fn on_large(&mut self) -> Result {
        let Args { seed, oblong, .. } = *self.args;
        let inputs = [&large::SQUARE[..], if oblong { &large::OBLONG } else { &[] }].concat();
        let count = inputs.len() as u64;
        let mut passed = 0;
        for (number, (feature, flags)) in (1..).zip(inputs) {
            status::show(number - 1, count, &format!("large input {number} of {count}: {feature}"));
            // The input is made from the very line that we print, so the two cannot disagree.
            let line = format!("generate {flags} --seed {seed}");
            let case =
                Case::generated(generate::recipe(&generate::Args::parse_from(line.split(' ')))?);
            let name = format!("large input {number} of seed {seed}");
            let purpose = format!("{feature}; to make it again: woes {line}");
            let reply = self.ask(&case, None)?;
            self.on_case(&case, &reply, &name, &purpose)?;
            let result = match reply.verdict {
                Verdict::Right(Cost { time, .. }) => {
                    passed += 1;
                    format!("passed in {time:>8.2?}")
                }
                Verdict::Unanswered(NoAnswer::TimedOut(_)) => "timed out".into(),
                _ => "no answer".into(),
            };
            ignore_closed_pipe(self.summary.say(&format!("{result:<18}: {feature}")))?;
        }
        if passed < count {
            let tally = format!("passed {passed} of the {count} large inputs (seed {seed})");
            return Err(Failure::Other(format!(
                "the solver {tally}, and left the rest unanswered"
            )));
        }
        let agrees = format!("the solver agrees on {count} large inputs (seed {seed})");
        self.summary.say(&agrees).map_err(Failure::Stdout)?;
        if !oblong {
            report::note(ALL_SQUARE);
        }
        Ok(())
    }
}
