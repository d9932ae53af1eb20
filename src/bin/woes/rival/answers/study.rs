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
        let (mut reads_our_input, mut takes_small_inputs) = (false, false);
        let mut on_stdout = Vec::new();
        for Sample { kind, solution, transcript, .. } in &samples {
            let parts = right_parts(&transcript.stdout, solution);
            if !parts.is_empty() || !right_parts(&transcript.stderr, solution).is_empty() {
                reads_our_input = true;
                takes_small_inputs |= *kind != Kind::RealSize;
            }
            on_stdout.push(parts);
        }
        let Sample { case, solution, transcript, .. } = &samples[0];
        let verdict = transcript.result.err().map_or(Verdict::NotFound, Verdict::Stopped);
        Ok(Self {
            layout: Layout::learn(&samples, question),
            easy: EasyRun {
                case: case.clone(),
                solution: solution.clone(),
                reply: Reply { verdict, printed: Excerpt::of(transcript) },
                right_parts: on_stdout[0].clone(),
            },
            reads_our_input,
            takes_small_inputs,
            uses_stdout: on_stdout.iter().any(|parts| !parts.is_empty()),
        })
    }
}

/// The parts whose right sum stands anywhere in the lines.
fn right_parts(lines: &[String], solution: &Solution) -> Vec<Part> {
    let numbers = numbers::in_lines(lines, None);
    PARTS.into_iter().filter(|&part| numbers.iter().any(|it| it.is(solution, part))).collect()
}
