//! The engine behind everything that this crate computes: it streams an input's moves into both
//! parts, and can stop after any move to be looked at.

use std::fmt;
use std::ops::Range;

use crate::grid::{Census, Cut, Grid, Layout};
use crate::parse::{self, Start};
use crate::sim::{Runners, Simulator};
use crate::{
    ErrorKind, Input, Move, MoveReader, Moves, Options, Part, Position, Result, Solution, Tile,
    TileCounts,
};

/// Fewer moves than this are done before a pool of threads could start.
const WORTH_A_POOL: usize = 32 << 10;
/// Fewer moves than this are done before a thread of a running pool could wake.
const WORTH_A_THREAD: u64 = 2 << 10;

/// An input whose moves are being run. Advance it by any number of moves, look at it, and go on.
///
/// It has the speed and the memory of [`solve`](crate::solve()), which is built on it. The parts
/// run side by side on rayon, and of a large map only the rows near the robot are held. A map
/// that is small or has at most 16 rows is held whole; the first call of `advance` copies it, so
/// that [`Simulation::counts`] can tell which tiles have changed.
///
/// Like its [`Input`], a simulation cannot be sent to another thread. Make it where it is to run.
///
/// ```
/// use warehouse_woes::{Input, Options, Part, Simulation, Tile};
///
/// let mut options = Options::default();
/// options.track_robot = true;
/// let mut simulation = Simulation::new(Input::from_bytes(b"@O....\n\n>>><>"), &options)?;
///
/// let mut sums = Vec::new();
/// while simulation.advance(2)? > 0 {
///     sums.push((simulation.moves(), simulation.sum(Part::One)?));
/// }
/// assert_eq!(sums, [(2, 3), (4, 4), (5, 4)]);
/// assert_eq!(simulation.tiles(Part::One, 0..1, 3..5)?, [Tile::Robot, Tile::Box]);
/// assert_eq!(simulation.finish()?.part2, Some(4));
/// # Ok::<(), warehouse_woes::Error>(())
/// ```
///
/// # Errors
///
/// A character that is not a move is reported when it is reached, and the state in front of it can
/// still be looked at. A question about a part fails if that part is not being run, or if rows of
/// the map could not be read again, as when the file has changed.
pub struct Simulation<'a> {
    reader: MoveReader<'a>,
    /// The moves at the end of the reader's last block that have not been run, and their bytes.
    unread_moves: usize,
    unread_bytes: usize,
    parts: Runners<'a>,
    /// What [`Self::counts`] keeps for each part. It is set up before the first move, unless the
    /// caller goes straight to [`Self::finish`].
    censuses: [Option<Census<'a>>; 2],
    /// The size of the map as it is written.
    written: Layout,
    skipped_lines: usize,
    track_robot: bool,
    moves: u64,
    last_move: Option<Move>,
}

/// Running.
impl<'a> Simulation<'a> {
    /// Reads and checks an input's map, and stops in front of its first move. Only that move shows
    /// that the map has ended, so on a stream this waits for it, or for the stream's end.
    ///
    /// [`Options::part`] and [`Options::widen`] pick the parts to run. Set [`Options::track_robot`]
    /// if you want to know where the robot is.
    pub fn new(input: Input<'a>, options: &Options) -> Result<Self> {
        let Start { grid, robot, skipped_lines, moves } = parse::on_demand(input, options)?;
        Ok(Self {
            reader: moves,
            unread_moves: 0,
            unread_bytes: 0,
            written: grid.layout,
            parts: Runners::new(grid, robot, options)?,
            censuses: [None, None],
            skipped_lines,
            track_robot: options.track_robot,
            moves: 0,
            last_move: None,
        })
    }

    /// Runs the next `moves` moves, and says how many it ran. Those are fewer only at the end of
    /// the input. It reads no further than it must, so it does not wait for more of a pipe.
    pub fn advance(&mut self, moves: u64) -> Result<u64> {
        self.remember_the_start()?;
        self.run(moves)
    }

