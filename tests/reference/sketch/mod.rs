//! A few numbers that stand for a whole puzzle, so that a fuzzer or a shrinker can reach long
//! chains, tall stacks, pyramids and runs in one step.
//!
//! Strokes paint the map, and gestures write the moves. One shape stands right in front of the
//! robot, and the first gesture and half of the others follow the *heading* that leads into it.

mod gesture;
mod measure;
mod stroke;

use arbitrary::Arbitrary;

use super::simulator::{Map, moves_in};
use gesture::Gesture;
use measure::{Direction, Share};
use stroke::{Shape, Stroke, put};

#[derive(Arbitrary, Debug)]
pub struct Sketch {
    frame: Frame,
    size: (Share, Share),
    wide: bool,
    /// How much of the map lies behind the robot.
    behind: Share,
    /// Where it stands across its heading.
    across: u16,
    ahead: (Shape, Share),
    strokes: [Option<Stroke>; 6],
    opening: Gesture,
    /// Without a direction, a gesture follows the heading.
    gestures: [Option<(Option<Direction>, Gesture)>; 12],
}

#[derive(Arbitrary, Debug)]
enum Frame {
    Closet(Direction),
    Room(Direction),
    Shaft {
        upward: bool,
    },
    Corridor {
        leftward: bool,
    },
    /// Room for a fork whose arms are words apart. Its boxes are always wide.
    Hall {
        upward: bool,
    },
}

impl Sketch {
    pub fn map(&self) -> Map {
        let (height, width) = self.size;
        let (rows, columns, wide) = match self.frame {
            Frame::Closet(_) => (height.rest().of(10), width.rest().of(12), self.wide),
            Frame::Room(_) => (height.of(40), width.of(140), self.wide),
            Frame::Shaft { .. } => (height.of(400), width.of(8), self.wide),
            Frame::Corridor { .. } => (height.of(3), width.of(2560), self.wide),
            Frame::Hall { .. } => (height.of(128), height.of(192) + width.of(64), true),
        };
        let (rows, columns) = (rows + 1, columns + 1);
        let across = usize::from(self.across);
        let robot = match self.heading() {
            Direction::Up => (rows - 1 - self.behind.of(rows), across % columns),
            Direction::Down => (self.behind.of(rows), across % columns),
            Direction::Left => (across % rows, columns - 1 - self.behind.of(columns)),
            Direction::Right => (across % rows, self.behind.of(columns)),
        };
        let mut map = Map { tiles: vec![vec![b'.'; columns]; rows], robot };
        for stroke in self.strokes.iter().flatten().chain([&Stroke::ahead(self.ahead)]) {
            stroke.paint(&mut map, if wide { b"[]" } else { b"O" }, self.heading());
        }
        put(&mut map, robot, b".");
        map
    }

    /// Only `^v<>`.
    pub fn moves(&self) -> Vec<u8> {
        moves_in(&self.written_moves())
    }

    /// The same moves as a file may have them, with separators, line ends and `V`.
    pub fn written_moves(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.opening.write(&mut text, self.heading());
        for (direction, gesture) in self.gestures.iter().flatten() {
            gesture.write(&mut text, direction.unwrap_or(self.heading()));
        }
        text
    }

    fn heading(&self) -> Direction {
        match self.frame {
            Frame::Closet(heading) | Frame::Room(heading) => heading,
            Frame::Shaft { upward: true } | Frame::Hall { upward: true } => Direction::Up,
            Frame::Shaft { upward: false } | Frame::Hall { upward: false } => Direction::Down,
            Frame::Corridor { leftward: true } => Direction::Left,
            Frame::Corridor { leftward: false } => Direction::Right,
        }
    }
}
