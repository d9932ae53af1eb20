//! The simulator. It works on the grid's packed bits, and has no other copy of the map.
//!
//! # The rules
//!
//! 1. The robot steps onto floor.
//! 2. A wall stops it.
//! 3. It pushes a box, which pushes every box in its own way. In a straight line those are a
//!    *chain*. Wide boxes that go up or down can spread into a *fan*.
//! 4. If any of them would meet a wall, nothing moves: a *bump*.
//!
//! That is all, and with a byte for each tile it is this much code:
//!
//! ```
//! /// The tiles once the thing at `at` has gone one `offset` on, or `None` if it cannot.
//! fn shove(mut tiles: Vec<u8>, at: isize, offset: isize) -> Option<Vec<u8>> {
//!     let parts = match tiles[at as usize] {
//!         b'.' => return Some(tiles),
//!         b'#' => return None,
//!         b'[' if offset.abs() > 1 => vec![at, at + 1],
//!         b']' if offset.abs() > 1 => vec![at, at - 1],
//!         _ => vec![at],
//!     };
//!     for part in parts {
//!         tiles = shove(tiles, part + offset, offset)?;
//!         tiles.swap(part as usize, (part + offset) as usize);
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
//! [`Simulator::sweep`] is the same rules for a *run* of equal moves, and can do any move at all.
//! The other files make them fast:
//!
//! | File | Rules | For |
//! |---|---|---|
//! | `feed.rs` | | Cutting text into runs, or handing it to the move loop |
//! | `scattered.rs` | 1, 2 | Moves that keep changing direction: the move loop |
//! | `near.rs` | 3, 4 | That loop's pushes of a few boxes |
//! | `chain.rs` | 3 | A chain of any length, any distance |
//! | `fan/` | 3 | A fan of any size, any distance |
//! | `bumps.rs` | 4 | A push that was blocked before |
//! | `settle.rs` | 4 | A warehouse in which every push is blocked |

mod bumps;
mod chain;
mod fan;
mod feed;
mod near;
mod push;
mod scattered;
mod settle;

use bumps::Bumps;
use chain::Chain;
use fan::Fan;
pub(crate) use feed::Feed;
use push::Push;
pub(crate) use settle::Settler;

use crate::grid::{Grid, Offset, Ray};
use crate::moves::CAPITAL_DOWN;
use crate::{Move, Position, Result};

/// A grid and its robot.
#[derive(Clone)]
pub(crate) struct Simulator<'s> {
    pub grid: Grid<'s>,
    /// The index of a floor tile.
    pub robot: usize,
    /// Moves that have moved a box.
    pub pushes: u64,
    /// The offset for each byte of text. That of a separator is 0.
    offsets: Box<[Offset; 256]>,
    /// Bytes that the move loop has run.
    scattered: u64,
    bumps: Bumps,
    chain: Chain,
    fan: Fan,
}

impl<'s> Simulator<'s> {
    pub fn new(grid: Grid<'s>, robot: Position) -> Result<Self> {
        let frame = grid.frame;
        let mut offsets = Box::new([Offset::default(); 256]);
        for direction in Move::ALL {
            offsets[usize::from(direction.byte())] = frame.offset(direction);
        }
        offsets[usize::from(CAPITAL_DOWN)] = frame.offset(Move::Down);
        Ok(Self {
            robot: frame.index(robot).expect("the parser found the robot on the map"),
            pushes: 0,
            offsets,
            scattered: 0,
            bumps: Bumps::new(frame, grid.tuning)?,
            chain: Chain::default(),
            fan: Fan::new(frame)?,
            grid,
        })
    }

    /// Tries `moves` equal moves, and says how many succeed. After the first that
    /// fails nothing has changed, so the rest fail too.
    #[inline(always)]
    fn sweep(&mut self, offset: Offset, moves: usize) -> usize {
        // Rule 1: the robot crosses the floor in front of it.
        let way = Ray::ahead_of(self.robot, offset);
        let walked = self.grid.count_floor(way, moves);
        let (way, left) = (way.skip(walked), moves - walked);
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
        self.robot = way.skip(pushed).origin();
        self.pushes += pushed as u64;

        // Rule 4: the boxes have met a wall.
        if pushed < left {
            self.bumps.note(push.after(pushed));
        }
        walked + pushed
    }

    #[inline(always)]
    fn fans_out(&self, push: Push) -> bool {
        self.grid.frame.wide && !push.way.offset.is_sideways()
    }
}
