//! `woes compare` blames a move only once it has ruled out chance and the way a solver reads.

use std::fs;

use tempfile::TempDir;

use crate::compare::FAULTY;
use crate::{Printed, assert_has, case, exits, generated, with_woes_on_path, woes};

/// Runs `woes compare` in a new folder, on a script that gets the input's path as `$0`. The script
/// finds the number of its runs on this very input in `$n`. `real` is the text of a file `real`.
#[track_caller]
fn compare(code: i32, flags: &str, real: &str, script: &str) -> (Printed, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("real"), real).unwrap();
    let count = r#"sum=$(cksum < "$0"); echo "$sum" >> runs; n=$(grep -cx "$sum" runs)"#;
    let mut compare = woes(&format!("compare {flags} -- sh -c"));
    compare.args([&format!("{count}; {script}"), "{}"]).env("FAULTY", &*FAULTY);
    (exits(code, compare.current_dir(&folder)), folder)
}

fn half_blocked() -> String {
    fs::read_to_string(case("pushes/half-blocked.txt")).unwrap()
}

/// Checks that nothing is blamed, and that the script is wrong in its first run on the saved input.
#[track_caller]
fn assert_only_saved(printed: &Printed, folder: &TempDir, script: &str) {
    assert!(!printed.out.contains("deciding") && !printed.out.contains("alone"), "{}", printed.out);
    let mut solver = with_woes_on_path("sh");
    solver.args(["-c", script, "woes-case.txt"]).env("FAULTY", &*FAULTY).env("n", "1");
    let theirs = solver.current_dir(folder).output().unwrap().stdout;
    let mut right = with_woes_on_path("sh");
    right.args(["-c", r#""$0" none < woes-case.txt"#]).arg(&*FAULTY).current_dir(folder);
    assert_ne!(theirs, exits(0, &mut right).out.as_bytes());
}

#[test]
fn a_result_that_varies_is_counted_and_blamed_on_no_move() {
    // With a period of 2, the solver agrees as soon as shrinking starts.
    for (period, right) in [(2, 5), (5, 2)] {
        for (fault, flags) in [("half", ""), ("crash", ""), ("half", "real")] {
            let script = format!(
                r#"test $((n % {period})) = 0 && fault=none; "$FAULTY" ${{fault-{fault}}} < "$0""#
            );
            let real = half_blocked().replace('\n', "\r\n");
            let (printed, folder) = compare(1, flags, &real, &script);
            let tally = format!("the result varies: it was right in {right} of 10 more runs");
            assert_has(&(printed.out.clone() + &printed.err), &tally);
            assert_only_saved(&printed, &folder, &script);
        }
    }
}

/// The solver is wrong on the file in its first run, and never again.
#[test]
fn a_lucky_run_on_the_clean_copy_is_not_put_down_to_the_files_form() {
    let script = r#"test -e ran && fault=none; touch ran; "$FAULTY" ${fault-half} < "$0""#;
    let real = half_blocked().replace('\n', "\r\n");
    let (printed, folder) = compare(1, "real", &real, script);
    assert_has(&printed.err, "not shrunk: the result varies: it was right in 10 of 10 more runs");
    assert_eq!(fs::read_to_string(folder.path().join("woes-case.txt")).unwrap(), real);
}

/// The solver is wrong on every input in all runs but the first, and on some in that one too.
#[test]
fn one_lucky_run_without_the_last_move_does_not_make_it_deciding() {
    let script = r#"test $n = 1 && fault=half; "$FAULTY" ${fault-tenfold} < "$0""#;
    let (printed, folder) = compare(1, "real", &half_blocked(), script);
    assert_has(&printed.out, "shrunk to");
    assert_only_saved(&printed, &folder, script);
}

#[test]
fn a_fault_in_reading_lines_is_named_for_what_it_is() {
    let faults = [
        ("head -n 1", "all moves on one line"),
        ("tail -n 1", "all moves on one line"),
        ("paste -s -d v -", "all moves on one line"),
        (r"tr '\n' v", "no line end among the moves or after them"),
    ];
    for (filter, how) in faults {
        let script = format!(
            r#"(grep '#' "$0"; echo; sed -n '/[<>^v]/p' "$0" | {filter}) | "$FAULTY" none"#
        );
        let (printed, folder) = compare(1, "--shrink-for 8", "", &script);
        assert_has(&printed.out, &format!("it is right when the input has {how}: "));
        assert_only_saved(&printed, &folder, &script);
    }
}

#[test]
fn a_fault_that_needs_one_kind_of_line_end_is_named() {
    let crlf = generated("--size 16x16 --boxes 40 --moves 400").replace('\n', "\r\n");
    for (faults, flags, how) in [("none half", "", "CRLF"), ("half none", "--like real", "LF")] {
        let script = format!(
            r#"set -- {faults}; grep -q "$(printf '\r')" "$0" || shift; "$FAULTY" $1 < "$0""#
        );
        let (printed, folder) = compare(1, flags, &crlf, &script);
        assert_has(&printed.out, &format!("it is right when the input has {how} line ends"));
        assert_only_saved(&printed, &folder, &script);
    }
}

/// The solver finds no moves after CRLF or without a last line end. That happens to give the right
/// sum, since the push that it gets wrong is a blocked one.
#[test]
fn to_agree_by_losing_the_moves_is_no_excuse_for_a_bug() {
    let script = r#"(tr -d '\r' < "$0" | grep '#'; echo; head -n $(wc -l < "$0") "$0" | grep '^[<>^v]*$') |
        "$FAULTY" half"#;
    let real = "########\n##.....#\n#[]....#\n#.@....#\n########\n\n^\n";
    let (printed, _) = compare(1, "real", real, script);
    assert_has(&printed.out, "Before the deciding move");
}

/// Ten more runs of this solver take longer than shrinking may.
#[test]
fn no_cause_is_claimed_that_there_was_no_time_to_test() {
    let script = r#"test $n -gt 2 && sleep 0.5; "$FAULTY" half < "$0""#;
    let (printed, folder) = compare(1, "real --shrink-for 3", &half_blocked(), script);
    assert_has(&printed.out, "there was no time to test what causes it");
    assert_has(&printed.err, "--shrink-for gives it longer");
    assert_only_saved(&printed, &folder, script);
}

#[test]
fn a_solver_that_takes_only_crlf_is_told_how_to_be_checked() {
    let script = r#"grep -q "$(printf '\r')" "$0" && "$FAULTY" none < "$0""#;
    let (printed, _) = compare(1, "", "", script);
    assert_has(&printed.err, "with CRLF line ends, it prints a right sum for the easy input");
    assert_has(&printed.err, "name a file with CRLF line ends: woes compare --like REAL");
    assert_eq!(printed.err.matches("help:").count(), 1, "{}", printed.err);
    compare(0, "--like real --cases 3", &generated("--moves 99").replace('\n', "\r\n"), script);
    assert!(!compare(1, "", "", "false").0.err.contains("CRLF"));
}

#[test]
fn a_right_solver_is_run_once_on_each_input() {
    let (_, folder) = compare(0, "--cases 7", "", r#"woes solve "$0""#);
    assert_eq!(fs::read_to_string(folder.path().join("runs")).unwrap().lines().count(), 7);
}

/// The first run has a limit of its own, so the easy input's time-out does not speak for it.
#[test]
fn the_time_out_of_the_first_run_is_named_beside_that_of_the_easy_input() {
    let (printed, _) = compare(1, "--timeout 0.2", "", "sleep 9999");
    for name in ["generated input 1 of seed 0", "the easy input"] {
        assert_has(&printed.err, &format!("on {name}, the solver timed out after 200.0ms"));
    }
}

/// The solver loses every move after the 16,384th, so no shorter input shows that.
#[test]
fn a_long_list_of_moves_is_shown_by_its_end() {
    let real = format!("#######\n#.@O..#\n#######\n\n{}>\n", "^v".repeat(8192));
    let (printed, folder) =
        compare(1, "real --shrink-for 2", &real, r#""$FAULTY" many-moves < "$0""#);
    let saved = fs::read_to_string(folder.path().join("woes-case.txt")).unwrap().replace('\n', "");
    assert_has(&printed.out, &format!(" moves: …{}\n", &saved[saved.len() - 70..]));
}
