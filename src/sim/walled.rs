//! The [walled form](super::form::Form::Walled) of the move loop, in which a wall takes no branch.
//!
//! Among many walls, as between pillars, the robot may roam too far for the [table](super::table).
//! Whether a move meets a wall is then a coin toss, and a branch on it is often mispredicted. Here
//! the robot's next position is selected instead. But then each move must wait for the tile that
//! the move before has loaded. To halve that wait, moves are taken in pairs, and all three tiles
//! that a pair could enter are loaded at once. For `>^` those are:
//!
//! ```text
//! S B      F  by the first move
//! @ F      B  by the second move, if both succeed
//!          S  by the second move, if the first is blocked
//! ```

use std::hint::{cold_path, select_unpredictable};

use super::form::Encounters;
use crate::align::align_to_cache_line;
use crate::grid::{Delta, Word};

/// The pairs in one iteration of the loop.
const UNROLL: usize = 2;

/// Moves the `robot`, which is an index counted from the start of `words`. It stops in front of
/// the first pair that could meet a box or leave `words`, and counts that as a bump. It may also
/// leave the last few moves.
#[inline(always)]
pub(super) fn walk(
    words: &[Word],
    robot: &mut usize,
    deltas: &[Delta; 256],
    text: &[u8],
) -> Encounters {
    // The tile at an index, in the lowest bit of each mask.
    let tile = |index: usize| Some(words.get(index / 64)?.map(|mask| mask >> (index % 64)));
    let mut met = Encounters::default();
    let (pairs, _) = text.as_chunks::<2>();
    align_to_cache_line();
    for iteration in pairs.as_chunks::<UNROLL>().0 {
        for pair in iteration {
            let [Delta(first_move), Delta(second_move)] = pair.map(|it| deltas[usize::from(it)]);
            let first = robot.wrapping_add_signed(first_move);
            let second = robot.wrapping_add_signed(second_move);
            let both = first.wrapping_add_signed(second_move);

            let (Some(first_tile), Some(second_tile), Some(both_tile)) =
                (tile(first), tile(second), tile(both))
            else {
                cold_path();
                return Encounters { bumps: 1, ..met };
            };
            if (first_tile.boxes | second_tile.boxes | both_tile.boxes) & 1 != 0 {
                cold_path();
                return Encounters { bumps: 1, ..met };
            }

            let is_wall = |tile: Word| tile.marks & 1 != 0;
            let after_a_wall = select_unpredictable(is_wall(second_tile), *robot, second);
            let after_a_step = select_unpredictable(is_wall(both_tile), first, both);
            *robot = select_unpredictable(is_wall(first_tile), after_a_wall, after_a_step);

            // The first move of each pair stands for both in the count.
            met.walls += 2 * usize::from(is_wall(first_tile));
            met.bytes += 2;
        }
    }
    met
}
