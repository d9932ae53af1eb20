//! `woes compare --large`.

use std::collections::HashSet;
use std::fs;

use assert_cmd::Command;
use warehouse_woes::{Input, Move, Options, Part, Position, Tile, Warehouse, parse, solve};

use crate::compare::FAULTY;
use crate::{assert_has, exits, generated, woes};

/// An input's warehouse in one part, and its moves.
fn start(input: &[u8], part: Part) -> (Warehouse, Vec<Move>) {
    let mut options = Options::default();
    options.part = Some(part);
    let mut puzzle = parse(Input::from_bytes(input), &options).unwrap();
    let mut moves = Vec::new();
    while let Some(block) = puzzle.moves.next_block().unwrap() {
        moves.extend(block.iter());
    }
    (puzzle.warehouse, moves)
}

/// The boxes that a move meets, each by its left half.
fn boxes_met(warehouse: &Warehouse, direction: Move) -> HashSet<Position> {
    let (down, right) = match direction {
        Move::Up => (-1, 0),
        Move::Down => (1, 0),
        Move::Left => (0, -1),
        Move::Right => (0, 1),
    };
    let mut boxes = HashSet::new();
    let mut pushers = vec![warehouse.robot()];
    while let Some(Position { row, column }) = pushers.pop() {
        let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        let columns = match warehouse.tile(Position { row, column }) {
            Some(Tile::Box) => column..column + 1,
            Some(Tile::BoxLeft) => column..column + 2,
            Some(Tile::BoxRight) => column - 1..column + 1,
            _ => continue,
        };
        if boxes.insert(Position { row, column: columns.start }) {
            pushers.extend(columns.map(|column| Position { row, column }));
        }
    }
    boxes
}

/// The boxes that a move meets, counted in three ways, and whether they move.
struct Push {
    boxes: usize,
    rows: usize,
    columns: usize,
    moves: bool,
}

fn has_push(input: &[u8], part: Part, is_wanted: fn(Push) -> bool) -> bool {
    let (mut warehouse, moves) = start(input, part);
    moves.into_iter().any(|direction| {
        let met = boxes_met(&warehouse, direction);
        let count = |of: fn(&Position) -> usize| met.iter().map(of).collect::<HashSet<_>>().len();
        let (rows, columns) = (count(|it| it.row), count(|it| it.column));
        is_wanted(Push { boxes: met.len(), rows, columns, moves: warehouse.step(direction) })
    })
}

/// The numbers of the moves that push a box up or down.
fn vertical_pushes(input: &[u8], part: Part) -> Vec<usize> {
    let (mut warehouse, moves) = start(input, part);
    let mut pushes = |direction| {
        let before = warehouse.pushes();
        warehouse.step(direction);
        warehouse.pushes() > before && matches!(direction, Move::Up | Move::Down)
    };
    (0..moves.len()).filter(|&number| pushes(moves[number])).collect()
}

fn has(input: &[u8], feature: &str) -> bool {
    let solution = solve(Input::from_bytes(input), &Options::default()).unwrap();
    let in_both_parts = |test: &dyn Fn(Part) -> bool| test(Part::One) && test(Part::Two);
    match feature {
        "a push of over 100 wide boxes up or down" => {
            has_push(input, Part::Two, |it| it.moves && it.boxes > 100 && it.rows > 1)
        }
        "a push of over 18,000 wide boxes up or down" => {
            has_push(input, Part::Two, |it| it.moves && it.boxes > 18_000 && it.rows > 1)
        }
        "a push of wide boxes over 250 rows deep" => {
            has_push(input, Part::Two, |it| it.moves && it.rows > 250 && it.boxes > it.rows)
        }
        "a blocked push over 100 rows deep" => {
            has_push(input, Part::Two, |it| !it.moves && it.rows > 100 && it.boxes > 2 * it.rows)
        }
        "a push of a row of over 400 boxes" => {
            in_both_parts(&|part| has_push(input, part, |it| it.moves && it.columns > 400))
        }
        "a push of a row of over 900 boxes" => {
            in_both_parts(&|part| has_push(input, part, |it| it.moves && it.columns > 900))
        }
        "a push of a column of over 900 boxes" => {
            in_both_parts(&|part| has_push(input, part, |it| it.moves && it.rows > 900))
        }
        "sums over 2^32" => solution.part1.min(solution.part2) > Some(1 << 32),
        "over 1,024 rows and columns" => solution.rows.min(solution.columns) > 1024,
        "over 65,536 pushes up or down" => {
            in_both_parts(&|part| vertical_pushes(input, part).len() > 65_536)
        }
        "3M moves, with pushes to the end" => {
            in_both_parts(&|part| vertical_pushes(input, part).last() > Some(&2_970_000))
        }
        _ => panic!("no test for {feature:?}"),
    }
}

