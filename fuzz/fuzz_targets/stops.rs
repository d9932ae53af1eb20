//! A `Simulation` stops at any places on a map of many bands of rows, from a file or from a stream,
//! and shows there what the reference shows.

#![no_main]

use arbitrary::Unstructured;
use warehouse_woes::{Input, Part};
use warehouse_woes_fuzz::one_thread;
use warehouse_woes_fuzz::sizes::Sizes;
use warehouse_woes_fuzz::sketch::Sketch;
use warehouse_woes_fuzz::watch::{Stop, at_every_stop};

libfuzzer_sys::fuzz_target!(init: one_thread(), |case: ([u8; 32], [bool; 2], Sketch)| {
    // The case has the form of `simulate`'s, so that both targets start from the same seeds.
    let (knobs, [track_robot, from_file], sketch) = case;
    let (sizes, stops): (Sizes, [Stop; 4]) =
        Unstructured::new(&knobs).arbitrary().expect("any bytes will do");
    let map = sketch.map();
    let moves = sketch.written_moves();
    let mut options = sizes.options();
    let text = map.text(&moves);
    options.track_robot = track_robot;
    options.part = (sizes.read() % 2 == 0).then_some(Part::Two);
    // A band is at most a few rows, while a window holds a good part of the input.
    options.tuning.window += text.len() / 4;
    options.tuning.settle_interval += moves.len() / 4;

    if from_file {
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        std::fs::write(&file, &text).expect("room for the input");
        let input = Input::open(&file).expect("the file is there");
        at_every_stop(input, (&map, &moves), &stops, &options);
    } else {
        at_every_stop(Input::from_reader(&text[..]), (&map, &moves), &stops, &options);
    }
});
