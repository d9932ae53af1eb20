//! `woes compare`, against the solvers of `tests/solvers`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use assert_cmd::Command;

use crate::reference::parser::{self, Puzzle};
use crate::{assert_has, case, exits, generated, listing, woes};

const WOES: &str = env!("CARGO_BIN_EXE_woes");

/// The program built from `tests/solvers/faulty.rs`.
pub static FAULTY: LazyLock<PathBuf> = LazyLock::new(|| {
    escargot::CargoBuild::new().example("faulty").current_release().run().unwrap().path().into()
});

/// Runs `woes compare` on a solver with this `fault`. Checks what is reported and saved, and
/// returns the saved input, which `compare` has shrunk: made as small as it can.
fn shrunk(flags: &str, input: &str, fault: &str) -> Puzzle {
    let folder = tempfile::tempdir().unwrap();
    let solver = &*FAULTY;
    let mut compare = woes(&format!("compare --shrink-for 500 {flags} --"));
    compare.arg(solver).arg(fault).current_dir(&folder).write_stdin(input);
    let printed = exits(1, compare.timeout(Duration::from_secs(600)));

    let text = fs::read(folder.path().join("woes-case.txt")).expect(&printed.err);
    let puzzle = parser::parse(&text, u64::MAX).unwrap();
    let Puzzle { map, moves, .. } = &puzzle;
    let lines = moves.chunks(1000).collect::<Vec<_>>().join(&b'\n');
    assert!(text == map.text(&lines), "the input is clean");
    let border = map
        .tiles
        .iter()
        .flat_map(|row| [&row[0], row.last().unwrap()])
        .chain(&map.tiles[0])
        .chain(map.tiles.last().unwrap());
    assert!({ border }.all(|&tile| tile == b'#'), "the map is walled");
    let theirs = |fault| exits(0, Command::new(solver).arg(fault).write_stdin(&*text)).out;
    assert_ne!(theirs(fault), theirs("none"));

    let in_part_one = printed.out.split_once("shrunk to").unwrap().1.contains("part 1:");
    let map = if in_part_one { map.clone() } else { map.wide() };
    let before = map.clone().after(&moves[..moves.len() - 1]);
    let after = map.after(moves);
    assert_has(&printed.out, &format!("woes says {}, the solver says", after.gps_sum()));
    // These two faults lie in the sum, and need no move.
    if ["wider", "taller"].contains(&fault) {
        assert!(printed.out.ends_with(&format!("At the start:\n{before}")), "{}", printed.out);
    } else {
        let last = char::from(moves[moves.len() - 1]);
        assert_has(&printed.out, &format!("the deciding move, {last}:\n{before}\nAfter it"));
        assert!(printed.out.ends_with(&format!(":\n{after}")));
    }
    let (rows, columns) = (puzzle.map.tiles.len(), puzzle.map.tiles[0].len());
    assert_has(&printed.out, &format!("the map has {rows}x{columns} tiles"));
    let replay = printed.err.split_once("to replay it: woes ").unwrap().1.trim_end();
    assert!(exits(0, woes(replay).current_dir(&folder)).out.ends_with(&format!("\n{after}")));
    assert!(!printed.out.contains("2^32") && !printed.err.contains("starts at row"));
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
fn a_fault_in_long_chains_is_caught_and_shrunk() {
    let Puzzle { map, moves, .. } = shrunk("", "", "long-chain");
    assert_eq!(map.boxes().count(), 21);
    assert!(moves.len() <= 5, "{map:?}");
}

#[test]
fn a_fault_after_many_moves_is_caught_and_shrunk() {
    let Puzzle { map, moves, .. } = shrunk("", "", "many-moves");
    assert_eq!(moves.len(), 16_385);
    assert!(map.boxes().count() <= 2 && moves.chunk_by(u8::eq).count() <= 8, "{map:?}");
}

#[test]
fn a_fault_in_the_sum_is_blamed_on_no_move_and_a_large_map_is_not_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let input = format!("###\n{}#O#\n#@#\n###\n\n<>", "#.#\n".repeat(70));
    let mut compare = woes("compare - --shrink-for 500 --");
    let printed =
        exits(1, compare.arg(&*FAULTY).arg("far-rows").current_dir(&folder).write_stdin(input));
    assert_has(
        &printed.out,
        "woes says 6401, the solver says 4294973697 (they differ by a multiple of 2^32)",
    );
    assert_has(&printed.out, "the map alone is enough");
    assert!(!printed.out.contains("deciding") && !printed.out.contains('#'), "{}", printed.out);
}