    /// Runs all remaining moves, and gives the answers.
    pub fn finish(mut self) -> Result<Solution> {
        self.run(u64::MAX)?;
        let mut solution =
            Solution::new(self.written, self.moves, self.skipped_lines, &self.reader);
        for part in [Part::One, Part::Two] {
            let Some(runner) = &self.parts[part] else { continue };
            let totals = runner.simulator.grid.totals()?;
            let answer = (Some(totals.gps()), runner.simulated);
            match part {
                Part::One => (solution.part1, solution.part1_simulated) = answer,
                Part::Two => (solution.part2, solution.part2_simulated) = answer,
            }
            solution.boxes = totals.boxes;
        }
        Ok(solution)
    }

    /// Fails if the input is a file that has [changed](Input::open) since it was opened, in which
    /// case nothing that was seen of it can be trusted.
    ///
    /// Call this after your last look if you stop before the end of the input. [`Self::advance`]
    /// makes the same check only when it has read more of the file, since that takes system calls.
    pub fn check_unchanged(&self) -> Result<()> {
        self.reader.check_unchanged()
    }

    /// Runs up to `wanted` moves. Even after an error in the text, both parts have made all moves
    /// in front of it.
    fn run(&mut self, wanted: u64) -> Result<u64> {
        let before = self.moves;
        let read = self.feed_parts(wanted);
        self.parts.catch_up();
        read.and_then(|()| self.check_grids())?;
        Ok(self.moves - before)
    }

    /// Gives up to `wanted` moves to each part, block by block as the reader checks them.
    fn feed_parts(&mut self, mut wanted: u64) -> Result<()> {
        // Rayon's threads are known to be running if we are on one, or if the map was large enough
        // to be parsed in parallel. Then even a short block is worth a second thread.
        let has_pool = rayon::current_thread_index().is_some()
            || self.parts.grids().any(|grid| !grid.is_whole());
        let always_share = has_pool && wanted >= WORTH_A_THREAD;
        let mut has_read = false;
        while wanted > 0 {
            if self.unread_bytes == 0 {
                let Some(block) = self.reader.next_block()? else { return Ok(()) };
                self.unread_moves = block.len();
                self.unread_bytes = block.text.len();
                has_read = true;
                continue;
            }
            let text = self.reader.end_of_block(self.unread_bytes);
            let unread = Moves { text, len: self.unread_moves };
            let (moves, rest) = unread.split_at(wanted.try_into().unwrap_or(usize::MAX));
            self.unread_moves = rest.len();
            self.unread_bytes = rest.text.len();

            self.parts.take(moves, always_share || moves.len() >= WORTH_A_POOL);
            self.moves += moves.len() as u64;
            let last_move = moves.text.iter().rev().find_map(|&byte| Move::from_byte(byte));
            self.last_move = last_move.or(self.last_move);
            wanted -= moves.len() as u64;
            self.check_grids()?;
        }
        if has_read { self.check_unchanged() } else { Ok(()) }
    }

    fn check_grids(&self) -> Result<()> {
        self.parts.grids().try_for_each(Grid::check)
    }

    /// Keeps what [`Self::counts`] needs to tell which tiles have changed.
    fn remember_the_start(&mut self) -> Result<()> {
        for part in [Part::One, Part::Two] {
            if let (Some(runner), census @ None) =
                (&self.parts[part], &mut self.censuses[part as usize])
            {
                *census = Some(Census::new(&runner.simulator.grid)?);
            }
        }
        Ok(())
    }
}

