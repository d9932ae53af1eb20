//! `solve` loads only the bands that it needs, and gives what a whole grid gives.

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use warehouse_woes::tuning::{Counters, Event};
use warehouse_woes::{Input, Options, Part, check, parse, solve};

use crate::reference::agree;
use crate::reference::sizes::Sizes;
use crate::strategies::{fuzzed, map_of, moves, seeded, watch, widths};

/// Bands of four rows, if they are one word wide.
fn small_bands() -> (Options, &'static Counters) {
    let mut options = Options::default();
    options.tuning.task = 256;
    let counters = watch(&mut options);
    (options, counters)
}

/// Two hundred rows, with the robot in the hundredth.
fn tall_map(end: &str) -> String {
    let row = |number: usize| {
        if number == 100 { "#@..#" } else { ["#..O#", "#.O.#", "#...#"][number % 3] }
    };
    (0..200).map(|number| format!("{}{end}", row(number))).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_tall_map_of_any_width_and_spacing(
        columns in widths(),
        tiles in proptest::collection::vec(select(&b"#OOOOOO......................."[..]), 997),
        ends in proptest::collection::vec(select(&["\n", "\n", "\r\n", " \n\n "][..]), 1..3),
        robot in 0..150_usize,
        wide: bool,
        moves in moves(60),
        sizes in fuzzed::<Sizes>(),
    ) {
        let mut map = map_of(["@"]);
        map.tiles = (0..150).map(|row| (0..columns).map(|column| tiles[(row * 61 + column) % 997]).collect()).collect();
        map.robot = (robot, 0);
        map.tiles[robot][0] = b'.';
        let map = if wide { map.wide() } else { map }.to_string();
        let text: String = map.lines().zip(ends.iter().cycle()).flat_map(|(row, end)| [row, end]).collect();
        let text = [text.as_bytes(), &moves].concat();
        let mut options = sizes.options();
        options.tuning.window *= 20;
        options.tuning.task *= 8;
        let solution = agree::with_reference(&text, &options).unwrap();
        agree::at_any_size(&text, &options, 20 * sizes.read());
        prop_assert_eq!(check(Input::from_bytes(&text), &options).unwrap().boxes, solution.boxes);
        let whole = parse(Input::from_bytes(&text), &options).unwrap().warehouse;
        prop_assert_eq!(whole.to_string(), map);
    }
}

#[test]
fn only_bands_near_the_robot_are_loaded_from_a_file_a_slice_or_a_stream() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (mark, end) in [("", "\n"), ("\u{FEFF}a title\n", "\r\n")] {
        for (moves, most) in [("><".to_owned(), 2), ("^".repeat(9), 8), ("v".repeat(200), 50)] {
            let text = format!("{mark}{}{moves}", tall_map(end));
            fs::write(&file, &text).unwrap();
            let expected = agree::with_reference(text.as_bytes(), &Options::default()).unwrap();
            let bytes = text.as_bytes();
            for input in
                [Input::open(&file).unwrap(), Input::from_bytes(bytes), Input::from_reader(bytes)]
            {
                let (options, counters) = small_bands();
                assert_eq!(solve(input, &options).unwrap(), expected);
                assert_eq!(counters.count(Event::BandLoaded), most, "{moves}");
            }
        }
    }
}

#[test]
fn one_part_loads_one_grid_and_a_check_none() {
    let text = tall_map("\n") + ">";
    let (mut options, counters) = small_bands();
    let (one, two) = agree::with_reference(text.as_bytes(), &Options::default())
        .map(|s| (s.part1, s.part2))
        .unwrap();
    assert_eq!(check(Input::from_bytes(text.as_bytes()), &options).unwrap().rows, 200);
    assert_eq!(counters.count(Event::BandLoaded), 0);
    for (part, sums, loaded) in [(Part::One, (one, None), 1), (Part::Two, (None, two), 2)] {
        options.part = Some(part);
        let solution = solve(Input::from_bytes(text.as_bytes()), &options).unwrap();
        assert_eq!(
            ((solution.part1, solution.part2), counters.count(Event::BandLoaded)),
            (sums, loaded)
        );
    }
}

#[test]
#[cfg(unix)]
fn rows_that_change_before_they_are_read_again_are_an_error() {
    let map = tall_map("\n");
    let text = map.clone() + &"^".repeat(9) + &"\n".repeat(9000);
    // Each is in a band that the robot reaches, and keeps the length of the file.
    let changes = [
        (96, "#O..#"),
        (96, "##.O#"),
        (96, "#.xO#"),
        (96, "#@.O#"),
        (96, "#[].#"),
        (96, "     "),
        (96, "<<<<<"),
        (100, "#.@.#"),
    ];
    for (row, tiles) in changes {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &text).unwrap();
        let (mut options, _) = small_bands();
        options.tuning.window = 100;
        let modified = file.as_file().metadata().unwrap().modified().unwrap();
        let change = |done| {
            if done > 900 {
                let written =
                    std::os::unix::fs::FileExt::write_at(file.as_file(), tiles.as_bytes(), 6 * row);
                assert_eq!(written.unwrap(), 5);
                // With its old time back, only the rows themselves show that the file changed.
                file.as_file().set_modified(modified).unwrap();
            }
        };
        let error = solve(Input::open(&file).unwrap().on_progress(change), &options).unwrap_err();
        assert!(matches!(error.kind(), warehouse_woes::ErrorKind::Changed), "{tiles}: {error}");
    }
}

#[test]
fn a_missing_robot_is_blamed_after_the_last_row_of_any_band() {
    for rows in 16..40 {
        let text = "#..#\n".repeat(rows) + ".O#.\n";
        let error = solve(Input::from_bytes(text.as_bytes()), &small_bands().0).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column, place.before.as_str()), (rows as u64 + 1, 5, ".O#."));
    }
}
