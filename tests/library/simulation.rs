//! A `Simulation` can stop anywhere, and shows there what the reference shows.

use std::fs;
use std::io::{self, Read, Write};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use warehouse_woes::tuning::Event;
use warehouse_woes::{ErrorKind, Input, Move, Options, Part, Simulation, Tile};

use crate::reference::simulator::Map;
use crate::reference::sizes::Sizes;
use crate::reference::sketch::Sketch;
use crate::reference::watch::{Stop, at_every_stop};
use crate::strategies::{fuzzed, moves, seeded, watch, widths};

/// Maps of 120 rows, which make many bands.
fn tall_maps() -> impl Strategy<Value = Map> {
    let pattern = vec(select(&b"#OOOOOO......................."[..]), 997);
    (widths(), pattern, 0..120_usize, any::<bool>()).prop_map(|(columns, pattern, row, wide)| {
        let tiles = |row: usize| (0..columns).map(|at| pattern[(row * 61 + at) % 997]).collect();
        let mut map = Map { tiles: (0..120).map(tiles).collect(), robot: (row, columns / 2) };
        map.tiles[row][columns / 2] = b'.';
        if wide { map.wide() } else { map }
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_stop_on_a_map_of_many_bands_from_a_file_a_slice_or_a_stream(
        map in tall_maps(),
        moves in moves(400),
        stops in vec(fuzzed::<Stop>(), 0..12),
        (track_robot, only_part_two) in any::<(bool, bool)>(),
        sizes in fuzzed::<Sizes>(),
    ) {
        let mut options = sizes.options();
        options.track_robot = track_robot;
        options.part = only_part_two.then_some(Part::Two);
        options.tuning.window *= 20;
        options.tuning.task *= 4;
        let counters = watch(&mut options);
        let text = map.text(&moves);
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &text).unwrap();
        let inputs =
            [Input::open(&file).unwrap(), Input::from_bytes(&text), Input::from_reader(&text[..])];
        for input in inputs {
            at_every_stop(input, (&map, &moves), &stops, &options);
        }
        prop_assert!(counters.count(Event::BandLoaded) >= 3, "rows came on demand");
    }

    #[test]
    fn the_sum_follows_every_kind_of_push(
        sketch in fuzzed::<Sketch>(),
        stops in vec(fuzzed::<Stop>(), 4),
        sizes in fuzzed::<Sizes>(),
    ) {
        let map = sketch.map();
        let moves = sketch.written_moves();
        let text = map.text(&moves);
        let mut options = sizes.options();
        options.tuning.window += text.len() / 4;
        at_every_stop(Input::from_bytes(&text), (&map, &moves), &stops, &options);
    }
}

fn start<'a>(text: &'a str, options: &Options) -> Simulation<'a> {
    Simulation::new(Input::from_bytes(text.as_bytes()), options).unwrap()
}

#[test]
fn the_options_pick_the_parts() {
    let choices = [
        ("@O.", None, true, &[Part::One, Part::Two][..]),
        ("@O.", None, false, &[Part::One]),
        ("@O.", Some(Part::Two), false, &[Part::Two]),
        ("@[]", None, true, &[Part::Two]),
        ("@[]", None, false, &[Part::Two]),
    ];
    for (map, part, widen, parts) in choices {
        let mut options = Options::default();
        options.part = part;
        options.widen = widen;
        assert_eq!(start(map, &options).parts().collect::<Vec<_>>(), parts);
    }
}

#[test]
fn a_part_that_is_not_run_is_an_error() {
    let mut options = Options::default();
    options.part = Some(Part::Two);
    let kind = |map| format!("{:?}", start(map, &options).sum(Part::One).unwrap_err().kind());
    assert_eq!(["@O.", "@[]"].map(kind), ["PartNotRun", "NoPartOne"]);
}

