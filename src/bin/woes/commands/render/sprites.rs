//! Draws each tile as a small shape. A wide map's tiles are half as wide as they are high, so a
//! wide box is one square, as a narrow one is.

use warehouse_woes::{Tile, Warehouse};

use super::canvas::{BOX, Canvas, Colour, FLOOR, ROBOT, WALL};
use crate::console::view::{View, tiles_a_box};

/// The side of a box in pixels, below which its shape is lost.
pub const SMALLEST: usize = 4;
const LARGEST: usize = 24;

#[derive(Clone, Copy)]
pub enum Ink {
    Floor,
    Wall,
    Box,
    BoxRim,
    Robot,
    /// For a GIF: the pixel is as it was.
    Unchanged,
}

const PALETTE: [Colour; 6] = [FLOOR, WALL, BOX, [168, 108, 36], ROBOT, FLOOR];

/// The tiles of a view, at one moment.
#[derive(PartialEq)]
pub struct Scene {
    rows: Vec<Vec<Tile>>,
    tiles_a_box: usize,
}

impl Scene {
    pub fn new(warehouse: &Warehouse, view: &View) -> Self {
        let rows = view.tiles(warehouse).map(Iterator::collect).collect();
        Self { rows, tiles_a_box: tiles_a_box(warehouse) }
    }

    /// As large as fits in a square of `most` pixels.
    pub fn draw(&self, most: usize) -> Canvas {
        let (rows, columns) = (self.rows.len(), self.rows[0].len());
        let side = (most / rows.max(columns.div_ceil(self.tiles_a_box))).min(LARGEST) / 2 * 2;
        let width = side / self.tiles_a_box;
        Canvas::new((columns * width, rows * side), PALETTE.into(), |x, y| {
            ink(self.rows[y / side][x / width], (x % width, y % side), (width, side)) as u8
        })
    }
}

/// The ink at a point of a tile of this size.
fn ink(tile: Tile, (x, y): (usize, usize), (width, side): (usize, usize)) -> Ink {
    match tile {
        Tile::Floor => Ink::Floor,
        Tile::Wall => Ink::Wall,
        Tile::Robot => {
            // An ellipse that fills the tile.
            let off = |at: usize, span: usize| ((2 * at + 1) as f32 / span as f32 - 1.0).powi(2);
            if off(x, width) + off(y, side) <= 1.0 { Ink::Robot } else { Ink::Floor }
        }
        Tile::Box | Tile::BoxLeft | Tile::BoxRight => {
            let x = if tile == Tile::BoxRight { x + width } else { x };
            // The last row and column are left as a gap to the next box.
            let depth = (x.min(y) + 1).min(side - 1 - x.max(y));
            match depth {
                0 => Ink::Floor,
                _ if depth <= side / 8 => Ink::BoxRim,
                _ => Ink::Box,
            }
        }
    }
}
