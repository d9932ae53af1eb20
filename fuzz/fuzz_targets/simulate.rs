//! Structured maps and moves: the packed simulator, with its shortcuts on, equals the reference
//! and conserves boxes and walls.

#![no_main]

use warehouse_woes::Part;
use warehouse_woes_fuzz::sizes::Sizes;
use warehouse_woes_fuzz::sketch::Sketch;
use warehouse_woes_fuzz::{agree, one_thread, replay};

/// The most moves times boxes. The reference may visit every box on every move, and must end well
/// within the fuzzer's time limit.
const WORK: usize = 500_000;

libfuzzer_sys::fuzz_target!(init: one_thread(), |case: (Sizes, bool, Sketch)| {
    let (sizes, widen, sketch) = case;
    let (map, mut moves, mut options) = (sketch.map(), sketch.moves(), sizes.options());
    moves.truncate(WORK / (map.boxes().count() + 1));
    // `solve` adds settling, and shows only sums.
    agree::with_reference(&map.text(&moves), &options);
    options.part = widen.then_some(Part::Two);
    replay::on_every_tile(&map, &moves, moves.len() / 2 + 1, &options);
});
