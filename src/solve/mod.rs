//! Streams each block of moves into both parts, side by side on rayon.

mod many;

pub use many::solve_many;

use crate::grid::{Frame, Grid, Supply};
use crate::parse::{self, Rows, Start, Tiles};
use crate::sim::{Settler, Simulator};
use crate::{Input, MoveReader, Options, Position, Result};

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

impl Solution {
    /// What is known of an input with no look at its boxes.
    fn measures(frame: Frame, moves: u64, skipped_lines: usize, reader: &MoveReader<'_>) -> Self {
        Self {
            part1: None,
            part2: None,
            rows: frame.rows,
            columns: frame.columns,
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
/// Any fault is an error, even one in the last byte; of several, the first.
///
/// Of a large map, only the rows that the robot or a push comes near are stored. A file or a slice
/// is read again for those; a stream's map is kept, at a quarter of a byte a tile.
///
/// ```no_run
/// use warehouse_woes::{Input, Options, solve};
///
/// let solution = solve(Input::open("input.txt")?, &Options::default())?;
/// println!("{:?} {:?}", solution.part1, solution.part2);
/// # Ok::<(), warehouse_woes::Error>(())
/// ```
pub fn solve(input: Input<'_>, options: &Options) -> Result<Solution> {
    let Start { tiles, robot, skipped_lines, mut moves } = parse::on_demand(input, options)?;
    let frame = tiles.frame();
    let [one, two] = options.parts(frame.wide)?;
    let widens = two && !frame.wide;
    let rows;
    let (grids, rows) = match tiles {
        Tiles::Whole(grid) if widens => {
            let wide = grid.widened()?;
            ([one.then_some(grid), Some(wide)], None)
        }
        Tiles::Whole(grid) => (if one { [Some(grid), None] } else { [None, Some(grid)] }, None),
        Tiles::OnDemand(supply) => {
            rows = supply;
            let grid = |frame| Grid::on_demand(&rows, frame, robot.row, options.tuning);
            let wide = if widens { frame.widened()? } else { frame };
            (
                [one.then(|| grid(frame)).transpose()?, two.then(|| grid(wide)).transpose()?],
                Some(&rows),
            )
        }
    };
    let [narrow, wide] = grids;
    let start = |grid, robot: Position| -> Result<_> {
        Ok(Settler::new(Simulator::new(grid, robot)?, options.simulate_all))
    };
    let mut parts = [
        narrow.map(|grid| start(grid, robot)).transpose()?,
        wide.map(|grid| start(grid, if widens { robot.widened() } else { robot })).transpose()?,
    ];

    let count = run(&mut parts, &mut moves, rows)?;
    let simulated = parts.each_ref().map(|part| part.as_ref().map_or(0, |part| part.simulated));
    let [narrow, wide] =
        parts.each_mut().map(|part| part.as_mut().map(|part| part.finish().grid.totals()));
    rows.map_or(Ok(()), Rows::check)?;
    Ok(Solution {
        part1: narrow.map(|totals| totals.gps()),
        part2: wide.map(|totals| totals.gps()),
        boxes: narrow.or(wide).map_or(0, |totals| totals.boxes),
        part1_simulated: simulated[0],
        part2_simulated: simulated[1],
        ..Solution::measures(frame, count, skipped_lines, &moves)
    })
}

/// Gives every block of moves to both parts, and counts the moves.
fn run(
    parts: &mut [Option<Settler<'_>>; 2],
    moves: &mut MoveReader<'_>,
    rows: Option<&Rows<'_>>,
) -> Result<u64> {
    let mut count = 0;
    while let Some(block) = moves.next_block()? {
        count += block.len() as u64;
        let parallel = block.len() >= WORTH_A_POOL
            || rows.is_some()
            || rayon::current_thread_index().is_some();
        match parts {
            [Some(narrow), Some(wide)]
                if parallel && !narrow.is_settled() && !wide.is_settled() =>
            {
                rayon::join(|| wide.apply(block), || narrow.apply(block));
            }
            _ => parts.iter_mut().flatten().for_each(|part| part.apply(block)),
        }
        rows.map_or(Ok(()), Rows::check)?;
    }
    Ok(count)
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
    let Start { tiles, skipped_lines, mut moves, .. } = parse::on_demand(input, options)?;
    options.parts(tiles.frame().wide)?;
    let boxes = match &tiles {
        Tiles::Whole(grid) => grid.totals().boxes,
        Tiles::OnDemand(rows) => rows.bands().boxes(),
    };
    let count = run(&mut [None, None], &mut moves, None)?;
    Ok(Solution { boxes, ..Solution::measures(tiles.frame(), count, skipped_lines, &moves) })
}
