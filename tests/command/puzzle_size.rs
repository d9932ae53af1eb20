//! The puzzle-size inputs that follow the usual ones of `woes compare`.

use std::fs;

use crate::compare::FAULTY;
use crate::{Printed, assert_has, exits, woes};

/// Runs `woes compare` on a right solver, which first runs `action` on a puzzle-size input. The
/// file `last` gets that input, and `runs` a byte. Also returns what those two files hold.
fn compare(code: i32, flags: &str, action: &str) -> (Printed, String, usize) {
    let folder = tempfile::tempdir().unwrap();
    // One of the probes has the same size, but its robot only steps to and fro.
    let script = format!(
        r#"if test $(wc -c < "$0") = 22571 && ! grep -qE '(<>){{99}}' "$0"; then
            cp "$0" last; echo >> runs; {action}
        fi
        woes solve "$0""#
    );
    let mut compare = woes(&format!("compare {flags} -- sh -c"));
    let printed = exits(code, compare.args([&script, "{}"]).current_dir(&folder));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap_or_default();
    (printed, read("last"), read("runs").len())
}

#[test]
fn the_closing_line_counts_them_and_cases_turns_them_off() {
    let (printed, _, runs) = compare(0, "", "true");
    assert!((1..=200).contains(&runs));
    assert_has(&printed.out, &format!("(seed 0), and on {runs} more of puzzle size\n"));
    assert_eq!(compare(0, "--cases 200", "true").2, 0);
}

#[test]
fn a_fault_that_only_they_show_is_caught() {
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes("compare --shrink-for 1 --");
    let printed = exits(1, compare.arg(&*FAULTY).arg("rare").current_dir(&folder));
    assert_has(&printed.out, "the solver differs on puzzle-size input ");
}

#[test]
fn a_failure_can_be_had_again_from_its_seed() {
    let (printed, second, _) = compare(1, "", "test $(wc -c < runs) = 2 && exit");
    assert_has(&printed.err, "on puzzle-size input 2 of seed 0");
    let seed = printed.err.split_once("with --seed ").unwrap().1.split(' ').next().unwrap();
    let (_, first, runs) = compare(1, &format!("--seed {seed}"), "exit");
    assert!((first, runs) == (second, 1));
}

#[test]
fn a_solver_that_is_too_slow_for_them_passes_but_one_that_hangs_on_a_later_one_does_not() {
    let (printed, ..) = compare(0, "", "sleep 9999");
    assert_has(&printed.out, "and on 0 more");
    assert_has(&printed.err, "takes too long to be checked on puzzle-size inputs");
    let (printed, ..) = compare(1, "--timeout 3", "test $(wc -c < runs) = 2 && sleep 9999");
    assert_has(&printed.err, "on puzzle-size input 2 of seed 0, the solver timed out");
}
