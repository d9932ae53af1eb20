//! Tests of `woes show` and `woes trace`, which print the state between moves.

use std::fs;

use crate::reference::parser;
use crate::{Printed, assert_has, case, exits, generated, woes};

#[test]
fn the_published_states_match_byte_for_byte() {
    let runs = [
        ("trace example-small.txt", "small-part1.trace"),
        ("trace example-wide.txt --part 2", "wide-part2.trace"),
        ("show example-large.txt", "large-part1.final"),
        ("show example-large.txt --part 2", "large-part2.final"),
    ];
    for (words, file) in runs {
        let published = fs::read_to_string(case("traces").join(file)).unwrap();
        assert_eq!(exits(0, &mut woes(words)).out, published);
    }
}

#[test]
fn a_shown_map_and_the_remaining_moves_give_the_same_answer() {
    let moves = parser::parse(&fs::read(case("example-large.txt")).unwrap(), 100).unwrap().moves;
    for (part, answer) in [(1, "10092\n"), (2, "9021\n")] {
        for after in [0, 1, 70, 71, 699, 700] {
            let map = exits(
                0,
                &mut woes(&format!("show example-large.txt --part {part} --after {after}")),
            )
            .out;
            let rest = [map.as_bytes(), &moves[after..]].concat();
            assert_eq!(
                exits(0, woes(&format!("solve --part {part}")).write_stdin(rest)).out,
                answer
            );
        }
    }
}

#[test]
fn the_robot_walks_on_after_the_boxes_have_settled() {
    let text = format!("O@...\n{}>>>", "<>".repeat(500_000));
    assert_eq!(exits(0, woes("show").write_stdin(text)).out, "O...@\n");
}

#[test]
fn a_range_and_a_stride_pick_states_of_the_whole_trace() {
    let whole = exits(0, &mut woes("trace example-small.txt")).out;
    let states: Vec<_> = whole.trim_end().split("\n\n").collect();
    let picks = [
        ("--from 3 --to 11 --every 4", &[3, 7, 11][..]),
        ("--to 0", &[0]),
        ("--from 15", &[15]),
        ("--every 6", &[0, 6, 12]),
    ];
    for (flags, numbers) in picks {
        let expected: Vec<_> = numbers.iter().map(|&number| states[number]).collect();
        let printed = exits(0, &mut woes(&format!("trace example-small.txt {flags}")));
        let without_place = |line: &str| line.split(" (").next().unwrap().to_owned() + "\n";
        assert_eq!(
            printed.out.lines().map(without_place).collect::<String>(),
            expected.join("\n\n") + "\n"
        );
    }
    exits(2, &mut woes("trace example-small.txt --from 2 --to 1"));
    exits(2, &mut woes("trace example-small.txt --every 0"));
}

#[test]
fn a_fault_is_reported_only_once_it_is_reached() {
    let text = "@O...\n>>x";
    assert_eq!(exits(0, woes("show --after 2").write_stdin(text)).out, "..@O.\n");
    assert_eq!(exits(1, woes("show").write_stdin(text)).out, "");
    let printed = exits(1, woes("trace --from 2").write_stdin(text));
    assert_eq!(printed.out, "Move >:\n..@O.\n");
    assert_has(&printed.err, "<stdin>:2:3");
}

#[test]
fn asking_past_the_end_is_warned_of() {
    for words in ["show --after 16", "trace --from 16"] {
        assert_has(
            &exits(0, woes(words).arg("example-small.txt")).err,
            "the last move is number 15",
        );
    }
}

#[test]
fn a_wide_map_runs_as_part_2() {
    assert_eq!(exits(0, woes("show").write_stdin("@[].\n>")).out, ".@[]\n");
    assert_has(&exits(1, woes("show --part 1").write_stdin("@[].\n>")).err, "no part 1");
}

#[test]
fn colour_adds_only_codes_and_no_color_wins() {
    let runs = [
        (0, "show example-small.txt"),
        (0, "trace example-small.txt --to 0"),
        (1, "show errors/short-row.txt"),
        (2, "show --part 3"),
    ];
    for (code, words) in runs {
        let mut command = woes(words);
        let both = |Printed { out, err }| out + &err;
        let plain = both(exits(code, &mut command));
        let coloured = both(exits(code, command.env("CLICOLOR_FORCE", "1")));
        assert_ne!(coloured, plain);
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
        assert_eq!(both(exits(code, command.env("NO_COLOR", "1"))), plain);
    }
}

#[test]
fn sums_come_wherever_a_map_would() {
    let text = fs::read(case("example-large.txt")).unwrap();
    let parser::Puzzle { map, moves, .. } = parser::parse(&text, 100).unwrap();
    for (part, map) in [(1, map.clone()), (2, map.wide())] {
        let sums: Vec<_> = (0..=700).map(|n| map.clone().after(&moves[..n]).gps_sum()).collect();
        let row = |n: usize| {
            let pushes = sums[..=n].windows(2).filter(|pair| pair[0] != pair[1]).count();
            format!("{n},{},{pushes}\n", sums[n])
        };
        let picks = [
            ("", (0..701).step_by(1)),
            ("--from 5 --to 605 --every 150", (5..606).step_by(150)),
            ("--from 701", (0..0).step_by(1)),
        ];
        for (flags, numbers) in picks {
            let words = format!("trace example-large.txt --sums --part {part} {flags}");
            let rows: String = numbers.map(row).collect();
            assert_eq!(exits(0, &mut woes(&words)).out, format!("moves,sum,pushes\n{rows}"));
        }
    }
    let cut_short = exits(1, woes("trace --sums").write_stdin("@O.\n>x"));
    assert_eq!(cut_short.out, "moves,sum,pushes\n0,1,0\n1,2,1\n");
}

