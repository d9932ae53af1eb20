//! The simulator. It works on the grid's packed bits, and has no other copy of the map.
//!
//! # The rules
//!
//! 1. The robot steps onto floor.
//! 2. A wall stops it.
//! 3. It pushes a box, which pushes every box in its own way. In a straight line those are a
//!    [chain]. Wide boxes that go up or down can branch out into a [fan].
//! 4. If any of them would meet a wall, nothing moves: a [bump](bumps).
//!
//! That is all, and with a byte for each tile it is this much code:
//!
//! ```
//! /// The tiles once the thing at index `at` has moved to `at + delta`, or `None` if it cannot.
//! fn shove(mut tiles: Vec<u8>, at: isize, delta: isize) -> Option<Vec<u8>> {
//!     let parts = match tiles[at as usize] {
//!         b'.' => return Some(tiles),
//!         b'#' => return None,
//!         b'[' if delta.abs() > 1 => vec![at, at + 1],
//!         b']' if delta.abs() > 1 => vec![at, at - 1],
//!         _ => vec![at],
//!     };
//!     for part in parts {
//!         tiles = shove(tiles, part + delta, delta)?;
//!         tiles.swap(part as usize, (part + delta) as usize);
//!     }
//!     Some(tiles)
//! }
//!
//! let map = "....\n[][]\n.[].\n.@..\n";
//! let mut warehouse: warehouse_woes::Warehouse = map.parse()?;
//! warehouse.step(warehouse_woes::Move::Up);
//! assert_eq!(shove(map.into(), 16, -5), Some(warehouse.to_string().into()));
//! # Ok::<(), warehouse_woes::Error>(())
//! ```
//!
//! [`Simulator::take_run`] applies the same rules to a [run](feed) of equal moves. It can make any
//! move at all. The other files make the rules fast:
//!
//! | File | Rules | What it handles |
//! |---|---|---|
//! | [`parts`], [`runner`] | | Both parts of the puzzle, and the moves that each can skip |
//! | [`laps`] | | A list of moves that is repeated |
//! | [`feed`] | | Cutting text into runs, or handing it to the table or the move loop |
//! | [`table`] | 1, 2, 4 | A robot that is hemmed in, and pushes nothing |
//! | [`ledger`] | | Whether that table or the move loop comes next |
//! | [`scattered`] | 1, 2 | Moves that keep changing direction, in the move loop |
//! | [`form`] | | Which form of that loop suits the input |
//! | [`walled`] | 1, 2 | The form for many walls |
//! | [`near`] | 3, 4 | That loop's pushes of a few boxes |
//! | [`across`] | 3, 4 | The same, where they reach the side of a word |
//! | [`chain`] | 3 | A chain of any length, pushed any distance |
//! | [`fan`] | 3 | A fan of any size, pushed any distance |
//! | [`bumps`] | 4 | A push that was blocked before |
//! | [`settle`] | 4 | A map on which every push is blocked |

mod across;
mod bumps;
mod chain;
mod fan;
mod feed;
mod form;
mod laps;
mod ledger;
mod near;
mod parts;
mod push;
mod runner;
mod running_sum;
mod scattered;
mod settle;
mod table;
mod walled;

use std::sync::Arc;

use bumps::Bumps;
use chain::Chain;
use fan::Fan;
pub(crate) use feed::Feed;
use ledger::Ledger;
use near::UndoLog;
pub(crate) use parts::Runners;
use push::Push;
use running_sum::RunningSum;
use scattered::LoopHistory;
use table::Table;

use crate::cache::Cache;
use crate::grid::{Delta, Grid, Ray};
use crate::moves::CAPITAL_DOWN;
use crate::{Move, Position, Result};

/// A grid and its robot.
#[derive(Clone)]
pub(crate) struct Simulator<'s> {
    pub grid: Grid<'s>,
    /// The index in the grid of the floor tile on which the robot stands.
    robot: usize,
    /// The number of moves so far that have moved a box.
    pub pushes: u64,
    sum: RunningSum,
    /// What each byte of text adds to the robot's index. White space and commas add 0. Clones
    /// share this.
    deltas: Arc<[Delta; 256]>,
    ledger: Ledger,
    table: Cache<Table>,
    history: LoopHistory,
    undo_log: Box<UndoLog>,
    bumps: Bumps,
    chain: Chain,
    fan: Fan,
}

impl<'s> Simulator<'s> {
    pub fn new(mut grid: Grid<'s>, robot: Position) -> Result<Self> {
        grid.open_at(robot.row)?;
        let layout = grid.layout;
        let mut deltas = [Delta::default(); 256];
        for direction in Move::ALL {
            deltas[usize::from(direction.byte())] = layout.delta(direction);
        }
        deltas[usize::from(CAPITAL_DOWN)] = layout.delta(Move::Down);
        Ok(Self {
            robot: layout.index(robot).expect("the parser found the robot on the map"),
            pushes: 0,
            sum: RunningSum::default(),
            deltas: Arc::new(deltas),
            ledger: Ledger::new(&grid.tuning),
            table: Cache::default(),
            history: LoopHistory::default(),
            undo_log: Box::new([0; _]),
            bumps: Bumps::new(&grid),
            chain: Chain::default(),
            fan: Fan::new(layout)?,
            grid,
        })
    }

    pub fn robot(&self) -> Position {
        self.grid.layout.position(self.robot)
    }

    /// Whether the robot stands on the tile with this index in the grid.
    pub fn has_robot_at(&self, index: usize) -> bool {
        self.robot == index
    }

    /// The GPS sum of the boxes. Only the first call reads the grid.
    pub fn gps_sum(&self) -> Result<u128> {
        self.sum.value(&self.grid)
    }

    /// Tries `moves` equal moves, and says how many of them succeed. A move that fails changes
    /// nothing, so all after it fail too.
    #[inline(always)]
    fn take_run(&mut self, delta: Delta, moves: usize) -> usize {
        // Rule 1: the robot crosses the floor in front of it.
        let way = Ray::ahead_of(self.robot, delta);
        let walked = self.grid.count_floor(way, moves);
        let way = way.skip(walked);
        let left = moves - walked;
        self.robot = way.origin();

        // Rule 2: a wall stops it. So does a push that is known to fail.
        let push = Push { way, earlier: self.pushes };
        if left == 0 || !self.grid.holds_box(way.first) || self.bumps.recall(push) {
            return walked;
        }

        // Rule 3: from the first box on, every move is a push.
        let pushed = if self.fans_out(push) {
            self.fan.push(&mut self.grid, push, left)
        } else {
            self.chain.push(&mut self.grid, push, left)
        };
        self.robot = way.skip(pushed.times).origin();
        self.pushes += pushed.times as u64;
        self.sum.add(pushed.box_steps as i128 * i128::from(delta.gps()));

        // Rule 4: the boxes have met a wall.
        if pushed.times < left {
            self.bumps.note(push.after(pushed.times));
        }
        walked + pushed.times
    }

    /// Whether the boxes of `push` can form a fan, and not only a chain.
    #[inline(always)]
    fn fans_out(&self, push: Push) -> bool {
        self.grid.layout.wide && !push.way.delta.is_sideways()
    }
}