/// Looking.
impl<'a> Simulation<'a> {
    /// The number of moves so far.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The move that led to this state, unless there has been none.
    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    /// The parts that are being run, in order. There is always at least one.
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        [Part::One, Part::Two]
            .map(|part| self.parts[part].as_ref().map(|_| part))
            .into_iter()
            .flatten()
    }

    /// The number of [lines above the map](Solution::skipped_lines).
    pub fn skipped_lines(&self) -> usize {
        self.skipped_lines
    }

    /// The number of [saved answers](Solution::skipped_answers), or 0 until the input ends.
    pub fn skipped_answers(&self) -> usize {
        self.reader.skipped_answers()
    }

    /// The rows and the columns of a part's map. Part 2 doubles the columns, unless the map is
    /// written with wide boxes.
    pub fn size(&self, part: Part) -> Result<(usize, usize)> {
        let layout = self.simulator(part)?.grid.layout;
        Ok((layout.rows, layout.columns))
    }

    /// A part's [GPS sum](Position::gps).
    ///
    /// The first call adds up the rows that are in memory. Later calls take constant time.
    pub fn sum(&self, part: Part) -> Result<u128> {
        self.simulator(part)?.gps_sum()
    }

    /// How many of the moves so far have moved a box in this part.
    pub fn pushes(&self, part: Part) -> Result<u64> {
        Ok(self.simulator(part)?.pushes)
    }

    /// Where a part's robot stands. This is an error without [`Options::track_robot`].
    pub fn robot(&self, part: Part) -> Result<Position> {
        let robot = self.simulator(part)?.robot();
        if self.track_robot { Ok(robot) } else { Err(ErrorKind::RobotNotTracked.into()) }
    }

    /// The tiles of a region, row by row, without whatever lies outside the map.
    ///
    /// The robot is among them only with [`Options::track_robot`]; otherwise its tile is floor.
    ///
    /// If `rows` include the robot's, they stay in memory, since a view that follows the robot will
    /// ask for much the same rows again. That holds even with no `columns`. Other rows are read
    /// again, so a huge map can be seen a few rows at a time in little memory. A view of up to
    /// 4M tiles that does not move, and leaves out some columns, has them read only once.
    pub fn tiles(
        &mut self,
        part: Part,
        rows: Range<usize>,
        columns: Range<usize>,
    ) -> Result<Vec<Tile>> {
        let (height, width) = self.size(part)?;
        let (rows, columns) = (within(rows, height), within(columns, width));
        let runner = self.parts[part].as_mut().expect("the part has a size");
        let robot = runner.simulator.robot();
        let grid = &mut runner.simulator.grid;
        if rows.contains(&robot.row) {
            grid.read(grid.layout.words_of(rows.clone()));
        }
        let mut tiles = grid.tiles(rows.clone(), columns.clone())?;
        if self.track_robot && rows.contains(&robot.row) && columns.contains(&robot.column) {
            let (row, column) = (robot.row - rows.start, robot.column - columns.start);
            tiles[row * columns.len() + column] = Tile::Robot;
        }
        Ok(tiles)
    }

    /// Cuts a part's map into `down` × `across` regions, and counts the tiles in each, row by row.
    ///
    /// Where `n` regions share a side of `s` tiles, region `i` covers the tiles from `i × s / n` up
    /// to `(i + 1) × s / n`, both rounded down. The first call reads the whole map, without keeping
    /// it. A later call for the same regions reads only the rows that may have changed.
    pub fn counts(&mut self, part: Part, down: usize, across: usize) -> Result<&[TileCounts]> {
        self.counts_in(part, 0..usize::MAX, 0..usize::MAX, down, across)
    }

    /// Does what [`Self::counts`] does, for a rectangle, without whatever lies outside the map.
    pub fn counts_in(
        &mut self,
        part: Part,
        rows: Range<usize>,
        columns: Range<usize>,
        down: usize,
        across: usize,
    ) -> Result<&[TileCounts]> {
        let (height, width) = self.size(part)?;
        let cut = |tiles, side, regions| Cut { tiles: within(tiles, side), regions };
        let shape = [cut(rows, height, down), cut(columns, width, across)];
        self.remember_the_start()?;
        match (&mut self.censuses[part as usize], &mut self.parts[part]) {
            (Some(census), Some(runner)) => census.take(&mut runner.simulator.grid, shape),
            _ => unreachable!("the part is being run, and its start is remembered"),
        }
    }

    /// A part's simulator, if the part is being run and all rows that it needed could be loaded.
    fn simulator(&self, part: Part) -> Result<&Simulator<'a>> {
        match &self.parts[part] {
            Some(runner) => runner.simulator.grid.check().map(|()| &runner.simulator),
            None if self.written.wide => Err(ErrorKind::NoPartOne.into()),
            None => Err(ErrorKind::PartNotRun.into()),
        }
    }
}

/// As much of `range` as lies on a side of `side` tiles.
fn within(range: Range<usize>, side: usize) -> Range<usize> {
    range.start.min(side)..range.end.min(side)
}

impl fmt::Debug for Simulation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("parts", &self.parts().collect::<Vec<_>>())
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
