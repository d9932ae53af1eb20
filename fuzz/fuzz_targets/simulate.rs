//! Structured maps and moves: the packed simulator, with its shortcuts on, equals the reference.

#![no_main]

use arbitrary::Unstructured;
use warehouse_woes::{Input, Part, solve};
use warehouse_woes_fuzz::sizes::Sizes;
use warehouse_woes_fuzz::sketch::Sketch;
use warehouse_woes_fuzz::{one_thread, replay};

/// The most pieces that a text is cut into. Finer cuts are the `windows` target's job.
const PIECES: usize = 4;

libfuzzer_sys::fuzz_target!(init: one_thread(), |case: ([u8; 32], [bool; 2], Sketch)| {
    let (knobs, [widen, also_solve], sketch) = case;
    // The knobs have bytes to spare, so that a new one leaves the seeds' sketches as they are.
    let sizes: Sizes = Unstructured::new(&knobs).arbitrary().expect("any bytes will do");
    let (map, moves, mut options) = (sketch.map(), sketch.written_moves(), sizes.options());
    let text = map.text(&moves);
    options.part = Some(if widen || map.is_wide() { Part::Two } else { Part::One });
    options.tuning.window += text.len() / PIECES;
    options.tuning.task += text.len() / PIECES;
    options.tuning.settle_interval += moves.len() / PIECES;

    let end = replay::to_the_end(map, &moves, sizes.read() + moves.len() / PIECES, &options);
    // `solve` adds windows and settling, and shows only the sum.
    if also_solve {
        let solution = solve(Input::from_bytes(&text), &options).expect("a valid input");
        assert_eq!(solution.part1.or(solution.part2), Some(end.gps_sum()));
    }
});
