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
    let script = r#"grep -q '@O\.' "$0" && grep -qE '^>\s*$' "$0" && exit 3; woes solve "$0""#;
    let (printed, _) = fails("-", "#####\n#@O.#\n#####\n\n>\n", &["sh", "-c", script, "{}"]);
    assert_has(&printed.out, "Before the deciding move, >, in part 1:");
    assert!(!printed.out.contains("part 2"), "{}", printed.out);
}

/// The last move meets a box in both parts, so only the output can tell which has crashed.
#[test]
fn a_crash_after_one_right_answer_is_the_other_parts() {
    for (right, crashing) in [(1, 2), (2, 1)] {
        let script = format!(
            r#"sum=$(woes solve --part {right} "$0"); echo "Part {right}: $sum"
            test "$("$FAULTY" no-push {{1}} < "$0")" = "$(woes solve --part 1 "$0")" || exit 3
            echo "Part {crashing}: $(woes solve --part {crashing} "$0")""#
        );
        let input = "#####\n#...#\n#.O.#\n#.@.#\n#####\n\n<>^\n";
        let (printed, _) = fails("-", input, &["sh", "-c", &script, "{}"]);
        assert_has(&printed.out, &format!("Before the deciding move, ^, in part {crashing}:"));
        assert!(!printed.out.contains(&format!("in part {right}")), "{}", printed.out);
        assert_has(&printed.err, &format!("woes trace woes-case.txt --part {crashing}"));
    }
}

#[test]
fn an_input_that_has_lost_nothing_is_not_called_shrunk() {
    let input = "#####\n#@O.#\n#####\n\n>\n";
    let (printed, saved) = fails("-", input, &[FAULTY.to_str().unwrap(), "no-push"]);
    assert_has(&printed.out, "nothing was removed from its 1 move: >");
    assert!(!(printed.out + &printed.err).contains("shrunk"));
    assert_eq!(saved.unwrap(), input);
}

/// This is what PowerShell makes of `./day15 {}`.
#[test]
fn braces_that_powershell_has_replaced_are_pointed_out() {
    let words = ["false", "-encodedCommand", "", "-inputFormat", "xml", "-outputFormat", "text"];
    let (printed, _) = fails("", "", &words);
    assert_has(&printed.err, r#"PowerShell turns a bare {} into -encodedCommand; write "{}""#);
    assert!(!printed.err.contains("among its arguments"), "{}", printed.err);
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
    assert_has(&printed.err, &format!("test a row of {longest} boxes"));
    assert!(!printed.err.contains("help:") && printed.out.is_empty(), "{}", printed.err);
}

#[test]
fn a_time_out_on_the_easy_input_too_may_be_a_build() {
    let (printed, _) = fails("--timeout 0.1", "", &["sleep", "9999"]);
    let hints: Vec<_> = printed.err.lines().filter(|line| line.starts_with("help:")).collect();
    assert_has(hints[0], "`cargo run`, may need a longer --timeout");
    assert_has(hints[1], "--input-as");
    assert_has(&printed.err, "--like");
    assert!(!fails("", "", &["false"]).0.err.contains("longer --timeout"));
}

#[test]
fn right_answers_with_a_bad_exit_status_are_called_right() {
    let solver = ["sh", "-c", "woes solve; echo took 3 ms; exit 2"];
    let (printed, _) = fails("", "", &solver);
    assert_has(&printed.err, "crashed (exit status: 2)");
    assert_has(&printed.err, "its answers are right");
    assert_eq!(printed.err.matches("help:").count(), 1, "{}", printed.err);

    let (printed, _) = fails("", "", &["sh", "-c", "woes solve --part 1; exit 2"]);
    assert!(!printed.err.contains("its answers are right"), "{}", printed.err);
    assert_has(&printed.err, "wrap it");
    assert_has(&printed.err, "check that with --part 1");
}

#[test]
fn braces_inside_an_argument_are_left_alone_and_pointed_out() {
    let (printed, _) = fails("", "", &["cat", "--input={}"]);
    assert_has(&printed.err, "only as a whole argument, and so not in `--input={}`");
    assert!(!fails("", "", &["false", "{}"]).0.err.contains("whole argument"));
    exits(0, woes("compare --cases 2 -- sh -c").arg(r#"test "{}" = "{""}" && woes solve"#));
}

#[test]
fn a_first_run_that_builds_gets_longer_and_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes("compare --cases 2 -- sh -c");
    compare.arg("test -e built || sleep 11; touch built; woes solve").current_dir(&folder);
    assert_eq!(exits(0, &mut compare).err.matches("its first run gets 120s").count(), 1);
}

#[test]
fn a_shells_operator_is_pointed_out() {
    for operator in ["<", ">", "|"] {
        let (printed, _) = fails("", "", &["cat", operator, "{}"]);
        assert_has(&printed.err, "there is no shell");
    }
    assert!(!fails("", "", &["sh", "-c", "cat | false"]).0.err.contains("no shell"));
}

/// The solver crashes after its bug has shown, and with the same status if there are no moves.
#[test]
fn a_crash_on_an_empty_list_is_not_blamed_on_the_map() {
    let script = r#"grep -q '[<>^v]' "$0" || exit 3
        test "$("$FAULTY" no-push < "$0")" = "$("$FAULTY" none < "$0")" && exec woes solve "$0"
        test $(tr -cd '<>^v' < "$0" | wc -c) -ge 3 && exit 3; exit 4"#;
    let (printed, _) = fails("", "", &["sh", "-c", script, "{}"]);
    assert_has(&printed.out, "the solver crashes (exit status: 3)");
    assert!(!printed.out.contains("the map alone"), "{}", printed.out);
}

#[test]
fn a_map_past_the_limit_is_not_shrunk_and_the_note_says_that_nothing_was_saved() {
    let script = r#"test $(wc -c < "$0") -gt 100000000 && exit 3; woes solve "$0""#;
    let input = generated("--size 10001x10000 --moves 9");
    let (printed, saved) = fails("-", &input, &["sh", "-c", script, "{}"]);
    assert_has(&printed.err, "nothing was saved");
    assert_eq!(saved, None);
}

/// The solver never pushes on a map of over 5M tiles.
#[test]
fn a_fault_that_needs_a_large_map_gets_its_deciding_move() {
    let script = r#"test $(wc -c < "$0") -lt 5500000 && exec woes solve "$0"
        grep '#' "$0" | woes solve"#;
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes("compare - --shrink-for 30 -- sh -c");
    compare.args([script, "{}"]).write_stdin(generated("--size 2400x2400 --moves 1M"));
    let printed = exits(1, compare.current_dir(&folder));
    assert_has(&printed.out, "Before the deciding move");
    assert_has(&printed.err, "woes trace woes-case.txt --part 1 --around 10");
}
