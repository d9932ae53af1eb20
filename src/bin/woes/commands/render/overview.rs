//! An *overview* is the picture of a map that has too many tiles to draw each as a shape. Each
//! [region](Scale) gets one colour, and a ring marks the robot.

use warehouse_woes::Position;

use super::canvas::{Canvas, Ink};
use super::scale::{Axis, Scale, rescale};
use super::shades::{self, Shades};
use crate::console::view::View;

/// The inner and outer radius of the ring that marks the robot, in pixels.
const RING_INSIDE: usize = 8;
const RING: usize = 10;

/// A scaled-down map at one moment, ready to be drawn.
#[derive(PartialEq)]
pub struct Overview {
    scale: Scale,
    /// The colour of each region.
    shades: Shades,
    /// The `x` and `y` of the pixel in the middle of the robot's tile, if that is in view.
    robot: Option<(usize, usize)>,
}

impl Overview {
    /// `view` is the rectangle of the map that is shown, and `robot` is a position in the whole
    /// map.
    pub fn new(scale: Scale, shades: Shades, view: &View, robot: Position) -> Self {
        let middle = |tile: usize, tiles: usize, axis: Axis| {
            rescale(tile, tiles, axis.pixels) + axis.pixels / tiles / 2
        };
        let x = || middle(robot.column - view.columns.start, view.columns.len(), scale.across);
        let y = || middle(robot.row - view.rows.start, view.rows.len(), scale.down);
        Self { scale, shades, robot: view.contains(robot).then(|| (x(), y())) }
    }

    pub fn draw(&self) -> Canvas {
        let Scale { down, across } = self.scale;
        let region_of_each_pixel = |axis: Axis| -> Vec<_> {
            (0..axis.pixels).map(|pixel| rescale(pixel, axis.pixels, axis.regions)).collect()
        };
        let (rows, columns) = (region_of_each_pixel(down), region_of_each_pixel(across));
        Canvas::new((across.pixels, down.pixels), shades::palette(), |x, y| {
            if self.marks_the_robot(x, y) {
                Ink::Robot as u8
            } else {
                self.shades.pixel(rows[y] * across.regions + columns[x])
            }
        })
    }

    /// Whether a pixel is in the dot on the robot or in the ring round it.
    fn marks_the_robot(&self, x: usize, y: usize) -> bool {
        let Some(robot) = self.robot else { return false };
        let (x, y) = (x.abs_diff(robot.0), y.abs_diff(robot.1));
        x.max(y) <= RING && matches!((x * x + y * y).isqrt(), 0..2 | RING_INSIDE..=RING)
    }
}
