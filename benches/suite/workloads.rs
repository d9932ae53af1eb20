//! The inputs: several seeds of each shape, with answers from another solver.

use std::io::Write;

use tempfile::{NamedTempFile, TempPath};
use warehouse_woes::{Generator, Recipe, Shape};

use crate::baseline;
use crate::reference::parser;

pub struct Workload {
    pub name: &'static str,
    shape: Shape,
    size: (u64, u64),
    pub moves: u64,
    seeds: u64,
}

pub struct Sample {
    pub text: Vec<u8>,
    pub file: TempPath,
    pub moves: u64,
    pub answers: (u128, u128),
}

pub fn all() -> [Workload; 11] {
    let (puzzle_like, open) = (Shape::default(), |boxes| Shape::Random { walls: 0.0, boxes });
    [
        ("puzzle", puzzle_like, (50, 50), 20_000, 200),
        ("active", puzzle_like, (1000, 1000), 5_000_000, 8),
        ("settled", open(26.0), (20, 20), 10_000_000, 8),
        ("vast", puzzle_like, (4000, 4000), 100_000, 8),
        ("dense", open(85.0), (500, 500), 500_000, 8),
        ("corridor", Shape::Corridor, (3, 10_000), 30_000, 32),
        ("pyramid", Shape::Pyramid, (1000, 120), 20_000, 32),
        ("shaft", Shape::Shaft, (2000, 7), 20_000, 32),
        ("runs", Shape::Runs, (2000, 2000), 10_000_000, 8),
        ("sweep", Shape::Sweep, (3000, 3000), 9_000_000, 4),
        ("hollow", Shape::Hollow, (1500, 1000), 12_000, 8),
    ]
    .map(|(name, shape, size, moves, seeds)| Workload { name, shape, size, moves, seeds })
}

impl Workload {
    pub fn samples(&self) -> Vec<Sample> {
        // The reference is too slow for the samples, so it vouches for the baseline on a small one.
        let small = self.text((self.size.0.min(40), self.size.1.min(40)), 5000, 0);
        let (puzzle, (one, two)) =
            (parser::parse(&small, u64::MAX).unwrap(), baseline::solve(&small));
        assert_eq!(puzzle.map.answers(&puzzle.moves), (Some(one), Some(two)));

        let sample = |seed| {
            let (text, mut file) =
                (self.text(self.size, self.moves, seed), NamedTempFile::new().unwrap());
            file.write_all(&text).unwrap();
            Sample {
                answers: baseline::solve(&text),
                text,
                file: file.into_temp_path(),
                moves: self.moves,
            }
        };
        (0..self.seeds).map(sample).collect()
    }

    fn text(&self, size: (u64, u64), moves: u64, seed: u64) -> Vec<u8> {
        let (mut recipe, mut text) = (Recipe::default(), Vec::new());
        (recipe.rows, recipe.columns) = size;
        (recipe.shape, recipe.moves, recipe.seed) = (self.shape, moves, seed);
        Generator::new(recipe).unwrap().write_to(&mut text).unwrap();
        text
    }
}
