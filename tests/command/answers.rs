//! How `woes compare` and `woes bench` find a solver's answers in what it prints.

use crate::compare::FAULTY;
use crate::{Printed, assert_has, case, exits, listing, woes};

/// Output formats in which the answers are not the last integers. `tests/solvers/faulty.rs`
/// explains the fields in braces.
const FORMATS: [&str; 12] = [
    "Day 15, part 1: {1} [{ms} ms]\nDay 15, part 2: {2} [{ms} ms]",
    "Part 1: {1}\nPart 2: {2}\nElapsed: {ms} ms",
    "{1}.0\n{2}.0",
    "one: {1,}\ntwo: {2,}",
    "{map}{1}\n{map}{2}\n{map}",
    "{log}{1}\n{log}{2}\n{log}",
    "[{time}] {1}\n[{time}] {2}\ntotal {time}",
    "({1},{2}) in {ms}ms",
    "{\"year\": 2024, \"answers\": [{1}, {2}], \"ms\": {ms}}",
    "Part 2: {2}\nPart 1: {1}",
    "Part 1: {1}\nPart 2: {2}\nThe example:\nPart 1: 10092\nPart 2: 9021",
    "\x1B[32m{1}\x1B[0m ({ms} ms)\r\n\x1B[32m{2}\x1B[0m ({ms} ms)\r",
];

/// Runs `woes compare` in an empty folder. Returns what it printed, and the input that it saved
/// there, if any.
#[track_caller]
fn compare(code: i32, flags: &str, fault: &str, format: &str) -> (Printed, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = woes("compare --shrink-for 100");
    let argument = |word: &str| if word.ends_with(".txt") { case(word) } else { word.into() };
    command.args(flags.split_whitespace().map(argument)).current_dir(&folder);
    let printed = exits(code, command.arg("--").arg(&*FAULTY).args([fault, format]));
    let saved = listing(folder.path()).pop();
    (printed, saved.map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap()))
}

/// The solver's answer minus ours, on the small input that the report shows after "shrunk to".
#[track_caller]
fn error_in(printed: &Printed, part: u8) -> i64 {
    let shrunk = printed.out.split_once("shrunk to").expect(&printed.err).1;
    let line = shrunk.lines().nth(1).unwrap().strip_prefix(&format!("  part {part}: woes says "));
    let (ours, theirs) = line.expect(shrunk).split_once(", the solver says ").unwrap();
    let value = |text: &str| text.replace(',', "").parse::<f64>().unwrap() as i64;
    value(theirs) - value(ours)
}

#[test]
fn a_correct_solver_passes_in_any_format() {
    for format in FORMATS {
        compare(0, "--cases 10", "none", format);
        compare(0, "example-large.txt", "none", format);
        compare(0, "example-small.txt --part 1", "none", format);
        exits(0, woes("bench example-large.txt --runs 1 --").arg(&*FAULTY).args(["none", format]));
    }
    compare(0, "forms/wide-map.txt", "none", "{2} in {ms} ms");
    compare(0, "forms/wide-map.txt --part 2", "none", "{2} in {ms} ms");
}

#[test]
fn a_wrong_answer_is_caught_in_any_format() {
    for format in FORMATS {
        let (printed, saved) = compare(1, "pushes/half-blocked.txt", "half", format);
        assert_has(&printed.out, "part 2: woes says 305");
        assert!(error_in(&printed, 2) != 0 && saved.is_some(), "{format}");
    }
}

#[test]
fn a_solver_that_is_always_wrong_is_shrunk_in_any_format() {
    for format in FORMATS {
        let (printed, saved) = compare(1, "example-small.txt", "off-by-one", format);
        assert_eq!(error_in(&printed, 1), 1, "{format}");
        assert!(saved.unwrap().len() < 30, "{format}");
    }
    for format in &FORMATS[..3] {
        let (printed, _) = compare(1, "example-small.txt", "tenfold", format);
        assert_has(&printed.out, "part 1: woes says 2028, the solver says 20280");
        assert!(error_in(&printed, 1) > 0, "{format}");
    }
}

#[test]
fn a_right_number_elsewhere_is_no_excuse() {
    let formats = [
        "expecting {right 1} and {right 2}\n{1}\n{2}\nElapsed: {ms} ms",
        "Part 1: {1} (check {right 1}) [{ms} ms]\nPart 2: {2} (check {right 2}) [{ms} ms]",
    ];
    for format in formats {
        assert_ne!(error_in(&compare(1, "pushes/half-blocked.txt", "half", format).0, 2), 0);
        assert_eq!(error_in(&compare(1, "example-small.txt", "off-by-one", format).0, 1), 1);
    }
}

