//! `--around` and `--at`, against the reference simulator.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::reference::parser::{self, Puzzle};
use crate::reference::simulator::Map;
use crate::{assert_has, exits, generated, woes};

/// The tiles within `reach` rows and columns of `middle`, cut out of the text of the whole map.
fn piece(map: &Map, middle: (usize, usize), reach: usize) -> String {
    let is_near = |at: usize, middle: usize| at.abs_diff(middle) <= reach;
    let whole = map.to_string();
    let rows = whole.lines().enumerate().filter(|&(row, _)| is_near(row, middle.0));
    let crop = |(_, row): (_, &str)| {
        let tiles = row.char_indices().filter(|&(column, _)| is_near(column, middle.1));
        tiles.map(|(_, tile)| tile).chain(['\n']).collect::<String>()
    };
    rows.map(crop).collect()
}

/// A place along one side of the map, in percent. Half of all are at an edge.
fn percent() -> impl Strategy<Value = usize> {
    prop_oneof![1 => Just(0), 1 => Just(100), 2 => 0..=100_usize]
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    })]

    /// The largest maps have rows that are not held in memory.
    #[test]
    fn a_crop_is_that_piece_of_the_whole_map_and_says_where_the_robot_is(
        size in prop_oneof![3 => (3..40_usize, 3..90_usize), 1 => (700..900_usize, 900..1100_usize)],
        (seed, part, reach) in (any::<u32>(), 1..=2, 0..12_usize),
        place in prop::option::weighted(0.8, (percent(), percent())),
        (from, every) in (0..300_usize, 1..200_usize),
    ) {
        let input = generated(&format!("--size {}x{} --moves 600 --seed {seed}", size.0, size.1));
        let Puzzle { map, moves, .. } = parser::parse(input.as_bytes(), u64::MAX).unwrap();
        let start = if part == 2 { map.wide() } else { map };
        let (rows, columns) = (start.tiles.len(), start.tiles[0].len());
        let at = place.map(|(down, across)| (down * (rows - 1) / 100, across * (columns - 1) / 100));
        let flag = at.map(|(row, column)| format!("--at {row},{column}")).unwrap_or_default();
        let run = |words: String| {
            let words = format!("{words} --part {part} --around {reach} {flag}");
            exits(0, woes(&words).write_stdin(&*input))
        };

        let mut frames = Vec::new();
        for number in [from, from + every] {
            let map = start.clone().after(&moves[..number]);
            let crop = piece(&map, at.unwrap_or(map.robot), reach);
            let (row, column) = map.robot;
            let shown = run(format!("show --after {number}"));
            prop_assert_eq!(&shown.out, &crop);
            prop_assert_eq!(shown.err, format!("note: the robot is at row {row}, column {column}\n"));
            let last = moves[..number].last().map(|&last| format!("Move {}", char::from(last)));
            let heading = last.unwrap_or("Initial state".into());
            frames.push(format!("{heading}: ({number}) robot at row {row}, column {column}\n{crop}"));
        }
        let traced = run(format!("trace --from {from} --every {every} --to {}", from + every));
        prop_assert_eq!(traced.out, frames.join("\n"));
    }
}

#[test]
fn a_place_off_the_map_is_an_error_that_gives_the_size_of_that_parts_map() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["show", "trace", "render -o a.png"] {
        let run = |code, flags: &str| {
            let mut command = woes(&format!("{command} {flags}"));
            exits(code, command.write_stdin("@O.\n...\n>").current_dir(&folder))
        };
        assert_has(&run(1, "--around 1 --at 0,3").err, "2 rows and 3 columns in part 1");
        assert_has(&run(1, "--around 1 --at 2,0 --part 2").err, "2 rows and 6 columns in part 2");
        assert_has(&run(2, "--at 0,0").err, "--around");
        assert_has(&run(2, "--around 1 --at 7").err, "a row and a column");
        run(0, "--around 1 --at 1,5 --part 2");
    }
}

#[test]
fn the_help_says_that_at_needs_around() {
    for name in ["show", "trace", "render"] {
        crate::assert_has(&exits(0, woes(name).arg("-h")).out, "needs --around");
    }
}
