//! The standard traits of the public types.

use std::error::Error as _;
use std::hash::{BuildHasher, RandomState};
use std::panic::{RefUnwindSafe, UnwindSafe};

use proptest::prelude::*;
use warehouse_woes::{ErrorKind, Input, Move, Moves, Tile, Warehouse};

use crate::strategies::{maps, moves, seeded};

fn warehouse(map: &str) -> Warehouse {
    map.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn equal_means_the_same_tiles_and_robot(map in maps(), moves in moves(3000)) {
        let mut narrow = warehouse(&map.to_string());
        let hasher = RandomState::new();
        let mut wide = narrow.widened().unwrap();
        for (moved, map) in [(&mut wide, map.wide()), (&mut narrow, map)] {
            moved.extend(Moves::parse(&moves).unwrap());
            let parsed = warehouse(&map.after(&moves).to_string());
            prop_assert_eq!(&*moved, &parsed);
            prop_assert_eq!(hasher.hash_one(&*moved), hasher.hash_one(&parsed));
        }
    }
}

#[test]
fn any_other_tile_robot_or_size_makes_a_warehouse_differ() {
    let long = |end: &str| format!("@{}{end}", ".".repeat(63));
    let maps = [
        "@..",
        ".@.",
        "@O.",
        "@#.",
        "@[]",
        "@OO",
        "@..#",
        "@..\n###",
        "@..\n#.#",
        &long("."),
        &long("O"),
    ];
    let hasher = RandomState::new();
    for (a, b) in maps.iter().flat_map(|a| maps.map(|b| (*a, b))) {
        assert_eq!(warehouse(a) == warehouse(b), a == b);
        assert_eq!(hasher.hash_one(warehouse(a)) == hasher.hash_one(warehouse(b)), a == b);
    }
}

#[test]
fn only_a_map_alone_is_a_warehouse() {
    assert_eq!(warehouse("\n  #@o\r\n  ...\n\n").to_string(), "#@O\n...\n");
    let kind = |text: &str| format!("{:?}", text.parse::<Warehouse>().unwrap_err().kind());
    let texts = ["@.\n\n><", "@.\n..>", "title\n@.", "..", " \n"];
    assert_eq!(
        texts.map(kind),
        ["MovesAfterMap", "MovesAfterMap", "NotATile('t')", "NoRobot", "Empty"]
    );
}

#[test]
fn a_wide_warehouse_widens_to_a_copy() {
    let mut wide = warehouse("@[]..");
    wide.step(Move::Right);
    let mut copy = wide.widened().unwrap();
    assert_eq!((&copy, copy.pushes()), (&wide, 1));
    copy.step(Move::Right);
    assert_eq!((wide.gps_sum(), copy.gps_sum()), (2, 3));
}

#[test]
fn moves_and_tiles_come_from_their_characters() {
    let moves: String =
        ('\0'..'\u{200}').filter_map(|c| Some(Move::try_from(c).ok()?.to_string())).collect();
    let tiles: String =
        ('\0'..'\u{200}').filter_map(|c| Some(Tile::try_from(c).ok()?.symbol())).collect();
    assert_eq!((moves.as_str(), tiles.as_str()), ("<>v^v", "#.@O[]O"));
    assert!(matches!(Move::try_from('x').unwrap_err().kind(), ErrorKind::NotAMove('x')));
    assert!(matches!(Tile::try_from('x').unwrap_err().kind(), ErrorKind::NotATile('x')));
}

#[test]
fn moves_iterate_with_an_exact_length() {
    let mut moves = Moves::parse(" <,V\n").unwrap().into_iter();
    let turns = [(); 3].map(|()| (moves.len(), moves.next()));
    assert_eq!(turns, [(2, Some(Move::Left)), (1, Some(Move::Down)), (0, None)]);
}

#[test]
fn only_a_failed_read_has_a_source() {
    let error = Input::open("tests/cases/missing.txt").unwrap_err();
    let source = error.source().and_then(|source| source.downcast_ref::<std::io::Error>());
    assert_eq!(source.map(std::io::Error::kind), Some(std::io::ErrorKind::NotFound));
    assert!(Moves::parse("?").unwrap_err().source().is_none());
}

#[test]
fn a_warehouse_can_go_to_another_thread() {
    fn portable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(value: T) -> T {
        value
    }
    let sent = portable(warehouse("@O"));
    assert_eq!(std::thread::spawn(move || sent.gps_sum()).join().unwrap(), 1);
}
