//! Easy inputs whose answers are unlike any other number that a solver would print.
//!
//! The robot steps left, and then pushes down until the moves end. Part 2's steps are half as long,
//! so it meets the other stack. The two sums end far from each other and from the starting sum.
//!
//! ```text
//! #1..2..@#
//! #O..O...#
//! #O......#
//! #O......#
//! ```

use warehouse_woes::{Input, Options, Part, Solution, solve};

use super::launcher::Launcher;
use super::question::Question;
use crate::console::failure::Result;
use crate::temporary::scratch::Scratch;

/// The side of the map, the moves, and the part that meets the tall stack. One is run twice, which
/// shows up times. The other has a real input's size, since some solvers take no other.
const PROBES: [(usize, usize, Part); 3] =
    [(20, 30, Part::Two), (20, 30, Part::Two), (50, 20_000, Part::One)];
const TALL: usize = 6;
const STEPS_LEFT: usize = 6;

/// What a solver printed for a probe.
pub struct Sample {
    pub solution: Solution,
    pub stdout: Vec<String>,
}

/// A probe on which the solver fails gives none.
pub fn samples(launcher: &mut Launcher, question: Question) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for (side, moves, tall) in PROBES {
        let text = text(side, moves, tall, question.wide);
        let solution = solve(Input::from_bytes(&text), &Options::default()).expect("it is valid");
        let transcript = launcher.run(Scratch::holding(&text)?.file.path(), None)?;
        if transcript.result.is_ok() {
            samples.push(Sample { solution, stdout: transcript.stdout });
        }
    }
    Ok(samples)
}

fn text(side: usize, moves: usize, tall: Part, wide: bool) -> Vec<u8> {
    // The robot starts in the middle, as in real inputs, and spends spare moves on the top wall.
    let middle = (side - 1) / 2;
    let stacks = [(Part::One, middle - STEPS_LEFT), (Part::Two, middle - STEPS_LEFT / 2)];
    let tile = |row, column| {
        let is_in = |&(part, at): &(Part, usize)| {
            column == at && (2..2 + if part == tall { TALL } else { 1 }).contains(&row)
        };
        match () {
            () if [row, column].iter().any(|&at| at == 0 || at == side - 1) => ["#", "##"],
            () if [row, column] == [middle; 2] => ["@", "@."],
            () if stacks.iter().any(is_in) => ["O", "[]"],
            () => [".", ".."],
        }
    };
    let mut text = Vec::new();
    for row in 0..side {
        text.extend((0..side).flat_map(|column| tile(row, column)[usize::from(wide)].bytes()));
        text.push(b'\n');
    }
    text.push(b'\n');
    let down = side - 3 - TALL;
    let moves = "^".repeat(moves - STEPS_LEFT - down) + &"<".repeat(STEPS_LEFT) + &"v".repeat(down);
    moves.as_bytes().chunks(1000).for_each(|line| text.extend(line.iter().chain(b"\n")));
    text
}
