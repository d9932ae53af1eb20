//! The colours of a scaled-down map. Each [region](Scale) has one colour: its *shade*.
//!
//! A shade is the mean colour of the region's tiles, dimmed: walls add blue in proportion to their
//! share, and boxes add brown. A line one tile thick would vanish in a plain mean, since it can be
//! 1% of a region. So the blue or brown gets brighter by a fixed *step* if the region has any wall
//! or box at all, which shows a line on empty floor. It gets a second step if [`lines`] finds that
//! the region lies on a line, which shows a line among scattered walls and boxes.
//!
//! A region with tiles that differ from the start is *lit*: a bright colour, its *light*, replaces
//! its brown. The light is amber, or red if no box is left in the region.
//!
//! Each step, and each light, changes one channel by at least 25 of 255. Brightness comes in whole
//! *levels*, so that all shades fit in the 256 colours of a GIF.

use rayon::prelude::*;
use warehouse_woes::TileCounts;

use super::canvas::{Colour, Ink};
use super::lines;
use super::scale::Scale;

/// The shade of empty floor.
const DARK: Colour = [12, 13, 18];

/// How one kind of tile colours a region.
struct Tint {
    /// What each level adds to the region's colour.
    per_level: Colour,
    /// The levels that a region gets for holding any such tile. It gets as many again if it lies on
    /// a line of them.
    step: u8,
    /// The further levels of a region that is full of such tiles.
    full: u8,
}

const WALLS: Tint = Tint { per_level: [2, 5, 9], step: 3, full: 5 };
/// Boxes add no blue, and all lights add the same. So differences in blue come from walls, and a
/// line of walls is never hidden.
const BOXES: Tint = Tint { per_level: [7, 4, 0], step: 4, full: 7 };

/// What each level of light adds to a region's colour. The first is for a region with no box left.
const LIGHTS: [Colour; 4] = [[156, 48, 24], [172, 118, 24], [202, 146, 24], [232, 174, 24]];

/// How many shades have the same level of walls: one for each level of boxes and of light.
const SHADES_A_WALL_LEVEL: u8 = BOXES.levels() + LIGHTS.len() as u8;

impl Tint {
    /// How many levels there are, counting level 0.
    const fn levels(&self) -> u8 {
        2 * self.step + self.full + 1
    }

    /// The level of each region, where `count` picks the number of tiles of this kind.
    fn level_of_each(
        &self,
        regions: &[TileCounts],
        scale: Scale,
        count: impl Fn(&TileCounts) -> u64,
    ) -> Vec<u8> {
        let shares: Vec<_> =
            regions.iter().map(|region| count(region) as f32 / region.tiles as f32).collect();
        let level = |(&share, on_a_line)| self.level(share, on_a_line);
        shares.iter().zip(lines::find(&shares, scale)).map(level).collect()
    }

    fn level(&self, share: f32, on_a_line: bool) -> u8 {
        if share == 0.0 {
            return 0;
        }
        let mean = (share * f32::from(self.full)).round() as u8;
        self.step + mean + if on_a_line { self.step } else { 0 }
    }

    /// What each level adds to a region's colour, from level 0 up.
    fn colours(&self) -> impl Iterator<Item = Colour> {
        (0..self.levels()).map(|level| self.per_level.map(|channel| channel * level))
    }
}

/// The colours that [`Shades::pixel`] refers to: the fixed colours of [`Ink`], and then every
/// shade.
pub fn palette() -> Vec<Colour> {
    let mut palette = Vec::from(Ink::PALETTE);
    for wall in WALLS.colours() {
        for other in BOXES.colours().chain(LIGHTS) {
            let sum =
                |channel: usize| (DARK[channel] + wall[channel]).saturating_add(other[channel]);
            palette.push([sum(0), sum(1), sum(2)]);
        }
    }
    palette
}

/// The shade of each region, row by row, numbered in the order of [`palette`].
#[derive(Clone, PartialEq)]
pub struct Shades(Vec<u8>);

impl Shades {
    /// Shades the regions by their walls and boxes, and lights those that have changed.
    pub fn new(regions: &[TileCounts], scale: Scale) -> Self {
        let walls = WALLS.level_of_each(regions, scale, |region| region.walls);
        let boxes = BOXES.level_of_each(regions, scale, |region| region.boxes);
        let shade = |(walls, boxes)| walls * SHADES_A_WALL_LEVEL + boxes;
        Self(walls.into_iter().zip(boxes).map(shade).collect()).lit(regions)
    }

    /// These shades, with a light in each region that has changed tiles, and in no other.
    pub fn lit(&self, regions: &[TileCounts]) -> Self {
        let light = |(&shade, region): (&u8, &TileCounts)| {
            let boxes = shade % SHADES_A_WALL_LEVEL;
            let walls_alone = shade - shade % SHADES_A_WALL_LEVEL;
            if region.changed == 0 && boxes < BOXES.levels() {
                return shade;
            } else if region.changed == 0 {
                return walls_alone + BOXES.level(region.boxes as f32 / region.tiles as f32, false);
            }
            // The top level starts at 20%, since only about 30% of a random map changes even if the
            // robot goes everywhere.
            let level = match 100 * region.changed / region.tiles {
                _ if region.boxes == 0 => 0,
                0..7 => 1,
                7..20 => 2,
                20.. => 3,
            };
            walls_alone + BOXES.levels() + level
        };
        Self(self.0.par_iter().zip(regions).map(light).collect())
    }

