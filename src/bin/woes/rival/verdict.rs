//! Reaches the [`Verdict`] on one run of a [`Rival`], from what it has printed and what we have
//! learnt about its output.

use warehouse_woes::{Part, Solution};

use super::answers::{self, Answers, Study};
use super::reply::{AnswerLines, Verdict, differences};
use super::run::{Captured, Stream, Transcript};
use super::{Evidence, NoAnswer, Question, Rival};

impl Rival {
    /// Judges a run, and keeps its [unusual lines](Self::unusual_lines), if any. The study must
    /// have been made, if the run [needs one](Self::needs_a_study).
    pub(super) fn verdict(
        &mut self,
        run: &Transcript,
        question: Question,
        solution: &Solution,
    ) -> Verdict {
        let cost = match &run.result {
            Ok(cost) => *cost,
            Err(why) => return Verdict::Unanswered(why.clone()),
        };
        let answers = match self.right_answers(run, question, solution) {
            Ok(answers) => answers,
            Err(verdict) => return verdict,
        };
        let stream = self.stream(run, question);
        for &(part, answer) in &answers {
            if let Some(claim) = answers::wrong_claim(run, stream, part, solution) {
                let lines = [answer.line.into(), claim.clone()];
                return Verdict::Unanswered(NoAnswer::Contradicted(part, lines));
            }
        }
        let last = answers::last_integers(&run.stdout.lines, question);
        let is_usual = stream == Stream::Output
            && last.is_some_and(|it| differences(&it, solution).is_empty());
        if !is_usual {
            self.unusual_lines.get_or_insert_with(|| AnswerLines::of(&answers, stream));
        }
        Verdict::Right(cost)
    }

    /// The answers of a run that has ended well, if they are all right, and otherwise the verdict.
    fn right_answers<'a>(
        &self,
        run: &'a Transcript,
        question: Question,
        solution: &Solution,
    ) -> Result<Answers<'a>, Verdict> {
        if let Some(answers) = self.plainly_right(run, question, solution) {
            return Ok(answers);
        }
        let (study, _) = &self.studies[&question];
        let Captured { lines, is_cut } = self.output(run, question);
        let answers = self.find_answers(lines, question, solution);
        let why = match answers.map(|answers| (differences(&answers, solution), answers)) {
            Ok((differences, answers)) if differences.is_empty() => return Ok(answers),
            _ if let Some(line) = study.obstacle(run) => NoAnswer::OnlyOnStderr(line.clone()),
            _ if self.is_constant(lines, question) => NoAnswer::Constant,
            _ if *is_cut => NoAnswer::TooMuchOutput,
            Ok((differences, _)) => return Err(Verdict::Wrong(differences)),
            Err(why) => why,
        };
        Err(Verdict::Unanswered(why))
    }

    /// Finds the answers in an output, by what the study has shown.
    fn find_answers<'a>(
        &self,
        lines: &'a [String],
        question: Question,
        solution: &Solution,
    ) -> Result<Answers<'a>, NoAnswer> {
        let (Study { layout, .. }, _) = &self.studies[&question];
        if layout.covers(question) {
            return layout.read(lines, question, solution);
        }
        // A solver may take only certain files, and so fail the probes. Its last integers count
        // if they are right, or have been before and have not slipped a line onto part 1's sum.
        let last = answers::last_integers(lines, question).ok_or(NoAnswer::NotFound)?;
        let is_right = differences(&last, solution).is_empty();
        let was_right =
            question.parts().iter().all(|&it| self.evidence(question, it) >= Evidence::RealSize);
        let has_slipped = matches!(last[..], [_, (_, two)] if two.is(solution, Part::One));
        let counts = if is_right { layout.is_empty() } else { was_right && !has_slipped };
        if counts { Ok(last) } else { Err(NoAnswer::NotFound) }
    }

    /// Whether this output ends as every probe's did, and as it did when the solver was right.
    fn is_constant(&self, lines: &[String], question: Question) -> bool {
        let Some(right) = self.last_right.get(&question) else { return false };
        let (study, _) = &self.studies[&question];
        study.always_ends_with(right)
            && answers::last_values(lines, question).as_ref() == Some(right)
    }

    /// The stream that holds a run's answers, as far as we know.
    fn stream(&self, run: &Transcript, question: Question) -> Stream {
        self.studies.get(&question).map_or(Stream::Output, |(study, _)| study.stream_of(run))
    }

    /// What a run has printed on that stream.
    pub(super) fn output<'a>(&self, run: &'a Transcript, question: Question) -> &'a Captured {
        run.on(self.stream(run, question))
    }

    /// A run's last integers, if they are the right sums and have no other number beside them.
    pub(super) fn plainly_right<'a>(
        &self,
        run: &'a Transcript,
        question: Question,
        solution: &Solution,
    ) -> Option<Answers<'a>> {
        let last = answers::last_integers(&self.output(run, question).lines, question);
        last.filter(|it| differences(it, solution).is_empty() && answers::stand_alone(it))
    }
}
