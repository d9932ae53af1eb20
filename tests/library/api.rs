//! The documented ways to give the library an input, and to get its results.

use std::io::{self, Read};

use warehouse_woes::{
    ErrorKind, Input, Move, Moves, Options, Part, Position, Tile, parse, solve, solve_many,
};

const EXAMPLE: &str = "tests/cases/example-large.txt";

fn with_part(part: Part) -> Options {
    let mut options = Options::default();
    options.part = Some(part);
    options
}

#[test]
fn a_path_a_slice_and_a_reader_give_the_published_answers() {
    let bytes = std::fs::read(EXAMPLE).unwrap();
    let inputs =
        [Input::open(EXAMPLE).unwrap(), Input::from_bytes(&bytes), Input::from_reader(&bytes[..])];
    for input in inputs {
        let solution = solve(input, &Options::default()).unwrap();
        assert_eq!((solution.part1, solution.part2), (Some(10092), Some(9021)));
        assert_eq!(
            (solution.rows, solution.columns, solution.boxes, solution.moves),
            (10, 10, 21, 700)
        );
    }
}

#[test]
fn one_part_leaves_the_other_out() {
    let sums = |part| {
        let solution = solve(Input::open(EXAMPLE).unwrap(), &with_part(part)).unwrap();
        (solution.part1, solution.part2)
    };
    assert_eq!([sums(Part::One), sums(Part::Two)], [(Some(10092), None), (None, Some(9021))]);
    let error = solve(Input::from_bytes(b"@[]."), &with_part(Part::One)).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::NoPartOne));
}

#[test]
fn a_solution_tells_a_wide_map_from_one_that_was_widened() {
    for (text, wide, sum) in [(&b"@.O."[..], false, 4), (b"@.[]", true, 2)] {
        let solution = solve(Input::from_bytes(text), &with_part(Part::Two)).unwrap();
        assert_eq!(solution.wide, wide);
        assert_eq!([Part::One, Part::Two].map(|part| solution.sum(part)), [None, Some(sum)]);
    }
}

#[test]
fn a_warehouse_shows_its_tiles_boxes_and_robot() {
    let mut warehouse = parse(Input::from_bytes(b"#@O."), &with_part(Part::Two)).unwrap().warehouse;
    warehouse.apply(Moves::parse(">, >").unwrap());
    let at = |column| Position { row: 0, column };
    assert_eq!((warehouse.rows(), warehouse.columns(), warehouse.robot()), (1, 8, at(4)));
    let tiles = [0, 2, 4, 5, 6, 8].map(|column| warehouse.tile(at(column)));
    let expected = [Tile::Wall, Tile::Floor, Tile::Robot, Tile::BoxLeft, Tile::BoxRight].map(Some);
    assert_eq!((&tiles[..5], tiles[5]), (&expected[..], None));
    assert_eq!(warehouse.boxes().collect::<Vec<_>>(), [at(5)]);
    assert!(!warehouse.step(Move::Up));
}

#[test]
fn a_block_splits_after_any_count() {
    let moves = Moves::parse("<,\r\n V  ^>\n").unwrap();
    let all = [Move::Left, Move::Down, Move::Up, Move::Right];
    for count in 0..6 {
        let (head, tail) = moves.split_at(count);
        assert_eq!((head.len(), tail.len()), (count.min(4), 4 - count.min(4)));
        assert!(head.iter().eq(all.into_iter().take(count)));
        assert!(tail.iter().eq(all.into_iter().skip(count)));
    }
}

#[test]
fn moves_in_front_of_a_fault_come_first() {
    let mut moves = parse(Input::from_bytes(b"@.\n><x"), &Options::default()).unwrap().moves;
    assert_eq!(moves.next_block().unwrap().map(Moves::len), Some(2));
    assert!(matches!(moves.next_block().unwrap_err().kind(), ErrorKind::NotAMove('x')));
}

#[test]
fn a_failed_read_is_an_error_and_not_an_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let error =
        solve(Input::from_reader(b"@O.\n>".chain(Broken)), &Options::default()).unwrap_err();
    assert!(
        matches!(error.kind(), ErrorKind::Io(io) if io.kind() == io::ErrorKind::ConnectionReset)
    );
}

#[test]
fn progress_rises_to_the_length_of_the_input() {
    let mut options = Options::default();
    let mut reports = Vec::new();
    options.tuning.window = 100;
    solve(Input::open(EXAMPLE).unwrap().on_progress(|done| reports.push(done)), &options).unwrap();
    assert!(reports.len() > 8 && reports.is_sorted());
    assert!(reports.contains(&std::fs::metadata(EXAMPLE).unwrap().len()));
}

#[test]
fn many_inputs_are_reported_in_order_until_a_report_fails() {
    let open = |&number: &usize| {
        Ok(Input::from_reader(b"@\n".chain(io::repeat(b'<').take(number as u64 % 50))))
    };
    let mut reported = Vec::new();
    let stopped = solve_many(0.., &Options::default(), open, |&number, result| {
        reported.push((number, result.unwrap().moves));
        if number == 9000 { Err("enough") } else { Ok(()) }
    });
    assert_eq!(stopped, Err("enough"));
    assert!(reported.into_iter().eq((0..=9000).map(|number| (number, number as u64 % 50))));
}

#[test]
fn small_files_among_many_give_what_each_gives_alone() {
    let index = std::fs::read_to_string("tests/cases/index.tsv").unwrap();
    let names = index.lines().filter_map(|line| line.split('\t').next());
    let open = |name: &&str| Input::open(format!("tests/cases/{name}"));
    let mut count = 0;
    let result = solve_many(names, &Options::default(), open, |name, result| {
        let alone = open(name).and_then(|input| solve(input, &Options::default()));
        count += 1;
        (format!("{result:?}") == format!("{alone:?}")).then_some(()).ok_or(name.to_string())
    });
    assert_eq!((result, count), (Ok(()), index.lines().count()));
}

/// The files of `sysfs` have a length, but cannot be mapped.
#[test]
#[cfg(target_os = "linux")]
fn a_refused_mapping_names_the_way_out() {
    let input = Input::open("/sys/devices/system/cpu/online").unwrap();
    let error = solve(input, &Options::default()).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Io(_)) && error.to_string().contains("--no-mmap"));
}
