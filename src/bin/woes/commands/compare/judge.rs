//! Runs both solvers on the cases that the shrinker proposes.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::time::Duration;

use warehouse_woes::Part;

use super::case::Case;
use super::deadline::Deadline;
use crate::console::failure::Result;
use crate::rival::{Difference, Question, Rival};
use crate::temporary::scratch::Scratch;

#[derive(Clone)]
pub enum Verdict {
    Agrees,
    Differs(Difference),
    /// A crash, no answer or no time: not the fault that is being shrunk.
    Unknown,
}

pub struct Judge<'a> {
    rival: &'a mut Rival,
    question: Question,
    /// The part whose difference is being shrunk.
    pub part: Part,
    /// No run of the solver lasts beyond it.
    pub deadline: Deadline,
    /// By the hash of the case.
    verdicts: HashMap<u64, Verdict>,
    /// Set by the first difference. Later cases are smaller, so one that takes far longer is stuck.
    patience: Option<Duration>,
}

impl<'a> Judge<'a> {
    pub fn new(rival: &'a mut Rival, question: Question, part: Part, deadline: Deadline) -> Self {
        Self { rival, question, part, deadline, verdicts: HashMap::new(), patience: None }
    }

    pub fn verdict(&mut self, case: &Case) -> Result<Verdict> {
        let key = self.verdicts.hasher().hash_one(case);
        if !self.verdicts.contains_key(&key) {
            let verdict = self.run(case)?;
            self.verdicts.insert(key, verdict);
        }
        Ok(self.verdicts[&key].clone())
    }

    fn run(&mut self, case: &Case) -> Result<Verdict> {
        let may_run = !self.deadline.has_passed() && !case.moves.is_empty();
        let Some(solution) = may_run.then(|| case.solve()).flatten() else {
            return Ok(Verdict::Unknown);
        };
        let input = Scratch::holding(&case.text())?;
        let limit = self.deadline.time_left().min(self.patience.unwrap_or(Duration::MAX));
        let Ok(reply) = self.rival.ask(input.file.path(), self.question, &solution, Some(limit))?
        else {
            return Ok(Verdict::Unknown);
        };
        let Some(difference) = reply.differences.into_iter().find(|it| it.part == self.part) else {
            return Ok(Verdict::Agrees);
        };
        self.patience.get_or_insert(Duration::from_secs(1) + 4 * reply.cost.time);
        Ok(Verdict::Differs(difference))
    }
}
