//! A *study* is all that the [probes](super::probe) have shown about a solver. The outputs
//! themselves are not kept, since they may be large.

use warehouse_woes::{Part, Solution};

use super::claim::could_hold_an_answer;
use super::layout::Layout;
use super::printed_parts;
use super::probe::Sample;
use crate::rival::evidence::Evidence;
use crate::rival::question::Question;
use crate::rival::run::{Stream, Transcript};

/// The values of the [last integers](super::last_integers) of an output.
pub type LastValues = Vec<Option<i128>>;

pub struct Study {
    /// The stream on which the solver prints its answers. It is standard error only if a right sum
    /// has stood there, and no run had an [obstacle](obstacle_in). So a log does not excuse a
    /// wrong answer.
    pub stream: Stream,
    pub layout: Layout,
    /// The evidence that each probe has given for each part.
    pub evidence: Vec<(Part, Evidence)>,
    /// An obstacle to reading standard error, if some run had all right sums there.
    obstacle: Option<String>,
    /// The last values of every probe, if they were all the same.
    constant: Option<LastValues>,
}

impl Study {
    /// Studies the `samples`. `occasion` is the run that has called for them, with our solution. It
    /// counts too, since a solver that has its input compiled in gets no probe right.
    pub fn of(samples: &[Sample], question: Question, occasion: (&Transcript, &Solution)) -> Self {
        let probes = samples.iter().map(|sample| (&sample.transcript, &sample.solution));
        let runs: Vec<_> = [occasion].into_iter().chain(probes).collect();
        let sums_on_stderr: Vec<_> =
            runs.iter().map(|(run, solution)| printed_parts(&run.stderr.lines, solution)).collect();
        let has_one = sums_on_stderr.iter().any(|parts| !parts.is_empty());
        let has_all = |parts: &Vec<Part>| question.parts().iter().all(|it| parts.contains(it));
        let obstacle = runs.iter().find_map(|(run, _)| obstacle_in(run));
        let stream = if has_one && obstacle.is_none() { Stream::Error } else { Stream::Output };
        let obstacle = obstacle.filter(|_| sums_on_stderr.iter().any(has_all)).cloned();

        let layout = Layout::learn(samples, stream, question);
        let mut evidence = layout.proven.clone();
        for Sample { solution, transcript, .. } in samples {
            let printed = printed_parts(&transcript.on(stream).lines, solution);
            evidence.extend(printed.into_iter().map(|part| (part, Evidence::Printed)));
        }
        let last = |sample: &Sample| last_values(&sample.transcript.on(stream).lines, question);
        let is_constant =
            samples.iter().all(|it| it.transcript.result.is_ok() && last(it) == last(&samples[0]));
        let constant = last(&samples[0]).filter(|_| is_constant);
        Self { stream, layout, evidence, obstacle, constant }
    }

    /// The stream that holds the answers of this run. A solver may print more on standard output
    /// than it did for the probes, so each run is looked at anew.
    pub fn stream_of(&self, run: &Transcript) -> Stream {
        if self.stream == Stream::Error && obstacle_in(run).is_none() {
            Stream::Error
        } else {
            Stream::Output
        }
    }

    /// The obstacle to reading this run's standard error, if the right sums have stood only there.
    pub fn obstacle<'a>(&'a self, run: &'a Transcript) -> Option<&'a String> {
        match self.stream {
            Stream::Error => obstacle_in(run),
            Stream::Output => self.obstacle.as_ref().filter(|_| self.evidence.is_empty()),
        }
    }

    /// Whether every probe has ended with these `values`, and has shown no answer.
    pub fn always_ends_with(&self, values: &LastValues) -> bool {
        self.layout.is_empty() && self.constant.as_ref() == Some(values)
    }
}

/// An *obstacle* is a line on standard output that could hold an answer, and so keeps us from
/// reading standard error. This finds the last one.
fn obstacle_in(run: &Transcript) -> Option<&String> {
    run.stdout.lines.iter().rfind(|line| could_hold_an_answer(line))
}

pub fn last_values(lines: &[String], question: Question) -> Option<LastValues> {
    Some(super::last_integers(lines, question)?.iter().map(|(_, number)| number.value).collect())
}
