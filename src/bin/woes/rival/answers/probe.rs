//! A *probe* is an input whose answers are unlike any other number that a solver would print.
//! Running a [`Rival`] on probes shows where in its output the answers stand.
//!
//! The robot walks to the top wall, steps left, and then pushes a stack of boxes down until the
//! moves end. There are two stacks. On part 2's wide map the same steps go half as far, so the
//! robot meets a different stack in each part. Only one stack is tall, and so the two sums end far
//! from each other and from the starting sum.
//!
//! ```text
//! #1..2..@#     1 and 2 mark where the robot turns down in each part
//! #O..O...#
//! #O......#
//! #O......#
//! ```

use std::time::Duration;

use warehouse_woes::{Move, Part, Position, Solution, Tile};

use crate::console::failure::Result;
use crate::rival::cases::Case;
use crate::rival::{Cause, Question, Rival, Stop, Unreadable};
use crate::temporary::scratch::Scratch;

/// A probe's side, its number of moves, and the part that meets the tall stack, if any.
type Plan = (usize, usize, Option<Part>);

/// The first probe is run twice, since a number that changes between the two runs is a time. The
/// last has a real input's size, since some solvers take no other size; others are too slow for it.
const SAMPLED: [Plan; 4] = [
    (20, 30, Some(Part::Two)),
    (20, 30, Some(Part::Two)),
    (20, 30, Some(Part::One)),
    (50, 20_000, Some(Part::One)),
];
/// The *easy input* is a probe with no tall stack, so the robot never pushes more than one box.
const EASY: Plan = (20, 30, None);
const TALL_STACK: usize = 6;
const STEPS_LEFT: usize = 6;

/// A *sample* is what a solver printed for a probe, with our solution of that probe.
pub struct Sample {
    pub solution: Solution,
    pub stdout: Vec<String>,
}

/// How a solver does on the easy input. After a crash or a time-out, that tells a fault which some
/// inputs bring out from a solver that is called in the wrong way.
#[derive(Clone, Copy, PartialEq)]
pub enum EasyRun {
    /// It gives an answer for at least one part, whether right or wrong.
    Answered,
    /// It prints the right answers, and then ends without success.
    RightButFailed,
    TimedOut,
    Unanswered,
}

/// Runs the solver on the probes. A run that crashes or times out gives no sample.
pub fn samples(
    rival: &mut Rival,
    question: Question,
    time_limit: Option<Duration>,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for plan in SAMPLED {
        let (input, solution) = prepare(plan, rival, question)?;
        let transcript = rival.launcher.run(input.file.path(), time_limit)?;
        if transcript.result.is_ok() {
            samples.push(Sample { solution, stdout: transcript.stdout });
        }
    }
    Ok(samples)
}

pub fn try_easy_input(rival: &mut Rival, question: Question) -> Result<EasyRun> {
    let (input, solution) = prepare(EASY, rival, question)?;
    let Err(no_answer) = rival.ask(input.file.path(), question, &solution, None)? else {
        return Ok(EasyRun::Answered);
    };
    Ok(match no_answer.cause {
        Cause::Unreadable(Unreadable::OneAnswer(_) | Unreadable::Constant(_)) => EasyRun::Answered,
        Cause::Stopped(Stop::TimedOut(_)) => EasyRun::TimedOut,
        _ if no_answer.was_right => EasyRun::RightButFailed,
        _ => EasyRun::Unanswered,
    })
}

/// Writes a probe to a file, in the solver's form if it has one, and solves it.
fn prepare(plan: Plan, rival: &Rival, question: Question) -> Result<(Scratch, Solution)> {
    let (side, moves, tall) = plan;
    // The robot starts in the middle, as in real inputs.
    let middle = Position { row: (side - 1) / 2, column: (side - 1) / 2 };
    let mut case = match &rival.form {
        Some(form) => probe(form.size, form.robot, form.moves, tall),
        None => probe((side, side), middle, moves, tall),
    };
    if question.wide {
        case = Case::new(&case.after(Part::Two, 0), case.moves);
    }
    Ok((Scratch::holding(&rival.text(&case))?, case.solve().expect("a probe is valid")))
}

/// Makes a probe in which the part `tall` meets the tall stack. `--like` may ask for so small a map
/// or so few moves that the stacks or the walk are cut short.
fn probe(
    (rows, columns): (usize, usize),
    robot: Position,
    moves: usize,
    tall: Option<Part>,
) -> Case {
    let mut case = Case::room(rows, columns);
    for (part, steps) in [(Part::One, STEPS_LEFT), (Part::Two, STEPS_LEFT / 2)] {
        let column = robot.column.saturating_sub(steps).max(1);
        for row in (2..rows - 1).take(if Some(part) == tall { TALL_STACK } else { 1 }) {
            case.tiles[row][column] = Tile::Box;
        }
    }
    (case.robot, case[robot]) = (robot, Tile::Floor);

    // Moves that the walk does not need are spent against the top wall.
    let down = rows.saturating_sub(3 + TALL_STACK);
    let up = moves.saturating_sub(STEPS_LEFT + down);
    case.moves =
        [vec![Move::Up; up], vec![Move::Left; STEPS_LEFT], vec![Move::Down; down]].concat();
    case.moves.truncate(moves);
    case
}
