//! A part is skipped only once no box can ever move again.

use proptest::prelude::*;
use warehouse_woes::{Generator, Input, Options, Recipe, Shape, solve};

use crate::reference::agree;
use crate::reference::sizes::Sizes;
use crate::strategies::{fuzzed, map_of, maps, moves, seeded, turned};

/// Options that look for settling after every few moves, at no price.
fn eager(sizes: &Sizes) -> Options {
    let mut options = sizes.options();
    options.tuning.settle_interval = 1 + sizes.read() % 8;
    options.tuning.settle_price = 0;
    options.tuning.settle_reach = Options::default().tuning.settle_reach;
    options
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_room_settles_once_its_boxes_are_cornered(
        width in 3..140_usize,
        then in moves(200),
        sizes in fuzzed::<Sizes>(),
    ) {
        let map = map_of([format!("{:.<width$}", "@O"), ".".repeat(width)]);
        let moves = [&vec![b'>'; 2 * width + 20][..], &b"<>".repeat(20), &then].concat();
        let solution = agree::with_reference(&map.text(&moves), &eager(&sizes)).unwrap();
        prop_assert!(solution.part1_simulated < solution.moves);
        prop_assert!(solution.part2_simulated < solution.moves);
    }

    #[test]
    fn one_far_off_push_keeps_a_map_active(
        width in 4..140_usize,
        bends in 1..5_usize,
        sizes in fuzzed::<Sizes>(),
    ) {
        // A winding passage, with the only free box at its very end.
        let lane = ".".repeat(width - 1);
        let wall = "#".repeat(width - 1);
        let mut rows = vec![format!("@{lane}")];
        let mut moves = b"<^".repeat(20);
        for _ in 0..bends {
            rows.extend([format!("{wall}."), format!(".{lane}"), format!(".{wall}"), format!(".{lane}")]);
            moves.extend([vec![b'>'; 2 * width], b"vv".to_vec(), vec![b'<'; 2 * width], b"vv".to_vec()].concat());
        }
        rows.extend([format!("{wall}."), format!(".O{}", &lane[1..])]);
        moves.extend([vec![b'>'; 2 * width], b"vv".to_vec(), vec![b'<'; 2 * width]].concat());
        for (map, moves) in turned(&map_of(&rows), &moves) {
            let solution = agree::with_reference(&map.text(&moves), &eager(&sizes)).unwrap();
            prop_assert_ne!(solution.part1, Some(map.gps_sum()));
        }
    }

    #[test]
    fn eager_checks_change_no_answer(map in maps(), moves in moves(900), sizes in fuzzed::<Sizes>()) {
        agree::with_reference(&map.text(&moves), &eager(&sizes));
    }
}

/// A small map that settles long before the last of its 600,000 moves.
fn small_map(seed: u64) -> Vec<u8> {
    let mut recipe = Recipe::default();
    recipe.rows = 12;
    recipe.columns = 12;
    recipe.moves = 600_000;
    recipe.seed = seed;
    // Inner walls can keep a box going to and fro for ever.
    recipe.shape = Shape::Random { walls: 0.0, boxes: 26.0 };
    let mut text = Vec::new();
    Generator::new(recipe).unwrap().write_to(&mut text).unwrap();
    text
}

#[test]
fn a_small_map_settles_with_the_default_options() {
    for seed in 0..4 {
        let solution = agree::with_reference(&small_map(seed), &Options::default()).unwrap();
        assert!(solution.part1_simulated < 600_000 && solution.part2_simulated < 600_000);
    }
}

#[test]
fn no_part_settles_with_simulate_all_or_a_tracked_robot() {
    for (simulate_all, track_robot) in [(true, false), (false, true)] {
        let mut options = Options::default();
        options.simulate_all = simulate_all;
        options.track_robot = track_robot;
        let solution = agree::with_reference(&small_map(0), &options).unwrap();
        assert_eq!((solution.part1_simulated, solution.part2_simulated), (600_000, 600_000));
    }
}

#[test]
fn a_fault_after_settling_is_found_at_its_place() {
    let mut text = small_map(0);
    let lines = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
    text.push(b'!');
    let error = solve(Input::from_bytes(&text), &Options::default()).unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((lines + 1, 1)));
}
