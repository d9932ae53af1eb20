//! Generated inputs are valid, have the size asked for, and never change.

use proptest::prelude::*;
use proptest::sample::select;
use warehouse_woes::{Generator, Options, Recipe, RecipeError, Shape};

use crate::reference::{agree, parser};
use crate::strategies::seeded;

const SHAPES: [Shape; 7] = {
    use Shape::*;
    [Random { walls: 7.0, boxes: 26.0 }, Corridor, Pyramid, Shaft, Runs, Sweep, Hollow]
};

fn recipe(shape: Shape, (rows, columns): (u64, u64), moves: u64, seed: u64) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.shape = shape;
    recipe.rows = rows;
    recipe.columns = columns;
    recipe.moves = moves;
    recipe.seed = seed;
    recipe
}

fn text(recipe: Recipe) -> Vec<u8> {
    let generator = Generator::new(recipe).unwrap();
    let mut text = Vec::new();
    generator.write_to(&mut text).unwrap();
    assert_eq!(text.len() as u64, generator.bytes());
    text
}

/// These hashes (FNV-1a) are a promise to users. A change that alters one is a bug.
#[test]
fn the_bytes_are_pinned() {
    let hash = |recipe| {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        format!("{:016x}", text(recipe).into_iter().fold(0xCBF2_9CE4_8422_2325, mix))
    };
    let recipes = [
        Recipe::default(),
        recipe(Shape::Random { walls: 0.5, boxes: 85.0 }, (70, 1500), 300_001, u64::MAX),
        recipe(Shape::Corridor, (3, 900), 5000, 1),
        recipe(Shape::Corridor, (900, 4), 5000, 2),
        recipe(Shape::Pyramid, (200, 90), 5000, 3),
        recipe(Shape::Shaft, (100, 9), 5000, 4),
        recipe(Shape::Runs, (300, 500), 50_000, 5),
        recipe(Shape::Sweep, (90, 40), 50_000, 6),
        recipe(Shape::Hollow, (200, 150), 5000, 7),
    ];
    let pinned = [
        "5193160ead66eb18",
        "c17025c12da94329",
        "035f999eaee125c3",
        "1dc4d37d2e3d06ff",
        "524a60b87a5765b8",
        "9ae27aae1a5e5c66",
        "c63029be8b3c936b",
        "47d99f25af06d300",
        "08ab048a9d67e63e",
    ];
    assert_eq!(recipes.map(hash), pinned);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_shape_is_walled_and_solves_like_the_reference(
        shape in select(&SHAPES[..]),
        size in (7..90_u64, 7..90_u64),
        moves in 0..2100_u64,
        seed: u64,
    ) {
        let text = text(recipe(shape, size, moves, seed));
        let solution = agree::with_reference(&text, &Options::default()).unwrap();
        prop_assert_eq!(((solution.rows as u64, solution.columns as u64), solution.moves), (size, moves));
        let tiles = parser::parse(&text, u64::MAX).unwrap().map.tiles;
        let sides = tiles.iter().flat_map(|row| [&row[0], &row[row.len() - 1]]);
        prop_assert!(sides.chain(&tiles[0]).chain(&tiles[tiles.len() - 1]).all(|&tile| tile == b'#'));
    }
}

#[test]
fn the_smallest_sizes_work_and_smaller_ones_are_refused() {
    let smallest = [
        (Shape::default(), (3, 3)),
        (Shape::Corridor, (3, 5)),
        (Shape::Corridor, (5, 3)),
        (Shape::Pyramid, (5, 5)),
        (Shape::Shaft, (7, 7)),
        (Shape::Runs, (3, 3)),
        (Shape::Sweep, (4, 4)),
        (Shape::Hollow, (6, 7)),
    ];
    for (shape, (rows, columns)) in smallest {
        for seed in 0..8 {
            let text = text(recipe(shape, (rows, columns), 50, seed));
            assert!(agree::with_reference(&text, &Options::default()).is_some());
        }
        let error = Generator::new(recipe(shape, (rows - 1, columns), 50, 0)).unwrap_err();
        assert_eq!(error, RecipeError::TooSmall(rows, columns));
    }
}

#[test]
fn impossible_recipes_are_refused() {
    for (walls, boxes) in [(60.0, 41.0), (-1.0, 5.0), (f64::NAN, 5.0)] {
        let error = Generator::new(recipe(Shape::Random { walls, boxes }, (9, 9), 0, 0));
        assert_eq!(error.unwrap_err(), RecipeError::Percentages);
    }
    let error = Generator::new(recipe(Shape::Corridor, (u64::MAX, u64::MAX), u64::MAX, 0));
    assert_eq!(error.unwrap_err(), RecipeError::TooLarge);
}

#[test]
fn shares_of_walls_and_boxes_are_as_asked() {
    let text = text(recipe(Shape::Random { walls: 10.0, boxes: 40.0 }, (502, 502), 0, 9));
    let map = parser::parse(&text, u64::MAX).unwrap().map;
    let percent = |count: usize| (count as f64 / 2500.0).round();
    assert_eq!([map.count(b'#') - 4 * 501, map.count(b'O')].map(percent), [10.0, 40.0]);
}

#[test]
fn a_pyramid_moves_as_one_in_part_two() {
    for seed in 0..4 {
        let text = text(recipe(Shape::Pyramid, (40, 20), 50, seed));
        let parser::Puzzle { map, moves, .. } = parser::parse(&text, u64::MAX).unwrap();
        let before = map.wide().after(&moves[..40]);
        let after = map.wide().after(&moves[..41]);
        assert_eq!(before.gps_sum().abs_diff(after.gps_sum()), 100 * map.count(b'O') as u128);
    }
}

#[test]
fn a_hollow_v_is_lifted_as_one_to_the_far_wall() {
    for (seed, size) in (0..).zip([(6, 7), (40, 20), (20, 41), (130, 90), (7, 8), (31, 21)]) {
        let text = text(recipe(Shape::Hollow, size, 2000, seed));
        let parser::Puzzle { map, moves, .. } = parser::parse(&text, u64::MAX).unwrap();
        let boxes = map.count(b'O');
        let layers = boxes.div_ceil(2);
        let built = 10 * layers + 2;
        let lift = size.0 as usize - 3 - layers;
        let sum = |count| map.wide().after(&moves[..count]).gps_sum();
        assert_eq!(sum(built).abs_diff(sum(built + lift)), (100 * boxes * lift) as u128);
    }
}

#[test]
fn runs_grow_with_the_map() {
    for (side, mean) in [(202, 10..16), (2002, 100..160)] {
        let text = text(recipe(Shape::Runs, (side, side), 200_000, 1));
        let moves = parser::parse(&text, u64::MAX).unwrap().moves;
        assert!(mean.contains(&(moves.len() / moves.chunk_by(u8::eq).count())));
    }
}

#[test]
fn a_sweep_crosses_the_wide_map_and_turns_back() {
    let text = text(recipe(Shape::Sweep, (5, 4), 24, 0));
    assert_eq!(parser::parse(&text, u64::MAX).unwrap().moves, b"vvv>^^^>vvv>^^^>vvv<^^^<");
}
