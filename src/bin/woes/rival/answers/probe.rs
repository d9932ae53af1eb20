//! A *probe* is an easy input whose answers are unlike any other number that a solver would print.
//! Running another solver, the *rival*, on probes shows where in its output the answers stand.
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

use warehouse_woes::{Move, Part, Position, Solution, Tile};

use crate::console::failure::Result;
use crate::rival::cases::Case;
use crate::rival::{Question, Rival};
use crate::temporary::scratch::Scratch;

/// For each run: the side of the map, the number of moves, and the part that meets the tall stack.
/// The first probe is run twice, since a number that changes between the two runs is a time. The
/// second probe has a real input's size, since some solvers take no other size.
const RUNS: [(usize, usize, Part); 3] =
    [(20, 30, Part::Two), (20, 30, Part::Two), (50, 20_000, Part::One)];
const TALL_STACK: usize = 6;
const STEPS_LEFT: usize = 6;

/// A *sample* is what a solver printed for a probe, with our solution of that probe.
pub struct Sample {
    pub solution: Solution,
    pub stdout: Vec<String>,
}

/// Runs the solver on the probes. A run that crashes or times out gives no sample.
pub fn samples(rival: &mut Rival, question: Question) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (side, moves, tall) in RUNS {
        // The robot starts in the middle, as in real inputs.
        let middle = Position { row: (side - 1) / 2, column: (side - 1) / 2 };
        let mut case = match &rival.form {
            Some(form) => probe(form.size, form.robot, form.moves, tall),
            None => probe((side, side), middle, moves, tall),
        };
        if question.wide {
            case = Case::new(&case.after(Part::Two, 0), case.moves);
        }
        let input = Scratch::holding(&rival.text(&case))?;
        let transcript = rival.launcher.run(input.file.path(), None)?;
        if transcript.result.is_ok() {
            let solution = case.solve().expect("a probe is valid");
            samples.push(Sample { solution, stdout: transcript.stdout });
        }
    }
    Ok(samples)
}

/// Makes a probe in which the part `tall` meets the tall stack. `--like` may ask for so small a map
/// or so few moves that the stacks or the walk are cut short.
fn probe((rows, columns): (usize, usize), robot: Position, moves: usize, tall: Part) -> Case {
    let mut case = Case::room(rows, columns);
    for (part, steps) in [(Part::One, STEPS_LEFT), (Part::Two, STEPS_LEFT / 2)] {
        let column = robot.column.saturating_sub(steps).max(1);
        for row in (2..rows - 1).take(if part == tall { TALL_STACK } else { 1 }) {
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
