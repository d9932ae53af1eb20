//! What is known of an input once it has been read to its end.

use crate::grid::Layout;
use crate::{MoveReader, Part};

/// The answers for one input, and its size.
///
/// An answer is the [GPS sum](crate::Position::gps) after the last move.
///
/// To see whether two runs agree, compare their sums. `==` also compares the counts of simulated
/// moves, which can differ for the same text, as between a file and a pipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Part 1's sum, unless it was not asked for or the map is [`wide`](Self::wide).
    pub part1: Option<u128>,
    /// Part 2's sum, unless it was not asked for.
    pub part2: Option<u128>,
    /// The map's height.
    pub rows: usize,
    /// The map's width as it is written, before part 2 doubles it.
    pub columns: usize,
    /// Whether the map is written with wide boxes (`[]`), and so has no part 1.
    pub wide: bool,
    /// The number of boxes.
    pub boxes: u64,
    /// The number of moves. If it is 0, the input may have been cut short.
    pub moves: u64,
    /// The number of moves that part 1 simulated. It checked the others, but could skip them: see
    /// [`Options::simulate_all`](crate::Options::simulate_all).
    pub part1_simulated: u64,
    /// The number of moves that part 2 simulated.
    pub part2_simulated: u64,
    /// The number of lines of other text, such as a heading, that stood above the map.
    pub skipped_lines: usize,
    /// The number of lines below the moves that were skipped as saved answers: each holds one
    /// number, or a dash.
    pub skipped_answers: usize,
}

impl Solution {
    /// A part's sum, if that part was run.
    pub fn sum(&self, part: Part) -> Option<u128> {
        match part {
            Part::One => self.part1,
            Part::Two => self.part2,
        }
    }

    /// What is known of an input that has been read to its end, without a look at its boxes.
    pub(crate) fn new(
        layout: Layout,
        moves: u64,
        skipped_lines: usize,
        reader: &MoveReader<'_>,
    ) -> Self {
        Self {
            part1: None,
            part2: None,
            rows: layout.rows,
            columns: layout.columns,
            wide: layout.wide,
            boxes: 0,
            moves,
            part1_simulated: 0,
            part2_simulated: 0,
            skipped_lines,
            skipped_answers: reader.skipped_answers(),
        }
    }
}
