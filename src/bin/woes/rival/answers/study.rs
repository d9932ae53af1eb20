//! A *study* is all that the [probes](super::probe) have shown about a solver. The outputs
//! themselves are not kept, since they may be large.

use warehouse_woes::{Part, Solution};

use super::layout::Layout;
use super::probe::Sample;
use super::{numbers, printed_parts};
use crate::rival::evidence::Evidence;
use crate::rival::question::Question;
use crate::rival::run::{Captured, Stream, Transcript};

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
        let stream = stream_of_the_answers(samples, question, occasion);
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

/// Standard error counts only if right sums stand there, and nothing on standard output could be
/// the answers. So a log on standard error does not excuse a wrong answer.
///
/// A solver that has its input compiled in gets no probe right. For such a solver the `occasion`
/// decides, if there is no number at all on its standard output.
fn stream_of_the_answers(
    samples: &[Sample],
    question: Question,
    (run, solution): (&Transcript, &Solution),
) -> Stream {
    let has_a_sum =
        |output: &Captured, solution| !printed_parts(&output.lines, solution).is_empty();
    let has_a_probes_sum =
        |stream| samples.iter().any(|it| has_a_sum(it.transcript.on(stream), &it.solution));
    if has_a_probes_sum(Stream::Output) || last_integers_vary(samples, question) {
        return Stream::Output;
    }
    let has_no_number = numbers::whole_numbers(&run.stdout.lines).next().is_none();
    if has_a_probes_sum(Stream::Error) || (has_no_number && has_a_sum(&run.stderr, solution)) {
        Stream::Error
    } else {
        Stream::Output
    }
}

/// Whether each of the last integers on standard output changes from probe to probe, as wrong
/// answers do, and the numbers in a heading do not.
fn last_integers_vary(samples: &[Sample], question: Question) -> bool {
    let all: Vec<_> = samples
        .iter()
        .filter_map(|it| last_values(&it.transcript.stdout.lines, question))
        .collect();
    (0..question.parts().len()).all(|part| all.iter().any(|values| values[part] != all[0][part]))
}

pub fn last_values(lines: &[String], question: Question) -> Option<LastValues> {
    Some(super::last_integers(lines, question)?.iter().map(|(_, number)| number.value).collect())
}
