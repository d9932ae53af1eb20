//! Where `--input-as` moves Cargo's target folder, a program from the user's last build never runs.

use std::path::PathBuf;

use assert_cmd::Command;

use crate::home::{FLAGS, Home};
use crate::{assert_has, woes};

const BUILD: &str = "build --offline -q --bin day15 --manifest-path rust/Cargo.toml";
/// `.ci/run` installs this toolchain.
const OLD_TOOLCHAIN: &str = "1.74.1";

/// A crate that has `woes` solve its input, and was built by this line for the shell. Since then it
/// has got a bug: it prints nothing but zeros.
fn crate_with_a_new_bug(build: &str) -> Home {
    let home = Home::new();
    home.write("rust/Cargo.toml", "[package]\nname = 'day15'\nversion = '0.1.0'\n[workspace]");
    let solve = r#"Command::new("woes").args(&["solve", "inputs/2024/15.txt"]).status().unwrap()"#;
    home.write("rust/src/main.rs", &format!("fn main() {{ std::process::{solve}; }}"));
    home.prepare(build);
    home.write("rust/src/main.rs", r#"fn main() { println!("0 0") }"#);
    home
}

/// `woes compare` on this solver, with a build that starts `cargo`.
fn compare(cargo: &str, solver: &[&str]) -> Command {
    let mut compare = woes(&format!("compare {FLAGS} --build"));
    compare.arg(format!("{cargo} {BUILD}")).arg("--").args(solver).env_remove("CARGO_TARGET_DIR");
    compare
}

#[track_caller]
fn assert_stops_and_names_the_new_program(home: &Home, command: &mut Command, path: &str) {
    let printed = home.run(1, command);
    assert_has(&printed.err, "day15 is from an earlier build");
    assert_has(&printed.err, &format!("so name {path} instead"));
}

#[track_caller]
fn assert_runs_the_new_program(home: &Home, command: &mut Command) {
    assert_has(&home.run(1, command).err, "it printed on standard output:\n  | 0 0\n");
}

#[test]
#[ignore = "needs Rust 1.74.1, from rustup"]
fn an_old_cargo_builds_in_the_crates_own_target_folder() {
    let home = crate_with_a_new_bug(&format!("cargo +{OLD_TOOLCHAIN} {BUILD}"));
    let mut compare = compare("cargo", &["rust/target/debug/day15"]);
    assert_runs_the_new_program(&home, compare.env("RUSTUP_TOOLCHAIN", OLD_TOOLCHAIN));
}

#[test]
#[ignore = "needs rustup"]
fn a_pinned_toolchain_that_is_not_installed_lets_no_old_program_run() {
    let home = crate_with_a_new_bug(&format!("cargo {BUILD}"));
    home.write("rust-toolchain.toml", "[toolchain]\nchannel = '1.11.0'");
    let cargo = format!("cargo +{}", std::env::var("RUSTUP_TOOLCHAIN").unwrap());
    let compare = |solver| {
        let mut compare = compare(&cargo, &[solver]);
        compare.env_remove("RUSTUP_TOOLCHAIN");
        compare
    };
    let new = "target/debug/day15";
    assert_stops_and_names_the_new_program(&home, &mut compare("rust/target/debug/day15"), new);
    assert_runs_the_new_program(&home, &mut compare(new));
}

/// Without its mark as a cache, the target folder is copied whole, and a script can reach into it.
#[test]
fn a_cargo_that_is_not_on_the_path_lets_no_old_program_run() {
    let home = crate_with_a_new_bug(&format!("cargo {BUILD}"));
    home.prepare("rm -f rust/target/CACHEDIR.TAG");
    home.script("by-script", "rust/target/debug/day15");
    let path = std::env::var_os("PATH").unwrap();
    let mut folders: Vec<_> = std::env::split_paths(&crate::path_with_woes()).collect();
    folders.retain(|folder| !folder.join("cargo").exists());
    let cargo = format!("/usr/bin/env 'PATH={}' cargo", path.display());
    let compare = |solver| {
        let mut compare = compare(&cargo, &[solver]);
        compare.env("PATH", std::env::join_paths(&folders).unwrap());
        compare
    };
    let new = "target/debug/day15";
    assert_stops_and_names_the_new_program(&home, &mut compare("rust/target/debug/day15"), new);
    assert_runs_the_new_program(&home, &mut compare(new));
    assert_has(&home.run(1, &mut compare("./by-script")).err, "rust/target/debug/day15: ");
}

/// A crate whose last build went to `~/shared`, with the real path of that folder.
fn crate_in_a_shared_folder() -> (Home, PathBuf) {
    let home = crate_with_a_new_bug(&format!("cargo {BUILD} --target-dir ../shared"));
    let shared = home.path("../shared").canonicalize().unwrap();
    (home, shared)
}

#[test]
fn the_program_in_a_shared_target_folder_is_not_run_however_it_is_named() {
    let (home, shared) = crate_in_a_shared_folder();
    let users_folder = shared.parent().unwrap();
    let program = shared.join("debug/day15").display().to_string();
    std::os::unix::fs::symlink(&program, home.path("day15")).unwrap();
    let folders = std::env::split_paths(&crate::path_with_woes()).collect::<Vec<_>>();
    let path = std::env::join_paths(folders.into_iter().chain([shared.join("debug")])).unwrap();
    let compare = |solver: &[&str]| {
        let mut compare = compare("cargo", solver);
        compare.env("CARGO_TARGET_DIR", &shared).env("HOME", users_folder).env("PATH", &path);
        compare
    };
    let solvers = [
        &[&*program][..],
        &["../shared/debug/day15"],
        &["./day15"],
        &["day15"],
        &["sh", "-c", "~/shared/debug/day15 | cat"],
    ];
    let new = "rust/target/debug/day15";
    for solver in solvers {
        assert_stops_and_names_the_new_program(&home, &mut compare(solver), new);
    }
    assert_runs_the_new_program(&home, &mut compare(&[new]));
}

#[test]
fn a_race_goes_on_without_a_solver_that_names_an_old_program() {
    let (home, shared) = crate_in_a_shared_folder();
    home.write(".cargo/config.toml", &format!("[build]\ntarget-dir = {shared:?}"));
    let old = shared.join("debug/day15").display().to_string();
    let mut bench = woes("bench inputs/2024/15.txt --runs 1 --input-as inputs/2024/15.txt");
    bench.args(["--name", "built", "--build", &format!("cargo {BUILD}"), "--solver", &old]);
    // This build makes no new program, so the one that is named is the one that is meant.
    bench.args(["--name", "kept", "--build", "true", "--solver", &old]);
    let printed = home.run(1, bench.env_remove("CARGO_TARGET_DIR"));
    assert_has(&printed.err, "so name target/debug/day15 instead");
    let solved = |name| printed.out.lines().rfind(|line| line.ends_with(name)).unwrap();
    assert_has(solved("1: built"), "0 of 1");
    assert_has(solved("2: kept"), "1 of 1");
}