#[test]
fn the_state_in_front_of_a_fault_can_be_seen() {
    let mut simulation = start("@O....\n>>>x>", &Options::default());
    assert_eq!(simulation.advance(2).unwrap(), 2);
    for _ in 0..2 {
        assert!(matches!(simulation.advance(9).unwrap_err().kind(), ErrorKind::NotAMove('x')));
        assert_eq!((simulation.moves(), simulation.sum(Part::One).unwrap()), (3, 4));
    }
}

#[test]
fn advancing_reads_no_further_than_it_must() {
    struct Unreadable;
    impl Read for Unreadable {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a pipe would have blocked here")
        }
    }
    let input = Input::from_reader(b"@O...\n\n>><".chain(Unreadable));
    let mut simulation = Simulation::new(input, &Options::default()).unwrap();
    assert_eq!((simulation.advance(3).unwrap(), simulation.last_move()), (3, Some(Move::Left)));
}

/// A map of 50 bands, with the robot at its top and a box in every row.
fn small_bands(moves: &str) -> (String, Options) {
    let mut options = Options::default();
    options.tuning.task = 256;
    (format!("#@O.#\n{}{moves}", "#.O.#\n".repeat(199)), options)
}

#[test]
fn far_rows_are_shown_and_counted_without_being_kept() {
    let (text, mut options) = small_bands(">");
    let counters = watch(&mut options);
    let mut simulation = start(&text, &options);
    simulation.advance(1).unwrap();
    assert_eq!(simulation.tiles(Part::One, 150..999, 0..999).unwrap().len(), 50 * 5);
    let all = simulation.counts(Part::One, 1, 1).unwrap()[0];
    assert_eq!((all.tiles, all.walls, all.boxes, all.changed), (1000, 400, 200, 2));
    assert_eq!(counters.count(Event::BandLoaded), 2, "one band for each part");
}

#[test]
fn rows_round_the_robot_are_read_only_once_however_many_they_are() {
    let text = format!("#@O.#\n{}", "#.O.#\n".repeat(1999));
    let mut options = Options::default();
    options.tuning.task = 256;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let input = Input::open(&file).unwrap();
    let mut simulation = Simulation::new(input, &options).unwrap();
    assert_eq!(simulation.tiles(Part::One, 0..1500, 0..0).unwrap(), []);

    // From now on, any row that is read from the file is found to have changed.
    file.as_file().write_all(&b"#...#\n".repeat(2000)).unwrap();
    assert_eq!(simulation.tiles(Part::One, 1000..1500, 2..3).unwrap(), [Tile::Box; 500]);
    assert!(simulation.tiles(Part::One, 1900..1901, 2..3).is_err());
}

#[test]
fn empty_regions_are_no_error() {
    let mut simulation = start("@O.", &Options::default());
    assert_eq!(simulation.tiles(Part::One, 5..9, 0..3).unwrap(), []);
    assert_eq!(simulation.tiles(Part::One, 0..1, 7..9).unwrap(), []);
    assert_eq!(simulation.counts(Part::One, 0, 4).unwrap(), []);
    assert_eq!(simulation.counts(Part::One, 4, 0).unwrap(), []);
    let too_many = simulation.counts(Part::One, usize::MAX, 2).unwrap_err();
    assert!(matches!(too_many.kind(), ErrorKind::OutOfMemory));
}

#[test]
#[cfg(unix)]
fn nothing_can_be_seen_once_a_band_has_failed_to_load() {
    let (text, mut options) = small_bands(&"v".repeat(100));
    options.track_robot = true;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut simulation = Simulation::new(Input::open(&file).unwrap(), &options).unwrap();
    std::os::unix::fs::FileExt::write_at(file.as_file(), b"#O..#", 6 * 50).unwrap();

    let mut errors = vec![simulation.advance(100).err()];
    for part in [Part::One, Part::Two] {
        errors.extend([
            simulation.sum(part).err(),
            simulation.pushes(part).err(),
            simulation.robot(part).err(),
            simulation.tiles(part, 0..1, 0..1).err(),
            simulation.counts(part, 1, 1).err(),
        ]);
    }
    errors.push(simulation.finish().err());
    for error in errors {
        assert!(matches!(error.unwrap().kind(), ErrorKind::Changed));
    }
}
