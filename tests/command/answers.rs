//! How `woes compare` and `woes bench` find a solver's answers in what it prints.

use crate::compare::FAULTY;
use crate::reference::parser::{self, Puzzle};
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

/// Checks that a solver is shown the easy input and is not blamed. Returns the hints.
#[track_caller]
fn unblamed(flags: &str, fault: &str, format: &str) -> String {
    let (printed, saved) = compare(1, flags, fault, format);
    assert!(printed.out.starts_with("The easy input:\n") && saved.is_none(), "{}", printed.out);
    assert!(!printed.err.contains("the solver says"), "{}", printed.err);
    printed
        .err
        .lines()
        .filter_map(|line| line.strip_prefix("help: "))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_solver_that_is_never_right_is_not_blamed_in_any_format() {
    for (format, fault) in FORMATS.into_iter().zip(["off-by-one", "tenfold"].into_iter().cycle()) {
        let hints = unblamed("example-small.txt", fault, format);
        for hint in ["--input-as PATH", r#"put "{}" among"#, "--like", "--build"] {
            assert_has(&hints, hint);
        }
    }
}

#[test]
fn the_easy_input_is_drawn_whole_and_given_with_its_answers() {
    let (printed, saved) = compare(1, "example-small.txt -o saved", "off-by-one", "{1} {2}");
    let saved = saved.unwrap();
    assert_eq!(printed.out, format!("The easy input:\n{saved}\n"));
    let Puzzle { map, moves, .. } = parser::parse(saved.as_bytes(), u64::MAX).unwrap();
    let [one, two] = [map.clone(), map.wide()].map(|map| {
        assert_eq!(map.gps_sum(), map.clone().after(&moves).gps_sum(), "no box moves");
        map.gps_sum()
    });
    for (name, one, two) in [("the easy input", one, two), ("example-small.txt", 2028, 1751)] {
        assert_has(&printed.err, &format!("{name}, woes says {one} in part 1 and {two} in part 2"));
        let quote =
            format!("{name}, it printed on standard output:\n  | {} {}\n", one + 1, two + 1);
        assert_has(&printed.err, &quote);
    }
}

#[test]
fn a_solver_that_is_right_only_until_it_pushes_is_shrunk_in_any_format() {
    for format in FORMATS {
        let (printed, saved) = compare(1, "example-small.txt", "no-push", format);
        assert!(error_in(&printed, 1) != 0 && saved.unwrap().len() < 40, "{format}");
    }
}

#[test]
fn a_right_number_elsewhere_is_no_excuse() {
    let format = "Part 1: {1} (expected 10092)\nPart 2: {2} (expected 9021)";
    compare(0, "example-large.txt", "none", format);
    assert_ne!(error_in(&compare(1, "example-large.txt", "no-push", format).0, 1), 0);

    let formats = [
        "expecting {right 1} and {right 2}\n{1}\n{2}\nElapsed: {ms} ms",
        "Part 1: {1} (check {right 1}) [{ms} ms]\nPart 2: {2} (check {right 2}) [{ms} ms]",
    ];
    for format in formats {
        let (printed, _) = compare(1, "pushes/half-blocked.txt", "half", format);
        assert_has(&printed.err, "numbers for part 2 that disagree");
    }
}

/// A solver that logs its sums on the way looks just the same, and may be right.
#[test]
fn numbers_that_disagree_about_one_part_are_quoted_and_not_shrunk() {
    let format = "Part 1: {1}\npushed, the sum is now {2}\nPart 2: {right 2} [{ms} ms]";
    let (printed, saved) = compare(1, "pushes/half-blocked.txt", "half", format);
    assert_has(&printed.err, "part 2 that disagree, and we cannot tell which is its answer");
    assert_has(&printed.err, "\n  | pushed, the sum is now ");
    assert_has(&printed.err, "\n  | Part 2: 305 [");
    assert_eq!((&*printed.out, saved), ("", None));
}

/// Part 2 dies on a map of over 20 boxes, and the exit status is 0 all the same.
#[test]
#[cfg(unix)]
fn one_number_never_answers_both_parts() {
    for format in [r"Part %s: %s\rPart %s: %s (1.2ms)\n", r"%.0s%s%.0s%.0s\n"] {
        let script = format!(
            r#"for part in 1 2; do
                test $part = 2 -a $(tr -cd O < "$0" | wc -c) -gt 20 && echo full >&2 && break
                sum=$(woes solve --part $part "$0"); printf '{format}' $part $sum $part $sum
            done"#
        );
        for flags in ["", "--part 2"] {
            let mut compare = woes(&format!("compare example-large.txt {flags} -- sh -c"));
            let printed = exits(1, compare.args([&script, "{}"]));
            assert_has(&printed.err, "the solver printed no answer to part 2");
            assert_has(&printed.err, "on standard error:\n  | full\n");
        }
        for file in ["example-large.txt", "example-small.txt"] {
            exits(0, woes(&format!("compare {file} --part 1 -- sh -c")).args([&script, "{}"]));
        }
    }
}

#[test]
fn the_sum_at_the_start_is_not_taken_for_an_answer() {
    compare(0, "--cases 10", "none", "from {start}\nto {1}, and {2} ({ms} ms)");
}

#[test]
fn parts_that_are_mixed_up_do_not_pass() {
    for format in ["Part 1: {2}\nPart 2: {1}", "{2}\n{1}\nElapsed: {ms} ms"] {
        let hints = unblamed("example-large.txt", "none", format);
        assert_eq!(hints, "have it print its answers last, with part 1 first");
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
    for format in ["1412971\n1429299", "Part 1: 1412971 [{ms} ms]", "0 0", "hello", "{map}"] {
        for flags in ["", "--part 2", "example-small.txt"] {
            assert_has(&unblamed(flags, "none", format), "--input-as PATH");
        }
    }
}

#[test]
fn a_solver_that_is_right_in_one_part_is_pointed_to_that_part_alone() {
    let formats = [
        ("{1}", 1),
        ("{1}\n{1}", 1),
        ("Day 15: {2}", 2),
        ("Part 1: {1}\nElapsed: {time}", 1),
        ("part 1: 0\npart 2: {2}", 2),
        ("Part 1: {1} [{ms} ms]\nPart 2: 0 [{ms} ms]", 1),
        ("123456 {2}", 2),
        ("step 1 of 576\nrobot (2, 4)\nsum {2}", 2),
    ];
    for (format, solved) in formats {
        assert_eq!(unblamed(&format!("--part {}", 3 - solved), "none", format), "");
        for flags in ["", "example-large.txt"] {
            let hint = format!("if it solves only part {solved}, check that with --part {solved}");
            assert_eq!(unblamed(flags, "none", format), hint);
        }
        compare(0, &format!("--cases 3 --part {solved}"), "none", format);
    }
    assert_has(&compare(1, "", "none", "{2}").0.err, "part 1 is either wrong or not solved");
}

#[test]
fn a_part_is_called_right_only_where_it_was_and_only_if_it_was_asked_for() {
    let report = |flags: &str, fault| {
        let mut compare = woes(&format!("compare example-large.txt {flags} --"));
        exits(1, compare.arg(&*FAULTY).args([fault, "{1}"])).err
    };
    assert_has(&report("", "none"), "part 1 was right on a small input");
    assert_has(&report("", "no-push"), "part 1 was right on the easy input only");
    assert!(!report("--part 2", "no-push").contains("part 1"));
}

#[test]
fn a_label_may_be_in_any_language() {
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

#[test]
#[cfg(unix)]
fn answers_that_may_have_been_dropped_are_not_called_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"for part in 1 2; do
        case $0 in *large.txt) seq -f 'step %.0f' 200000;; esac
        woes solve --part $part "$0"; done"#;
    let mut compare = woes("compare");
    compare.arg(case("example-large.txt")).args(["--", "sh", "-c", script, "{}"]);
    let printed = exits(1, compare.current_dir(&folder));
    assert_has(&printed.err, "the solver prints too much");
    assert!(printed.out.is_empty() && listing(folder.path()).is_empty(), "{}", printed.out);
}

/// The paths of FILE and of our temporary files hold digits, and not equally many.
#[test]
#[cfg(unix)]
fn a_solver_may_print_its_inputs_path_or_name_beside_each_answer() {
    let folder = tempfile::Builder::new().prefix("a1b2c3").tempdir().unwrap();
    for name in ["1a2b3c4d5e6f7.txt", "2"] {
        std::fs::copy(case("pushes/half-blocked.txt"), folder.path().join(name)).unwrap();
    }
    for shown in ["$0", "${0##*/}"] {
        let script = format!(r#""$FAULTY" $1 "{shown}: one {{1}}$2{shown}: two {{2}}" < "$0""#);
        let compare = |code, flags: &str, fault| {
            let mut compare = woes(&format!("compare {flags} -o /dev/null -- sh -c"));
            compare.args([&script, "{}", fault, "\n"]).env("FAULTY", &*FAULTY);
            exits(code, compare.current_dir(&folder))
        };
        for flags in ["1a2b3c4d5e6f7.txt", "--cases 20"] {
            compare(0, flags, "none");
        }
        assert_has(&compare(1, "1a2b3c4d5e6f7.txt", "half").out, "part 2: woes says 305");
    }
    // A name that is only a number is left alone, since it may be a piece of an answer.
    exits(0, woes("compare 2 -- woes solve {}").current_dir(&folder));
}

/// Runs `woes` in an empty folder, on a line for the shell. `$FAULTY` is the tests' solver.
#[cfg(unix)]
#[track_caller]
pub fn with_script(code: i32, words: &[&str], script: &str) -> Printed {
    let folder = tempfile::tempdir().unwrap();
    let mut command = woes("");
    command.args(words).args(["--", "sh", "-c", script]).env("FAULTY", &*FAULTY);
    exits(code, command.current_dir(&folder))
}

#[test]
#[cfg(unix)]
fn answers_on_standard_error_are_checked_raced_and_shrunk_as_any_others() {
    let example = case("example-large.txt").display().to_string();
    let plain = with_script(1, &["compare"], r#""$FAULTY" half"#);
    for heading in ["", "echo Advent of Code 2024, day 15;", "echo Day 15; echo took $$ ns;"] {
        for format in ["{1} {2}", FORMATS[0]] {
            let script = |fault| format!(r#"{heading} "$FAULTY" {fault} '{format}' >&2"#);
            with_script(0, &["compare", "--cases", "10"], &script("none"));
            with_script(0, &["bench", &example, "--runs", "2"], &script("none"));
            assert_eq!(with_script(1, &["compare"], &script("half")).out, plain.out);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_solver_with_its_input_compiled_in_may_answer_on_standard_error() {
    let example = case("example-large.txt").display().to_string();
    with_script(0, &["bench", &example, "--runs", "2"], "echo Answers; echo 10092 9021 >&2");
    with_script(1, &["bench", &example, "--runs", "2"], "echo 1 2; echo 10092 9021 >&2");
}

#[test]
#[cfg(unix)]
fn a_right_sum_in_a_log_on_standard_error_excuses_no_wrong_answer() {
    for answers in ["half", "none '{1} 7'", "off-by-one"] {
        let script = format!(r#"cat > in; "$FAULTY" none < in >&2; "$FAULTY" {answers} < in"#);
        with_script(1, &["compare"], &script);
    }
}