#[test]
fn each_input_has_what_its_line_claims() {
    for seed in [0, 7] {
        let folder = tempfile::tempdir().unwrap();
        let mut compare = woes(&format!("compare --large --oblong --seed {seed} -- sh -c"));
        compare.arg("n=$(($(ls | wc -l))); cat > $n; woes solve $n").current_dir(&folder);
        let printed = exits(0, &mut compare).out;
        let (passed, last) = printed.trim_end().rsplit_once('\n').unwrap();
        assert_eq!(last, format!("the solver agrees on 11 large inputs (seed {seed})"));
        assert_eq!(passed.lines().count(), 11);
        for (number, line) in passed.lines().enumerate() {
            let input = fs::read(folder.path().join(number.to_string())).unwrap();
            let feature = line.strip_prefix("passed in ").unwrap().split_once("s: ").unwrap().1;
            assert!(has(&input, feature), "seed {seed}: {feature}");
        }
    }
}

#[test]
fn a_limit_is_caught_and_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes("compare --large --shrink-for 500 -o saved --");
    let printed = exits(1, compare.arg(&*FAULTY).arg("short-queue").current_dir(&folder));
    assert_has(&printed.out, "the solver differs on large input ");
    assert_has(&printed.out, "Before the deciding move");
    let saved = fs::read(folder.path().join("saved")).unwrap();
    let theirs = |fault| exits(0, Command::new(&*FAULTY).arg(fault).write_stdin(&*saved)).out;
    assert_ne!(theirs("short-queue"), theirs("none"));
    assert!(start(&saved, Part::One).0.boxes().count() < 100);
}

#[test]
fn all_inputs_are_square_unless_oblong_ones_are_asked_for() {
    let script = r#"awk '/^#/ { rows++; columns = length } END { exit rows != columns }' "$0" &&
        woes solve "$0""#;
    let printed = exits(0, woes("compare --large -- sh -c").args([script, "{}"]));
    assert_has(&printed.out, "agrees on 9 large inputs");
    assert_has(printed.err.lines().last().unwrap(), "--oblong");
}

#[test]
fn a_time_out_gets_a_line_and_the_later_inputs_are_still_tried() {
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes("compare --large --seed 3 --timeout 5 -- sh -c");
    let script =
        r#"if grep -qE '^#{800}$' "$0"; then cp "$0" stalled; sleep 9999; fi; woes solve "$0""#;
    let printed = exits(1, compare.args([script, "{}"]).current_dir(&folder));
    assert!(printed.out.starts_with("timed out         : sums over 2^32\n"), "{}", printed.out);
    assert_eq!(printed.out.matches("passed in").count(), 8);
    assert_has(&printed.err, "on large input 1 of seed 3, the solver timed out");
    assert_has(&printed.err, "passed 8 of the 9 large inputs");
    let flags = printed.err.split_once("woes generate ").unwrap().1.lines().next().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("stalled")).unwrap(), generated(flags));
}

#[test]
fn flags_that_pick_other_inputs_are_wrong_usage() {
    for flags in ["example-small.txt", "--like example-small.txt", "--cases 3"] {
        let printed = exits(2, &mut woes(&format!("compare --large {flags} -- ./absent")));
        assert_has(&printed.err, "cannot be used with");
    }
}

#[test]
fn the_usual_run_ends_by_naming_the_flag() {
    let printed = exits(0, woes("compare --cases 2 --").arg(&*FAULTY).arg("none"));
    let last = printed.err.lines().last().unwrap();
    assert!(last.contains("were small") && last.contains("--large"), "{last}");
}
