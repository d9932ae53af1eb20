//! The rules, one character a tile and one move at a time.

use std::fmt;

type RowColumn = (usize, usize);

#[derive(Clone, PartialEq)]
pub struct Map {
    /// Rows of `#`, `.`, `O`, `[` and `]`. The robot's tile is floor.
    pub tiles: Vec<Vec<u8>>,
    pub robot: RowColumn,
}

/// What came of a move.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Bump,
    Walk,
    Push,
}

/// The moves in a text, as `^v<>` and without separators.
pub fn moves_in(text: &[u8]) -> Vec<u8> {
    let mut moves = text.to_ascii_lowercase();
    moves.retain(|byte| matches!(byte, b'^' | b'v' | b'<' | b'>'));
    moves
}

impl Map {
    pub fn is_wide(&self) -> bool {
        self.tiles.iter().any(|row| row.contains(&b'['))
    }

    pub fn count(&self, tile: u8) -> usize {
        self.tiles.iter().flatten().filter(|&&other| other == tile).count()
    }

    /// The map that part 2 runs on.
    pub fn wide(&self) -> Self {
        if self.is_wide() {
            return self.clone();
        }
        let double = |&tile: &u8| if tile == b'O' { *b"[]" } else { [tile; 2] };
        let widen = |row: &Vec<u8>| row.iter().map(double).collect::<Vec<_>>().into_flattened();
        let tiles = self.tiles.iter().map(widen).collect();
        Self { tiles, robot: (self.robot.0, 2 * self.robot.1) }
    }

    /// Tries one of `^v<>`, and says whether the robot moved.
    pub fn step(&mut self, direction: u8) -> bool {
        self.try_move(direction, &mut Vec::new()) != Outcome::Bump
    }

    /// Lifts every box in the way, and puts them all down again: one tile on, or if anything met a
    /// wall, where they were.
    fn try_move(&mut self, direction: u8, lifted: &mut Vec<(RowColumn, u8)>) -> Outcome {
        let ahead = |(row, column): RowColumn| match direction {
            b'^' => (row.wrapping_sub(1), column),
            b'v' => (row + 1, column),
            b'<' => (row, column.wrapping_sub(1)),
            _ => (row, column + 1),
        };
        lifted.clear();
        let mut free = self.lift(ahead(self.robot), lifted);
        let mut done = 0;
        while free && done < lifted.len() {
            free = self.lift(ahead(lifted[done].0), lifted);
            done += 1;
        }
        for &(at, tile) in &*lifted {
            let (row, column) = if free { ahead(at) } else { at };
            self.tiles[row][column] = tile;
        }
        if !free {
            return Outcome::Bump;
        }
        self.robot = ahead(self.robot);
        if lifted.is_empty() { Outcome::Walk } else { Outcome::Push }
    }

    /// Moves the tiles of any box here from the map to `lifted`. False at a wall.
    fn lift(&mut self, (row, column): RowColumn, lifted: &mut Vec<(RowColumn, u8)>) -> bool {
        let columns = match self.tiles.get(row).and_then(|tiles| tiles.get(column)) {
            None | Some(b'#') => return false,
            Some(b'.') => return true,
            Some(b'[') => column..column + 2,
            Some(b']') => column - 1..column + 1,
            Some(_) => column..column + 1,
        };
        for column in columns {
            lifted.push(((row, column), std::mem::replace(&mut self.tiles[row][column], b'.')));
        }
        true
    }

    /// Tries every move in a text, and says how many of them moved a box.
    pub fn apply(&mut self, text: &[u8]) -> u64 {
        let mut pushes = 0;
        let mut bumped = None;
        let mut lifted = Vec::new();
        for direction in moves_in(text) {
            // A bump changes nothing, so the same move would only bump again.
            if bumped != Some(direction) {
                let outcome = self.try_move(direction, &mut lifted);
                pushes += u64::from(outcome == Outcome::Push);
                bumped = (outcome == Outcome::Bump).then_some(direction);
            }
        }
        pushes
    }

    pub fn after(mut self, moves: &[u8]) -> Self {
        self.apply(moves);
        self
    }

    /// The row and column of every box, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = RowColumn> {
        self.tiles.iter().enumerate().flat_map(|(row, tiles)| {
            let is_box = |&column: &usize| matches!(tiles[column], b'O' | b'[');
            (0..tiles.len()).filter(is_box).map(move |column| (row, column))
        })
    }

    pub fn gps_sum(&self) -> u128 {
        self.boxes().map(|(row, column)| 100 * row as u128 + column as u128).sum()
    }

    /// Both parts' answers. A wide map has no part 1.
    pub fn answers(&self, moves: &[u8]) -> (Option<u128>, Option<u128>) {
        let sum = |map: Self| map.after(moves).gps_sum();
        ((!self.is_wide()).then(|| sum(self.clone())), Some(sum(self.wide())))
    }

    /// A clean input.
    pub fn text(&self, moves: &[u8]) -> Vec<u8> {
        [format!("{self}\n").as_bytes(), moves, b"\n"].concat()
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.tiles.join(&b'\n');
        text[self.robot.0 * (self.tiles[0].len() + 1) + self.robot.1] = b'@';
        writeln!(f, "{}", str::from_utf8(&text).expect("tiles are ASCII"))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
