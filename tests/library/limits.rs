//! Large inputs are exact, and endless ones are refused.

use std::io::{self, Read};

use warehouse_woes::{ErrorKind, Input, Options, solve};

#[test]
fn a_thin_map_of_ten_million_columns_has_exact_sums() {
    let boxes: u128 = 9_999_998;
    let wall = || io::repeat(b'#').take(10_000_000).chain(&b"\n"[..]);
    let row = b"@".chain(io::repeat(b'O').take(boxes as u64)).chain(&b".\n"[..]);
    let text = wall().chain(row).chain(wall()).chain(&b">>>>"[..]);
    let solution = solve(Input::from_reader(text), &Options::default()).unwrap();
    // The boxes end in the columns from 2 on.
    let columns = (boxes + 1) * (boxes + 2) / 2 - 1;
    assert_eq!(solution.part1, Some(100 * boxes + columns));
    assert_eq!(solution.part2, Some(100 * boxes + 2 * columns));
}

#[test]
fn a_tall_stack_is_pushed_without_recursion() {
    let boxes: u128 = 1_000_000;
    let text = format!("#.#\n{}#@#\n^^", "#O#\n".repeat(boxes as usize));
    let solution = solve(Input::from_bytes(text.as_bytes()), &Options::default()).unwrap();
    let rows = boxes * (boxes - 1) / 2;
    assert_eq!(solution.part1, Some(100 * rows + boxes));
    assert_eq!(solution.part2, Some(100 * rows + 2 * boxes));
}

#[test]
fn a_fault_past_four_gibibytes_of_one_line_has_its_column() {
    let moves = (1 << 32) + 5;
    let text = b"@.\n".chain(io::repeat(b'<').take(moves)).chain(&b"x>"[..]);
    let error = solve(Input::from_reader(text), &Options::default()).unwrap_err();
    let place = error.place().unwrap();
    assert_eq!((place.line, place.column, place.after.as_str()), (2, moves + 1, "x>"));
}

#[test]
fn the_limit_is_a_number_of_tiles() {
    let mut options = Options::default();
    options.max_tiles = 6;
    assert!(solve(Input::from_bytes(b"@..\n...\n>"), &options).is_ok());
    options.max_tiles = 5;
    let error = solve(Input::from_bytes(b"@..\n...\n>"), &options).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooManyTiles(5)));
}

#[test]
fn endless_streams_end_in_an_error() {
    let mut options = Options::default();
    options.max_tiles = 1 << 20;
    let kind = |byte| {
        let error = solve(Input::from_reader(io::repeat(byte)), &options).unwrap_err();
        format!("{:?}", error.kind())
    };
    let kinds = ["NotText", "TooMuchText", "MovesBeforeMap", "TooManyTiles(1048576)"];
    assert_eq!([0, b'y', b'<', b'#'].map(kind), kinds);
}

/// With two words to each wide row, this map's indexes would pass 2³².
#[test]
#[cfg(target_pointer_width = "32")]
fn a_map_near_the_end_of_32_bits_is_exact_or_refused() {
    let solved = |columns: usize| {
        let mut text = format!("{:.<columns$}\n", "").repeat(33_999_999);
        text.reserve_exact(99);
        text += &format!("{:.<columns$}\n\n>>>", "@O");
        solve(Input::from_bytes(text.as_bytes()), &Options::default())
    };
    let solution = solved(3).unwrap();
    assert_eq!((solution.part1, solution.part2), (Some(3_399_999_902), Some(3_399_999_904)));
    assert!(matches!(solved(32).unwrap_err().kind(), ErrorKind::OutOfMemory));
}
