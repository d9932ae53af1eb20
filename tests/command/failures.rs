//! What `woes compare` says and does when a solver crashes or times out.

use std::fs;

use assert_cmd::Command;

use crate::compare::FAULTY;
use crate::{Printed, assert_has, exits, generated, woes};

/// Runs `woes compare` in an empty folder, on a solver that must fail. `$FAULTY` is the tests'
/// solver. Returns what was printed, and the input that was saved, if any.
#[track_caller]
fn fails(flags: &str, input: &str, solver: &[&str]) -> (Printed, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes(&format!("compare --shrink-for 100 {flags} --"));
    compare.args(solver).env("FAULTY", &*FAULTY).current_dir(&folder).write_stdin(input);
    (exits(1, &mut compare), fs::read_to_string(folder.path().join("woes-case.txt")).ok())
}

/// The `crash` solver has a second crash, with another exit status, which any map of few rows
/// shows.
#[test]
fn a_crash_is_shrunk_and_keeps_its_exit_status() {
    let real = generated("--size 20x20 --boxes 45 --moves 2k");
    for flags in ["", "-", "--like -"] {
        let (printed, saved) = fails(flags, &real, &[FAULTY.to_str().unwrap(), "crash"]);
        assert_has(&printed.out, "the solver crashes (exit status: 3)");
        assert_has(&printed.out, "Before the deciding move");
        assert!(!printed.err.contains("help:"), "{}", printed.err);
        let saved = saved.unwrap();
        assert!(saved.matches('O').count() <= 4, "{saved}");
        assert!(saved.len() < 150 || flags.contains("--like") && saved.len() == real.len());
        exits(3, Command::new(&*FAULTY).arg("crash").write_stdin(saved));
    }
}

/// Both crashes have the same exit status, as all of Python's have.
#[test]
fn the_last_box_stays_and_the_saved_crash_is_quoted() {
    let script = r#"grep -q O "$0" || { echo no box >&2; exit 3; }
        "$FAULTY" crash < "$0" || { echo $(wc -c < "$0") bytes >&2; exit 3; }"#;
    let (printed, saved) = fails("", "", &["sh", "-c", script, "{}"]);
    let saved = saved.unwrap();
    assert!(saved.contains('O') && saved.len() < 150, "{saved}");
    let quoted: Vec<_> = printed.err.lines().filter_map(|line| line.strip_prefix("  | ")).collect();
    assert_eq!(quoted, [format!("{} bytes", saved.len())]);
}

/// In part 2 the robot's one move takes it only to the second half of its own tile.
#[test]
fn a_crash_is_drawn_only_in_the_part_whose_last_move_meets_a_box() {
    let script = r#"grep -q '@O\.' "$0" && grep -q '^>$' "$0" && exit 3; woes solve "$0""#;
    let (printed, _) = fails("-", "#####\n#@O.#\n#####\n\n>\n", &["sh", "-c", script, "{}"]);
    assert_has(&printed.out, "Before the deciding move, >, in part 1:");
    assert!(!printed.out.contains("part 2"), "{}", printed.out);
}

/// The solver crashes on the file, whose lines end in CRLF, and in another way on a clean copy.
#[test]
fn another_crash_on_the_clean_copy_is_not_taken_for_none() {
    let script =
        r#"grep -q '#@O.#.$' "$0" && exit 3; grep -q '#@O.#' "$0" && exit 4; woes solve "$0""#;
    let input = "#####\r\n#@O.#\r\n#####\r\n\r\n>\r\n";
    let (printed, _) = fails("-", input, &["sh", "-c", script, "{}"]);
    assert_has(&printed.err, "but the solver then crashed (exit status: 4)");
    assert!(!printed.err.contains("shows no crash"), "{}", printed.err);
}

#[test]
fn answers_on_standard_error_get_the_one_hint_that_helps() {
    let (printed, saved) = fails("", "", &["sh", "-c", "echo hello; woes solve >&2"]);
    assert_has(&printed.err, "on standard output:\n  | hello\n");
    assert_has(&printed.err, "on standard error:\n  | part 1: ");
    assert_has(&printed.err, "2>&1");
    assert_eq!((printed.err.matches("help:").count(), saved), (1, None), "{}", printed.err);
}

/// The solver is right on a map of 50 columns, and on any other prints nonsense.
#[test]
fn to_be_right_only_at_a_real_size_is_not_enough_for_blame() {
    let script =
        r#"grep -qE '^#{50}$' "$0" && exec "$FAULTY" half < "$0"; "$FAULTY" tenfold < "$0""#;
    for flags in ["", "-"] {
        let (printed, saved) = fails(flags, &generated(""), &["sh", "-c", script, "{}"]);
        assert_has(&printed.err, "--like");
        assert_eq!((printed.err.matches("help:").count(), saved), (1, None), "{}", printed.err);
    }
}

#[test]
fn a_time_out_on_a_hard_input_names_what_is_hard_and_gets_no_hint() {
    let script = r#"grep -q O{21} -E "$0" && sleep 9999; "$FAULTY" none < "$0""#;
    let (printed, saved) = fails("--cases 10 --timeout 2", "", &["sh", "-c", script, "{}"]);
    assert_has(&printed.err, "on generated input 9 of seed 0, the solver timed out");
    let longest = saved.unwrap().split(|tile| tile != 'O').map(str::len).max().unwrap();
    assert_has(&printed.err, &format!("has a row of {longest} boxes"));
    assert!(!printed.err.contains("help:") && printed.out.is_empty(), "{}", printed.err);
}

#[test]
fn a_time_out_on_the_easy_input_too_may_be_a_build() {
    let (printed, _) = fails("--timeout 0.1", "", &["sleep", "9999"]);
    for hint in ["`cargo run`, may need a longer --timeout", "--input-as", "--like"] {
        assert_has(&printed.err, hint);
    }
    assert!(!fails("", "", &["false"]).0.err.contains("longer --timeout"));
}

/// Runs `compare` again with the shell script that a hint shows after `sh -c`.
fn follow_the_hint(printed: &Printed, arguments: &[&str]) {
    let script = printed.err.split_once("-- sh -c '").unwrap().1.split_once("' sh ").unwrap().0;
    let script = script.replace("./day15", r#"sh -c 'woes solve "${0#--input=}"'"#);
    exits(0, woes("compare --cases 2 -- sh -c").args([&script, "sh"]).args(arguments));
}

#[test]
fn right_answers_with_a_bad_exit_status_are_called_right() {
    let solver = ["sh", "-c", "woes solve; echo took 3 ms; exit 2"];
    let (printed, _) = fails("", "", &solver);
    assert_has(&printed.err, "crashed (exit status: 2)");
    assert_has(&printed.err, "its answers are right");
    assert_eq!(printed.err.matches("help:").count(), 1, "{}", printed.err);
    follow_the_hint(&printed, &solver);

    let (printed, _) = fails("", "", &["sh", "-c", "woes solve --part 1; exit 2"]);
    assert!(!printed.err.contains("its answers are right"), "{}", printed.err);
    assert_has(&printed.err, "wrap it");
}

#[test]
fn braces_inside_an_argument_are_left_alone_and_pointed_out() {
    let (printed, _) = fails("", "", &["cat", "--input={}"]);
    assert_has(&printed.err, "only as a whole argument, and so not in `--input={}`");
    follow_the_hint(&printed, &["{}"]);
    assert!(!fails("", "", &["false", "{}"]).0.err.contains("whole argument"));
    exits(0, woes("compare --cases 2 -- sh -c").arg(r#"test "{}" = "{""}" && woes solve"#));
}
