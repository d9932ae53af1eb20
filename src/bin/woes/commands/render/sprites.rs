//! Draws each tile as a small shape, or sprite.
//!
//! In part 2 a box is two tiles wide. Tiles are then drawn half as wide as they are high, so that
//! a box is one square in both parts.

use warehouse_woes::Tile;

use super::canvas::{Canvas, Ink};

/// The least and the greatest side of a box, in pixels. A smaller box would have no visible shape.
pub const SMALLEST: usize = 4;
const LARGEST: usize = 24;

/// A rectangle of tiles at one moment, ready to be drawn.
#[derive(PartialEq)]
pub struct Sprites {
    /// The tiles, row by row.
    pub tiles: Vec<Tile>,
    pub columns: usize,
    /// How many tiles wide a box is.
    pub tiles_a_box: usize,
    /// The most pixels that the picture may have along a side.
    pub most_pixels: usize,
}

impl Sprites {
    pub fn draw(&self) -> Canvas {
        let Self { ref tiles, columns, tiles_a_box, most_pixels } = *self;
        let rows = tiles.len() / columns;
        let boxes_a_side = rows.max(columns.div_ceil(tiles_a_box));
        // The side of a box is even, so that each half of one in part 2 is whole pixels wide.
        let side = (most_pixels / boxes_a_side).min(LARGEST) / 2 * 2;
        let width = side / tiles_a_box;
        Canvas::new((columns * width, rows * side), Ink::PALETTE.into(), |x, y| {
            let tile = tiles[y / side * columns + x / width];
            ink(tile, (x % width, y % side), (width, side)) as u8
        })
    }
}

/// The colour at the point `x`, `y` of a tile that is `width` pixels wide and `side` pixels high.
fn ink(tile: Tile, (x, y): (usize, usize), (width, side): (usize, usize)) -> Ink {
    match tile {
        Tile::Floor => Ink::Floor,
        Tile::Wall => Ink::Wall,
        Tile::Robot => {
            // The robot is an ellipse that fills the tile. Each coordinate is scaled to -1..1.
            let scaled = |at: usize, length: usize| (2 * at + 1) as f32 / length as f32 - 1.0;
            let inside = scaled(x, width).powi(2) + scaled(y, side).powi(2) <= 1.0;
            if inside { Ink::Robot } else { Ink::Floor }
        }
        Tile::Box | Tile::BoxLeft | Tile::BoxRight => {
            let x = if tile == Tile::BoxRight { x + width } else { x };
            // `depth` counts pixels inward from the box's edge. It is 0 in the last row and
            // column, which are left as a gap to the next box.
            let depth = (x.min(y) + 1).min(side - 1 - x.max(y));
            match depth {
                0 => Ink::Floor,
                _ if depth <= side / 8 => Ink::BoxRim,
                _ => Ink::Box,
            }
        }
    }
}
