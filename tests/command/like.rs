//! `woes compare --like`, against a solver that crashes on any input of another form.

use std::fs;

use tempfile::TempDir;

use crate::compare::FAULTY;
use crate::reference::parser::{self, Puzzle};
use crate::{Printed, assert_has, case, exits, generated, listing, woes};

/// An output format in which the answers are not the last integers. To find them, `compare` has to
/// run the solver on extra inputs, which must have the right form too.
const TIMED: &str = "{1} in {ms} ms\n{2} in {ms} ms";

/// A folder with an input called `real`, whose form the solver counts on.
struct Folder(TempDir);

impl Folder {
    fn new(real: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("real"), real).unwrap();
        Self(folder)
    }

    #[track_caller]
    fn compare(&self, code: i32, flags: &str, solver: &[&str]) -> Printed {
        let mut compare = woes(&format!("compare --shrink-for 100 {flags} --"));
        exits(
            code,
            compare.arg(&*FAULTY).args(solver).env("ONLY_LIKE", "real").current_dir(&self.0),
        )
    }

    fn puzzle(&self, name: &str) -> Puzzle {
        parser::parse(&fs::read(self.0.path().join(name)).unwrap(), u64::MAX).unwrap()
    }
}

#[test]
fn a_right_solver_passes_only_with_inputs_in_its_form() {
    let lf = generated("--moves 2500");
    let reals = [
        lf.replace('\n', "\r\n"),
        lf.trim_end().into(),
        lf,
        generated("--size 17x31 --moves 77"),
        fs::read_to_string(case("example-large.txt")).unwrap(),
        fs::read_to_string(case("example-small.txt")).unwrap(),
    ];
    for real in reals {
        let folder = Folder::new(real);
        assert_has(&folder.compare(1, "", &["none"]).err, "--like REAL");
        let printed = folder.compare(0, "--like real --cases 3", &["none", TIMED]);
        assert_eq!(printed.out, "the solver agrees on 3 generated inputs (seed 0, like real)\n");
    }
}

#[test]
fn inputs_are_valid_in_every_form_that_solve_reads() {
    let forms = ["title", "utf16le", "cr", "commas", "indented", "letter-case", "answers-below"];
    for form in forms {
        let mut compare = woes(&format!("compare --like forms/{form}.txt --cases 3 --"));
        exits(0, compare.args([env!("CARGO_BIN_EXE_woes"), "solve"]));
    }
}

#[test]
fn a_solver_that_fails_in_that_form_too_is_not_pointed_to_like() {
    let printed = Folder::new(generated("--moves 9")).compare(1, "--like real", &[]);
    assert_has(&printed.err, "usage: faulty");
    assert!(!printed.err.contains("--like"), "{}", printed.err);
}

#[test]
#[cfg(unix)]
fn inputs_differ_from_the_real_one_but_have_its_shares_of_walls_and_boxes() {
    let folder = Folder::new(generated("--walls 20 --boxes 10 --moves 9 --seed 5"));
    let mut compare = woes("compare --like real --cases 1 -- sh -c");
    exits(0, compare.arg("tee first | woes solve").current_dir(&folder.0));
    let real = folder.puzzle("real");
    let first = folder.puzzle("first");
    assert!(real.map.tiles != first.map.tiles && real.moves != first.moves);
    for tile in *b"#O" {
        let count = |it: &Puzzle| it.map.tiles.concat().iter().filter(|&&it| it == tile).count();
        assert!(count(&real).abs_diff(count(&first)) < count(&real) / 4);
    }
}

#[test]
fn a_shrunk_input_keeps_the_form_and_the_report_shows_what_matters() {
    let real = generated("--size 30x30 --boxes 40 --moves 2500").replace('\n', "\r\n");
    for (fault, file) in [("half", ""), ("twice", ""), ("chain", ""), ("half", "real")] {
        let folder = Folder::new(real.trim_end());
        let printed = folder.compare(1, &format!("{file} --like real -o saved"), &[fault, TIMED]);
        assert_has(&folder.compare(1, "saved --like real", &[fault]).out, "differs on saved");
        folder.compare(0, "saved", &["none"]);

        let report = printed.out.split_once("shrunk to ").expect(&printed.err).1;
        let count: usize = report.split(' ').next().unwrap().parse().unwrap();
        let Puzzle { map, moves, .. } = folder.puzzle("saved");
        assert!(count <= 20 && map.boxes().count() <= 8, "{report}");
        let map = if report.contains("part 1:") { map } else { map.wide() };
        let after = map.clone().after(&moves[..count]);
        assert!(after.boxes().eq(map.after(&moves).boxes()), "the other moves push nothing");
        assert_has(report, &format!("woes says {},", after.gps_sum()));

        let shown = report.rsplit_once(":\n").unwrap().1;
        let whole = after.to_string();
        let without_walls = |map: &str| map.replace(['#', '\n'], "");
        // A row of filling has one tile of floor.
        let is_shown = |row: &&str| without_walls(row).len() > 2 || row.contains(['@', 'O', '[']);
        let rows = |map: &str| map.lines().filter(is_shown).map(without_walls).collect::<Vec<_>>();
        assert_eq!(rows(shown), rows(&whole));
        assert!(shown.lines().count() <= 12, "{report}");
    }
}

/// The solver ends the map at the first inner row of walls, which no real input has.
#[test]
#[cfg(unix)]
fn a_saved_input_passes_once_the_fault_is_mended() {
    let solver = r#"awk '!is_cut || !/#/; NR > 1 && /^#+$/ { is_cut = 1 }' | "$0" $1 || echo 0 0"#;
    for flags in ["--like real", ""] {
        let folder = Folder::new(generated("--boxes 40 --moves 2500"));
        let compare = |code, flags: &str, fault| {
            let mut compare = woes(&format!("compare {flags} -- sh -c"));
            exits(code, compare.arg(solver).arg(&*FAULTY).arg(fault).current_dir(&folder.0))
        };
        assert_has(&compare(1, &format!("{flags} -o saved"), "half").out, "deciding move");
        compare(0, "saved", "none");
        let rows = folder.puzzle("saved").map.tiles;
        assert_eq!(rows.iter().filter(|row| row.iter().all(|&tile| tile == b'#')).count(), 2);
    }
}

#[test]
fn an_input_with_a_fault_gets_the_error_that_solve_gives() {
    for file in ["errors/short-row.txt", "errors/bad-last-byte.txt", "absent.txt"] {
        let printed = exits(1, &mut woes(&format!("compare --like {file} -- ./absent")));
        assert_eq!(printed.err, exits(1, woes("solve").arg(file)).err);
    }
}

#[test]
fn an_input_that_is_no_model_for_others_is_refused() {
    let causes = [("wide-map", "`[]`"), ("no-outer-wall", "no wall"), ("no-moves", "has no moves")];
    for (form, cause) in causes {
        let folder = Folder::new(fs::read(case(&format!("forms/{form}.txt"))).unwrap());
        let printed = folder.compare(1, "--like real", &["none"]);
        assert_has(printed.err.split_once("cannot make inputs like real: ").unwrap().1, cause);
        assert_eq!(listing(folder.0.path()), ["real"]);
    }
}
