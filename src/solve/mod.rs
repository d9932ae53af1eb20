//! Streams each block of moves into both parts, side by side on rayon.

mod many;

pub use many::solve_many;

use crate::puzzle::{Puzzle, as_written};
use crate::sim::Settler;
use crate::{Input, Options, Part, Result};

/// Fewer moves than this are done before a pool of threads could start.
const WORTH_A_POOL: usize = 32 << 10;

/// The answers for one input, and its measures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Part 1's sum, unless it was not asked for or the map is already wide.
    pub part1: Option<u128>,
    /// Part 2's sum, unless it was not asked for.
    pub part2: Option<u128>,
    /// The map's height.
    pub rows: usize,
    /// The map's width, as it is written.
    pub columns: usize,
    /// The number of boxes.
    pub boxes: u64,
    /// The number of moves. With 0, the input may have been cut short.
    pub moves: u64,
    /// Moves that part 1 simulated. The others came after it had settled, and were only checked.
    pub part1_simulated: u64,
    /// Moves that part 2 simulated.
    pub part2_simulated: u64,
    /// Lines of other text that stood above the map.
    pub skipped_lines: usize,
    /// Lines of saved answers that stood below the moves.
    pub skipped_answers: usize,
}

/// Reads an input to its end, and gives the sums after its last move.
///
/// Any fault is an error, even one in the last byte; of several, the first.
///
/// ```no_run
/// use warehouse_woes::{Input, Options, solve};
///
/// let solution = solve(Input::open("input.txt")?, &Options::default())?;
/// println!("{:?} {:?}", solution.part1, solution.part2);
/// # Ok::<(), warehouse_woes::Error>(())
/// ```
pub fn solve(input: Input<'_>, options: &Options) -> Result<Solution> {
    let Puzzle { warehouse, moves: mut reader, skipped_lines } = as_written(input, options)?;
    let (rows, columns) = (warehouse.rows(), warehouse.columns());
    let parts = match options.part {
        _ if warehouse.is_wide() => [None, Some(warehouse)],
        Some(Part::One) => [Some(warehouse), None],
        Some(Part::Two) => [None, Some({ warehouse }.widened()?)],
        None => {
            let wide = warehouse.widened()?;
            [Some(warehouse), Some(wide)]
        }
    };
    let mut parts = parts.map(|part| part.map(|part| Settler::new(part, options.simulate_all)));

    let mut moves = 0;
    while let Some(block) = reader.next_block()? {
        moves += block.len() as u64;
        let parallel = block.len() >= WORTH_A_POOL || rayon::current_thread_index().is_some();
        match &mut parts {
            [Some(narrow), Some(wide)]
                if parallel && !narrow.is_settled() && !wide.is_settled() =>
            {
                rayon::join(|| wide.apply(block), || narrow.apply(block));
            }
            parts => parts.iter_mut().flatten().for_each(|part| part.apply(block)),
        }
    }

    let simulated = parts.each_ref().map(|part| part.as_ref().map_or(0, |part| part.simulated));
    let [narrow, wide] = parts.map(|part| part.map(|part| part.warehouse.boxes_and_gps()));
    Ok(Solution {
        part1: narrow.map(|(_, gps)| gps),
        part2: wide.map(|(_, gps)| gps),
        rows,
        columns,
        boxes: narrow.or(wide).map_or(0, |(boxes, _)| boxes),
        moves,
        part1_simulated: simulated[0],
        part2_simulated: simulated[1],
        skipped_lines,
        skipped_answers: reader.skipped_answers(),
    })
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
    let Puzzle { warehouse, moves: mut reader, skipped_lines } = as_written(input, options)?;
    let mut moves = 0;
    while let Some(block) = reader.next_block()? {
        moves += block.len() as u64;
    }
    Ok(Solution {
        part1: None,
        part2: None,
        rows: warehouse.rows(),
        columns: warehouse.columns(),
        boxes: warehouse.boxes_and_gps().0,
        moves,
        part1_simulated: 0,
        part2_simulated: 0,
        skipped_lines,
        skipped_answers: reader.skipped_answers(),
    })
}
