//! A *study* is all that the [probes](probe) have shown about a solver. The outputs themselves are
//! not kept, since they may be large.

use std::time::Duration;

use warehouse_woes::{Part, Solution};

use super::layout::Layout;
use super::numbers;
use super::probe::{self, Sample};
use crate::console::failure::Result;
use crate::rival::cases::Case;
use crate::rival::{Evidence, Excerpt, NoAnswer, PARTS, Question, Reply, Rival, Verdict};

pub struct Study {
    pub layout: Layout,
    pub easy: EasyRun,
}

/// How a solver did on the [easy input](Evidence::Easy).
pub struct EasyRun {
    pub case: Case,
    pub solution: Solution,
    /// Its answers have not been read, so the verdict says only whether it crashed or timed out.
    pub reply: Reply,
}

impl Study {
    /// Runs the probes, and adds what they show to the rival's [`Evidence`].
    pub fn of(rival: &mut Rival, question: Question, time_limit: Option<Duration>) -> Result<Self> {
        let mut samples = probe::samples(rival, question, time_limit)?;
        for Sample { solution, transcript, .. } in &samples {
            let streams =
                [(&transcript.stdout, Evidence::Printed), (&transcript.stderr, Evidence::OnStderr)];
            for (lines, evidence) in streams {
                right_parts(lines, solution)
                    .for_each(|part| rival.record(question, part, evidence));
            }
        }
        let layout = Layout::learn(&samples, question);
        layout.proven.iter().for_each(|&(part, evidence)| rival.record(question, part, evidence));

        let Sample { case, solution, transcript, .. } = samples.swap_remove(0);
        let printed = Excerpt::of(&transcript);
        let verdict = Verdict::Unanswered(transcript.result.err().unwrap_or(NoAnswer::NotFound));
        Ok(Self { layout, easy: EasyRun { case, solution, reply: Reply { verdict, printed } } })
    }
}

/// The parts whose right sum stands anywhere in the lines.
fn right_parts(lines: &[String], solution: &Solution) -> impl Iterator<Item = Part> {
    let numbers = numbers::in_lines(lines, None);
    PARTS.into_iter().filter(move |&part| numbers.iter().any(|it| it.is(solution, part)))
}