#[test]
fn each_part_needs_its_own_answer() {
    let wrong = [
        ("Part 1: {2}\nPart 2: {1}", "part 1: woes says 10092, the solver says 9021"),
        ("{2}\n{1}\nElapsed: {ms} ms", "part 1: woes says 10092, the solver says 9021"),
        ("{1}\n{1}", "part 2: woes says 9021, the solver says 10092"),
    ];
    for (format, difference) in wrong {
        let (printed, saved) = compare(1, "example-large.txt", "none", format);
        assert_has(&printed.out, difference);
        assert!(saved.is_some(), "{format}");
    }
}

#[test]
fn right_last_integers_are_enough() {
    let formats = [
        "Day 15\nPart 1: 10092\nPart 2: 9021\ndone",
        "10092 9021",
        "day 15: (10092, 9021).",
        "p1=10092 (0.52 ms)\np2=9021 (1.3 ms)\ntook 1.82 ms",
        "part1-10092\npart 2 --9021",
    ];
    for format in formats {
        compare(0, "example-large.txt", "none", format);
    }
}

#[test]
fn a_solver_that_ignores_its_input_is_told_how_to_get_it() {
    let formats = [
        "1412971\n1429299",
        "Part 1: 1412971 [{ms} ms]\nPart 2: 1429299 [{ms} ms]",
        "0 0",
        "hello",
    ];
    for (format, flags) in
        formats.into_iter().flat_map(|format| [(format, ""), (format, "example-small.txt")])
    {
        let (printed, saved) = compare(1, flags, "none", format);
        assert_has(&printed.err, "--input-as PATH");
        assert_has(&printed.err, "put {} among");
        assert_eq!((printed.out.as_str(), saved), ("", None));
    }
}

#[test]
fn a_solver_of_one_part_is_pointed_to_the_flag() {
    let single = [
        ("none", "{1}", "with --part 1\n"),
        ("none", "Day 15: {2}", "with --part 2\n"),
        ("none", "Part 1: {1}\nElapsed: {time}", "with --part 1\n"),
        ("tenfold", "{2}", "with --part 1 or --part 2\n"),
    ];
    for (fault, format, hint) in single {
        let (printed, saved) = compare(1, "", fault, format);
        assert_has(&printed.err, hint);
        assert_eq!(saved, None);
    }
}

#[test]
fn a_placeholder_for_one_part_is_pointed_to_the_other_part() {
    let placeholders = [
        ("part 1: 0\npart 2: {2}", 2),
        ("Part 1: {1} [{ms} ms]\nPart 2: 0 [{ms} ms]", 1),
        ("{1}\n-1", 1),
        ("123456 {2}", 2),
    ];
    for (format, solved) in placeholders {
        for flags in ["", "example-large.txt"] {
            let (printed, saved) = compare(1, flags, "none", format);
            assert_has(&printed.err, &format!("with --part {solved}\n"));
            assert_eq!((printed.out.as_str(), saved), ("", None));
        }
        compare(0, &format!("--cases 3 --part {solved}"), "none", format);
    }
    assert_has(&compare(1, "--part 1", "none", placeholders[0].0).0.err, "with --part 2\n");
}

#[test]
fn a_small_number_is_not_thereby_a_label() {
    for noise in
        ["step 1 of 576\nstep 2 of 576", "robot (1, 6)\nrobot (2, 4)", "1 robot, 2 runs, 7 boxes"]
    {
        let format = format!("{noise}\nsum {{2}}");
        let (printed, saved) = compare(1, "", "none", &format);
        assert_has(&printed.err, "a single answer; check that with --part 2\n");
        assert_eq!(saved, None);
        let (printed, _) = compare(1, "example-small.txt --part 2", "tenfold", &format);
        assert_has(&printed.out, "part 2: woes says 1751, the solver says 17510");
    }
    compare(0, "example-large.txt", "none", "Teil 2: {2}\nTeil 1: {1}");
}

/// Each flood is larger than what is kept of an output's two ends. Colour codes hold digits.
#[test]
#[cfg(unix)]
fn answers_are_found_amid_a_flood_of_lines_without_digits() {
    for line in ["#.#.#.#.#.#.#.#.", "\x1B[31m#.#.#.#.\x1B[0m"] {
        let script = r#"flood() { yes "$0" | head -n 300000; }; flood; echo 10092 9021; flood"#;
        exits(0, woes("compare example-large.txt -- sh -c").args([script, line]));
    }
    let script = "seq 1500000; echo 10092; echo 9021";
    exits(0, woes("compare example-large.txt -- sh -c").arg(script));
}
