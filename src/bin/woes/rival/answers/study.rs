//! A *study* is all that the [probes](super::probe) have shown about a solver. The outputs
//! themselves are not kept, since they may be large.

use warehouse_woes::{Part, Solution};

use super::layout::Layout;
use super::numbers;
use super::probe::{self, Sample};
use crate::console::failure::Result;
use crate::rival::cases::{Case, Form};
use crate::rival::evidence::Evidence;
use crate::rival::question::{PARTS, Question};
use crate::rival::run::Transcript;

pub struct Study {
    pub layout: Layout,
    /// The evidence that each probe has given for each part.
    pub evidence: Vec<(Part, Evidence)>,
}

impl Study {
    /// Has `run` run a solver on the probes. Also returns the run on the easy input.
    pub fn of(
        question: Question,
        form: Option<&Form>,
        run: impl FnMut(&Case) -> Result<Transcript>,
    ) -> Result<(Self, Sample)> {
        let mut samples = probe::samples(question, form, run)?;
        let layout = Layout::learn(&samples, question);
        let mut evidence = layout.proven.clone();
        for Sample { solution, transcript: Transcript { stdout, stderr, .. }, .. } in &samples {
            for (lines, level) in [(stdout, Evidence::Printed), (stderr, Evidence::OnStderr)] {
                evidence.extend(right_parts(lines, solution).map(|part| (part, level)));
            }
        }
        Ok((Self { layout, evidence }, samples.swap_remove(0)))
    }
}

/// The parts whose right sum stands anywhere in the lines.
pub fn right_parts(lines: &[String], solution: &Solution) -> impl Iterator<Item = Part> {
    let numbers = numbers::in_lines(lines, None);
    PARTS.into_iter().filter(move |&part| numbers.iter().any(|it| it.is(solution, part)))
}
