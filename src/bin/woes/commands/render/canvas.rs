//! A picture whose pixels are indices into a palette, as both PNG and GIF can store it.

/// Red, green and blue.
pub type Colour = [u8; 3];

/// One of the fixed colours that every palette starts with. `ink as u8` is its palette index.
#[derive(Clone, Copy)]
pub enum Ink {
    Floor,
    Wall,
    Box,
    BoxRim,
    Robot,
    /// The transparent colour of a GIF, which leaves a pixel as it was in the frame before.
    Unchanged,
}

impl Ink {
    /// The colour of each ink, in the order above.
    pub const PALETTE: [Colour; 6] = [
        [24, 27, 38],
        [96, 110, 140],
        [232, 170, 74],
        [168, 108, 36],
        [70, 240, 200],
        [24, 27, 38],
    ];
}

pub struct Canvas {
    pub width: usize,
    /// The palette index of each pixel, row by row.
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
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, pixels, palette }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }
}