/// On an oblong map the solver is wrong whatever its one move is, and crashes without it.
#[test]
#[cfg(unix)]
fn a_move_is_not_called_deciding_unless_the_solver_was_seen_to_agree() {
    let folder = tempfile::tempdir().unwrap();
    let mut compare = woes("compare --oblong --shrink-for 500 -- sh -c");
    compare.args([r#"grep -q '[<>^v]' "$0" && "$1" wider < "$0""#, "{}"]).arg(&*FAULTY);
    let printed = exits(1, compare.current_dir(&folder));
    assert_has(&printed.out, "At the start:");
    assert!(!printed.out.contains("deciding"));
    assert_has(&printed.err, "that input was made to test a crowded map of ");
}

#[test]
fn oblong_maps_come_only_when_asked_for() {
    for fault in ["wider", "taller"] {
        let printed = exits(0, woes("compare --cases 20 --").arg(&*FAULTY).arg(fault));
        assert_has(&printed.err, "--oblong");
        let Puzzle { map, moves, .. } = shrunk("--oblong", "", fault);
        assert_eq!((moves.len(), map.boxes().count()), (1, 1));
        assert_eq!(map.tiles.len() > map.tiles[0].len(), fault == "taller");
    }
    let printed = exits(0, woes("compare --cases 9 --oblong --").arg(&*FAULTY).arg("none"));
    assert_eq!(printed.out, "the solver agrees on 9 generated inputs (seed 0, with --oblong)\n");
}

/// The `picky` solver crashes on a map that is not square, and on a stack of more than 12 boxes.
#[test]
fn generated_maps_are_square_and_their_stacks_low() {
    exits(0, woes("compare --cases 600 --seed 1 --").arg(&*FAULTY).arg("picky"));
}

#[test]
fn an_input_of_real_size_is_shrunk_narrow_or_wide() {
    let narrow = generated("--boxes 40");
    let Puzzle { map, moves, .. } = parser::parse(narrow.as_bytes(), u64::MAX).unwrap();
    for input in [narrow, String::from_utf8(map.wide().text(&moves)).unwrap()] {
        for fault in ["twice", "branch", "half"] {
            assert!(shrunk("-", &input, fault).moves.len() <= 20);
        }
    }
}

#[test]
fn a_correct_solver_passes() {
    let agreed = "the solver agrees on 200 generated inputs (seed 0), and on ";
    assert_has(&exits(0, woes("compare --").arg(&*FAULTY).arg("picky")).out, agreed);
    assert_has(&exits(0, woes("compare --").args([WOES, "solve"])).out, agreed);
    let one = exits(0, woes("compare --cases 1 --").args([WOES, "solve"])).out;
    assert_eq!(one, "the solver agrees on 1 generated input (seed 0)\n");
    exits(0, woes("compare --part 1 --cases 9 --").args([WOES, "solve", "--part", "1", "{}"]));
    exits(0, woes("compare forms/wide-map.txt --").args([WOES, "solve"]));
}

#[test]
fn an_input_is_saved_beside_older_ones() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        exits(1, woes("compare --").arg(&*FAULTY).arg("half").current_dir(&folder));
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
#[cfg(unix)]
fn a_timeout_after_right_answers_needs_no_easy_input() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"test -e ran && sleep 9999; touch ran; exec "$0" none"#;
    let mut compare = woes("compare --timeout 3 -- sh -c");
    let printed = exits(1, compare.arg(script).arg(&*FAULTY).current_dir(&folder));
    assert_has(&printed.err, "on generated input 2 of seed 0, the solver timed out");
    assert!(printed.out.is_empty() && !printed.err.contains("help:"), "{}", printed.err);
}

#[test]
fn a_dash_saves_the_input_alone_on_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let compare = |code, flags: &str, fault| {
        let mut compare = woes(&format!("compare --shrink-for 500 {flags} --"));
        exits(code, compare.arg(&*FAULTY).arg(fault).current_dir(&folder))
    };
    let printed = compare(1, "-o -", "half");
    assert_has(&printed.err, "shrunk to");
    assert_eq!(compare(0, "-o - --cases 1", "none").out, "");
    assert_eq!(listing(folder.path()), [""; 0]);
    compare(1, "-o saved", "half");
    assert_eq!(printed.out, fs::read_to_string(folder.path().join("saved")).unwrap());
}

