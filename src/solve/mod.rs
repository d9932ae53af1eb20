//! Runs a whole input to its end.

mod many;

pub use many::solve_many;

use crate::parse::{self, Start};
use crate::{Input, Options, Result, Simulation, Solution};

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
