//! The `arbitrary` feature's puzzles are valid, crowded, rich in fans and runs, and shrink well.

#![cfg(feature = "arbitrary")]

mod reference;

use arbitrary::{Arbitrary, Unstructured};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use warehouse_woes::{Options, ValidPuzzle};

use reference::parser::{self, Puzzle};
use reference::{agree, simulator::Map};

/// Seeded strings of random bytes.
fn samples(count: usize, len: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Pcg32::new(15, len as u64);
    (0..count).map(move |_| (0..len).map(|_| random.next_u32() as u8).collect())
}

fn puzzle(bytes: &[u8]) -> ValidPuzzle {
    ValidPuzzle::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes will do")
}

fn parsed(bytes: &[u8]) -> Puzzle {
    parser::parse(puzzle(bytes).to_string().as_bytes(), u64::MAX).expect("a valid puzzle")
}

fn area(map: &Map) -> usize {
    map.tiles.len() * map.tiles[0].len()
}

/// Whether in part 2 a box ever pushes two others.
fn has_a_fan(bytes: &[u8]) -> bool {
    let Puzzle { map, moves, .. } = parsed(bytes);
    let mut map = map.wide();
    moves.iter().any(|&direction| {
        let before = map.clone();
        map.step(direction);
        let left = |&(row, column): &(usize, usize)| map.tiles[row][column] != b'[';
        let rows: Vec<usize> = before.boxes().filter(left).map(|(row, _)| row).collect();
        b"^v".contains(&direction) && rows.windows(2).any(|pair| pair[0] == pair[1])
    })
}

#[test]
fn any_bytes_make_a_clean_walled_input() {
    let random = [0, 1, 5, 20, 100, 400, 4096].into_iter().flat_map(|len| samples(20, len));
    for bytes in random.chain((0..=255).map(|byte| vec![byte; 100])) {
        let part = ValidPuzzle::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        for text in [puzzle(&bytes).to_string(), part.to_string()] {
            let (map, moves) = text.strip_suffix('\n').unwrap().split_once("\n\n").unwrap();
            let rows: Vec<&str> = map.lines().collect();
            assert!([rows.len(), rows[0].len()].iter().all(|side| (3..=67).contains(side)));
            assert!(rows[0].chars().chain(rows[rows.len() - 1].chars()).all(|tile| tile == '#'));
            assert!(rows.iter().all(|row| row.starts_with('#') && row.ends_with('#')));
            assert!(map.chars().all(|tile| "#.O@\n".contains(tile)));
            assert!(moves.split('\n').all(|line| (1..=70).contains(&line.len())));
            assert!(moves.chars().all(|symbol| "^v<>\n".contains(symbol)));
            assert!(agree::with_reference(text.as_bytes(), &Options::default()).is_some());
        }
    }
}

#[test]
fn debug_shows_the_text_on_lines_of_its_own() {
    let puzzle = puzzle(&[131, 131, 201, 51]);
    assert_eq!(puzzle.to_string(), "#####\n#@O.#\n#####\n\n>>\n");
    assert_eq!(format!("{puzzle:#?}"), format!("\n{puzzle}"));
}

#[test]
fn maps_are_crowded() {
    for bytes in samples(50, 300) {
        let map = parsed(&bytes).map;
        let inside = (map.tiles.len() - 2) * (map.tiles[0].len() - 2);
        let inner_walls = map.count(b'#') - (area(&map) - inside);
        assert!((35..55).contains(&(100 * map.count(b'O') / inside)), "{map:?}");
        assert!((2..12).contains(&(100 * inner_walls / inside)), "{map:?}");
    }
}

#[test]
fn most_moves_are_in_runs_and_some_runs_cross_two_words() {
    let moves: Vec<u8> = samples(10, 1000).flat_map(|bytes| parsed(&bytes).moves).collect();
    let runs = || moves.chunk_by(u8::eq).map(<[u8]>::len);
    assert!(runs().filter(|&len| len >= 4).sum::<usize>() > moves.len() / 2);
    assert!(runs().filter(|&len| len == 1).count() > runs().count() / 2);
    assert!(runs().any(|len| len > 128));
}

#[test]
fn most_puzzles_have_a_fan() {
    let fans = samples(100, 200).filter(|bytes| has_a_fan(bytes)).count();
    assert!(fans > 50, "{fans} in 100");
}

#[test]
fn taking_a_byte_out_never_makes_a_puzzle_larger() {
    for bytes in samples(10, 100) {
        let whole = parsed(&bytes);
        for gone in 0..bytes.len() {
            let less = parsed(&[&bytes[..gone], &bytes[gone + 1..]].concat());
            assert!(area(&less.map) <= area(&whole.map) && less.moves.len() <= whole.moves.len());
        }
    }
}

#[test]
fn taking_bytes_out_shrinks_a_fan_to_a_few_tiles_and_moves() {
    let shrunk = |mut bytes: Vec<u8>| {
        for span in [64, 32, 16, 8, 4, 2, 1].repeat(2) {
            for start in (0..bytes.len()).rev() {
                let less =
                    [&bytes[..start], bytes.get(start + span..).unwrap_or_default()].concat();
                if has_a_fan(&less) {
                    bytes = less;
                }
            }
        }
        parsed(&bytes)
    };
    let found = samples(100, 200).filter(|bytes| has_a_fan(bytes)).take(11);
    let (mut tiles, mut moves): (Vec<_>, Vec<_>) =
        found.map(shrunk).map(|small| (area(&small.map), small.moves.len())).unzip();
    tiles.sort_unstable();
    moves.sort_unstable();
    // They start at about 400 tiles and 400 moves.
    assert!(tiles[5] <= 64 && moves[5] <= 30, "medians of {tiles:?} and {moves:?}");
}
