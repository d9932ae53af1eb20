//! A *study* is all that the [probes](probe) have shown about a solver. The outputs themselves are
//! not kept, since they may be large.

use std::time::Duration;

use warehouse_woes::{Part, Solution};

use super::layout::Layout;
use super::numbers;
use super::probe::{self, Kind, Sample};
use crate::console::failure::Result;
use crate::rival::cases::Case;
use crate::rival::question::{PARTS, Question};
use crate::rival::{Excerpt, Reply, Rival, Verdict};

pub struct Study {
    pub layout: Layout,
    pub easy: EasyRun,
    /// Whether the solver printed a right sum for any probe, on either stream.
    pub reads_our_input: bool,
    /// Whether it did so for a small probe.
    pub takes_small_inputs: bool,
    /// Whether it printed a right sum for any probe on standard output.
    pub uses_stdout: bool,
}

/// How a solver did on the [easy input](Kind::Easy).
pub struct EasyRun {
    pub case: Case,
    pub solution: Solution,
    /// Its answers have not been read, so the verdict says only whether the solver was stopped.
    pub reply: Reply,
    /// The parts whose right sum stands anywhere on standard output.
    pub right_parts: Vec<Part>,
}

impl Study {
    pub fn of(rival: &mut Rival, question: Question, time_limit: Option<Duration>) -> Result<Self> {
        let samples = probe::samples(rival, question, time_limit)?;
        let on_stdout = |it: &Sample| !right_parts(&it.transcript.stdout, &it.solution).is_empty();
        let on_stderr = |it: &Sample| !right_parts(&it.transcript.stderr, &it.solution).is_empty();
        let right: Vec<_> = samples.iter().filter(|it| on_stdout(it) || on_stderr(it)).collect();
        let Sample { case, solution, transcript, .. } = &samples[0];
        let verdict = transcript.result.err().map_or(Verdict::NotFound, Verdict::Stopped);
        Ok(Self {
            layout: Layout::learn(&samples, question),
            easy: EasyRun {
                case: case.clone(),
                solution: solution.clone(),
                reply: Reply { verdict, printed: Excerpt::of(transcript) },
                right_parts: right_parts(&transcript.stdout, solution),
            },
            reads_our_input: !right.is_empty(),
            takes_small_inputs: right.iter().any(|sample| sample.kind != Kind::RealSize),
            uses_stdout: right.into_iter().any(on_stdout),
        })
    }
}

/// The parts whose right sum stands anywhere in the lines.
fn right_parts(lines: &[String], solution: &Solution) -> Vec<Part> {
    let numbers = numbers::in_lines(lines, None);
    PARTS.into_iter().filter(|&part| numbers.iter().any(|it| it.is(solution, part))).collect()
}
