//! A *study* is all that the [probes](super::probe) have shown about a solver. The outputs
//! themselves are not kept, since they may be large.

use warehouse_woes::{Part, Solution};

use super::layout::Layout;
use super::printed_parts;
use super::probe::{self, Sample};
use crate::console::failure::Result;
use crate::rival::cases::{Case, Template};
use crate::rival::evidence::Evidence;
use crate::rival::question::Question;
use crate::rival::run::Transcript;

/// The values of the [last integers](super::last_integers) of an output.
pub type LastValues = Vec<Option<i128>>;

pub struct Study {
    pub layout: Layout,
    /// The evidence that each probe has given for each part.
    pub evidence: Vec<(Part, Evidence)>,
    /// The last values of every probe, if they were all the same.
    constant: Option<LastValues>,
}

impl Study {
    /// Has `run` run a solver on the probes. Also returns the run on the easy input.
    pub fn of(
        question: Question,
        template: Option<&Template>,
        run: impl FnMut(&Case, &Solution) -> Result<Transcript>,
    ) -> Result<(Self, Sample)> {
        let mut samples = probe::samples(question, template, run)?;
        let layout = Layout::learn(&samples, question);
        let mut evidence = layout.proven.clone();
        for Sample { solution, transcript: Transcript { stdout, stderr, .. }, .. } in &samples {
            for (lines, level) in [(stdout, Evidence::Printed), (stderr, Evidence::OnStderr)] {
                evidence
                    .extend(printed_parts(lines, solution).into_iter().map(|part| (part, level)));
            }
        }
        let last = |sample: &Sample| last_values(&sample.transcript.stdout, question);
        let is_constant =
            samples.iter().all(|it| it.transcript.result.is_ok() && last(it) == last(&samples[0]));
        let constant = last(&samples[0]).filter(|_| is_constant);
        Ok((Self { layout, evidence, constant }, samples.swap_remove(0)))
    }

    /// Whether every probe has ended with these `values`, and has shown no answer.
    pub fn always_ends_with(&self, values: &LastValues) -> bool {
        self.layout.is_empty() && self.constant.as_ref() == Some(values)
    }
}

pub fn last_values(stdout: &[String], question: Question) -> Option<LastValues> {
    Some(super::last_integers(stdout, question)?.iter().map(|(_, number)| number.value).collect())
}
