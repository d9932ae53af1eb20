//! The simulator. It works on the grid's packed bits, and has no other copy of the map.
//!
//! ```text
//! walk.rs ── a box? ──▶ near.rs ── leaves the word, ──▶ far.rs ─┬─▶ chain.rs   a straight line
//! every move            in one word   or goes deep?     memory  └─▶ fan.rs     wide, up or down
//! ```
//!
//! A *step* is what a move adds to an index: ±1, or ± the bits in a row.

mod chain;
mod fan;
mod far;
mod frontier;
mod near;
mod settle;
mod walk;

use std::fmt::{self, Write};

use far::Far;
pub(crate) use settle::Settler;

use crate::grid::Grid;
use crate::tuning::{Shortcuts, Tuning};
use crate::{Move, Moves, Position, Result, Tile};

/// A map and its robot, at some point in a run. [`parse`](crate::parse) makes one.
///
/// It displays as a map that can be parsed again.
#[derive(Clone)]
pub struct Warehouse {
    grid: Grid,
    /// The index of a floor tile inside the rim.
    robot: usize,
    /// Pushes that have succeeded. What is known about boxes holds until this changes.
    pushes: u64,
    far: Far,
    tuning: Tuning,
}

impl Warehouse {
    pub(crate) fn new(grid: Grid, robot: Position, tuning: Tuning) -> Result<Self> {
        let robot = grid.index(robot).expect("the parser found the robot on the map");
        let far = Far::new(&grid, tuning.isa.level())?;
        Ok(Self { grid, robot, pushes: 0, far, tuning })
    }

    /// This warehouse at double width, as part 2 has it; a copy if it is wide already.
    ///
    /// It fails only if the system refuses the memory.
    pub fn widened(&self) -> Result<Self> {
        if self.is_wide() {
            return Ok(self.clone());
        }
        let Position { row, column } = self.robot();
        let grid = self.grid.widened(&self.tuning)?;
        Self::new(grid, Position { row, column: 2 * column }, self.tuning)
    }

    /// Tries one move, and says whether the robot moved.
    pub fn step(&mut self, direction: Move) -> bool {
        walk::one(self, self.step_of(direction))
    }

    /// Tries every move of a block, in order. This is the fast way.
    pub fn apply(&mut self, moves: Moves<'_>) {
        walk::text(self, moves.text);
    }

    fn step_of(&self, direction: Move) -> isize {
        let down = 64 * self.grid.pitch() as isize;
        match direction {
            Move::Up => -down,
            Move::Down => down,
            Move::Left => -1,
            Move::Right => 1,
        }
    }

    /// How many of the moves so far have moved a box.
    pub fn pushes(&self) -> u64 {
        self.pushes
    }

    /// The height in tiles.
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// The width in tiles.
    pub fn columns(&self) -> usize {
        self.grid.columns()
    }

    /// Whether boxes are two tiles wide, as in part 2.
    pub fn is_wide(&self) -> bool {
        self.grid.is_wide()
    }

    /// Where the robot stands.
    pub fn robot(&self) -> Position {
        self.grid.position(self.robot)
    }

    /// The tile at `position`, or `None` outside the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        let index = self.grid.index(position)?;
        Some(if index == self.robot { Tile::Robot } else { self.grid.tile(index) })
    }

    /// Every box in reading order; a wide one at its left half.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        self.grid.boxes()
    }

    /// The sum of the GPS coordinates of all boxes.
    pub fn gps_sum(&self) -> u128 {
        self.boxes_and_gps().1
    }

    pub(crate) fn boxes_and_gps(&self) -> (u64, u128) {
        let totals = self.grid.totals(&self.tuning);
        (totals.boxes, totals.gps)
    }

    #[doc(hidden)]
    pub fn shortcuts(&self) -> Shortcuts {
        self.far.shortcuts()
    }
}

impl fmt::Display for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows()).try_for_each(|row| {
            let mut tiles = (0..).map_while(|column| self.tile(Position { row, column }));
            tiles.try_for_each(|tile| f.write_char(tile.symbol()))?;
            f.write_char('\n')
        })
    }
}

impl fmt::Debug for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Warehouse")
            .field("rows", &self.rows())
            .field("columns", &self.columns())
            .field("robot", &self.robot())
            .finish_non_exhaustive()
    }
}

/// Whether a step goes left or right. A row's bits are an even number.
#[inline(always)]
fn is_sideways(step: isize) -> bool {
    step & 1 != 0
}
