//! Turns a fuzzer's bytes into a valid puzzle.
//!
//! The puzzle starts as a robot inside a wall, and each byte is one small edit: a few moves, one
//! more row or column, or another tile. Tiles are placed relative to the robot, so taking a byte
//! out undoes its edit and leaves the rest in place. That is what lets a fuzzer shrink a puzzle on
//! which a solver has failed.
//!
//! ```text
//! ###    grow right    #####    change a tile    #####    run
//! #@#    ─────────▶    #@..#    ────────────▶    #@O.#    ──▶  >>
//! ###      twice       #####                     #####
//! ```

use std::fmt;
use std::iter::repeat_n;

use arbitrary::{Arbitrary, Unstructured};

use crate::Move;

/// A puzzle that every solver should accept, for fuzzers. It needs the `arbitrary` feature.
///
/// It displays as a clean input: a map of 3×3 to 67×67 tiles with `O` boxes and a wall round it, a
/// blank line, and at least one move, in lines of 70. `Debug` shows the same text. Maps are
/// crowded. The moves often repeat one direction, and in part 2 they often make one box push two.
///
/// Taking a byte out never makes the puzzle larger, so `cargo fuzz tmin` shrinks it. Which bytes
/// make which puzzle may change between releases: keep a failing puzzle as text.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use warehouse_woes::{Input, Options, ValidPuzzle, solve};
///
/// let puzzle = ValidPuzzle::arbitrary_take_rest(Unstructured::new(b"any bytes"))?;
/// let solution = solve(Input::from_bytes(puzzle.to_string().as_bytes()), &Options::default())?;
/// assert!(solution.part1.is_some() && solution.part2.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ValidPuzzle {
    rows: Vec<String>,
    moves: Vec<Move>,
}

/// The most tiles between the robot and the outer wall.
const MOST_ROOM: isize = 32;
/// Tiles this near to the robot can be changed one by one.
const NEAR: isize = 3;
const MOVES_A_LINE: usize = 70;
/// The lengths that a run of equal moves can have. Each entry is equally likely.
const RUN_LENGTHS: [usize; 24] =
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 7, 12, 30, 130];

/// Each change to a tile turns it into the next one of these. A crowded map draws its tiles from
/// here at random, so this also sets its proportions of floor, boxes and walls.
const TILE_ORDER: &[u8; 16] = b".O#O.O.O.O.O.O..";

/// What one byte does.
#[derive(Clone, Copy)]
enum Edit {
    /// Adds one move `length` times.
    Run { direction: Move, length: usize },
    /// Adds four moves such as `>v>^`. In part 2 they push a box aside by half its width, step
    /// round it, and push it on, so that it can meet two boxes at once.
    Hook { sideways: Move, round: Move, push: Move },
    /// Puts the outer wall one tile farther from the robot.
    Grow(Move),
    /// Turns the tile that is this far from the robot into the next one of [`TILE_ORDER`].
    Change { row: isize, column: isize },
    /// Starts each tile at a random point in [`TILE_ORDER`], instead of as floor.
    Crowd { seed: u8 },
}

impl From<u8> for Edit {
    fn from(byte: u8) -> Self {
        let direction = Move::ALL[usize::from(byte % 4)];
        match byte {
            0..96 => Self::Run { direction, length: RUN_LENGTHS[usize::from(byte / 4)] },
            96..128 => {
                let sideways = if byte & 1 == 0 { Move::Left } else { Move::Right };
                let (round, push) =
                    if byte & 2 == 0 { (Move::Up, Move::Down) } else { (Move::Down, Move::Up) };
                Self::Hook { sideways, round, push }
            }
            128..176 => Self::Grow(direction),
            176..225 => {
                let tile = isize::from(byte - 176);
                let side = 2 * NEAR + 1;
                Self::Change { row: tile / side - NEAR, column: tile % side - NEAR }
            }
            seed => Self::Crowd { seed },
        }
    }
}

