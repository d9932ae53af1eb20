//! Runs a [`Rival`], checks its answers, and looks for a small [`Case`] on which it goes wrong.
//!
//! | Module | Job |
//! |---|---|
//! | [`run`] | Running the solver on an input, and collecting what it prints |
//! | [`pacer`] | Pausing between inputs, for build tools that count whole seconds |
//! | [`answers`] | Finding the answers in what it has printed |
//! | [`verdict`] | Judging those answers |
//! | [`cases`] | Making and editing cases |
//! | [`shrink`] | Making an input on which it goes wrong as small as possible |

mod answers;
pub mod cases;
mod deadline;
mod evidence;
mod pacer;
mod question;
mod reply;
mod run;
pub mod shrink;
mod verdict;

use std::collections::HashMap;
use std::path::Path;

use warehouse_woes::{Part, Solution};

use crate::console::failure::Result;
use crate::temporary::scratch::Scratch;
use answers::{LastValues, Sample, Study};
use cases::{Case, REAL_SIDE, Template, lines};
pub use evidence::{Evidence, NoAnswer};
use pacer::Pacer;
pub use question::{PARTS, Question};
pub use reply::{AnswerLines, Difference, EasyRun, Excerpt, Reply, Verdict};
pub use run::{Args, Cost, Limits, release_freed_memory};
use run::{Launcher, Transcript};

/// A *rival* is someone else's solver: a command that is given an input, and prints its answers
/// among any other text. This holds the command, and what we have learnt about its output so far.
pub struct Rival {
    pub launcher: Launcher,
    pacer: Pacer,
    /// The one part that the solver is to answer, if not both.
    pub part: Option<Part>,
    /// The template that all our cases must fit, if `--like` gives one.
    pub template: Option<Template>,
    evidence: HashMap<(Question, Part), Evidence>,
    /// How the solver's output ended when it was last right.
    last_right: HashMap<Question, LastValues>,
    /// A study takes several runs, so it is made only once a run has left us in doubt.
    studies: HashMap<Question, (Study, EasyRun)>,
    /// The first lines on which the solver passed, if its answers were not the last integers on
    /// standard output. Some outputs can be read in two ways, so the user should see which we took.
    pub unusual_lines: Option<AnswerLines>,
}

impl Rival {
    pub fn new(args: &Args, part: Option<Part>, template: Option<Template>) -> Result<Self> {
        let launcher = Launcher::new(args)?;
        Ok(Self {
            pacer: Pacer::new(&launcher),
            launcher,
            part,
            template,
            evidence: HashMap::new(),
            last_right: HashMap::new(),
            studies: HashMap::new(),
            unusual_lines: None,
        })
    }

    /// The case, fitted to the template that `--like` gives, if any. See [`Template::fit`].
    pub fn fit(&self, case: &Case, parts: &[Part]) -> Option<Case> {
        self.template
            .as_ref()
            .map_or_else(|| Some(case.clone()), |template| template.fit(case, parts))
    }

    /// The text that the solver gets for a case, which must have been through [`Self::fit`] or be
    /// made to fit the template.
    pub fn text(&self, case: &Case) -> Vec<u8> {
        self.template.as_ref().map_or_else(|| case.text(), |template| template.text(case))
    }

    /// Runs the solver on a regular file, and compares its answers with our `solution`. It may then
    /// be run on the probes too. An error means that we could not run it.
    pub fn ask(&mut self, input: &Path, solution: &Solution, limits: Limits) -> Result<Reply> {
        let question = Question::new(self.part, solution.wide);
        let transcript = self.run(input, solution, limits)?;
        if self.needs_a_study(&transcript, question, solution) {
            self.study(question, (&transcript, solution), limits)?;
        }
        let verdict = self.verdict(&transcript, question, solution);
        self.learn_from(&verdict, &transcript, question, solution);
        Ok(self.reply(verdict, &transcript, question, solution))
    }

    fn reply(
        &self,
        verdict: Verdict,
        run: &Transcript,
        question: Question,
        solution: &Solution,
    ) -> Reply {
        let mut suspects = question.parts();
        if run.result.is_err() {
            let study = self.studies.get(&question).map(|(study, _)| study);
            let right = answers::right_parts(study, run, question, solution);
            // A crash that comes after every answer may be any part's.
            if right != suspects {
                suspects.retain(|part| !right.contains(part));
            }
        }
        Reply { question, verdict, suspects, printed: Excerpt::of(run), time: run.time }
    }

    fn run(&mut self, input: &Path, solution: &Solution, limits: Limits) -> Result<Transcript> {
        let question = Question::new(self.part, solution.wide);
        let study = self.studies.get(&question).map(|(study, _)| study);
        let right_parts = |run: &Transcript, solution: &Solution| {
            answers::right_parts(study, run, question, solution)
        };
        self.pacer.run(&mut self.launcher, input, solution, question, limits, right_parts)
    }

