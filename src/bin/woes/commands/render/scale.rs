//! Fits a large map into a picture.

/// The short side of a very thin map is stretched to this many pixels.
const THINNEST: usize = 24;

/// How a map is cut into rectangles of tiles, called *regions*. On a huge map a region is one
/// pixel. With fewer tiles than pixels along a side, it is one box and takes several pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub down: Axis,
    pub across: Axis,
}

/// The length of one side of the map: in boxes, in regions and in pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    /// How many boxes would fit along this side. A box is drawn square, though it is two tiles wide
    /// in part 2.
    boxes: usize,
    pub regions: usize,
    pub pixels: usize,
}

impl Scale {
    /// Fits a map with room for `down` by `across` boxes into a square of `most_pixels` a side.
    pub fn new((down, across): (usize, usize), most_pixels: usize) -> Self {
        let longest = down.max(across);
        // If boxes take several pixels, all must take equally many, or the picture has stripes.
        let longest_pixels =
            if longest < most_pixels { most_pixels / longest * longest } else { most_pixels };
        let axis = |boxes| {
            let pixels = rescale(boxes, longest, longest_pixels).max(THINNEST);
            Axis { boxes, regions: pixels.min(boxes), pixels }
        };
        Self { down: axis(down), across: axis(across) }
    }
}

impl Axis {
    /// How many boxes would fit across this region. Two regions differ in this by one at most.
    pub fn thickness(self, region: usize) -> usize {
        let start = |region| rescale(region, self.regions, self.boxes);
        start(region + 1) - start(region)
    }
}

/// Converts `value` from a scale of `0..from` to one of `0..to`, rounding down.
pub fn rescale(value: usize, from: usize, to: usize) -> usize {
    (value as u64 * to as u64 / from as u64) as usize
}
