//! Pixels that index a palette, and the colours that every picture shares.

pub type Colour = [u8; 3];

pub const FLOOR: Colour = [24, 27, 38];
pub const WALL: Colour = [96, 110, 140];
pub const BOX: Colour = [232, 170, 74];
pub const ROBOT: Colour = [70, 240, 200];

pub struct Canvas {
    pub width: usize,
    /// Row by row.
    pub pixels: Vec<u8>,
    pub palette: Vec<Colour>,
}

impl Canvas {
    /// Asks `pixel` for the palette index at each `x` and `y`.
    pub fn new(
        (width, height): (usize, usize),
        palette: Vec<Colour>,
        pixel: impl Fn(usize, usize) -> u8,
    ) -> Self {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        Self { width, pixels, palette }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }
}
