//! The kinds of input, each in a small size and a large one.

use std::io::{self, Write};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use warehouse_woes::{Generator, Recipe, Shape};

/// Rows, columns and moves.
pub type Size = (u64, u64, u64);

pub struct Workload {
    pub name: &'static str,
    kind: Kind,
    /// For the suite, which holds several samples in memory.
    pub small: Size,
    /// For the race of whole processes.
    pub large: Size,
}

enum Kind {
    Generated(Shape),
    /// A puzzle-like input, whose 20,000 moves are written again and again.
    RepeatedPuzzle,
    /// A puzzle-like map, and random moves of which three in four go down or right.
    Leaning,
    /// A map, and a few moves written again and again. The row with the number `filler` is written
    /// as often as it takes to reach the size.
    Drawn {
        rows: &'static [&'static str],
        filler: usize,
        moves: &'static str,
    },
    /// A fixed scene, and a few moves written again and again. The lines have random lengths, so
    /// that no lap is skipped.
    Ragged {
        scene: fn() -> String,
        moves: &'static str,
    },
    /// The robot walks at random into the two walls of a corner. After each such *stay*, it goes to
    /// push a box to and fro.
    Errands {
        mean_stay: u32,
    },
}

const K: u64 = 1000;
const M: u64 = K * K;

/// One box is pushed to and fro for ever.
const LAPS: Kind = Kind::Drawn {
    rows: &["#########", "#.......#", "#..@O...#", "#.......#", "#########"],
    filler: 1,
    moves: ">^>>v<^<<v",
};
/// A stuck stack of boxes is bumped, while a loose box stays in reach.
const STACK: Kind = Kind::Drawn {
    rows: &["#######", "#O....#", "#@.O..#", "#.....#", "#######"],
    filler: 1,
    moves: "^^v",
};
/// Twenty boxes are pushed down a long shaft, with a step back after each push.
const COLUMN: Kind = Kind::Drawn {
    rows: &{
        let mut rows = ["#.O.#"; 25];
        rows[0] = "#####";
        rows[1] = "#...#";
        rows[2] = "#.@.#";
        rows[23] = "#...#";
        rows[24] = "#####";
        rows
    },
    filler: 23,
    moves: "v^v",
};

/// In part 2, a stuck staircase of 40 boxes is bumped twice, and then a loose box is pushed to and
/// fro, so that the bumps cannot be remembered.
const STAIR: Kind = Kind::Ragged { scene: staircase, moves: "v<v>>^>>>v<^<<<v" };
/// A box in the last column of a word is bumped against a wall, while a loose box stays in reach.
const EDGE: Kind = Kind::Ragged { scene: box_at_the_edge, moves: ">^" };

/// The staircase starts in column 56 of part 2, and so crosses from one word into the next.
fn staircase() -> String {
    let steps = (0..40).map(|step| (28 + step / 2, "O"));
    let map = walled(52, [(1, ""), (28, "@O")].into_iter().chain(steps).chain([(48, "#")]));
    // The robot walks down beside the boxes, moves every other one by half, and comes back.
    let down = "v>".repeat(39);
    let back = "<".repeat(39) + &"^".repeat(40);
    format!("{map}<v{down}{back}>>")
}

fn box_at_the_edge() -> String {
    walled(70, [(62, "@O#"), (1, ""), (5, "O"), (1, "")])
}

