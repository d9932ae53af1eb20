//! A run of equal moves, taken in one sweep, ends as those moves do one by one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use warehouse_woes::tuning::Event;
use warehouse_woes::{Options, Part};

use crate::reference::simulator::Map;
use crate::reference::sizes::Sizes;
use crate::reference::{agree, replay};
use crate::strategies::{flipped, fuzzed, map_of, moves, seeded, turned, watch};

/// Maps of two or three words each way, from nearly empty to crowded.
fn roomy_maps() -> impl Strategy<Value = Map> {
    let sizes = prop_oneof![
        (100..200_usize, 1..9_usize),
        (1..9_usize, 100..200_usize),
        (60..80_usize, 60..80_usize)
    ];
    (sizes, select(&[1, 10, 60, 160][..]), 0..3_u8).prop_flat_map(
        |((rows, columns), boxes, walls)| {
            let tile = any::<u8>().prop_map(move |roll| match roll {
                _ if roll < walls => b'#',
                _ if roll < walls + boxes => b'O',
                _ => b'.',
            });
            (vec(vec(tile, columns), rows), 0..rows, 0..columns).prop_map(
                |(mut tiles, row, column)| {
                    tiles[row][column] = b'.';
                    Map { tiles, robot: (row, column) }
                },
            )
        },
    )
}

/// Runs of any length, with separators and capitals in them, and scattered moves between them.
fn written_runs() -> impl Strategy<Value = Vec<u8>> {
    let separator = select(&["", "", "", "\n", ", ", "\r\n"][..]);
    let run = (select(&b"^vV<>"[..]), 1..140_usize, separator, 1..70_usize, moves(4));
    let write =
        |(direction, len, separator, every, scattered): (u8, usize, &str, usize, Vec<u8>)| {
            let mut run = vec![direction; len];
            run[len / 2..].make_ascii_lowercase();
            [run.chunks(every).collect::<Vec<_>>().join(separator.as_bytes()), scattered].concat()
        };
    vec(run.prop_map(write), 1..12).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn runs_among_scattered_moves(map in roomy_maps(), text in written_runs(), sizes in fuzzed::<Sizes>()) {
        let mut options = sizes.options();
        agree::with_reference(&map.text(&text), &options);
        for part in [Part::One, Part::Two] {
            options.part = Some(part);
            replay::to_the_end(map.clone(), &text, 3 * sizes.read(), &options);
        }
    }
}

/// Boxes in ones, twos and threes, with ever more floor between them.
fn lane() -> String {
    (1..14).fold("@".into(), |lane, gap| lane + &"O".repeat(1 + gap % 3) + &".".repeat(gap))
}

#[test]
fn a_run_of_every_length_from_either_side_of_a_word_edge() {
    let mut options = Options::default();
    let counters = watch(&mut options);
    for indent in [0, 62, 63] {
        let map = map_of([".".repeat(indent) + &lane()]);
        for len in 1..200 {
            for (map, moves) in turned(&map, &vec![b'>'; len]) {
                replay::to_the_end(map.wide(), &moves, len, &options);
                replay::to_the_end(map, &moves, len, &options);
            }
        }
    }
    assert!(counters.count(Event::ChainPushedFar) > 0 && counters.count(Event::FanLifted) > 0);
}

#[test]
fn a_run_is_one_sweep_wherever_windows_cut_it() {
    let (map, moves) = turned(&map_of([lane()]), &[b'>'; 40])[0].clone();
    let text = map.text(&[&moves[..], b"\r\nV, V\n", &moves].concat());
    for window in 1..=text.len() {
        let mut options = Options::default();
        let counters = watch(&mut options);
        options.tuning.window = window;
        agree::with_reference(&text, &options).unwrap();
        assert_eq!(
            [Event::ChainPushedFar, Event::FanLifted].map(|event| counters.count(event)),
            [1, 1]
        );
    }
}

#[test]
fn a_lift_moves_each_layer_after_its_own_delay() {
    // Each layer of this pyramid has a row of floor under it, and so starts one move later.
    for layers in [5, 12, 40] {
        let room = 60;
        let width = 150;
        let row = |indent: usize, tiles: &str| format!("{:.<width$}", ".".repeat(indent) + tiles);
        let pyramid = (0..layers)
            .rev()
            .flat_map(|layer| [row(64 - layer, &"[]".repeat(layer + 1)), row(0, "")]);
        let map = map_of((0..room).map(|_| row(0, "")).chain(pyramid).chain([row(64, "@")]));
        let mut options = Options::default();
        let counters = watch(&mut options);
        for len in [30, 70, 99, 100, 140] {
            let moves = vec![b'^'; len];
            for (map, moves) in [flipped(&map, &moves), (map.clone(), moves)] {
                replay::to_the_end(map, &moves, len, &options);
            }
        }
        assert!(counters.count(Event::FanLifted) > 0, "with {layers} layers");
    }
}

#[test]
fn a_patch_is_skipped_until_a_box_is_pushed_into_its_way() {
    let mut rows = vec!["....."; 300];
    rows[0] = "@....";
    rows[150] = "..O..";
    let down = "v".repeat(299);
    let up = "^".repeat(299);
    for (part, shove) in [(Part::One, "<v<^>^^<v"), (Part::Two, "<<<<v<^>^^<v")] {
        let side = if part == Part::One { 3 } else { 6 };
        let right = ">".repeat(side);
        let left = "<".repeat(side);
        let moves = format!("{down}{up}{down}{up}{right}{}{shove}{up}{left}>{down}", &down[..150]);
        for short_run in [0, 1000] {
            let mut options = Options::default();
            let counters = watch(&mut options);
            options.part = Some(part);
            options.tuning.task = 64;
            options.tuning.short_run = short_run;
            let end = replay::to_the_end(map_of(&rows), moves.as_bytes(), 299, &options);
            assert_eq!(end.boxes().next().map(|(row, _)| row), Some(299));
            assert!(counters.count(Event::PatchSkipped) > 0);
        }
    }
}
