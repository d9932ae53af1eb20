//! The rules, one character a tile and with no shortcut.

use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, PartialEq)]
pub struct Map {
    /// Rows of `#`, `.`, `O`, `[` and `]`. The robot's tile is floor.
    pub tiles: Vec<Vec<u8>>,
    pub robot: (usize, usize),
}

impl Map {
    pub fn is_wide(&self) -> bool {
        self.count(b'[') > 0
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
        let tiles = self.tiles.iter().map(|row| row.iter().flat_map(double).collect()).collect();
        Self { tiles, robot: (self.robot.0, 2 * self.robot.1) }
    }

    /// Tries one of `^v<>`, and says whether the robot moved.
    pub fn step(&mut self, direction: u8) -> bool {
        let ahead = |(row, column): (usize, usize)| match direction {
            b'^' => (row.wrapping_sub(1), column),
            b'v' => (row + 1, column),
            b'<' => (row, column.wrapping_sub(1)),
            _ => (row, column + 1),
        };
        let mut pushed = BTreeSet::new();
        let mut entered = vec![ahead(self.robot)];
        while let Some(place @ (row, column)) = entered.pop() {
            match self.tiles.get(row).and_then(|tiles| tiles.get(column)) {
                None | Some(b'#') => return false,
                Some(b'.') => {}
                Some(_) if !pushed.insert(place) => {}
                Some(b'[') => entered.extend([ahead(place), (row, column + 1)]),
                Some(b']') => entered.extend([ahead(place), (row, column - 1)]),
                Some(_) => entered.push(ahead(place)),
            }
        }
        let lift = |place @ (row, column): (usize, usize)| {
            (ahead(place), std::mem::replace(&mut self.tiles[row][column], b'.'))
        };
        for ((row, column), tile) in pushed.into_iter().map(lift).collect::<Vec<_>>() {
            self.tiles[row][column] = tile;
        }
        self.robot = ahead(self.robot);
        true
    }

    pub fn after(mut self, moves: &[u8]) -> Self {
        for &direction in moves {
            self.step(direction);
        }
        self
    }

    /// The row and column of every box, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiles.iter().enumerate().flat_map(|(row, tiles)| {
            let is_box = |&column: &usize| b"O[".contains(&tiles[column]);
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
        let mut tiles = self.tiles.clone();
        tiles[self.robot.0][self.robot.1] = b'@';
        tiles.iter().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
