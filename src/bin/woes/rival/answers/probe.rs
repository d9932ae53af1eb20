//! A *probe* is an input so easy that even a solver with a bug in pushing is likely to get it
//! right. Running a solver on probes shows where in its output the answers stand.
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

use warehouse_woes::{Move, Part, Position, Solution, Tile};

use crate::console::failure::Result;
use crate::rival::cases::{Case, REAL_MOVES, REAL_SIDE, Template, ahead};
use crate::rival::evidence::{Evidence, NoAnswer};
use crate::rival::question::Question;
use crate::rival::run::Transcript;

#[derive(Clone, Copy)]
enum Push {
    None,
    UpOrDown,
    Sideways,
}

/// A probe's side, the robot's row and column, its number of moves, and its push.
type Plan = (usize, [usize; 2], usize, Push);

/// Each probe, with what a right answer to it proves. Only in the last does the robot start in the
/// middle, as in a real input, so a solver that counts on that fails the rest.
const PROBES: [(Evidence, Plan); 4] = [
    (Evidence::Easy, (12, [7, 8], 16, Push::None)),
    (Evidence::Small, (20, [13, 15], 31, Push::UpOrDown)),
    (Evidence::Small, (22, [14, 16], 38, Push::Sideways)),
    (Evidence::RealSize, (REAL_SIDE, [24, 24], REAL_MOVES, Push::UpOrDown)),
];

/// A *sample* is a run of a solver on a probe.
pub struct Sample {
    pub proves: Evidence,
    pub case: Case,
    pub solution: Solution,
    pub transcript: Transcript,
}

/// Has `run` run the solver on the probes, the easy input first, until one times out.
pub fn samples(
    question: Question,
    template: Option<&Template>,
    mut run: impl FnMut(&Case, &Solution) -> Result<Transcript>,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (proves, plan) in
        PROBES.into_iter().filter(|it| template.is_none() || it.0 != Evidence::RealSize)
    {
        let case = probe(plan, question, template);
        let solution = case.solve().expect("a probe is valid");
        let transcript = run(&case, &solution)?;
        let timed_out = matches!(transcript.result, Err(NoAnswer::TimedOut(_)));
        samples.push(Sample { proves, case, solution, transcript });
        if timed_out {
            break;
        }
    }
    Ok(samples)
}

/// A probe of so many moves. Only a solver that reads them all, to the very last, gets it right.
pub fn pushing_last(moves: usize, question: Question, template: Option<&Template>) -> Case {
    probe((20, [13, 15], moves, Push::UpOrDown), question, template)
}

/// The *twins* are two easy inputs of the same size but with different sums: the second lacks a row
/// of boxes.
pub fn twins(question: Question, template: Option<&Template>) -> [Case; 2] {
    let (_, easy) = PROBES[0];
    let first = probe(easy, question, template);
    let mut second = first.clone();
    let is_box = |tile: &Tile| !matches!(tile, Tile::Wall | Tile::Floor);
    if let Some(row) = second.tiles.iter_mut().find(|row| row.iter().any(is_box)) {
        row.iter_mut().filter(|tile| is_box(tile)).for_each(|tile| *tile = Tile::Floor);
    }
    [first, second]
}

/// With `--like`, the `template` overrules all of the plan but its push.
fn probe(
    (side, [row, column], moves, push): Plan,
    question: Question,
    template: Option<&Template>,
) -> Case {
    let ((rows, columns), robot, moves) = match template {
        Some(template) => (template.size, template.robot, template.moves),
        None => ((side, side), Position { row, column }, moves),
    };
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
    if question.wide { Case::new(&case.after(Part::Two, 0), case.moves) } else { case }
}
