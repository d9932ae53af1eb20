//! Says whether our solver and another, the *rival*, differ on an input.
//!
//! *Shrinking* is the search for a small input on which they differ. It proposes ever smaller
//! inputs, called *cases*, and asks the judge about each.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::time::Duration;

use warehouse_woes::Part;

use super::deadline::Deadline;
use crate::console::failure::Result;
use crate::rival::cases::Case;
use crate::rival::{Difference, Question, Rival};
use crate::temporary::scratch::Scratch;

#[derive(Clone)]
pub enum Judgement {
    Agrees,
    Differs(Difference),
    /// The solver crashed, gave no answer or ran out of time, or the case could not be run. None of
    /// these is the wrong answer that we are looking for.
    Unknown,
}

pub struct Judge<'a> {
    pub rival: &'a mut Rival,
    question: Question,
    /// The part on which the solvers must differ.
    pub part: Part,
    /// No run of the solver lasts beyond this deadline.
    pub deadline: Deadline,
    /// The results so far, by the hash of the case, so that no case is run twice.
    judgements: HashMap<u64, Judgement>,
    /// A time limit, taken from the first run that differed. Later cases are smaller, so a solver
    /// that takes far longer on one is stuck.
    run_limit: Option<Duration>,
}

impl<'a> Judge<'a> {
    pub fn new(rival: &'a mut Rival, question: Question, part: Part, deadline: Deadline) -> Self {
        Self { rival, question, part, deadline, judgements: HashMap::new(), run_limit: None }
    }

    pub fn judgement(&mut self, case: &Case) -> Result<Judgement> {
        let fitted = self.rival.fit(case, self.part).filter(|_| !case.moves.is_empty());
        let Some(case) = &fitted else { return Ok(Judgement::Unknown) };
        let key = self.judgements.hasher().hash_one(case);
        if !self.judgements.contains_key(&key) {
            let judgement = self.run(case)?;
            self.judgements.insert(key, judgement);
        }
        Ok(self.judgements[&key].clone())
    }

    fn run(&mut self, case: &Case) -> Result<Judgement> {
        let Some(solution) = (!self.deadline.has_passed()).then(|| case.solve()).flatten() else {
            return Ok(Judgement::Unknown);
        };
        let input = Scratch::holding(&self.rival.text(case))?;
        let limit = self.deadline.time_left().min(self.run_limit.unwrap_or(Duration::MAX));
        let Ok(reply) = self.rival.ask(input.file.path(), self.question, &solution, Some(limit))?
        else {
            return Ok(Judgement::Unknown);
        };
        let Some(difference) = reply.differences.into_iter().find(|it| it.part == self.part) else {
            return Ok(Judgement::Agrees);
        };
        self.run_limit.get_or_insert(Duration::from_secs(1) + 4 * reply.cost.time);
        Ok(Judgement::Differs(difference))
    }
}
