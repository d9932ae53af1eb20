//! Finds the [`Cause`] of a symptom. A move or the map is blamed only once chance and the way in
//! which the input is written have been ruled out, since either can make any move look deciding.

use super::judge::{Judge, Judgement};
use crate::console::failure::Result;
use crate::rival::answers::pushing_last;
use crate::rival::cases::{Case, lines};

/// An input is run this many more times, to see whether its result varies.
pub const REPEATS: u32 = 10;
/// A move is deciding only if the solver agrees without it this many times in a row.
const AGREEMENTS: u32 = 3;
/// About how many runs it takes to find a cause: those above, and one for each rewritten text.
pub const RUNS: u32 = REPEATS + AGREEMENTS + 3;
/// About how many of those runs have a new input, and so may pause first.
pub const PAUSES: u32 = 6;

/// Why the solver goes wrong on a shrunk case, as far as we have seen.
#[derive(PartialEq)]
pub enum Cause {
    /// The solver goes wrong on the very same text only in some runs.
    Chance(Tally),
    /// The solver agrees once the text is [rewritten](lines::rewritten) to have what this says.
    Reading(&'static str),
    /// The last move is *deciding*: the solver agrees without it, or with a harmless move in its
    /// place.
    LastMove,
    /// The map shows the symptom with one harmless move. Having no move at all would prove nothing,
    /// since many solvers fail on an empty list.
    MapAlone,
    Unknown,
    /// Time ran out before all causes had been tested.
    Untested,
}

/// How a solver did when it was run on one input again and again.
#[derive(Default, PartialEq)]
pub struct Tally {
    pub right: u32,
    pub runs: u32,
}

/// The cause for a case that has shown the symptom.
pub fn of(judge: &mut Judge, case: &Case) -> Result<Cause> {
    let given = judge.rival.fit(case, &judge.parts).expect("the solver has run it");
    let text = judge.rival.text(&given);
    let tally = repeat(judge, |judge| judge.run_text(&given, &text))?;
    if tally.right > 0 {
        return Ok(Cause::Chance(tally));
    }
    // A solver that loses moves of a rewritten text agrees by accident if those push nothing. So it
    // must also be right on a control, whose last move pushes.
    let control = pushing_last(given.moves.len(), judge.question, judge.rival.template.as_ref());
    let controls = lines::rewritten(&judge.rival.text(&control));
    for ((how, other), (_, control_text)) in lines::rewritten(&text).into_iter().zip(controls) {
        if other != text
            && judge.run_text(&given, &other)?.agrees()
            && judge.run_text(&control, &control_text)?.agrees()
        {
            return Ok(Cause::Reading(how));
        }
    }
    // A solver that is right only now and then may have passed for steady above.
    let mut agreements = 0;
    while agreements < AGREEMENTS && judge.last_move_decides(case)? {
        judge.judgements.clear();
        agreements += 1;
    }
    let map_is_enough =
        agreements == 0 && matches!(judge.with_a_harmless_move(case, 0)?, Judgement::Shows(_));
    Ok(match agreements {
        AGREEMENTS => Cause::LastMove,
        _ if judge.deadline.has_passed() => Cause::Untested,
        _ if map_is_enough => Cause::MapAlone,
        _ => Cause::Unknown,
    })
}

/// Has `run` judge an input [`REPEATS`] times, or for as long as there is time.
pub fn repeat(judge: &mut Judge, run: impl Fn(&mut Judge) -> Result<Judgement>) -> Result<Tally> {
    let mut tally = Tally::default();
    while tally.runs < REPEATS && !judge.deadline.has_passed() {
        let agrees = run(judge)?.agrees();
        tally.right += u32::from(agrees);
        // A run that the deadline has cut off does not count.
        tally.runs += u32::from(agrees || !judge.deadline.has_passed());
    }
    Ok(tally)
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the result varies: it was right in {} of {} more runs", self.right, self.runs)
    }
}
