//! `--input-as`: solvers that read a fixed file, and the folders that they live in.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;

use crate::compare::FAULTY;
use crate::{Printed, assert_has, case, exits, listing, woes};

/// A user's files: `home/aoc` is the current folder.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir(home.0.path().join("tmp")).unwrap();
        home.write("inputs/2024/15.txt", &fs::read_to_string(case("example-large.txt")).unwrap());
        home
    }

    /// A user whose `home/aoc` lies in a git repository, `home`.
    fn in_repository() -> Self {
        let home = Self::new();
        home.write("../.git/HEAD", "mine");
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("home/aoc").join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn script(&self, name: &str, text: &str) {
        self.write(name, &format!("#!/bin/sh\nset -e\n{text}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Runs `woes`, which must change no file and leave none, except the input that `compare`
    /// saves.
    #[track_caller]
    fn woes(&self, code: i32, words: &str) -> Printed {
        self.run(code, &mut woes(words))
    }

    /// Runs `woes compare` on a shell's command line.
    #[track_caller]
    fn shell(&self, code: i32, line: &str) -> Printed {
        self.run(code, woes(&format!("compare {FLAGS} -- sh -ec")).arg(line))
    }

    #[track_caller]
    fn run(&self, code: i32, command: &mut Command) -> Printed {
        let before = contents(self.0.path());
        command.current_dir(self.path("")).env("FAULTY", &*FAULTY);
        let printed = exits(code, command.env("TMPDIR", self.0.path().join("tmp")));
        let mut after = contents(self.0.path());
        after.retain(|(path, _)| !path.ends_with("aoc/woes-case.txt"));
        assert!(before == after, "{command:?} changed the user's files");
        printed
    }
}

/// Every path below a folder, with the text of each file.
fn contents(folder: &Path) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let below = |name| {
        let path = folder.join(name);
        let is_folder = path.is_dir() && !path.is_symlink();
        let inside = if is_folder { contents(&path) } else { Vec::new() };
        [(path.clone(), fs::read(path).ok())].into_iter().chain(inside)
    };
    listing(folder).into_iter().flat_map(below).collect()
}

const FLAGS: &str = "--cases 5 --input-as inputs/2024/15.txt";
const SOLVE: &str = r#""$FAULTY" none < inputs/2024/15.txt"#;

#[test]
fn a_fixed_name_gets_our_input_and_the_users_stays() {
    let home = Home::new();
    home.script("day15", r#""$FAULTY" "$1" < inputs/2024/15.txt"#);
    assert_has(&home.woes(1, "compare -- ./day15 none").err, "--input-as PATH");
    let wrong_path = home.woes(1, "compare --input-as input.txt -- ./day15 none");
    assert_has(&wrong_path.err, "another file than input.txt");
    assert_eq!(listing(&home.path("")), ["day15", "inputs"]);

    home.woes(0, &format!("compare {FLAGS} -- ./day15 none"));
    home.woes(0, "compare inputs/2024/15.txt --input-as ./inputs/2024/15.txt -- ./day15 none");
    let others = ["example-small.txt", "example-wide.txt"].map(|it| case(it).display().to_string());
    let bench = format!("bench {} --runs 2 --input-as inputs/2024/15.txt", others.join(" "));
    home.woes(0, &format!("{bench} -- ./day15 none"));
    let printed = home.woes(1, "compare --input-as inputs/2024/15.txt -- ./day15 half");
    assert_has(&printed.out, "shrunk to");
    assert_eq!(listing(&home.path("")), ["day15", "inputs", "woes-case.txt"]);
}

#[test]
fn a_script_finds_the_input_from_its_real_path() {
    let home = Home::new();
    let input = r#""$(dirname "$(readlink -f "$0")")/../inputs/2024/15.txt""#;
    home.script("2024/15.sh", &format!(r#""$FAULTY" none < {input}"#));
    home.script("run", "2024/15.sh");
    symlink(home.path("2024/15.sh"), home.path("today")).unwrap();
    let absolute = home.path("2024/15.sh").display().to_string();
    for command in ["2024/15.sh", "sh ./2024/15.sh", "./run", "./today", "../aoc/run", &absolute] {
        home.woes(0, &format!("compare {FLAGS} -- {command}"));
    }
    home.shell(0, &format!("{absolute} 2>&1"));
}

#[test]
fn a_named_path_outside_the_copy_is_used_where_it_is() {
    let home = Home::new();
    home.script("../common/solve", r#"test "${PWD##*/}" = aoc; . "${0%/*}/helper""#);
    home.write("../common/helper", SOLVE);
    home.woes(0, &format!("compare {FLAGS} -- ../common/solve"));
}

#[test]
fn the_copy_starts_at_the_repository_unless_that_is_the_home_folder() {
    let (outside, inside) = (Home::new(), Home::in_repository());
    for home in [&outside, &inside] {
        home.write("../common/helper", SOLVE);
        home.script("day15", ". ../common/helper");
    }
    let words = format!("compare {FLAGS} -- ./day15");
    inside.woes(0, &words);
    inside.shell(0, r#"test "$(git rev-parse --show-toplevel)" = "${PWD%/aoc}"; ./day15"#);
    assert_has(&outside.woes(1, &words).err, "home/aoc; a file that the command names");
    assert_has(&inside.run(1, woes(&words).env("HOME", inside.path(".."))).err, "nothing above");
}

#[test]
fn no_write_reaches_the_users_files_in_a_repository_or_outside_one() {
    for home in [Home::new(), Home::in_repository()] {
        for name in ["../answers", "../../answers", "out/answers", "../../private/answers"] {
            home.write(name, "mine");
        }
        home.write("cache/answers", "mine");
        home.write("cache/CACHEDIR.TAG", "");
        fs::File::create(home.path("out/large")).unwrap().set_len(17 << 20).unwrap();
        symlink("../../private", home.path("linked")).unwrap();
        symlink(home.path("../../answers"), home.path("soft")).unwrap();
        symlink("out/large", home.path("to-large")).unwrap();
        let files = "../answers ../../answers ../new out/answers out/large cache/answers \
            linked/answers linked/new soft to-large ../.git/HEAD";
        let litter = format!(
            "grep -q mine linked/answers soft || test -e ran; touch ran
            for file in {files}; do echo 7 > $file || true; done; {SOLVE}"
        );
        home.script("day15", &litter);
        home.woes(0, &format!("compare {FLAGS} -- ./day15"));
        home.shell(0, &litter);
        let absolute = home.path("linked/answers").display().to_string();
        home.script("writer", &format!(r#"{SOLVE} | tee "$@""#));
        home.woes(0, &format!("compare {FLAGS} -- ./writer linked/answers {absolute}"));
    }
}

#[test]
fn nothing_is_written_through_the_users_links() {
    let home = Home::new();
    home.write("../private/15.txt", "mine");
    home.write("notes/log.txt", "mine");
    symlink("../private", home.path("linked")).unwrap();
    symlink("../private/15.txt", home.path("soft.txt")).unwrap();
    symlink("../private/absent.txt", home.path("dangling.txt")).unwrap();
    symlink(home.path("notes"), home.path("inner")).unwrap();
    fs::hard_link(home.path("../private/15.txt"), home.path("hard.txt")).unwrap();
    let litter = "echo > notes/log.txt; echo > inner/new.txt; echo > output.txt";
    home.script("day15", &format!(r#"{litter}; "$FAULTY" none < "$1""#));
    for path in ["linked/15.txt", "soft.txt", "dangling.txt", "hard.txt", "new/deep/15.txt"] {
        home.woes(0, &format!("compare --cases 2 --input-as {path} -- ./day15 {path}"));
    }
}

#[test]
fn nothing_is_written_through_a_link_that_the_solver_leaves_as_its_input() {
    let home = Home::new();
    home.write("notes/log.txt", "mine");
    let trap = format!("ln -sf {} in.txt", home.path("notes/log.txt").display());
    home.script("day15", &format!(r#""$FAULTY" none < in.txt; {trap}"#));
    home.woes(0, "compare --cases 2 --input-as in.txt -- ./day15");
}

#[test]
fn large_files_and_build_caches_are_left_out_unless_they_are_named() {
    let home = Home::in_repository();
    home.write("target/CACHEDIR.TAG", "");
    home.write("target/release/deps/7", "");
    fs::File::create(home.path("large")).unwrap().set_len(17 << 20).unwrap();
    let input = r#""$(dirname "$(readlink -f "$0")")/../../inputs/2024/15.txt""#;
    let checks = "test ! -e target/release/deps; test ! -e large";
    home.script("target/release/day15", &format!(r#"{checks}; "$FAULTY" none < {input}"#));
    home.woes(0, &format!("compare {FLAGS} -- target/release/day15"));
    home.shell(0, "target/release/day15 2>&1");
    home.shell(0, "cd target && release/day15");
    home.shell(0, &format!("test -s large; {SOLVE}"));

    home.script("run", "target/release/day15");
    let printed = home.woes(1, &format!("compare {FLAGS} -- ./run"));
    assert_has(&printed.err, "leaves out all or part of ./aoc/large, ./aoc/target;");
}

#[test]
fn a_crowded_folder_is_copied_in_part_and_leaves_room_for_the_others() {
    let home = Home::in_repository();
    for number in 0..11_000 {
        home.write(&format!("data/{number}"), "");
    }
    home.write("../common/deep/down/helper", SOLVE);
    home.script("day15", "test $(ls data | wc -l) -lt 11000; . ../common/deep/down/helper");
    home.woes(0, &format!("compare {FLAGS} -- ./day15"));
    assert_has(&home.shell(1, "false").err, "all or part of ./aoc/data;");
}

#[test]
fn installed_dependencies_are_linked() {
    let home = Home::new();
    for name in ["node_modules/left-pad/index.js", "env/pyvenv.cfg", "env/CACHEDIR.TAG"] {
        home.write(name, "");
    }
    home.script("env/bin/python", &format!("test -L node_modules; test -L env; {SOLVE}"));
    home.woes(0, &format!("compare {FLAGS} -- env/bin/python"));
}

#[test]
fn cargo_run_compiles_our_input_in() {
    let home = Home::in_repository();
    home.write("../Cargo.toml", "[workspace]\nmembers = ['aoc']\nresolver = '3'");
    home.write("Cargo.toml", "[package]\nname = 'aoc'\nedition = '2024'");
    home.write(
        "src/main.rs",
        r#"fn main() { print!("{}", include_str!("../inputs/2024/15.txt")) }"#,
    );
    let mut compare = woes("compare --cases 2 --timeout 60 --input-as inputs/2024/15.txt -- sh -c");
    home.run(0, compare.arg("cargo run --offline | woes solve"));
}

#[test]
fn a_path_that_leaves_the_folder_is_wrong_usage() {
    for path in ["/tmp/input.txt", "../input.txt", "a/../input.txt", ".", "inputs/"] {
        let printed = exits(2, &mut woes(&format!("compare --input-as {path} -- true")));
        assert_has(&printed.err, "--input-as");
    }
}

#[test]
fn the_flag_is_wrong_usage_without_a_command() {
    exits(2, &mut woes("bench example-small.txt --input-as input.txt"));
}
