//! A whole map in memory, on which the library's users make moves of their own.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::grid::{Grid, tile};
use crate::sim::{Feed, Simulator};
use crate::{Error, Input, Move, Moves, Options, Position, Result, Tile, parse};

/// A map and its robot, after some moves. [`parse`](crate::parse()) makes one from an input, and
/// [`str::parse`] from a map alone.
///
/// It displays as a map that can be parsed again. Two are equal if they have the same tiles and
/// robot, whatever moves led there. A clone takes the memory of the tiles, and about 1.7 kB more.
///
/// ```
/// use warehouse_woes::{Move, Warehouse};
///
/// let mut warehouse: Warehouse = "@.O..".parse()?;
/// warehouse.extend([Move::Right; 9]);
/// assert_eq!((warehouse.pushes(), warehouse.to_string()), (2, "...@O\n".into()));
/// assert_eq!(warehouse.widened()?, "......@.[]".parse()?);
/// # Ok::<(), warehouse_woes::Error>(())
/// ```
#[derive(Clone)]
pub struct Warehouse(Simulator<'static>);

impl Warehouse {
    pub(crate) fn new(grid: Grid<'static>, robot: Position) -> Result<Self> {
        Simulator::new(grid, robot).map(Self)
    }

    /// This warehouse at double width, as part 2 has it, with no pushes so far. If its boxes are
    /// two tiles wide already, the result is a copy.
    ///
    /// It fails only if there is not the memory for it.
    pub fn widened(&self) -> Result<Self> {
        if !self.is_wide() {
            return Self::new(self.0.grid.widened()?, self.robot().widened());
        }
        let mut copy = Self::new(self.0.grid.copied()?, self.robot())?;
        copy.0.pushes = self.0.pushes;
        Ok(copy)
    }

    /// Tries one move, and says whether the robot moved.
    pub fn step(&mut self, direction: Move) -> bool {
        self.0.step(direction)
    }

    /// Tries all of `moves`, in order. This is much faster than [`Warehouse::step`] for each.
    pub fn apply(&mut self, moves: Moves<'_>) {
        Feed::default().take_all(&mut self.0, moves.text);
    }

    /// How many of the moves so far have moved a box.
    pub fn pushes(&self) -> u64 {
        self.0.pushes
    }

    /// The height in tiles.
    pub fn rows(&self) -> usize {
        self.0.grid.layout.rows
    }

    /// The width in tiles.
    pub fn columns(&self) -> usize {
        self.0.grid.layout.columns
    }

    /// Whether boxes are two tiles wide, as in part 2.
    pub fn is_wide(&self) -> bool {
        self.0.grid.layout.wide
    }

    /// Where the robot stands.
    pub fn robot(&self) -> Position {
        self.0.robot()
    }

    /// The tile at `position`, or `None` outside the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        let Position { row, column } = position;
        let index = self.0.grid.layout.index(position)?;
        let is_robot = self.0.has_robot_at(index);
        Some(if is_robot {
            Tile::Robot
        } else {
            tile(self.0.grid.row(row), column, self.is_wide())
        })
    }

    /// The position of every box, in reading order. That of a wide box is its left half.
    pub fn boxes(&self) -> impl Iterator<Item = Position> {
        self.0.grid.boxes()
    }

    /// The [GPS sum](Position::gps) of the boxes.
    ///
    /// The first call adds up the whole map. Later calls take constant time.
    pub fn gps_sum(&self) -> u128 {
        self.0.gps_sum().expect("a warehouse holds every row, so none can fail to load")
    }
}

/// Reads a map alone. Moves, or any other text, are an error.
impl FromStr for Warehouse {
    type Err = Error;

    fn from_str(map: &str) -> Result<Self> {
        let (grid, robot) =
            parse::map_alone(Input::from_bytes(map.as_bytes()), &Options::default())?;
        Self::new(grid, robot)
    }
}

/// Tries each move in order. The moves are gathered a few thousand at a time, which is quicker.
impl Extend<Move> for Warehouse {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        let mut feed = Feed::default();
        let mut text = [0; 4096];
        let mut len = 0;
        for direction in moves {
            if len == text.len() {
                feed.take(&mut self.0, &text);
                len = 0;
            }
            text[len] = direction.byte();
            len += 1;
        }
        feed.take_all(&mut self.0, &text[..len]);
    }
}

impl PartialEq for Warehouse {
    fn eq(&self, other: &Self) -> bool {
        (self.rows(), self.columns(), self.robot())
            == (other.rows(), other.columns(), other.robot())
            && (0..self.rows()).all(|row| self.0.grid.row(row) == other.0.grid.row(row))
    }
}

impl Eq for Warehouse {}

impl Hash for Warehouse {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows(), self.columns(), self.robot()).hash(state);
        (0..self.rows()).for_each(|row| state.write(bytemuck::cast_slice(self.0.grid.row(row))));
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
