//! Seeded maps, moves and tunings for the property tests.

use arbitrary::{Arbitrary, Unstructured};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use warehouse_woes::Options;
use warehouse_woes::tuning::Counters;

use crate::reference::parser;
use crate::reference::simulator::Map;

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` says otherwise.
pub fn seeded(cases: u32) -> ProptestConfig {
    proptest::test_runner::contextualize_config(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}

/// Starts to count the events of work that is done with `options`.
pub fn watch(options: &mut Options) -> &'static Counters {
    options.tuning.counters.insert(Box::leak(Box::default()))
}

/// Widths on both sides of a word's edge, in the narrow grid or in the wide one.
pub fn widths() -> impl Strategy<Value = usize> {
    prop_oneof![1..12_usize, select(&[31, 32, 33, 62, 63, 64, 65, 66, 127, 128, 129, 191, 193][..])]
}

/// Maps with open edges, from sparse to nearly full.
pub fn maps() -> impl Strategy<Value = Map> {
    let mixes =
        select(&["#OOO........", "OO.", "OOOOOOOO.", "#OOOOOOOOOOOOOOOOOOOOOOOOO......."][..]);
    (1..24_usize, widths(), mixes).prop_flat_map(|(rows, columns, mix)| {
        let tiles = vec(vec(select(mix.as_bytes()), columns), rows);
        // Often near the right edge, where the last word ends.
        let column = prop_oneof![0..columns, columns.saturating_sub(4)..columns];
        (tiles, 0..rows, column).prop_map(|(mut tiles, row, column)| {
            tiles[row][column] = b'.';
            Map { tiles, robot: (row, column) }
        })
    })
}

/// Up to `runs` runs of one move, most of them short.
pub fn moves(runs: usize) -> impl Strategy<Value = Vec<u8>> {
    let run = (select(&b"^v<>"[..]), select(&[1, 1, 1, 1, 2, 3, 12][..]));
    vec(run, 0..runs).prop_map(|runs| runs.into_iter().flat_map(|(to, n)| vec![to; n]).collect())
}

/// A value as the fuzzer would make it.
pub fn fuzzed<T: for<'a> Arbitrary<'a> + std::fmt::Debug>() -> impl Strategy<Value = T> {
    vec(any::<u8>(), 400)
        .prop_map(|bytes| T::arbitrary_take_rest(Unstructured::new(&bytes)).expect("any bytes do"))
}

/// Inputs as people save them, narrow or wide, some of them damaged.
pub fn texts() -> impl Strategy<Value = Vec<u8>> {
    let ends = vec(select(&["\n", "\n", "\r\n", "\r", "\n\n", " \t\n", "\n  "][..]), 1..3);
    let titles = select(&["", "", "", "Día 15\n", "1\n2\n\n", "#.#x\n", "<>\n"][..]);
    let below = select(&["", "", "", "12\n", "1\n\n -\t\r\n345", "1 2\n", "-1\n", "1\n,"][..]);
    let damage =
        select(&["", "@", "O", "[", "]", "[]", "x", "\n", " ", ",", "é", "\0", ">", "7", "-"][..]);
    let damage = vec((any::<Index>(), damage, 0..2_usize), 0..3);
    let parts =
        (maps(), any::<bool>(), moves(120), 1..90_usize, ends, (titles, below), damage, 0..8);
    parts.prop_map(|(map, wide, moves, line, ends, (title, below), damage, encoding)| {
        let map = if wide { map.wide() } else { map }.to_string();
        let moves = moves.chunks(line).map(|line| str::from_utf8(line).unwrap());
        // One in nine has its moves joined to the last row.
        let joined = (line % 9 == 0).then(|| map.lines().count() - 1);
        let ends = ends
            .iter()
            .cycle()
            .enumerate()
            .map(|(n, end)| if Some(n) == joined { "" } else { end });
        let lines = map.lines().chain(moves).zip(ends);
        let mut text: Vec<char> =
            lines.flat_map(|(line, end)| line.chars().chain(end.chars())).collect();
        for (index, new, gone) in damage {
            let at = index.index(text.len());
            text.splice(at..at + gone, new.chars());
        }
        let text: String = title.chars().chain(text).chain(below.chars()).collect();
        let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
        match encoding {
            0 => units().flat_map(u16::to_le_bytes).collect(),
            1 => units().flat_map(u16::to_be_bytes).collect(),
            2 => format!("\u{FEFF}{text}").into_bytes(),
            _ => text.into_bytes(),
        }
    })
}

/// The map with these rows.
pub fn map_of(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Map {
    let text: String = rows.into_iter().map(|row| row.as_ref().to_owned() + "\n").collect();
    parser::parse(text.as_bytes(), u64::MAX).expect("a valid map").map
}

/// A narrow puzzle turned to face each of the four directions.
pub fn turned(map: &Map, moves: &[u8]) -> [(Map, Vec<u8>); 4] {
    let turn = |(map, moves): &(Map, Vec<u8>)| {
        let (rows, columns) = (map.tiles.len(), map.tiles[0].len());
        let row = |column: usize| map.tiles.iter().rev().map(|row| row[column]).collect();
        let robot = (map.robot.1, rows - 1 - map.robot.0);
        let clockwise = |direction| b">v<^"[b"^>v<".iter().position(|d| d == direction).unwrap()];
        (
            Map { tiles: (0..columns).map(row).collect(), robot },
            moves.iter().map(clockwise).collect(),
        )
    };
    let mut puzzle = (map.clone(), moves.to_vec());
    [(); 4].map(|()| {
        puzzle = turn(&puzzle);
        puzzle.clone()
    })
}

/// A puzzle upside down.
pub fn flipped(map: &Map, moves: &[u8]) -> (Map, Vec<u8>) {
    let tiles = map.tiles.iter().rev().cloned().collect();
    let flip = |&direction: &u8| match direction {
        b'^' => b'v',
        b'v' => b'^',
        sideways => sideways,
    };
    (
        Map { tiles, robot: (map.tiles.len() - 1 - map.robot.0, map.robot.1) },
        moves.iter().map(flip).collect(),
    )
}
