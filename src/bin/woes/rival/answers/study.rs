//! A *study* is all that the [probes](super::probe) have shown about a solver. The outputs
//! themselves are not kept, since they may be large.

use warehouse_woes::{Part, Solution};

use super::layout::Layout;
use super::probe::Sample;
use super::{numbers, printed_parts};
use crate::rival::evidence::Evidence;
use crate::rival::question::Question;
use crate::rival::run::{Stream, Transcript};

/// The values of the [last integers](super::last_integers) of an output.
pub type LastValues = Vec<Option<i128>>;

pub struct Study {
    /// The stream on which the solver prints its answers.
    pub stream: Stream,
    pub layout: Layout,
    /// The evidence that each probe has given for each part.
    pub evidence: Vec<(Part, Evidence)>,
    /// The last values of every probe, if they were all the same.
    constant: Option<LastValues>,
}

impl Study {
    /// Studies the `samples`. `occasion` is the run that has called for them, with our solution.
    pub fn of(samples: &[Sample], question: Question, occasion: (&Transcript, &Solution)) -> Self {
        let stream = stream_of_the_answers(samples, occasion);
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
        Self { stream, layout, evidence, constant }
    }

    /// Whether every probe has ended with these `values`, and has shown no answer.
    pub fn always_ends_with(&self, values: &LastValues) -> bool {
        self.layout.is_empty() && self.constant.as_ref() == Some(values)
    }
}

/// Standard error counts only if no probe had a right sum on standard output. So a log on standard
/// error never excuses a wrong answer.
///
/// A solver that has its input compiled in gets no probe right. For such a solver the `occasion`
/// decides, if there is no number on its standard output that could be an answer.
fn stream_of_the_answers(samples: &[Sample], occasion: (&Transcript, &Solution)) -> Stream {
    let has_a_sum = |run: &Transcript, solution: &Solution, stream| {
        !printed_parts(&run.on(stream).lines, solution).is_empty()
    };
    let has_a_probes_sum =
        |&stream: &Stream| samples.iter().any(|it| has_a_sum(&it.transcript, &it.solution, stream));
    if let Some(stream) = [Stream::Output, Stream::Error].into_iter().find(has_a_probes_sum) {
        return stream;
    }
    let (run, solution) = occasion;
    let has_no_number = numbers::whole_numbers(&run.stdout.lines).next().is_none();
    if has_no_number && has_a_sum(run, solution, Stream::Error) {
        Stream::Error
    } else {
        Stream::Output
    }
}

pub fn last_values(lines: &[String], question: Question) -> Option<LastValues> {
    Some(super::last_integers(lines, question)?.iter().map(|(_, number)| number.value).collect())
}
