//! Runs both solvers on a case.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::io::Write;
use std::time::Duration;

use warehouse_woes::Part;

use super::case::Case;
use crate::console::failure::{Context, Result};
use crate::files::scratch::Scratch;
use crate::rival::{Difference, NoAnswer, Rival, Run};

#[derive(Clone)]
pub enum Verdict {
    Agrees,
    Differs(Difference),
    /// A crash, a time-out or no answer: not the fault that is being shrunk.
    Void,
}

impl Verdict {
    pub fn differs(&self) -> bool {
        matches!(self, Self::Differs(_))
    }
}

pub struct Judge<'a> {
    rival: &'a Rival,
    /// The one part that the rival answers, if it does not answer both.
    part: Option<Part>,
    /// By the hash of the case.
    verdicts: HashMap<u64, Verdict>,
    /// Set by the first verdict. Later cases are smaller, so one that takes far longer is stuck.
    patience: Option<Duration>,
}

impl<'a> Judge<'a> {
    pub fn new(rival: &'a Rival, part: Option<Part>) -> Self {
        Self { rival, part, verdicts: HashMap::new(), patience: None }
    }

    pub fn run(&self, case: &Case) -> Result<std::result::Result<Run, NoAnswer>> {
        let write = |mut input: Scratch| input.file.write_all(&case.text()).map(|()| input);
        let input = Scratch::temporary().and_then(write).cannot("write a temporary file")?;
        let rival = Rival {
            timeout: self.patience.or(self.rival.timeout),
            command: self.rival.command.clone(),
        };
        rival.run(input.file.path(), self.part)
    }

    /// Whether the solvers differ on `part`, which is the same in every call.
    pub fn verdict(&mut self, case: &Case, part: Part) -> Result<Verdict> {
        let key = self.verdicts.hasher().hash_one(case);
        if let Some(verdict) = self.verdicts.get(&key) {
            return Ok(verdict.clone());
        }
        let mut verdict = Verdict::Void;
        if let Some(solution) = case.solve().filter(|_| !case.moves.is_empty())
            && let Ok(run) = self.run(case)?
        {
            self.patience.get_or_insert(Duration::from_secs(1) + 4 * run.time);
            let difference = run.answers.differences(&solution).find(|found| found.part == part);
            verdict = difference.map_or(Verdict::Agrees, Verdict::Differs);
        }
        self.verdicts.insert(key, verdict.clone());
        Ok(verdict)
    }
}