/// A map with a wall round it, and a blank line. Each row is floor, but for some tiles that start
/// in the given column.
fn walled(width: usize, rows: impl IntoIterator<Item = (usize, &'static str)>) -> String {
    let wall = "#".repeat(width);
    let inner = width - 2;
    let row =
        |(column, tiles): (usize, &str)| format!("#{:.<inner$}#\n", ".".repeat(column - 1) + tiles);
    format!("{wall}\n{}{wall}\n\n", rows.into_iter().map(row).collect::<String>())
}

pub fn all() -> [Workload; 22] {
    use Kind::Generated;
    let puzzle_like = || Generated(Shape::default());
    let open = |boxes| Generated(Shape::Random { walls: 0.0, boxes });
    [
        ("puzzle", puzzle_like(), (50, 50, 20 * K), (50, 50, 20 * K)),
        ("active", puzzle_like(), (K, K, 5 * M), (2 * K, 2 * K, 100 * M)),
        ("sparse", open(2.0), (K, K, 5 * M), (2 * K, 2 * K, 100 * M)),
        ("drift", Kind::Leaning, (K, K, 5 * M), (K, K, 100 * M)),
        ("settled", open(26.0), (20, 20, 10 * M), (20, 20, 500 * M)),
        ("vast", puzzle_like(), (4 * K, 4 * K, 100 * K), (20 * K, 20 * K, M)),
        ("dense", open(85.0), (500, 500, 500 * K), (1500, 1500, 10 * M)),
        ("thin", open(33.0), (500 * K, 3, K), (10 * M, 3, K)),
        ("runs", Generated(Shape::Runs), (2 * K, 2 * K, 10 * M), (4 * K, 4 * K, 200 * M)),
        ("sweep", Generated(Shape::Sweep), (3 * K, 3 * K, 9 * M), (10 * K, 10 * K, 100 * M)),
        ("repeat", Kind::RepeatedPuzzle, (50, 50, 10 * M), (50, 50, 500 * M)),
        ("laps", LAPS, (6, 9, 5 * M), (6, 9, 100 * M)),
        ("stack", STACK, (18, 7, 3 * M), (18, 7, 60 * M)),
        ("column", COLUMN, (100 * K, 5, 300 * K), (2 * M, 5, 6 * M)),
        ("stair", STAIR, (45, 52, 500 * K), (45, 52, 10 * M)),
        ("edge", EDGE, (6, 70, 2 * M), (6, 70, 40 * M)),
        ("errands", Kind::Errands { mean_stay: 250 }, (10, 12, 2 * M), (10, 12, 50 * M)),
        ("chores", Kind::Errands { mean_stay: 40 }, (10, 12, 2 * M), (10, 12, 50 * M)),
        ("corridor", Generated(Shape::Corridor), (3, 10 * K, 30 * K), (3, 60 * K, 60 * K)),
        ("shaft", Generated(Shape::Shaft), (2 * K, 7, 20 * K), (5 * K, 7, 300 * K)),
        ("pyramid", Generated(Shape::Pyramid), (K, 120, 20 * K), (4 * K, 300, 5 * K)),
        ("hollow", Generated(Shape::Hollow), (1500, K, 12 * K), (7500, 5 * K, 55 * K)),
    ]
    .map(|(name, kind, small, large)| Workload { name, kind, small, large })
}

impl Workload {
    pub fn write(&self, size: Size, seed: u64, mut out: impl Write) -> io::Result<()> {
        let generator = |shape, size| {
            let mut recipe = Recipe::default();
            (recipe.rows, recipe.columns, recipe.moves) = size;
            recipe.shape = shape;
            recipe.seed = seed;
            Generator::new(recipe).map_err(io::Error::other)
        };
        let (height, width, length) = size;
        match self.kind {
            Kind::Generated(shape) => generator(shape, size)?.write_to(out),
            Kind::RepeatedPuzzle => {
                let mut puzzle = Vec::new();
                let lap_length = length.min(20 * K);
                generator(Shape::default(), (height, width, lap_length))?.write_to(&mut puzzle)?;
                let (map, lap) = puzzle.split_at((height * (width + 1) + 1) as usize);
                out.write_all(map)?;
                (0..length / lap_length).try_for_each(|_| out.write_all(lap))
            }
            Kind::Leaning => {
                generator(Shape::default(), (height, width, 0))?.write_to(&mut out)?;
                let mut random = Pcg32::seed_from_u64(seed);
                (0..length / K).try_for_each(|_| {
                    let moves = (0..K).map(|_| b"^<>>>vvv"[random.next_u32() as usize % 8]);
                    out.write_all(&moves.chain([b'\n']).collect::<Vec<_>>())
                })
            }
            Kind::Drawn { rows, filler, moves } => {
                let extra = vec![rows[filler]; (height + seed % 8) as usize - rows.len()];
                let map = [&rows[..filler], &extra, &rows[filler..]].concat().join("\n");
                let moves: String = moves.chars().cycle().take(length as usize).collect();
                write!(out, "{map}\n\n{moves}\n")
            }
            Kind::Ragged { scene, moves } => {
                let mut moves = moves.chars().cycle();
                let mut text = scene();
                let mut random = Pcg32::seed_from_u64(seed);
                let mut left = length as usize - text.matches(['^', 'v', '<', '>']).count();
                while left > 0 {
                    let line = left.min(1000 + random.next_u32() as usize % 2000);
                    text.extend(moves.by_ref().take(line).chain(['\n']));
                    left -= line;
                }
                out.write_all(text.as_bytes())
            }
            Kind::Errands { mean_stay } => {
                let rows = [(1, ""); 5].into_iter().chain([(7, "O"), (1, ""), (10, "@")]);
                out.write_all(walled(12, rows).as_bytes())?;
                let mut random = Pcg32::seed_from_u64(seed);
                let mut moves = Vec::new();
                while moves.len() < length as usize {
                    let stay = mean_stay / 2 + random.next_u32() % mean_stay;
                    moves.extend((0..stay).map(|_| b">v"[random.next_u32() as usize % 2]));
                    moves.extend(b"^^<<<^<<v>vv>>>>");
                }
                let lines: Vec<_> = moves[..length as usize].chunks(1000).collect();
                out.write_all(&lines.join(&b'\n'))
            }
        }
    }
}
