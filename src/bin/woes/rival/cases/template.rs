//! `--like FILE` fits each [`Case`] to the [`Template`] of FILE, for a solver that counts on that
//! of a real input.
//!
//! We keep the text of FILE, and write other tiles and moves over its own. So line lengths, line
//! ends and the encoding stay as they are.

use warehouse_woes::{Move, Part, Position, Shape, Tile, Warehouse};

use super::{Case, MOST_MOVES, MOST_TILES, faces_a_box};
use crate::console::failure::{Context, Result};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;

/// The *template* of an input is the size of its map, the robot's start, the number of moves, and
/// every byte that is neither a tile nor a move.
#[derive(Clone)]
pub struct Template {
    /// The map's rows and columns.
    pub size: (usize, usize),
    pub robot: Position,
    pub moves: usize,
    /// The generator's settings for a random map with FILE's shares of walls and boxes.
    pub shape: Shape,
    /// The bytes of FILE.
    text: Vec<u8>,
}

impl Template {
    pub fn of(file: &Source, reading: &Reading) -> Result<Self> {
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(None))?;
        let refuse = |why| Err(why).cannot(format_args!("make inputs like {}", file.name()));
        let size = (solution.rows, solution.columns);
        if size.0 as u64 * size.1 as u64 > MOST_TILES || solution.moves > MOST_MOVES as u64 {
            return refuse("it has more than 100M tiles or 100M moves");
        } else if solution.moves == 0 {
            return refuse("it has no moves");
        } else if solution.wide {
            return refuse("its boxes are written `[]`, where a real input has `O`");
        }
        let case = Case::load(&stored)?;
        // `Case::load` adds a wall round a map that has none, which changes its size.
        if case.size() != size {
            return refuse("its map has no wall round it, as a real one has");
        }
        let inside = || case.positions().filter(|&position| case.is_inside(position));
        let percent = |tile| {
            let count = inside().filter(|&position| case[position] == tile).count();
            100.0 * count as f64 / inside().count() as f64
        };
        let shape = Shape::Random { walls: percent(Tile::Wall), boxes: percent(Tile::Box) };
        let read = || std::fs::read(&stored.path).map_err(|error| file.blame(error));
        let text = stored.while_unchanged(read)?;
        Ok(Self { size, robot: case.robot, moves: case.moves.len(), shape, text })
    }

    /// Fits a case to this template. Its map is shifted to put the robot on the start, and is
    /// filled up with walls or cut to size. Each [row of walls](Case::rows_of_walls) then gets one
    /// tile of floor that nothing can reach. The moves are followed by moves that push nothing in
    /// `parts`.
    ///
    /// Returns `None` if there is no place for such a tile, if the case has too many moves, or if
    /// it needs more and the robot has no way to idle.
    pub fn fit(&self, case: &Case, parts: &[Part]) -> Option<Case> {
        let (rows, columns) = self.size;
        let tiles = vec![vec![Tile::Wall; columns]; rows];
        let mut fitted = Case { tiles, robot: self.robot, moves: case.moves.clone() };
        for from in case.positions() {
            let row = (from.row + self.robot.row).checked_sub(case.robot.row);
            let column = (from.column + self.robot.column).checked_sub(case.robot.column);
            if let (Some(row), Some(column)) = (row, column)
                && fitted.is_inside(Position { row, column })
            {
                fitted.tiles[row][column] = case[from];
            }
        }

        for row in fitted.rows_of_walls().collect::<Vec<_>>() {
            let mut positions = (0..columns).map(|column| Position { row, column });
            let hidden = positions.find(|&position| fitted.is_walled_in(position))?;
            fitted[hidden] = Tile::Floor;
        }

        let missing = self.moves.checked_sub(case.moves.len())?;
        if missing > 0 {
            let ends: Vec<_> =
                parts.iter().map(|&part| fitted.after(part, case.moves.len())).collect();
            let mut pairs = Move::ALL.into_iter().flat_map(|one| Move::ALL.map(|two| [one, two]));
            let idle = pairs.find(|&pair| ends.iter().all(|end| is_idle(end, pair)))?;
            fitted.moves.extend(idle.into_iter().cycle().take(missing));
        }
        Some(fitted)
    }

    /// The text of a case that has this template's size and number of moves.
    pub fn text(&self, case: &Case) -> Vec<u8> {
        let is_tile_or_move = |byte: &u8| b"#.Oo@^vV<>".contains(byte);
        let symbols = case.text().into_iter().filter(is_tile_or_move);
        let mut text = self.text.clone();
        // We go backwards, since any lines of text above the map may hold such bytes too, and must
        // stay.
        let bytes = text.iter_mut().filter(|byte| is_tile_or_move(byte));
        bytes.rev().zip(symbols.rev()).for_each(|(byte, symbol)| *byte = symbol);
        text
    }
}

/// Whether two moves change nothing: the robot steps to and fro, or walks into a wall twice.
fn is_idle(start: &Warehouse, pair: [Move; 2]) -> bool {
    let mut warehouse = start.clone();
    for direction in pair {
        if faces_a_box(&warehouse, direction) {
            return false;
        }
        warehouse.step(direction);
    }
    warehouse.robot() == start.robot()
}
