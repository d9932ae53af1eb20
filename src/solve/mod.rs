//! The answers for a whole input.

mod many;

pub use many::solve_many;

use crate::grid::Layout;
use crate::parse::{self, Start};
use crate::{Input, MoveReader, Options, Result, Simulation};

/// The answers for one input, and its size.
///
/// An answer is a GPS sum: `100 × row + column`, added over the boxes after the last move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Part 1's sum, unless it was not asked for or the map already has wide boxes (`[]`).
    pub part1: Option<u128>,
    /// Part 2's sum, unless it was not asked for.
    pub part2: Option<u128>,
    /// The map's height.
    pub rows: usize,
    /// The map's width as it is written, before part 2 doubles it.
    pub columns: usize,
    /// The number of boxes.
    pub boxes: u64,
    /// The number of moves. If it is 0, the input may have been cut short.
    pub moves: u64,
    /// The number of moves that part 1 simulated. It checked the others, but could skip them: see
    /// [`Options::simulate_all`].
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
            boxes: 0,
            moves,
            part1_simulated: 0,
            part2_simulated: 0,
            skipped_lines,
            skipped_answers: reader.skipped_answers(),
        }
    }
}

/// Reads an input to its end, and gives the sums after its last move.
///
/// Any mistake in the text is an error, even one in the last byte. Of several, the first is
/// reported.
///
/// Of a large map, only the rows that the robot or a push comes near are stored. A file or a slice
/// is read again for those. A stream cannot be read again, so its map is kept, at a quarter of a
/// byte a tile.
///
/// ```no_run
/// use warehouse_woes::{Input, Options, solve};
///
/// let solution = solve(Input::open("input.txt")?, &Options::default())?;
/// println!("{:?} {:?}", solution.part1, solution.part2);
/// # Ok::<(), warehouse_woes::Error>(())
/// ```
pub fn solve(input: Input<'_>, options: &Options) -> Result<Solution> {
    Simulation::new(input, options)?.finish()
}

/// Reads an input to its end as [`solve`] does, but runs no move. Neither sum is computed.
///
/// ```
/// use warehouse_woes::{Input, Options, check};
///
/// let measures = check(Input::from_bytes(b"@O.\n\n><>"), &Options::default())?;
/// assert_eq!((measures.boxes, measures.moves, measures.part1), (1, 3, None));
/// # Ok::<(), warehouse_woes::Error>(())
/// ```
pub fn check(input: Input<'_>, options: &Options) -> Result<Solution> {
    let Start { grid, skipped_lines, moves: mut reader, .. } = parse::on_demand(input, options)?;
    options.parts(grid.layout.wide)?;
    let mut moves = 0;
    while let Some(block) = reader.next_block()? {
        moves += block.len() as u64;
    }
    let boxes = grid.totals()?.boxes;
    Ok(Solution { boxes, ..Solution::new(grid.layout, moves, skipped_lines, &reader) })
}