/// The combined effect of all the edits on the map.
#[derive(Default)]
struct Plan {
    /// The number of tiles between the robot and the wall on each side, in the order of
    /// [`Move::ALL`].
    room: [isize; 4],
    /// How often each tile near the robot was changed.
    changes: [[usize; 2 * NEAR as usize + 1]; 2 * NEAR as usize + 1],
    /// The seed of the last [`Edit::Crowd`], if there was one.
    crowd: Option<u8>,
}

impl Plan {
    fn new(edits: impl Iterator<Item = Edit>) -> Self {
        let mut plan = Self::default();
        for edit in edits {
            match edit {
                Edit::Grow(side) => {
                    plan.room[side as usize] = MOST_ROOM.min(plan.room[side as usize] + 1);
                }
                Edit::Change { row, column } => {
                    plan.changes[(row + NEAR) as usize][(column + NEAR) as usize] += 1;
                }
                Edit::Crowd { seed } => plan.crowd = Some(seed),
                Edit::Run { .. } | Edit::Hook { .. } => {}
            }
        }
        plan
    }

    fn rows(&self) -> Vec<String> {
        let [up, down, left, right] = self.room;
        let tile = |row, column| {
            let inside = (-up..=down).contains(&row) && (-left..=right).contains(&column);
            if inside { self.tile(row, column) } else { '#' }
        };
        let row = |row| (-left - 1..=right + 1).map(|column| tile(row, column)).collect();
        (-up - 1..=down + 1).map(row).collect()
    }

    fn tile(&self, row: isize, column: isize) -> char {
        let start = self.crowd.map_or(0, |seed| noise(seed, row, column));
        let changes = match row.abs().max(column.abs()) {
            0 => return '@',
            ..=NEAR => self.changes[(row + NEAR) as usize][(column + NEAR) as usize],
            _ => 0,
        };
        TILE_ORDER[(start + changes) % TILE_ORDER.len()].into()
    }

    /// The length of a run that crosses the whole map, even in part 2. Runs are cut to this, so
    /// that they shrink with the map.
    fn longest_run(&self, direction: Move) -> usize {
        let [up, down, left, right] = self.room.map(isize::unsigned_abs);
        match direction {
            Move::Up | Move::Down => up + down + 1,
            Move::Left | Move::Right => 2 * (left + right + 1),
        }
    }
}

/// Four random bits for a tile. They do not depend on the size of the map.
#[expect(clippy::cast_possible_truncation, reason = "the lowest bits are enough for a hash")]
fn noise(seed: u8, row: isize, column: isize) -> usize {
    let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9E37_79B1);
    (stir(stir(u32::from_le_bytes([seed, row as u8, column as u8, 0]))) >> 28) as usize
}

impl ValidPuzzle {
    fn new(bytes: &[u8]) -> Self {
        let edits = bytes.iter().map(|&byte| Edit::from(byte));
        let plan = Plan::new(edits.clone());
        let mut moves = Vec::new();
        for edit in edits {
            match edit {
                Edit::Run { direction, length } => {
                    moves.extend(repeat_n(direction, length.min(plan.longest_run(direction))));
                }
                Edit::Hook { sideways, round, push } => {
                    moves.extend([sideways, round, sideways, push]);
                }
                Edit::Grow(_) | Edit::Change { .. } | Edit::Crowd { .. } => {}
            }
        }
        if moves.is_empty() {
            moves.push(Move::Up);
        }
        Self { rows: plan.rows(), moves }
    }
}

impl<'a> Arbitrary<'a> for ValidPuzzle {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.arbitrary().map(Self::new)
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::new(bytes.take_rest()))
    }
}

impl fmt::Display for ValidPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.rows.join("\n"))?;
        self.moves.chunks(MOVES_A_LINE).try_for_each(|line| {
            writeln!(f, "{}", line.iter().map(|direction| direction.symbol()).collect::<String>())
        })
    }
}

impl fmt::Debug for ValidPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
