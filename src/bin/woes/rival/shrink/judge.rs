//! The *judge* runs a [`Rival`] on each [`Case`] that [shrinking](super) proposes, and says whether
//! the [`Symptom`] shows.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use warehouse_woes::{Move, Part, Solution};

use super::step::Step;
use crate::console::failure::Result;
use crate::rival::cases::{Case, faces_a_box};
use crate::rival::deadline::Deadline;
use crate::rival::{Difference, Excerpt, Limits, NoAnswer, Question, Reply, Rival, Verdict};
use crate::temporary::scratch::Scratch;

/// The way in which a solver goes wrong. Shrinking keeps to one: a wrong answer to the same part,
/// or a crash with the same signal or exit status, after the same right answers.
#[derive(Clone)]
pub enum Symptom {
    Differs(Difference),
    Crashes(Crash),
}

#[derive(Clone)]
pub struct Crash {
    pub status: ExitStatus,
    /// See [`Reply::suspects`].
    pub suspects: Vec<Part>,
    pub printed: Excerpt,
}

impl Symptom {
    /// The parts in which the fault may lie.
    pub fn parts(&self) -> Vec<Part> {
        match self {
            Self::Differs(difference) => vec![difference.part],
            Self::Crashes(crash) => crash.suspects.clone(),
        }
    }
}

#[derive(Clone)]
pub enum Judgement {
    Agrees,
    Shows(Symptom),
    /// The solver went wrong in another way, or the case could not be run. The text says which.
    Unknown(String),
}

impl Judgement {
    pub fn agrees(&self) -> bool {
        matches!(self, Self::Agrees)
    }
}

pub struct Judge<'a> {
    pub rival: &'a mut Rival,
    pub question: Question,
    sought: Symptom,
    /// The [parts](Symptom::parts) of the symptom that is sought.
    pub parts: Vec<Part>,
    /// No run or build of the solver lasts beyond this deadline.
    pub deadline: Deadline,
    /// The step that the next runs are for.
    pub step: Step,
    /// The results so far, by the hash of the case's text, so that no case is run twice.
    pub judgements: HashMap<u64, Judgement>,
    /// A time limit, taken from the first run that showed the symptom. Later cases are smaller, so
    /// a solver that takes far longer on one is stuck.
    run_limit: Option<Duration>,
    /// How long the last run that showed the symptom took.
    pub run_time: Duration,
}

impl<'a> Judge<'a> {
    pub fn new(rival: &'a mut Rival, question: Question, sought: Symptom, time: Duration) -> Self {
        Self {
            rival,
            question,
            parts: sought.parts(),
            sought,
            deadline: Deadline::after(time),
            step: Step::Confirm,
            judgements: HashMap::new(),
            run_limit: None,
            run_time: Duration::ZERO,
        }
    }

    pub fn judgement(&mut self, case: &Case) -> Result<Judgement> {
        let Some(case) = &self.rival.fit(case, &self.parts) else {
            return Ok(Judgement::Unknown("it cannot be made like the file for --like".into()));
        };
        // Many solvers fail on a map with no box, for a reason that is not the one we are after.
        if !case.has_a_box() {
            return Ok(Judgement::Unknown("the map has no box".into()));
        }
        let text = self.rival.text(case);
        let key = self.judgements.hasher().hash_one(&text);
        if !self.judgements.contains_key(&key) {
            let judgement = self.run_text(case, &text)?;
            self.judgements.insert(key, judgement);
        }
        Ok(self.judgements[&key].clone())
    }

    /// Whether the solver agrees once the last move is dropped, or is replaced by a harmless one.
    pub fn last_move_decides(&mut self, case: &Case) -> Result<bool> {
        let last = case.moves.len() - 1;
        Ok(self.judgement(&case.with_moves(&case.moves[..last]))?.agrees()
            || self.with_a_harmless_move(case, last)?.agrees())
    }

    /// Judges the first `moves` moves, followed by a *harmless* one, which meets no box.
    pub fn with_a_harmless_move(&mut self, case: &Case, moves: usize) -> Result<Judgement> {
        let states: Vec<_> = self.parts.iter().map(|&part| case.after(part, moves)).collect();
        let is_harmless = |&direction: &Move| !states.iter().any(|it| faces_a_box(it, direction));
        let Some(harmless) = Move::ALL.into_iter().find(is_harmless) else {
            return Ok(Judgement::Unknown("every move meets a box".into()));
        };
        self.judgement(&case.with_moves(&[&case.moves[..moves], &[harmless]].concat()))
    }

    /// Runs the solver on a text that means the same as `case`.
    pub fn run_text(&mut self, case: &Case, text: &[u8]) -> Result<Judgement> {
        match (!self.deadline.has_passed()).then(|| case.solve()).flatten() {
            Some(solution) => self.run(&Scratch::holding(text)?.path, &solution),
            None => Ok(Judgement::Unknown("it could not be run".into())),
        }
    }

    pub fn run(&mut self, input: &Path, solution: &Solution) -> Result<Judgement> {
        self.step.show(self.deadline);
        let limits = Limits { solver: self.run_limit, deadline: Some(self.deadline) };
        let Reply { verdict, suspects, printed, time, .. } =
            self.rival.ask(input, solution, limits)?;
        let symptom = match (verdict, &self.sought) {
            (Verdict::Right(_), _) => return Ok(Judgement::Agrees),
            (Verdict::Wrong(differences), Symptom::Differs(sought)) => {
                match differences.into_iter().find(|it| it.part == sought.part) {
                    Some(difference) => Symptom::Differs(difference),
                    None => return Ok(Judgement::Agrees),
                }
            }
            (Verdict::Unanswered(NoAnswer::Crashed(status)), Symptom::Crashes(sought))
                if status == sought.status && suspects.iter().all(|it| self.parts.contains(it)) =>
            {
                Symptom::Crashes(Crash { status, suspects, printed })
            }
            (other, _) => return Ok(Judgement::Unknown(format!("the solver then {other}"))),
        };
        self.run_time = time;
        self.run_limit.get_or_insert(Duration::from_secs(1) + 4 * self.run_time);
        Ok(Judgement::Shows(symptom))
    }
}
