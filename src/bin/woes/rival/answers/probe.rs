//! A *probe* is an input so easy that even a solver with a bug in pushing is likely to get it
//! right. Running a [`Rival`] on probes shows where in its output the answers stand.
//!
//! The robot steps to and fro, and at the very end it pushes one box. The other boxes never move.
//! They make the sums unlike any other number that a solver would print.
//!
//! ```text
//! #.O.O.O...O#
//! #..........#
//! #.O.O.O.O.O#
//! #.......@..#     <><>…<>^
//! ```

use std::time::Duration;

use warehouse_woes::{Move, Part, Position, Solution, Tile};

use crate::console::failure::Result;
use crate::rival::cases::{Case, REAL_MOVES, REAL_SIDE, ahead};
use crate::rival::run::Transcript;
use crate::rival::{Evidence, NoAnswer, Question, Rival};
use crate::temporary::scratch::Scratch;

#[derive(Clone, Copy)]
enum Push {
    None,
    UpOrDown,
    Sideways,
}

/// What a right answer to each probe proves, its side, the robot's row and column, its number of
/// moves, and its push. Only in the last does the robot start in the middle, as in a real input, so
/// a solver that counts on that fails the rest.
const PROBES: [(Evidence, usize, [usize; 2], usize, Push); 4] = [
    (Evidence::Easy, 12, [7, 8], 16, Push::None),
    (Evidence::Small, 20, [13, 15], 31, Push::UpOrDown),
    (Evidence::Small, 22, [14, 16], 38, Push::Sideways),
    (Evidence::RealSize, REAL_SIDE, [24, 24], REAL_MOVES, Push::UpOrDown),
];

/// A *sample* is a run of a solver on a probe.
pub struct Sample {
    pub proves: Evidence,
    pub case: Case,
    pub solution: Solution,
    pub transcript: Transcript,
}

/// Runs the solver on the probes, the easy input first, until one times out. With `--like`, all
/// have that form.
pub fn samples(
    rival: &mut Rival,
    question: Question,
    time_limit: Option<Duration>,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (proves, side, [row, column], moves, push) in PROBES {
        let mut case = match &rival.form {
            Some(_) if proves == Evidence::RealSize => break,
            Some(form) => probe(form.size, form.robot, form.moves, push),
            None => probe((side, side), Position { row, column }, moves, push),
        };
        if question.wide {
            case = Case::new(&case.after(Part::Two, 0), case.moves);
        }
        let input = Scratch::holding(&rival.text(&case))?;
        let transcript = rival.launcher.run(input.file.path(), time_limit)?;
        let timed_out = matches!(transcript.result, Err(NoAnswer::TimedOut(_)));
        let solution = case.solve().expect("a probe is valid");
        samples.push(Sample { proves, case, solution, transcript });
        if timed_out {
            break;
        }
    }
    Ok(samples)
}

fn probe((rows, columns): (usize, usize), robot: Position, moves: usize, push: Push) -> Case {
    let mut case = Case { robot, ..Case::room(rows, columns) };
    for position @ Position { row, column } in case.positions() {
        let is_in_line = row == robot.row || column == robot.column;
        if case.is_inside(position) && !is_in_line && row % 2 == 1 && column % 2 == 0 {
            case[position] = Tile::Box;
        }
    }

    // Each pair of moves goes towards the middle, where there is room, and back.
    let inward = |[out, back]: [Move; 2], is_past| if is_past { [back, out] } else { [out, back] };
    let vertical = inward([Move::Down, Move::Up], robot.row >= rows / 2);
    let sideways = inward([Move::Right, Move::Left], robot.column >= columns / 2);
    let (idle, last) = match push {
        Push::None => ([sideways, vertical].concat(), None),
        Push::UpOrDown => (sideways.to_vec(), Some(vertical[0])),
        Push::Sideways => (vertical.to_vec(), Some(sideways[0])),
    };
    case.moves = idle.into_iter().cycle().take(moves).collect();
    if let Some(direction) = last
        && case.is_inside(ahead(robot, direction))
    {
        case[ahead(robot, direction)] = Tile::Box;
        // The push takes one move or two, so that only whole pairs come before it.
        case.moves[(moves - 1) / 2 * 2..].fill(direction);
    }
    case
}
