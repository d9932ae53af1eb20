//! A map too large for shapes. Each pixel blends a few samples of the tiles that it covers, so the
//! work is bounded by the picture and not by the map.

use warehouse_woes::{Position, Tile, Warehouse};

use super::canvas::{BOX, Canvas, Colour, FLOOR, ROBOT, WALL};
use crate::console::view::tiles_a_box;

/// Samples along each side of a pixel.
const GRID: usize = 3;
const SAMPLES: usize = GRID * GRID;
/// A thin map is stretched to this many pixels.
const THINNEST: usize = 24;
/// The radius of the ring that marks the robot.
const RING: usize = 10;

/// At most `most` pixels a side.
pub fn draw(warehouse: &Warehouse, most: usize) -> Canvas {
    let (rows, columns) = (warehouse.rows(), warehouse.columns());
    let across = columns.div_ceil(tiles_a_box(warehouse));
    let longest = rows.max(across);
    // Whole pixels to a box where it gets any, or the picture would have stripes.
    let most = if longest < most { most / longest * longest } else { most };
    let [width, height] = [across, rows].map(|side| scale(side, most, longest).max(THINNEST));

    let blends =
        (0..=SAMPLES).flat_map(|walls| (0..=SAMPLES).map(move |boxes| blend(walls, boxes)));
    let palette: Vec<_> = blends.chain([ROBOT]).collect();
    let (robot, robot_ink) = (warehouse.robot(), palette.len() as u8 - 1);
    let robot = (scale(robot.column, width, columns), scale(robot.row, height, rows));
    Canvas::new((width, height), palette, |x, y| {
        let distance = (x.abs_diff(robot.0).pow(2) + y.abs_diff(robot.1).pow(2)).isqrt();
        if distance < 2 || (RING - 2..=RING).contains(&distance) {
            return robot_ink;
        }
        let sample = |number| {
            let row = scale(GRID * y + number / GRID, rows, GRID * height);
            let column = scale(GRID * x + number % GRID, columns, GRID * width);
            match warehouse.tile(Position { row, column }) {
                Some(Tile::Wall) => SAMPLES + 1,
                Some(Tile::Box | Tile::BoxLeft | Tile::BoxRight) => 1,
                _ => 0,
            }
        };
        (0..SAMPLES).map(sample).sum::<usize>() as u8
    })
}

/// `value × times / over`
fn scale(value: usize, times: usize, over: usize) -> usize {
    (value as u64 * times as u64 / over as u64) as usize
}

fn blend(walls: usize, boxes: usize) -> Colour {
    let shares = [(WALL, walls), (BOX, boxes), (FLOOR, SAMPLES.saturating_sub(walls + boxes))];
    [0, 1, 2].map(|channel| {
        let sum: usize = shares.iter().map(|(ink, share)| usize::from(ink[channel]) * share).sum();
        (sum / SAMPLES.max(walls + boxes)) as u8
    })
}
