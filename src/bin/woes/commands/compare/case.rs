//! A small puzzle held whole, so that it can be edited. Its text is always clean and walled.

use std::collections::BTreeSet;

use warehouse_woes::{
    Input, Move, Options, Part, Position, Puzzle, Result, Solution, Tile, Warehouse, parse, solve,
};

use crate::console::view::{View, tiles_a_box};

pub const MOST_TILES: u64 = 5_000_000;
const MOST_MOVES: usize = 10_000_000;
pub const TOO_LARGE: &str =
    "not shrunk: that takes a map of at most 5M tiles, and a difference within the first 10M moves";

#[derive(Clone, Hash)]
pub struct Case {
    /// The robot's tile is floor.
    pub tiles: Vec<Vec<Tile>>,
    pub robot: Position,
    /// Never empty, once a solver gets it.
    pub moves: Vec<Move>,
}

impl Case {
    /// Empty floor inside a wall. The robot and the moves are still to be set.
    pub fn room(rows: usize, columns: usize) -> Self {
        let (tiles, robot) =
            (vec![vec![Tile::Floor; columns - 2]; rows - 2], Position { row: 0, column: 0 });
        Self { tiles, robot, moves: Vec::new() }.walled(1)
    }

    /// A warehouse as it stands. It gets a wall round it if it has none.
    pub fn new(warehouse: &Warehouse, moves: Vec<Move>) -> Self {
        let tiles = View::whole(warehouse).tiles(warehouse).map(Iterator::collect).collect();
        let mut case = Self { tiles, robot: warehouse.robot(), moves };
        let open = case
            .positions()
            .any(|position| !case.is_inside(position) && case[position] != Tile::Wall);
        case[warehouse.robot()] = Tile::Floor;
        if open { case.walled(tiles_a_box(warehouse)) } else { case }
    }

    /// The start of a user's input.
    pub fn load(mut puzzle: Puzzle<'_>) -> Result<Self> {
        let mut moves = Vec::new();
        while moves.len() < MOST_MOVES
            && let Some(block) = puzzle.moves.next_block()?
        {
            moves.extend(block.iter().take(MOST_MOVES - moves.len()));
        }
        Ok(Self::new(&puzzle.warehouse, moves))
    }

    fn walled(mut self, thickness: usize) -> Self {
        let side = vec![Tile::Wall; thickness];
        self.tiles.iter_mut().for_each(|row| *row = [&side[..], row, &side].concat());
        let end = [vec![Tile::Wall; self.tiles[0].len()]];
        let robot = Position { row: self.robot.row + 1, column: self.robot.column + thickness };
        Self { tiles: [&end[..], &self.tiles, &end].concat(), robot, ..self }
    }

    pub fn with_moves(&self, moves: &[Move]) -> Self {
        Self { tiles: self.tiles.clone(), robot: self.robot, moves: moves.to_vec() }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.tiles.len(), self.tiles[0].len())
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let (rows, columns) = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Position { row, column }))
    }

    /// Whether a position lies within the outer wall.
    pub fn is_inside(&self, Position { row, column }: Position) -> bool {
        let (rows, columns) = self.size();
        (1..rows - 1).contains(&row) && (1..columns - 1).contains(&column)
    }

    pub fn is_free(&self, position: Position) -> bool {
        self.is_inside(position) && self[position] == Tile::Floor
    }

    /// Whether `part` runs on this map at double width.
    pub fn is_widened_in(&self, part: Part) -> bool {
        part == Part::Two && !self.tiles.iter().any(|row| row.contains(&Tile::BoxLeft))
    }

    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for row in &self.tiles {
            text.extend(row.iter().map(|tile| tile.symbol() as u8).chain(*b"\n"));
        }
        text[self.robot.row * (self.size().1 + 1) + self.robot.column] = b'@';
        text.push(b'\n');
        for line in self.moves.chunks(1000) {
            text.extend(line.iter().map(|direction| direction.symbol() as u8).chain(*b"\n"));
        }
        text
    }

    /// Our answers. An edit that cuts a wide box in two leaves none.
    pub fn solve(&self) -> Option<Solution> {
        solve(Input::from_bytes(&self.text()), &Options::default()).ok()
    }

    /// The warehouse after the first `moves` moves.
    pub fn after(&self, part: Part, moves: usize) -> Warehouse {
        let mut options = Options::default();
        options.part = Some(part);
        let text = self.with_moves(&[]).text();
        let mut warehouse =
            parse(Input::from_bytes(&text), &options).expect("it is valid").warehouse;
        for &direction in &self.moves[..moves] {
            warehouse.step(direction);
        }
        warehouse
    }
}

impl std::ops::Index<Position> for Case {
    type Output = Tile;

    fn index(&self, position: Position) -> &Tile {
        &self.tiles[position.row][position.column]
    }
}

impl std::ops::IndexMut<Position> for Case {
    fn index_mut(&mut self, position: Position) -> &mut Tile {
        &mut self.tiles[position.row][position.column]
    }
}

/// The next position in a direction. In a walled map, only a wall has none.
pub fn ahead(Position { row, column }: Position, direction: Move) -> Position {
    match direction {
        Move::Up => Position { row: row - 1, column },
        Move::Down => Position { row: row + 1, column },
        Move::Left => Position { row, column: column - 1 },
        Move::Right => Position { row, column: column + 1 },
    }
}

pub fn faces_a_box(warehouse: &Warehouse, direction: Move) -> bool {
    let tile = warehouse.tile(ahead(warehouse.robot(), direction));
    matches!(tile, Some(Tile::Box | Tile::BoxLeft | Tile::BoxRight))
}

/// The tiles that decide a move: the boxes in its way, and what lies just beyond them.
pub fn deciding_tiles(warehouse: &Warehouse, direction: Move) -> BTreeSet<Position> {
    let (mut found, mut open) = (BTreeSet::new(), vec![ahead(warehouse.robot(), direction)]);
    while let Some(position) = open.pop() {
        let other_half = match warehouse.tile(position) {
            _ if !found.insert(position) => continue,
            Some(Tile::Box) => position,
            Some(Tile::BoxLeft) => ahead(position, Move::Right),
            Some(Tile::BoxRight) => ahead(position, Move::Left),
            _ => continue,
        };
        open.extend([other_half, ahead(position, direction)]);
    }
    found
}
