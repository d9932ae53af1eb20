//! The checks that whole inputs are read and solved right. Each panics where the crate is wrong.

use std::io::{self, Read};

use warehouse_woes::{Input, Options, Solution, solve};

use super::parser;

/// Any bytes give the reference's answers, or its kind of fault at its place.
pub fn with_reference(bytes: &[u8], options: &Options) -> Option<Solution> {
    let expected = parser::parse(bytes, options.max_tiles).map(|puzzle| {
        let parser::Puzzle { map, moves, skipped_lines, skipped_answers } = puzzle;
        let sizes = (map.tiles.len(), map.tiles[0].len(), map.boxes().count() as u64);
        (map.answers(&moves), sizes, moves.len() as u64, (skipped_lines, skipped_answers))
    });
    let solved = solve(Input::from_bytes(bytes), options);
    let found = solved.as_ref().map(summary).map_err(|error| {
        (format!("{:?}", error.kind()), error.place().map(|place| (place.line, place.column)))
    });
    assert_eq!(found, expected, "{solved:?}");
    solved.ok()
}

/// With any tuning, a slice and a stream that gives `read` bytes at a time both give what the whole
/// slice gives: the same answers, or the same message and excerpt.
pub fn at_any_size(bytes: &[u8], options: &Options, read: usize) {
    let outcome = |input, options| {
        let solved = solve(input, options);
        solved.as_ref().map(summary).map_err(|error| (error.to_string(), error.place().cloned()))
    };
    let mut whole = options.clone();
    whole.tuning = Default::default();
    let expected = outcome(Input::from_bytes(bytes), &whole);
    assert_eq!(outcome(Input::from_bytes(bytes), options), expected, "from a slice");
    let stream = Trickle { bytes, most: || read };
    assert_eq!(outcome(Input::from_reader(stream), options), expected, "from a stream");
}

/// The sums, the map's rows, columns and boxes, the moves, and the lines skipped above and below.
type Summary = ((Option<u128>, Option<u128>), (usize, usize, u64), u64, (usize, usize));

fn summary(s: &Solution) -> Summary {
    (
        (s.part1, s.part2),
        (s.rows, s.columns, s.boxes),
        s.moves,
        (s.skipped_lines, s.skipped_answers),
    )
}

/// A reader that gives a few of its bytes at a time. At each call, `most` says how many.
pub struct Trickle<'a, F> {
    pub bytes: &'a [u8],
    pub most: F,
}

impl<F: FnMut() -> usize> Read for Trickle<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.bytes).take((self.most)() as u64).read(buffer)
    }
}
