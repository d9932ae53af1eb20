//! A few numbers that stand for a whole puzzle, so that a fuzzer or a shrinker can reach long
//! chains, tall stacks and pyramids in one step.

use arbitrary::Arbitrary;

use super::simulator::Map;

#[derive(Arbitrary, Debug)]
pub struct Sketch {
    frame: Frame,
    wide: bool,
    robot: (u16, u16),
    strokes: [Option<Stroke>; 8],
    /// Each byte is a direction, and how often to go that way.
    moves: Vec<u8>,
}

#[derive(Arbitrary, Debug)]
enum Frame {
    Room { rows: u8, columns: u8 },
    Shaft { rows: u8, columns: u8 },
    Corridor { rows: u8, columns: u16 },
}

/// Paints a block of tiles, which grows by `flare` on each side with each row.
#[derive(Arbitrary, Debug)]
struct Stroke {
    corner: (u16, u16),
    size: (u8, u16),
    flare: Option<bool>,
    upward: bool,
    paint: Paint,
}

#[derive(Arbitrary, Debug)]
enum Paint {
    Boxes,
    /// Wide boxes laid as bricks, each row half a box from the last.
    Bricks,
    /// Two bits a tile, repeated.
    Pattern(u64),
    Floor,
    OneWall,
}

impl Sketch {
    pub fn map(&self) -> Map {
        let (rows, columns) = match self.frame {
            Frame::Room { rows, columns } => (rows % 40, u16::from(columns % 140)),
            Frame::Shaft { rows, columns } => (rows, u16::from(columns % 8)),
            Frame::Corridor { rows, columns } => (rows % 3, columns % 2560),
        };
        let (rows, columns) = (usize::from(rows) + 1, usize::from(columns) + 1);
        let mut tiles = vec![vec![b'.'; columns]; rows];
        for stroke in self.strokes.iter().flatten() {
            stroke.paint(&mut tiles, self.wide);
        }
        let robot = (usize::from(self.robot.0) % rows, usize::from(self.robot.1) % columns);
        put(&mut tiles[robot.0], robot.1, b".");
        Map { tiles, robot }
    }

    pub fn moves(&self) -> Vec<u8> {
        let run = |&byte: &u8| {
            let times = [1, 1, 1, 1, 2, 3, 9, 40][usize::from(byte >> 2 & 7)];
            std::iter::repeat_n(b"^v<>"[usize::from(byte & 3)], times)
        };
        self.moves.iter().take(128).flat_map(run).collect()
    }
}

impl Stroke {
    fn paint(&self, tiles: &mut [Vec<u8>], wide: bool) {
        let (rows, columns) = (tiles.len(), tiles[0].len());
        let (top, left) = (usize::from(self.corner.0) % rows, usize::from(self.corner.1) % columns);
        let (height, width) = (usize::from(self.size.0) % rows, usize::from(self.size.1) % columns);
        let a_box: &[u8] = if wide { b"[]" } else { b"O" };
        for depth in 0..=height {
            let row = if self.upward { top.wrapping_sub(depth) } else { top + depth };
            let Some(row) = tiles.get_mut(row) else { return };
            let flare = self.flare.map_or(0, |far| if far { depth } else { depth.min(3) });
            let (mut column, end) = (left.saturating_sub(flare), (left + width + flare + 1));
            column += usize::from(matches!(self.paint, Paint::Bricks)) * (depth % 2);
            while column < end.min(columns) {
                let thing = match self.paint {
                    Paint::Boxes | Paint::Bricks => a_box,
                    Paint::Pattern(bits) => {
                        let pick = bits >> ((column + 7 * depth) % 32 * 2) & 3;
                        [b".", a_box, a_box, b"#"][pick as usize]
                    }
                    Paint::Floor => b".",
                    Paint::OneWall => return put(row, column, b"#"),
                };
                put(row, column, thing);
                column += thing.len();
            }
        }
    }
}

/// Puts tiles into a row if they fit, and takes out any wide box that they would cut.
fn put(row: &mut [u8], column: usize, thing: &[u8]) {
    let end = column + thing.len();
    if end <= row.len() {
        if row[column] == b']' {
            row[column - 1] = b'.';
        }
        if row[end - 1] == b'[' {
            row[end] = b'.';
        }
        row[column..end].copy_from_slice(thing);
    }
}
