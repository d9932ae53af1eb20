//! `woes compare`, against the solvers of `tests/solvers`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use assert_cmd::Command;

use crate::reference::parser::{self, Puzzle};
use crate::{assert_has, case, exits, listing, woes};

const WOES: &str = env!("CARGO_BIN_EXE_woes");

pub static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| {
    escargot::CargoBuild::new().example("faulty").current_release().run().unwrap().path().into()
});

/// Compares with a faulty solver. Checks what is reported and saved, and gives the saved input.
fn shrunk(flags: &str, input: &str, fault: &str) -> Puzzle {
    let (folder, solver) = (tempfile::tempdir().unwrap(), &*FAULTY);
    let mut compare = woes(&format!("compare {flags} --"));
    compare.arg(solver).arg(fault).current_dir(&folder).write_stdin(input);
    let printed = exits(1, compare.timeout(Duration::from_secs(30)));

    let text = fs::read(folder.path().join("woes-case.txt")).expect(&printed.err);
    let puzzle = parser::parse(&text, u64::MAX).unwrap();
    let Puzzle { map, moves, .. } = &puzzle;
    assert_eq!(text, map.text(moves), "the input is clean");
    let rim = map
        .tiles
        .iter()
        .flat_map(|row| [&row[0], row.last().unwrap()])
        .chain(&map.tiles[0])
        .chain(map.tiles.last().unwrap());
    assert!({ rim }.all(|&tile| tile == b'#'), "the map is walled");
    let theirs = |fault| exits(0, Command::new(solver).arg(fault).write_stdin(&*text)).out;
    assert_ne!(theirs(fault), theirs("none"));

    let map = if fault == "chain" { map.clone() } else { map.wide() };
    let (before, after) = (map.clone().after(&moves[..moves.len() - 1]), map.after(moves));
    assert_has(&printed.out, &format!("woes says {}, the solver says", after.gps_sum()));
    assert_has(&printed.out, &format!(":\n{before}\nAfter it"));
    assert!(printed.out.ends_with(&format!(":\n{after}")));
    puzzle
}

#[test]
fn each_fault_is_caught_from_generated_inputs_and_shrunk() {
    for fault in ["twice", "branch", "half", "chain"] {
        for seed in 0..3 {
            let Puzzle { map, moves, .. } = shrunk(&format!("--seed {seed}"), "", fault);
            assert!(moves.len() <= 20 && map.boxes().count() <= 8, "{fault} {seed}: {map:?}");
        }
    }
}

#[test]
fn a_puzzle_size_input_is_shrunk_narrow_or_wide() {
    let narrow = exits(0, &mut woes("generate --boxes 40")).out;
    let Puzzle { map, moves, .. } = parser::parse(narrow.as_bytes(), u64::MAX).unwrap();
    for input in [narrow, String::from_utf8(map.wide().text(&moves)).unwrap()] {
        for fault in ["twice", "branch", "half"] {
            assert!(shrunk("-", &input, fault).moves.len() <= 20);
        }
    }
}

#[test]
fn a_correct_solver_passes() {
    let agreed = "the solver agrees on 200 generated inputs (seed 0)\n";
    assert_eq!(exits(0, woes("compare --").arg(&*FAULTY).arg("none")).out, agreed);
    assert_eq!(exits(0, woes("compare --").args([WOES, "solve"])).out, agreed);
    exits(0, woes("compare --part 1 --cases 9 --").args([WOES, "solve", "--part", "1", "{}"]));
    exits(0, woes("compare forms/wide-map.txt --").args([WOES, "solve"]));
}

#[test]
fn a_crash_is_reported_and_its_input_saved_beside_older_ones() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let printed = exits(1, woes("compare --").arg(&*FAULTY).current_dir(&folder));
        assert_has(&printed.err, "the solver crashed");
        assert_has(&printed.err, "usage: faulty");
    }
    assert_eq!(listing(folder.path()), ["woes-case-2.txt", "woes-case.txt"]);
}

#[test]
#[cfg(unix)]
fn both_ends_of_a_long_crash_report_are_shown() {
    let folder = tempfile::tempdir().unwrap();
    let script = "echo cause >&2; seq 1000 >&2; echo ending >&2; exit 3";
    let printed = exits(1, woes("compare -- sh -c").arg(script).current_dir(&folder));
    let quoted: Vec<_> = printed.err.lines().filter_map(|line| line.strip_prefix("  | ")).collect();
    assert_eq!(quoted.join(" "), "cause 1 2 3 4 5 … 996 997 998 999 1000 ending");
}

#[test]
fn missing_answers_and_missing_commands_are_named() {
    let printed =
        exits(1, woes("compare example-small.txt --").args([WOES, "solve", "--part", "1"]));
    assert_has(&printed.err, "no answers that can be found");
    assert_has(
        &exits(1, &mut woes("compare example-small.txt -- ./absent")).err,
        "cannot run ./absent",
    );
    exits(2, &mut woes("compare example-small.txt"));
}

#[test]
fn a_solver_that_only_misreads_the_file_is_told_so() {
    // The solver takes `o` for floor and skips `V`.
    let printed = exits(
        1,
        woes("compare").arg(case("forms/letter-case.txt")).arg("--").arg(&*FAULTY).arg("none"),
    );
    assert_has(&printed.err, "a clean, walled copy shows no difference");
}
