//! Where one list of moves is written many times, its copies, the *laps*, are skipped exactly.

use std::cell::Cell;

use proptest::test_runner::TestRunner;
use warehouse_woes::tuning::Event;
use warehouse_woes::{Generator, Input, Options, Recipe, Solution, solve};

use crate::reference::parser;
use crate::reference::repeats::Repeats;
use crate::reference::simulator::Map;
use crate::reference::watch::at_every_stop;
use crate::strategies::{fuzzed, map_of, seeded, watch};

#[test]
fn repeated_lists_with_glitches_and_cut_laps_at_any_stop() {
    let mut runner = TestRunner::new(seeded(400));
    let skipped = Cell::new(0);
    let check = |repeats: Repeats| {
        skipped.set(skipped.get() + u32::from(repeats.check()));
        Ok(())
    };
    runner.run(&fuzzed::<Repeats>(), check).unwrap();
    assert!(skipped.get() > runner.config().cases / 4, "{skipped:?} cases skipped laps");
}

/// A round that pushes one box to and fro for ever, in part 1.
const ROUND: &str = ">^>>v<^<<v";

fn yard() -> Map {
    map_of([".......", ".......", "..@O...", "......."])
}

/// A generated map of this many tiles a side, and as many random moves as asked.
fn random(side: u64, moves: u64, seed: u64) -> (Map, Vec<u8>) {
    let mut recipe = Recipe::default();
    let mut text = Vec::new();
    recipe.rows = side;
    recipe.columns = side;
    recipe.moves = moves;
    recipe.seed = seed;
    Generator::new(recipe).unwrap().write_to(&mut text).unwrap();
    let puzzle = parser::parse(&text, u64::MAX).unwrap();
    (puzzle.map, puzzle.moves)
}

/// Checks a run against the reference, with the robot tracked so that only laps can be skipped.
fn checked(map: &Map, moves: &[u8], mut options: Options) -> Solution {
    options.track_robot = true;
    at_every_stop(Input::from_reader(&map.text(moves)[..]), (map, moves), &[], &options)
}

/// The greater of the two parts' shares of the moves that were simulated.
fn share_simulated(solution: &Solution) -> f64 {
    solution.part1_simulated.max(solution.part2_simulated) as f64 / solution.moves as f64
}

fn small_reach() -> Options {
    let mut options = Options::default();
    options.tuning.first_reach = 8;
    options
}

#[test]
fn the_shortest_lap_is_skipped() {
    let solution = checked(&yard(), &b"><".repeat(300_000), Options::default());
    assert!(share_simulated(&solution) < 0.2);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_lap_of_four_mebibytes_is_skipped_in_a_stream_of_a_gibibyte() {
    use std::io::Read;

    // The box is in a corner, so its sum is known without simulating a gibibyte of moves.
    let mut lap = random(4, (4 << 20) - 30, 1).1;
    let map = "######\n#O...#\n#..@.#\n######\n";
    lap.extend(b"vvv>>>>>>>>>>>>>>>>>>>>>>>>>>\n");
    let mut stream: Box<dyn Read> = Box::new(map.as_bytes());
    for _ in 0..256 {
        stream = Box::new(stream.chain(&lap[..]));
    }
    let mut options = Options::default();
    options.track_robot = true;
    let solution = solve(Input::from_reader(stream), &options).unwrap();
    assert_eq!((solution.part1, solution.moves), (Some(101), 256 * ((4 << 20) - 1)));
    assert!(share_simulated(&solution) < 0.1);
}

#[test]
fn one_list_after_another_and_after_a_prelude() {
    let (map, mut moves) = random(12, 3000, 5);
    for seed in 0..3 {
        moves.extend(random(4, 50, seed).1.iter().cycle().take(100_017));
    }
    assert!(share_simulated(&checked(&map, &moves, small_reach())) < 0.2);
}

#[test]
fn a_lap_that_has_repeats_inside_it() {
    let lap = [ROUND.repeat(9), "^v".into(), ROUND.repeat(14), "^v".into()].concat();
    let solution = checked(&yard(), lap.repeat(2000).as_bytes(), small_reach());
    assert!(share_simulated(&solution) < 0.2);
}

#[test]
fn cycles_of_several_laps_with_pushes_in_them() {
    let mut several = 0;
    for seed in 0..60 {
        let (map, lap) = random(16, 400, seed);
        let late = map.clone().after(&lap.repeat(200));
        let mut next = late.clone();
        if next.apply(&lap) > 0 && next.tiles != late.tiles {
            several += 1;
            assert!(share_simulated(&checked(&map, &lap.repeat(1001), small_reach())) < 0.6);
        }
    }
    assert!(several > 0, "no map had such a cycle");
}

#[test]
fn a_robot_that_comes_back_while_boxes_still_move_is_no_cycle() {
    // For each seed, the plain simulator says how many laps end with the robot where it was one lap
    // before, although the boxes are not.
    let mut near_misses = 0;
    for seed in 0..20 {
        let (map, lap) = random(20, 2000, seed);
        let mut state = map.clone().after(&lap.repeat(6));
        for _ in 0..30 {
            let before = state.clone();
            state.apply(&lap);
            near_misses += usize::from(state.robot == before.robot && state != before);
        }
        let mut options = Options::default();
        options.tuning.first_reach = 256;
        checked(&map, &lap.repeat(100), options);
    }
    assert!(near_misses > 20);
}

#[test]
fn laps_on_a_map_whose_rows_come_on_demand() {
    let (map, lap) = random(150, 300, 2);
    let mut options = small_reach();
    options.tuning.task = 1000;
    let there_and_back = [&lap[..], &b"^<".repeat(30), &b"v>".repeat(30)].concat();
    assert!(share_simulated(&checked(&map, &there_and_back.repeat(3000), options)) < 0.7);
}

#[test]
fn simulate_all_skips_no_lap() {
    let mut options = small_reach();
    options.simulate_all = true;
    let solution = checked(&yard(), ROUND.repeat(1000).as_bytes(), options);
    assert_eq!((solution.part1_simulated, solution.part2_simulated), (10_000, 10_000));
}

#[test]
fn a_fault_after_skipped_laps_keeps_its_place() {
    let mut options = small_reach();
    let counters = watch(&mut options);
    let moves = format!("{ROUND}\n").repeat(1000) + ">^x";
    let error = solve(Input::from_bytes(&yard().text(moves.as_bytes())), &options).unwrap_err();
    // The map and the blank line under it take five lines.
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((5 + 1000 + 1, 3)));
    assert!(counters.count(Event::CycleSkipped) > 0);
}