#[test]
fn a_crop_follows_the_robot_and_ends_at_the_edges() {
    let print = |words| exits(0, woes(words).write_stdin("#....\n.@O..\n..#..\n....O\n>>")).out;
    assert_eq!(print("show --around 1 --after 0"), "#..\n.@O\n..#\n");
    assert_eq!(print("show --around 2"), "....\n..@O\n.#..\n...O\n");
    assert_eq!(print("show --around 0"), "@\n");
    assert_eq!(print("show --around 18446744073709551615"), print("show"));
    let states = "Move >: (1) robot at row 1, column 2\n...\n.@O\n.#.\n\n\
        Move >: (2) robot at row 1, column 3\n...\n.@O\n#..\n";
    assert_eq!(print("trace --around 1 --from 1"), states);
    exits(2, &mut woes("trace --around 1 --sums"));
}

#[test]
fn last_adds_the_state_that_every_would_leave_out() {
    let moves_printed = |flags: &str| {
        let printed = exits(0, &mut woes(&format!("trace example-small.txt --sums {flags}")));
        let rows = printed.out.lines().skip(1);
        let moves: Vec<_> = rows.map(|row| row.split_once(',').unwrap().0).collect();
        (moves.join(" "), printed.err)
    };
    let note = "note: the last state, after move 15, was left out; --last prints it\n";
    let warning = "warning: example-small.txt: the last move is number 15\n";
    let runs = [
        ("--every 6", "0 6 12", note),
        ("--every 6 --last", "0 6 12 15", ""),
        ("--every 5", "0 5 10 15", ""),
        ("--every 5 --last", "0 5 10 15", ""),
        ("--every 6 --to 10", "0 6", ""),
        ("--every 6 --to 10 --last", "0 6 10", ""),
        ("--every 6 --to 17 --last", "0 6 12 15", ""),
        ("--from 1 --every 18446744073709551615 --last", "1 15", ""),
        ("--from 16", "", warning),
        ("--from 16 --last", "15", warning),
    ];
    for (flags, moves, message) in runs {
        assert_eq!(moves_printed(flags), (moves.into(), message.into()), "{flags}");
    }
    let maps = exits(0, woes("trace --every 9 --last").write_stdin("@O.\n<>"));
    let states = "Initial state: (0) robot at row 0, column 0\n@O.\n\n\
        Move >: (2) robot at row 0, column 1\n.@O\n";
    assert_eq!(maps.out, states);
}

#[test]
fn both_parts_share_the_rows_of_the_csv() {
    let csv = |part| {
        let words = format!("trace example-large.txt --sums --every 7 --part {part}");
        exits(0, &mut woes(&words)).out
    };
    let mut expected = String::from("moves,part1,part2,pushes1,pushes2\n");
    for (one, two) in csv("1").lines().zip(csv("2").lines()).skip(1) {
        let [one, two] = [one, two].map(|row| row.split(',').collect::<Vec<_>>());
        expected += &([one[0], one[1], two[1], one[2], two[2]].join(",") + "\n");
    }
    assert_eq!(csv("both"), expected);

    let wide = exits(0, woes("trace --sums --part both").write_stdin("@[].\n>")).out;
    assert_eq!(wide, "moves,part1,part2,pushes1,pushes2\n0,,1,,0\n1,,2,,1\n");
    assert_has(&exits(2, &mut woes("trace example-small.txt --part both")).err, "needs --sums");
}

#[test]
fn sums_go_on_after_the_boxes_have_settled() {
    let text = format!(".O@..\n<{}", "<>".repeat(500_000));
    let printed = exits(0, woes("trace --sums --every 400k --last").write_stdin(text));
    assert_eq!(printed.out, "moves,sum,pushes\n0,1,0\n400000,0,1\n800000,0,1\n1000001,0,1\n");
}

#[test]
fn a_map_that_is_printed_in_pieces_comes_out_whole() {
    for size in ["2500x2000", "3x4500k"] {
        let input = generated(&format!("--size {size} --moves 0"));
        let shown = exits(0, woes("show").write_stdin(&*input)).out;
        assert!(shown.trim_end() == input.trim_end(), "{size}");
    }
}

/// `trace` takes one move at a time, and here the robot passes more tiles than a `u16` can number.
#[test]
fn a_box_is_pushed_at_the_end_of_a_long_row() {
    let text = format!("@{}O{}\n\n{}\n", ".".repeat(80_000), ".".repeat(100), ">".repeat(80_050));
    let printed = exits(0, woes("trace --sums").write_stdin(text));
    assert_eq!(printed.out.lines().last(), Some("80050,80051,50"));
}

#[test]
fn the_robot_is_followed_for_millions_of_moves_through_an_empty_room() {
    let text = generated("--size 300x300 --boxes 0 --moves 3M --seed 1");
    let parser::Puzzle { mut map, moves, .. } = parser::parse(text.as_bytes(), u64::MAX).unwrap();
    let printed = exits(0, woes("trace --around 0").write_stdin(text));
    let mut headings = printed.out.lines().filter(|line| line.starts_with("Move"));
    for direction in moves {
        map.step(direction);
        let (row, column) = map.robot;
        let heading = headings.next().unwrap();
        assert!(heading.ends_with(&format!("row {row}, column {column}")), "{heading}");
    }
    assert_eq!(map.robot, (119, 108));
}
