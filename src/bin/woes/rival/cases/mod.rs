//! Makes and edits [`Case`]s.

pub mod generated;
pub mod lines;
mod template;

use std::collections::BTreeSet;

use warehouse_woes::{
    Generator, Input, Move, Options, Part, Position, Recipe, Solution, Tile, Warehouse, parse,
    solve,
};

use crate::console::failure::Result;
use crate::console::view::{View, tiles_a_box};
use crate::input::stored::StoredInput;
pub use template::Template;

/// The largest map and the most moves that a case may have.
pub const MOST_TILES: u64 = 100_000_000;
const MOST_MOVES: usize = 100_000_000;
/// The side of a real input's map, and its number of moves. Some correct solvers have no room for
/// more, and some take nothing else.
pub const REAL_SIDE: usize = 50;
pub const REAL_MOVES: usize = 20_000;

/// A *case* is an input that we make for another solver, held in memory so that it can be edited.
///
/// Its map always has a wall round it, since most solvers count on one.
#[derive(Clone)]
pub struct Case {
    /// The map, row by row. The tile under the robot is floor.
    pub tiles: Vec<Vec<Tile>>,
    pub robot: Position,
    pub moves: Vec<Move>,
}

impl Case {
    /// Empty floor inside a wall. The robot and the moves are still to be set.
    pub fn room(rows: usize, columns: usize) -> Self {
        let tiles = vec![vec![Tile::Floor; columns - 2]; rows - 2];
        let robot = Position { row: 0, column: 0 };
        Self { tiles, robot, moves: Vec::new() }.walled(1)
    }

    /// A case that starts from the present state of a warehouse. It gets a wall if it has none.
    pub fn new(warehouse: &Warehouse, moves: Vec<Move>) -> Self {
        let tiles = View::whole(warehouse).tiles(warehouse).map(Iterator::collect).collect();
        let mut case = Self { tiles, robot: warehouse.robot(), moves };
        let open = case
            .positions()
            .any(|position| !case.is_inside(position) && case[position] != Tile::Wall);
        case[warehouse.robot()] = Tile::Floor;
        if open { case.walled(tiles_a_box(warehouse)) } else { case }
    }

    /// A user's input, with its moves cut off after [`MOST_MOVES`].
    pub fn load(input: &StoredInput) -> Result<Self> {
        input.while_unchanged(|| {
            let case = Self::read(input.open()?, &input.reading.options(None));
            case.map_err(|error| input.source.blame(error))
        })
    }

    /// The input that `woes generate` writes for a recipe, which must be possible.
    pub fn generated(recipe: Recipe) -> Self {
        let generator = Generator::new(recipe).expect("it is possible");
        let mut text = Vec::new();
        generator.write_to(&mut text).expect("writing to memory cannot fail");
        Self::read(Input::from_bytes(&text), &Options::default()).expect("the input is valid")
    }

    fn read(input: Input<'_>, options: &Options) -> warehouse_woes::Result<Self> {
        let mut puzzle = parse(input, options)?;
        let mut moves = Vec::new();
        while moves.len() < MOST_MOVES
            && let Some(block) = puzzle.moves.next_block()?
        {
            moves.extend(block.iter().take(MOST_MOVES - moves.len()));
        }
        Ok(Self::new(&puzzle.warehouse, moves))
    }

    /// Adds a wall round the map, `thickness` tiles thick on the left and on the right.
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

    /// The map's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.tiles.len(), self.tiles[0].len())
    }

    /// About how many bytes the case has as text, which is what a run on it costs.
    pub fn bytes(&self) -> usize {
        self.size().0 * self.size().1 + self.moves.len()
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

    /// The inner rows that hold nothing but walls. Some solvers take such a row for the end of the
    /// map, which is right on every real input. So we make none.
    pub fn rows_of_walls(&self) -> impl Iterator<Item = usize> {
        let inner_rows = 1..self.size().0 - 1;
        inner_rows.filter(|&row| self.tiles[row].iter().all(|&tile| tile == Tile::Wall))
    }

    /// Whether a position lies within the outer wall, and has a wall on all four sides.
    pub fn is_walled_in(&self, position: Position) -> bool {
        let is_wall = |direction| self[ahead(position, direction)] == Tile::Wall;
        self.is_inside(position) && Move::ALL.into_iter().all(is_wall)
    }

    pub fn has_a_box(&self) -> bool {
        self.tiles.iter().flatten().any(|tile| matches!(tile, Tile::Box | Tile::BoxLeft))
    }

    /// Whether this is a narrow map that `part` has to widen first.
    pub fn is_widened_in(&self, part: Part) -> bool {
        part == Part::Two && !self.tiles.iter().any(|row| row.contains(&Tile::BoxLeft))
    }

    /// The case as a real input is written: LF line ends, and 1,000 moves in a line.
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

    /// Our answers, or `None` if an edit has cut a wide box in two.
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

/// The next position in a direction. It must exist, as it does for every tile inside the outer
/// wall.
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
pub fn tiles_in_the_way(warehouse: &Warehouse, direction: Move) -> BTreeSet<Position> {
    let mut found = BTreeSet::new();
    let mut open = vec![ahead(warehouse.robot(), direction)];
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
