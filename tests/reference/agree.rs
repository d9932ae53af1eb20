//! The three properties. Each panics where the crate is wrong.

use std::io::{self, Read};

use warehouse_woes::tuning::Shortcuts;
use warehouse_woes::{Input, Moves, Options, Part, Position, Solution, parse, solve};

use super::parser;
use super::simulator::Map;

/// Any bytes give the reference's answers, or a fault at the reference's place.
pub fn with_reference(bytes: &[u8], options: &Options) -> Option<Solution> {
    let expected = parser::parse(bytes, options.max_tiles).map(|puzzle| {
        let parser::Puzzle { map, moves, skipped_lines } = puzzle;
        let sizes = (map.tiles.len(), map.tiles[0].len(), map.boxes().count() as u64);
        (map.answers(&moves), sizes, moves.len() as u64, skipped_lines)
    });
    let solved = solve(Input::from_bytes(bytes), options);
    let found = match &solved {
        Ok(s) => Ok(((s.part1, s.part2), (s.rows, s.columns, s.boxes), s.moves, s.skipped_lines)),
        Err(error) => Err(error.place().map(|place| (place.line, place.column))),
    };
    assert_eq!(found, expected, "{solved:?}");
    solved.ok()
}

/// With any tuning, a slice and a stream that gives `read` bytes at a time both give what the whole
/// slice gives: the same answers, or the same message and excerpt.
pub fn at_any_size(bytes: &[u8], options: &Options, read: usize) {
    let outcome = |input, options| match solve(input, options) {
        Ok(s) => Ok((s.part1, s.part2, s.rows, s.columns, s.boxes, s.moves, s.skipped_lines)),
        Err(error) => Err((error.to_string(), error.place().cloned())),
    };
    let mut whole = options.clone();
    whole.tuning = Default::default();
    let expected = outcome(Input::from_bytes(bytes), &whole);
    assert_eq!(outcome(Input::from_bytes(bytes), options), expected, "from a slice");
    let stream = Trickle { bytes, most: read };
    assert_eq!(outcome(Input::from_reader(stream), options), expected, "from a stream");
}

/// After each block of `block` moves the packed simulator shows the reference's map, with the boxes
/// and walls that it began with. Gives the shortcuts that it took.
pub fn on_every_tile(map: &Map, moves: &[u8], block: usize, options: &Options) -> Shortcuts {
    let text = map.text(b"");
    let mut warehouse = parse(Input::from_bytes(&text), options).expect("a clean map").warehouse;
    let mut map = if options.part == Some(Part::Two) { map.wide() } else { map.clone() };
    let count = |text: &str| ['#', 'O', '[', ']'].map(|tile| text.matches(tile).count());
    let stock = count(&map.to_string());
    for moves in moves.chunks(block) {
        let checked = Moves::parse(moves).expect("clean moves");
        if let ([direction], Some(only)) = (moves, checked.iter().next()) {
            assert_eq!(warehouse.step(only), map.step(*direction));
        } else {
            warehouse.apply(checked);
            map = map.after(moves);
        }
        let shown = warehouse.to_string();
        assert!(shown == map.to_string(), "found\n{shown}expected{map:?}");
        assert_eq!(count(&shown), stock, "boxes and walls are conserved");
    }
    assert!(warehouse.boxes().map(|Position { row, column }| (row, column)).eq(map.boxes()));
    assert_eq!(warehouse.gps_sum(), map.gps_sum());
    warehouse.shortcuts()
}

struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.bytes).take(self.most as u64).read(buffer)
    }
}
