//! What the fuzz targets `simulate` and `stops` do with their input. Tests run the targets' seeds
//! through this too, to see which code they reach.

use arbitrary::{Arbitrary, Unstructured};
use warehouse_woes::tuning::Counters;
use warehouse_woes::{Input, Part, solve};

use super::replay;
use super::sizes::Sizes;
use super::sketch::Sketch;
use super::watch::{Stop, at_every_stop};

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

/// A sketch, and where to stop in it. It has the bytes of a [`Trial`], so that both targets start
/// from the same seeds.
#[derive(Arbitrary, Debug)]
pub struct StopTrial {
    /// The bytes of a [`Sizes`], and of the stops.
    knobs: [u8; 32],
    track_robot: bool,
    from_file: bool,
    sketch: Sketch,
}

impl StopTrial {
    /// Panics unless a `Simulation` shows at each stop what the reference shows.
    pub fn check(&self, counters: Option<&'static Counters>) {
        let mut knobs = Unstructured::new(&self.knobs);
        let sizes: Sizes = knobs.arbitrary().expect("any bytes will do");
        let stops: [Stop; 4] = knobs.arbitrary().expect("any bytes will do");
        let map = self.sketch.map();
        let moves = self.sketch.written_moves();
        let text = map.text(&moves);
        let mut options = sizes.options();
        options.track_robot = self.track_robot;
        options.part = sizes.read().is_multiple_of(2).then_some(Part::Two);
        // A band is at most a few rows, while a window holds a good part of the input.
        options.tuning.window += text.len() / PIECES;
        options.tuning.settle_interval += moves.len() / PIECES;
        options.tuning.counters = counters;

        if self.from_file {
            let file = tempfile::NamedTempFile::new().expect("a temporary file");
            std::fs::write(&file, &text).expect("room for the input");
            let input = Input::open(&file).expect("the file is there");
            at_every_stop(input, (&map, &moves), &stops, &options);
        } else {
            at_every_stop(Input::from_reader(&text[..]), (&map, &moves), &stops, &options);
        }
    }
}