#[test]
#[cfg(unix)]
fn a_missing_answer_is_named() {
    let script = r#"case $0 in *small.txt) echo oops;; *) woes solve "$0";; esac"#;
    let printed = exits(1, woes("compare example-small.txt -- sh -c").args([script, "{}"]));
    assert_has(&printed.err, "printed no answer to part 1");
    assert_has(&printed.err, "  | oops\n");
}

#[test]
fn a_folder_called_dash_is_not_standard_output() {
    let printed = exits(1, &mut woes("compare --output=-/ -- ./absent"));
    assert_has(&printed.err, "cannot write -/: it is a directory");
}

#[test]
fn a_command_that_cannot_be_run_is_named() {
    let printed = exits(1, &mut woes("compare example-small.txt -- ./absent"));
    assert_has(&printed.err, "cannot run ./absent");
}

#[test]
fn leaving_the_command_out_is_wrong_usage() {
    assert_has(&exits(2, &mut woes("compare example-small.txt")).err, "<COMMAND>");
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

/// The solver answers a few times, and then never again.
#[test]
#[cfg(unix)]
fn shrinking_gives_up_on_a_solver_that_hangs_and_saves_the_input() {
    let input = generated("--boxes 40");
    // Its first run is on the input, and the next four on the probes that show where it
    // prints its answers.
    for answered in [5, 6] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            r#"echo >> runs; test $(wc -l < runs) -le {answered} || sleep 9999; exec "$0" half"#
        );
        let mut compare = woes("compare - --timeout 9999 --shrink-for 0.9 -- sh -c");
        let printed =
            exits(1, compare.arg(script).arg(&*FAULTY).current_dir(&folder).write_stdin(&*input));
        let runs = fs::read_to_string(folder.path().join("runs")).unwrap().len();
        assert!(runs <= answered + 1, "{runs} runs");
        assert_has(&printed.err, "--shrink-for gives it longer");
        assert!(!printed.out.contains("deciding"));
        assert_eq!(fs::read_to_string(folder.path().join("woes-case.txt")).unwrap(), input);
    }
}

#[test]
fn an_input_of_150k_moves_is_shrunk() {
    let input = generated("--boxes 40 --moves 150k");
    assert!(shrunk("-", &input, "half").moves.len() <= 20);
}

#[test]
fn saved_answers_and_joined_moves_are_shrunk_from_a_clean_copy() {
    let clean = fs::read_to_string(case("pushes/half-blocked.txt")).unwrap();
    assert!(shrunk("-", &format!("{clean}\n1\n305\n"), "half").moves.len() <= 20);

    // The solver wants a blank line, so it gets one.
    #[cfg(target_os = "linux")]
    {
        let folder = tempfile::tempdir().unwrap();
        let joined = clean.replacen("\n\n", "", 1);
        let mut compare = woes("compare - -- sh -c");
        compare.arg(r#"sed 's/#\([<>^v]\)/#\n\n\1/' | "$0" half"#).arg(&*FAULTY);
        assert_has(&exits(1, compare.current_dir(&folder).write_stdin(joined)).out, "shrunk to");
    }
}
