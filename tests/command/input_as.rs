//! `--input-as`: solvers that read a fixed file, and the folders that they live in.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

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
        let before = contents(self.0.path());
        let mut command = woes(words);
        command.current_dir(self.path("")).env("FAULTY", &*FAULTY);
        let printed = exits(code, command.env("TMPDIR", self.0.path().join("tmp")));
        let mut after = contents(self.0.path());
        after.retain(|(path, _)| !path.ends_with("aoc/woes-case.txt"));
        assert!(before == after, "{words} changed the user's files");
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
}

#[test]
fn the_folder_keeps_its_name_and_its_neighbours() {
    let home = Home::new();
    home.script(
        "../common/solve",
        r#"test "${PWD##*/}" = aoc; "$FAULTY" none < inputs/2024/15.txt"#,
    );
    home.woes(0, &format!("compare {FLAGS} -- ../common/solve"));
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
fn large_folders_are_linked_but_a_program_in_one_is_copied() {
    let home = Home::new();
    for number in 0..1100 {
        home.write(&format!("target/release/deps/{number}"), "");
    }
    fs::create_dir(home.path(".git")).unwrap();
    fs::File::create(home.path(".git/pack")).unwrap().set_len(17 << 20).unwrap();
    let checks = "test -L .git; test -L target/release/deps; test -e target/release/deps/7";
    let input = r#""$(dirname "$(readlink -f "$0")")/../../inputs/2024/15.txt""#;
    home.script("target/release/day15", &format!(r#"{checks}; "$FAULTY" none < {input}"#));
    home.woes(0, &format!("compare {FLAGS} -- target/release/day15"));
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
