//! What the fuzz target `simulate` does with its input. A test runs the target's seeds through it
//! too, to see which code they reach.

use arbitrary::{Arbitrary, Unstructured};
use warehouse_woes::tuning::Counters;
use warehouse_woes::{Input, Part, solve};

use super::replay;
use super::sizes::Sizes;
use super::sketch::Sketch;

/// The most pieces that a text is cut into. Finer cuts are the `windows` target's job.
const PIECES: usize = 4;

/// A sketch, and how to run it.
#[derive(Arbitrary, Debug)]
pub struct Trial {
    /// The bytes of a [`Sizes`]. Some are spare, so that a new size leaves the seeds' sketches as
    /// they are.
    sizes: [u8; 32],
    widen: bool,
    also_solve: bool,
    sketch: Sketch,
}

impl Trial {
    /// Panics unless the packed simulator equals the reference.
    pub fn check(&self, counters: Option<&'static Counters>) {
        let sizes: Sizes = Unstructured::new(&self.sizes).arbitrary().expect("any bytes will do");
        let map = self.sketch.map();
        let moves = self.sketch.written_moves();
        let text = map.text(&moves);
        let mut options = sizes.options();
        options.part = Some(if self.widen || map.is_wide() { Part::Two } else { Part::One });
        options.tuning.window += text.len() / PIECES;
        options.tuning.task += text.len() / PIECES;
        options.tuning.settle_interval += moves.len() / PIECES;
        options.tuning.counters = counters;

        let end = replay::to_the_end(map, &moves, sizes.read() + moves.len() / PIECES, &options);
        // `solve` adds windows and settling, and shows only the sum.
        if self.also_solve {
            let solution = solve(Input::from_bytes(&text), &options).expect("a valid input");
            assert_eq!(solution.part1.or(solution.part2), Some(end.gps_sum()));
        }
    }
}
