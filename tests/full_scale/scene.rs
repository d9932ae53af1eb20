//! Seeded inputs of full size, and what the reference makes of them.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::reference::simulator::Map;

/// A map this large is loaded on demand, and has many more tiles than a `u16` can number.
const SIDE: usize = 600;
/// The states are compared after each *stretch* of this many moves.
pub const STRETCH: usize = 48_000;
const MOVES: usize = 42 * STRETCH;

#[derive(Clone, Copy, Debug)]
pub enum Walls {
    None,
    Scattered,
    Maze,
}

#[derive(Clone, Copy, Debug)]
pub enum Pushes {
    None,
    Rare,
    Many,
}

#[derive(Clone, Copy, Debug)]
pub enum Walk {
    Random,
    /// In each stretch, three moves in four go towards one of the corners.
    Leaning,
    ShortRuns,
}

/// What is compared of one part.
#[derive(Debug, PartialEq)]
pub struct State {
    pub robot: (usize, usize),
    pub pushes: u64,
    pub sum: u128,
}

/// A *scene* is a map and its moves, with the reference's states.
pub struct Scene {
    pub map: Map,
    pub moves: Vec<u8>,
    /// The state of each part after each stretch.
    pub states: [Vec<State>; 2],
}

/// Seeded random numbers.
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn pick<T: Copy>(&mut self, bag: &[T]) -> T {
        bag[self.below(bag.len())]
    }
}

impl Scene {
    pub fn new(walls: Walls, pushes: Pushes, walk: Walk, dice: &mut Dice) -> Self {
        Self::of(map(walls, pushes, dice), moves(walk, dice))
    }

    /// The robot walks into the walls of a corner, and now and then goes to push a box to and fro.
    pub fn errands(dice: &mut Dice) -> Self {
        let mut tiles = vec![vec![b'.'; SIDE]; SIDE];
        tiles[SIDE - 3][SIDE - 4] = b'O';
        let mut moves = Vec::new();
        while moves.len() < MOVES {
            let longest = 1 << (6 + dice.below(6));
            moves.extend((0..dice.below(longest)).map(|_| dice.pick(b">v")));
            moves.extend(b"^^<<<^<<v>vv>>>>");
        }
        moves.truncate(MOVES);
        Self::of(Map { tiles, robot: (SIDE - 1, SIDE - 1) }, moves)
    }

    fn of(map: Map, moves: Vec<u8>) -> Self {
        let states = [map.clone(), map.wide()].map(|map| states(map, &moves));
        Self { map, moves, states }
    }
}

fn map(walls: Walls, pushes: Pushes, dice: &mut Dice) -> Map {
    let mut tiles = vec![vec![b'.'; SIDE]; SIDE];
    match walls {
        Walls::None => {}
        Walls::Scattered => scatter(&mut tiles, b'#', 1500, dice),
        Walls::Maze => build_a_maze(&mut tiles, dice),
    }
    match pushes {
        Pushes::None => {}
        Pushes::Rare => scatter(&mut tiles, b'O', 30, dice),
        Pushes::Many => scatter(&mut tiles, b'O', 1500, dice),
    }
    let robot = (SIDE / 2 + 1, SIDE / 2 + 1);
    tiles[robot.0][robot.1] = b'.';
    Map { tiles, robot }
}

/// Puts `tile` on about so many in 10,000 of the floor's tiles.
fn scatter(tiles: &mut [Vec<u8>], tile: u8, share: usize, dice: &mut Dice) {
    let floor = tiles.iter_mut().flatten().filter(|tile| **tile == b'.');
    floor.filter(|_| dice.below(10_000) < share).for_each(|floor| *floor = tile);
}

/// Each cell has a wall either above it or to its left, which makes a maze without loops. Its
/// passages are wide enough for the robot to pass a box.
fn build_a_maze(tiles: &mut [Vec<u8>], dice: &mut Dice) {
    const CELL: usize = 4;
    for top in (0..SIDE).step_by(CELL) {
        for left in (0..SIDE).step_by(CELL) {
            if dice.below(2) == 0 {
                tiles[top][left..left + CELL].fill(b'#');
            } else {
                tiles[top..top + CELL].iter_mut().for_each(|row| row[left] = b'#');
            }
        }
    }
}

fn moves(walk: Walk, dice: &mut Dice) -> Vec<u8> {
    let mut moves = Vec::new();
    while moves.len() < MOVES {
        match walk {
            Walk::Random => moves.push(dice.pick(b"^v<>")),
            Walk::Leaning => {
                let bag = dice.pick(&[b"^<>>>vvv", b"v<>>>^^^", b"^><<<vvv", b"v><<<^^^"]);
                moves.extend((0..STRETCH).map(|_| dice.pick(bag)));
            }
            Walk::ShortRuns => moves.extend([dice.pick(b"^v<>")].repeat(1 + dice.below(8))),
        }
    }
    moves.truncate(MOVES);
    moves
}

fn states(mut map: Map, moves: &[u8]) -> Vec<State> {
    let mut pushes = 0;
    let after = |stretch| {
        pushes += map.apply(stretch);
        State { robot: map.robot, pushes, sum: map.gps_sum() }
    };
    moves.chunks(STRETCH).map(after).collect()
}