    /// The palette index of a region's shade.
    pub fn pixel(&self, region: usize) -> u8 {
        Ink::PALETTE.len() as u8 + self.0[region]
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;

    /// The side of the largest square map in tiles, and the sides of a PNG and of a GIF in pixels.
    /// Such a map is too large to write out in a test, so its counts are made up.
    const SIDE: usize = 50_000;
    const PICTURES: [usize; 2] = [1600, 512];

    /// Draws a strip of the largest map, 64 pixels high, in which each tile has these chances of
    /// being a wall and a box. `edit` gets each region's place, its size in tiles, and its counts.
    fn colours(
        pixels: usize,
        (walls, boxes): (f64, f64),
        edit: impl Fn((usize, usize), (u64, u64), &mut TileCounts),
    ) -> Vec<Vec<Colour>> {
        let scale = Scale::new((64 * SIDE / pixels, SIDE), pixels);
        let mut random = Pcg32::seed_from_u64(pixels as u64);
        let mut binomial = |tiles: u64, chance: f64| {
            // The sum of 12 uniform numbers is close to a normal distribution.
            let normal =
                (0..12).map(|_| f64::from(random.next_u32())).sum::<f64>() / f64::from(u32::MAX);
            let mean = tiles as f64 * chance;
            (mean + (normal - 6.0) * (mean * (1.0 - chance)).sqrt()).round() as u64
        };
        let mut regions = Vec::new();
        for row in 0..scale.down.regions {
            for column in 0..scale.across.regions {
                let height = scale.down.thickness(row) as u64;
                let width = scale.across.thickness(column) as u64;
                let mut region = TileCounts::default();
                region.tiles = height * width;
                region.walls = binomial(region.tiles, walls);
                region.boxes = binomial(region.tiles, boxes);
                edit((row, column), (height, width), &mut region);
                regions.push(region);
            }
        }
        let shades = Shades::new(&regions, scale);
        let palette = palette();
        let all: Vec<_> = (0..regions.len()).map(|at| palette[shades.pixel(at) as usize]).collect();
        all.chunks(scale.across.regions).map(Vec::from).collect()
    }

    /// The largest difference in any channel between the mean colours of two sets of pixels.
    fn contrast(one: &[Colour], other: &[Colour]) -> f64 {
        let mean = |pixels: &[Colour], channel: usize| {
            pixels.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / pixels.len() as f64
        };
        (0..3).map(|channel| (mean(one, channel) - mean(other, channel)).abs()).fold(0.0, f64::max)
    }

    const EMPTY_AND_RANDOM: [(f64, f64); 2] = [(0.0, 0.0), (0.07, 0.26)];

    #[test]
    fn a_line_one_tile_thick_shows_on_the_largest_map() {
        for pixels in PICTURES {
            for ground in EMPTY_AND_RANDOM {
                for of_walls in [true, false] {
                    let picture = colours(pixels, ground, |at, (height, width), region| {
                        let tiles = match at {
                            (30, _) => width,
                            (_, 200) => height,
                            _ => return,
                        };
                        region.walls -= (tiles as f64 * ground.0).round() as u64;
                        region.boxes -= (tiles as f64 * ground.1).round() as u64;
                        *(if of_walls { &mut region.walls } else { &mut region.boxes }) += tiles;
                    });
                    let column = |x: usize| picture[8..56].iter().map(|row| row[x]).collect();
                    let columns: [Vec<_>; 2] = [column(200), column(201)];
                    let case = format!("{pixels} pixels, {ground:?}, walls: {of_walls}");
                    assert!(contrast(&picture[30], &picture[31]) >= 25.0, "row, {case}");
                    assert!(contrast(&columns[0], &columns[1]) >= 25.0, "column, {case}");
                }
            }
        }
    }

    #[test]
    fn chance_alone_draws_next_to_no_lines() {
        for pixels in PICTURES {
            let picture = colours(pixels, EMPTY_AND_RANDOM[1], |_, _, _| {}).concat();
            let bright = picture.iter().filter(|pixel| contrast(&[**pixel], &picture[..9]) >= 20.0);
            assert!(bright.count() < picture.len() / 1000);
        }
    }

    #[test]
    fn one_changed_tile_outshines_every_shade_that_is_not_lit() {
        let shades = &palette()[Ink::PALETTE.len()..];
        let by_walls = shades.chunks(SHADES_A_WALL_LEVEL.into());
        let unlit = by_walls.flat_map(|shades| &shades[..BOXES.levels().into()]);
        let reddest = unlit.map(|shade| shade[0]).max().unwrap();
        let picture = colours(512, (0.0, 0.0), |_, _, region| region.changed = 1);
        assert!(picture[0][0][0] >= reddest + 25);
        assert!(palette().len() <= 256);
    }
}
