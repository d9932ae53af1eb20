//! Chooses the [`View`] that a picture shows, and whether it is drawn as [`Sprites`] or as an
//! [`Overview`].

use warehouse_woes::Part;

use super::canvas::Canvas;
use super::overview::Overview;
use super::scale::Scale;
use super::shades::Shades;
use super::sprites::{self, Sprites};
use crate::console::failure::Result;
use crate::console::view::View;
use crate::input::playback::Player;

/// The most pixels that a map takes along a side, in a PNG and in a GIF.
const PNG_PIXELS: usize = 1600;
const GIF_PIXELS: usize = 512;
/// In a GIF, a map is *large* if more boxes than this would fit along a side. It is then scaled
/// down, unless `--around` crops it.
const GIF_SMALL_MAP: usize = 64;

/// A *scene* is what the camera saw at one moment, and to *shoot* is to record one. Drawing it is
/// left for later, since most of the scenes that are shot for a GIF are dropped again.
#[derive(PartialEq)]
pub enum Scene {
    Sprites(Sprites),
    Overview(Overview),
}

impl Scene {
    pub fn draw(&self) -> Canvas {
        match self {
            Self::Sprites(sprites) => sprites.draw(),
            Self::Overview(overview) => overview.draw(),
        }
    }
}

pub struct Camera {
    whole_map: View,
    /// The tiles in the picture. The view keeps its size. Without `--at` it moves when the robot
    /// has left it, and only then, so that the frames of a GIF differ little and compress well.
    view: View,
    /// How many tiles wide a box is.
    tiles_a_box: usize,
    most_pixels: usize,
    /// How the view is scaled down, unless it is small enough to draw each tile as a shape.
    scale: Option<Scale>,
    /// The colours of the regions in the first scene of this view. Later scenes differ from them
    /// only where they are [lit](Shades::lit), or were then.
    first_shades: Option<Shades>,
}

impl Camera {
    pub fn for_png(player: &Player<'_>) -> Result<Self> {
        Self::new(player, player.view()?, PNG_PIXELS, PNG_PIXELS / sprites::SMALLEST)
    }

    /// All frames must have one size. So at the edge of the map, a view that follows the robot is
    /// shifted inward instead of being cut.
    pub fn for_gif(player: &Player<'_>) -> Result<Self> {
        let reach = player.crop.around.and_then(|reach| usize::try_from(reach).ok());
        let side = reach.map_or(usize::MAX, |reach| reach.saturating_mul(2).saturating_add(1));
        let whole_map = player.whole_map()?;
        let view = match player.crop.at {
            Some(_) => player.view()?,
            None => whole_map.framing(player.robot()?, side, side),
        };
        let most_shapes =
            if view == whole_map { GIF_SMALL_MAP } else { GIF_PIXELS / sprites::SMALLEST };
        Self::new(player, view, GIF_PIXELS, most_shapes)
    }

    /// Makes a camera, which scales the view down if more than `most_shapes` boxes would fit along
    /// a side of it.
    fn new(
        player: &Player<'_>,
        view: View,
        most_pixels: usize,
        most_shapes: usize,
    ) -> Result<Self> {
        let tiles_a_box = if player.part == Part::One { 1 } else { 2 };
        let size = size_in_boxes(&view, tiles_a_box);
        let scale = (size.0.max(size.1) > most_shapes).then(|| Scale::new(size, most_pixels));
        let whole_map = player.whole_map()?;
        Ok(Self { whole_map, view, tiles_a_box, most_pixels, scale, first_shades: None })
    }

    /// Whether the whole map is too large for a GIF to show each tile as a shape.
    pub fn sees_a_large_map(&self) -> bool {
        let (rows, columns) = size_in_boxes(&self.whole_map, self.tiles_a_box);
        rows.max(columns) > GIF_SMALL_MAP
    }

    /// Whether the view is scaled down and is only a part of the map. Each time that it moves, all
    /// its tiles are then counted anew.
    pub fn scales_down_a_crop(&self) -> bool {
        self.scale.is_some() && self.view != self.whole_map
    }

    /// About how many moves the robot needs to cross a pixel, and at least one.
    pub fn moves_a_pixel(&self) -> u64 {
        let (rows, columns) = size_in_boxes(&self.view, self.tiles_a_box);
        rows.max(columns).div_ceil(self.most_pixels) as u64
    }

    /// Records the view as it is now, after moving it if it has to follow the robot.
    pub fn shoot(&mut self, player: &mut Player<'_>) -> Result<Scene> {
        let robot = player.robot()?;
        if player.crop.at.is_none() && !self.view.contains(robot) {
            let (rows, columns) = (self.view.rows.len(), self.view.columns.len());
            self.view = self.whole_map.framing(robot, rows, columns);
            self.first_shades = None;
        }
        let Some(scale) = self.scale else {
            return Ok(Scene::Sprites(Sprites {
                tiles: player.tiles(&self.view)?,
                columns: self.view.columns.len(),
                tiles_a_box: self.tiles_a_box,
                most_pixels: self.most_pixels,
            }));
        };
        let counts = player.counts(&self.view, scale.down.regions, scale.across.regions)?;
        let shades = match &self.first_shades {
            Some(first) => first.lit(counts),
            None => self.first_shades.insert(Shades::new(counts, scale)).clone(),
        };
        Ok(Scene::Overview(Overview::new(scale, shades, &self.view, robot)))
    }
}

/// How many boxes would fit down a view and across it.
fn size_in_boxes(view: &View, tiles_a_box: usize) -> (usize, usize) {
    (view.rows.len(), view.columns.len().div_ceil(tiles_a_box))
}