    /// Lets the [`pacer`] find out whether old files can occur, by running the solver on the twins.
    /// Otherwise it must pause after every wrong run, and shrinking has many of those.
    fn test_for_old_files(&mut self, question: Question, limits: Limits) -> Result {
        let twins = answers::twins(question, self.template.as_ref());
        for (number, twin) in twins.iter().cycle().take(2 * twins.len()).enumerate() {
            if !self.pacer.is_undecided() {
                break;
            }
            // If the first pair has decided nothing, a new second began in the middle of it.
            if number == twins.len() {
                pacer::wait_for_the_next_second(limits);
            }
            let solution = twin.solve().expect("a probe is valid");
            let run = self.run(&Scratch::holding(&self.text(twin))?.path, &solution, limits)?;
            if !self.pacer.could_decide(run.time) {
                break;
            }
        }
        Ok(())
    }

    /// Whether the probes are needed to read a run's answers, or to tell whether the solver is
    /// called in the right way.
    fn needs_a_study(&self, run: &Transcript, question: Question, solution: &Solution) -> bool {
        match run.result {
            Ok(_) => self.plainly_right(run, question, solution).is_none(),
            Err(NoAnswer::Unbuilt(_)) => false,
            Err(_) => self.trusted_parts(question) != question.parts(),
        }
    }

    /// Runs the probes, unless that has been done for this question. `occasion` is the run that
    /// calls for them, with our solution.
    fn study(
        &mut self,
        question: Question,
        occasion: (&Transcript, &Solution),
        limits: Limits,
    ) -> Result {
        if self.studies.contains_key(&question) {
            return Ok(());
        }
        let template = self.template.clone();
        let mut samples = answers::samples(question, template.as_ref(), |case, solution| {
            self.run(&Scratch::holding(&self.text(case))?.path, solution, limits)
        })?;
        let study = Study::of(&samples, question, occasion);
        study.evidence.iter().for_each(|&(part, evidence)| self.record(question, part, evidence));
        let Sample { case, solution, transcript, .. } = samples.swap_remove(0);
        let why = transcript.result.clone().err().unwrap_or(NoAnswer::NotFound);
        let reply = self.reply(Verdict::Unanswered(why), &transcript, question, &solution);
        let printed_parts = answers::right_parts(None, &transcript, question, &solution);
        self.studies.insert(question, (study, EasyRun { case, reply, printed_parts }));
        Ok(())
    }

    /// Updates the evidence with the verdict on a run.
    fn learn_from(
        &mut self,
        verdict: &Verdict,
        run: &Transcript,
        question: Question,
        solution: &Solution,
    ) {
        match verdict {
            Verdict::Right(_) => {
                let side = solution.rows.max(solution.columns);
                let is_small = self.template.is_some() || side < REAL_SIDE;
                let evidence = if is_small { Evidence::Small } else { Evidence::RealSize };
                question.parts().into_iter().for_each(|part| self.record(question, part, evidence));
                let values = answers::last_values(&self.output(run, question).lines, question);
                self.last_right.extend(values.map(|values| (question, values)));
            }
            // The solver was right only because it had the answers to that one input built in.
            Verdict::Unanswered(NoAnswer::Constant) => {
                self.evidence.retain(|&(asked, _), _| asked != question);
            }
            _ => {}
        }
    }

    /// Runs the solver on the easy input with the other kind of line end. If it then prints a right
    /// sum that it did not print before, this returns the words for that kind.
    pub fn try_other_line_ends(&mut self, easy: &EasyRun) -> Option<&'static str> {
        let [(kind, text), ..] = lines::rewritten(&self.text(&easy.case));
        let solution = easy.case.solve()?;
        // The solver has failed already, so a run that cannot be made costs only a hint.
        let input = Scratch::holding(&text).ok()?;
        let run = self.run(&input.path, &solution, Limits::default()).ok()?;
        let parts = answers::right_parts(None, &run, easy.reply.question, &solution);
        parts.iter().any(|part| !easy.printed_parts.contains(part)).then_some(kind)
    }

    fn record(&mut self, question: Question, part: Part, evidence: Evidence) {
        self.evidence.insert((question, part), evidence.max(self.evidence(question, part)));
    }

    pub fn evidence(&self, question: Question, part: Part) -> Evidence {
        *self.evidence.get(&(question, part)).unwrap_or(&Evidence::Nothing)
    }

    pub fn trusted_parts(&self, question: Question) -> Vec<Part> {
        let parts = question.parts().into_iter();
        parts.filter(|&part| self.evidence(question, part).is_trusted()).collect()
    }

    /// Returns how the solver did on the easy input, if a verdict may be down to the way in which
    /// it is called. That is so until enough parts are [trusted](Evidence::is_trusted).
    pub fn doubt(&self, &Reply { question, ref verdict, .. }: &Reply) -> Option<EasyRun> {
        let trusted = self.trusted_parts(question);
        let is_certain = match verdict {
            Verdict::Wrong(differences) => differences.iter().any(|it| trusted.contains(&it.part)),
            Verdict::Unanswered(NoAnswer::TimedOut(_) | NoAnswer::Crashed(_)) => {
                !trusted.is_empty()
            }
            Verdict::Unanswered(NoAnswer::NotFound | NoAnswer::Constant | NoAnswer::Missing(_)) => {
                trusted == question.parts()
            }
            _ => true,
        };
        (!is_certain).then(|| self.studies[&question].1.clone())
    }
}
