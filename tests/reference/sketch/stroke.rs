//! The shapes that a sketch's map is painted with. A later one covers an earlier one.

use arbitrary::Arbitrary;

use super::super::simulator::Map;
use super::measure::{Direction, Length, Share};

#[derive(Arbitrary, Debug)]
pub struct Stroke {
    /// A row and a column. Without them it starts at the robot.
    start: Option<(u16, u16)>,
    /// Without one it follows the heading.
    direction: Option<Direction>,
    /// How much of the way to the map's edge it spans.
    reach: Share,
    shape: Shape,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Shape {
    /// A straight line of boxes: a chain, or a stack. It may have a hole after every few.
    Line {
        holes: Option<Length>,
        stuck: bool,
    },
    /// A stem that forks into two arms. Each veers off for some rows, and then runs straight on.
    Fork {
        stem: Share,
        veer: (u8, u8),
        stuck: Option<bool>,
    },
    /// A patch that grows by a tile on each side with each row, for three rows or for all.
    Patch {
        width: Share,
        flare: Option<bool>,
        paint: Paint,
    },
    Wall,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Paint {
    Boxes,
    /// Wide boxes laid as bricks, each row half a box from the last.
    Bricks,
    /// Two bits a tile, repeated.
    Pattern(u64),
    Floor,
}

impl Stroke {
    /// A shape in the robot's way, which leaves about this much of the map free.
    pub fn ahead((shape, room): (Shape, Share)) -> Self {
        Self { start: None, direction: None, reach: room.rest(), shape }
    }

    pub fn paint(&self, map: &mut Map, a_box: &[u8], heading: Direction) {
        let (rows, columns) = (map.tiles.len(), map.tiles[0].len());
        let on_map = |(row, column)| (usize::from(row) % rows, usize::from(column) % columns);
        let start = self.start.map_or(map.robot, on_map);
        let direction = self.direction.unwrap_or(heading);
        let sideways = matches!(direction, Direction::Left | Direction::Right);
        // Forks and patches grow row by row.
        let onward = if sideways { Direction::Down } else { direction };
        let span = |direction| match direction {
            Direction::Up => 1 + self.reach.of(start.0),
            Direction::Down => 1 + self.reach.of(rows - 1 - start.0),
            Direction::Left => 1 + self.reach.of(start.1),
            Direction::Right => 1 + self.reach.of(columns - 1 - start.1),
        };
        let length = span(direction);
        let height = span(onward);

        match self.shape {
            Shape::Line { holes, stuck } => {
                let size = if sideways { a_box.len() } else { 1 };
                // A box is put by its left tile, which on the way left is its far one.
                let far = if matches!(direction, Direction::Left) { size - 1 } else { 0 };
                let mut distance = 1;
                let every = holes.map_or(usize::MAX, Length::get);
                for count in 1..=length.div_ceil(size) {
                    put(map, direction.beyond(start, distance + far), a_box);
                    distance += size + usize::from(count % every == 0);
                }
                if stuck {
                    put(map, direction.beyond(start, distance), b"#");
                }
            }
            Shape::Fork { stem, veer, stuck } => {
                let stem = 1 + stem.of(height / 2);
                let to_right = columns.saturating_sub(start.1 + a_box.len());
                let arms = |depth: usize| {
                    let middle = onward.beyond(start, depth);
                    let forked = depth.saturating_sub(stem);
                    [(Direction::Left, veer.0, start.1), (Direction::Right, veer.1, to_right)].map(
                        |(side, most, room)| side.beyond(middle, forked.min(room).min(most.into())),
                    )
                };
                for tile in (1..=height).flat_map(arms) {
                    put(map, tile, a_box);
                }
                if let Some(right) = stuck {
                    put(map, arms(height + 1)[usize::from(right)], b"#");
                }
            }
            Shape::Patch { width, flare, paint } => {
                for depth in 0..height {
                    let (row, left) = onward.beyond(start, 1 + depth);
                    let flare = flare.map_or(0, |all| if all { depth } else { depth.min(3) });
                    let end = columns.min(left + 1 + width.of(columns) + flare);
                    let mut column = left.saturating_sub(flare);
                    column += usize::from(matches!(paint, Paint::Bricks)) * (depth % 2);
                    while row < rows && column < end {
                        let thing = paint.at(column + 7 * depth, a_box);
                        put(map, (row, column), thing);
                        column += thing.len();
                    }
                }
            }
            Shape::Wall => put(map, direction.beyond(start, length), b"#"),
        }
    }
}

impl Paint {
    fn at(self, offset: usize, a_box: &[u8]) -> &[u8] {
        match self {
            Self::Boxes | Self::Bricks => a_box,
            Self::Pattern(bits) => {
                [b".", a_box, a_box, b"#"][(bits >> (offset % 32 * 2) & 3) as usize]
            }
            Self::Floor => b".",
        }
    }
}

/// Puts tiles on the map if they fit, and takes out any wide box that they would cut.
pub fn put(map: &mut Map, (row, column): (usize, usize), thing: &[u8]) {
    let end = column.saturating_add(thing.len());
    let Some(row) = map.tiles.get_mut(row).filter(|row| end <= row.len()) else { return };
    if row[column] == b']' {
        row[column - 1] = b'.';
    }
    if row[end - 1] == b'[' {
        row[end] = b'.';
    }
    row[column] = thing[0];
    row[end - 1] = thing[thing.len() - 1];
}
