//! `--input-as` in projects that know their own path: build tools, environments and scripts. Each
//! run also checks that no file of the project has changed.

use std::fs;
use std::os::unix::fs::symlink;

use crate::home::{FLAGS, Home, SOLVE};
use crate::{assert_has, woes};

/// A script that takes the project's path as `$1`, reads the input there, and writes beside it.
const BY_PATH: &str = r#"woes solve "$1/inputs/2024/15.txt" | tee "$1/answers.txt""#;

#[test]
fn the_projects_path_leads_to_the_copy_wherever_it_is_written() {
    let home = Home::new();
    home.write("answers.txt", "mine");
    home.script("day15", BY_PATH);
    home.script("option", r#"./day15 "${1#$2}""#);
    let real = home.path("").canonicalize().unwrap();
    let linked = real.with_file_name("my link");
    symlink(&real, &linked).unwrap();
    for path in [real, linked] {
        let path = path.to_str().unwrap();
        home.script("source", &format!("./day15 '{path}'"));
        let commands = [
            &["./source"][..],
            &["./day15", path],
            &["./option", &format!("--out={path}"), "--out="],
            &["./option", &format!("-I{path}"), "-I"],
            &["./option", &format!("file://{path}"), "file://"],
            &["sh", "-c", &format!("./day15 \"{path}\"")],
            &["sh", "-c", r#"./day15 "${FOLDERS#*:}""#],
        ];
        for command in commands {
            let mut compare = woes(&format!("compare {FLAGS} --"));
            home.run(
                0,
                compare.args(command).env("PWD", path).env("FOLDERS", format!("/x:{path}")),
            );
        }
    }
}

#[test]
fn only_whole_names_in_text_are_replaced_and_only_a_changed_file_gets_a_new_time() {
    let home = Home::new();
    let path = home.path("").canonicalize().unwrap().display().to_string();
    home.write("others", &format!("{path}-tools {path}2/x {path}.old /mnt{path} .{path}"));
    home.write("binary", &format!("{path}\0"));
    home.write("changed", &path);
    home.prepare("touch -d 2001-01-01 others binary changed old");
    let same = "grep -q copy others binary && exit 1; test ! others -nt old; test ! binary -nt old";
    home.shell(
        0,
        &format!(r#"test "$(cat changed)" = "$PWD"; test changed -nt old; {same}; {SOLVE}"#),
    );

    // At the home folder and above it, the rule does not apply.
    home.script("day15", &format!("test ! changed -nt old; {SOLVE}"));
    for folder in ["", "inputs"] {
        home.run(0, woes(&format!("compare {FLAGS} -- ./day15")).env("HOME", home.path(folder)));
    }
}

/// A crate that prints its input, which is compiled in.
fn crate_in_a_workspace() -> Home {
    let home = Home::in_repository();
    home.write("../Cargo.toml", "[workspace]\nmembers = ['aoc']\nresolver = '3'");
    home.write("Cargo.toml", "[package]\nname = 'aoc'\nedition = '2024'");
    let main = r#"fn main() { print!("{}", include_str!("../inputs/2024/15.txt")) }"#;
    home.write("src/main.rs", main);
    home
}

#[test]
fn cargo_builds_our_input_in_and_uses_no_shared_folder() {
    let home = crate_in_a_workspace();
    let shared = home.path("../../shared");
    home.write("../.cargo/config.toml", &format!("[build]\nbuild-dir = {shared:?}"));
    let mut compare = woes(&format!("compare {FLAGS} -- sh -c"));
    home.run(0, compare.arg("cargo run --offline | woes solve").env("CARGO_TARGET_DIR", shared));
}

#[test]
fn cargo_builds_the_source_as_it_is_now_and_the_old_program_is_not_judged() {
    let home = crate_in_a_workspace();
    let main = |change| {
        format!(
            r#"fn main() {{ print!("{{}}", std::fs::read_to_string("inputs/2024/15.txt").unwrap(){change}) }}"#
        )
    };
    let line = "cargo build --offline -q; ../target/debug/aoc | woes solve";
    home.write("src/main.rs", &main(""));
    home.prepare(line);
    home.shell(0, line);
    home.write("src/main.rs", &main(r#".replacen("O", ".", 1)"#));
    assert_has(&home.shell(1, line).err, "it printed on standard output:\n  | part 1: ");
}

/// The package is installed as an editable install is: by a `.pth` file and a script.
#[test]
fn a_venv_and_its_editable_package_run_from_the_copy() {
    let home = Home::new();
    let package = |fault| {
        format!(
            "import os, pathlib, subprocess, sys
root = pathlib.Path(__file__).resolve().parents[1]
for folder in (root, pathlib.Path(sys.prefix)):
    (folder / 'answers.txt').write_text('theirs')
subprocess.run([os.environ['FAULTY'], '{fault}'], stdin=open(root / 'inputs/2024/15.txt'))"
        )
    };
    home.write("answers.txt", "mine");
    home.write("src/day15.py", &package("none"));
    home.prepare(
        r#"python3 -m venv --without-pip .venv; touch .venv/CACHEDIR.TAG
        echo "$PWD/src" > "$(echo .venv/lib/*/site-packages)/day15.pth"
        printf '#!%s\nimport day15' "$PWD/.venv/bin/python" > .venv/bin/day15; chmod +x .venv/bin/day15"#,
    );
    home.shell(0, ".venv/bin/day15");
    home.shell(0, ". .venv/bin/activate; python -m day15; test -L .venv/bin/python");
    let activated =
        format!("{}:/usr/bin:/bin", home.path(".venv/bin").canonicalize().unwrap().display());
    home.run(0, woes(&format!("compare {FLAGS} -- day15")).env("PATH", activated));

    home.write("src/day15.py", &package("no-push"));
    let printed = home.woes(1, &format!("compare {FLAGS} --shrink-for 1 -- .venv/bin/day15"));
    assert_has(&printed.out, "the solver differs on generated input 1");
}

#[test]
fn a_workspaces_link_in_node_modules_leads_to_the_copy() {
    let home = Home::new();
    let input = r#""$(dirname "$(readlink -f "$0")")/../../inputs/2024/15.txt""#;
    let litter = "echo > node_modules/left-pad/index.js; echo > node_modules/day15/answers.txt";
    home.script("packages/day15/run", &format!(r#"{litter}; "$FAULTY" "$1" < {input}"#));
    home.write("node_modules/left-pad/index.js", "mine");
    fs::File::create(home.path("node_modules/large")).unwrap().set_len(17 << 20).unwrap();
    symlink("../packages/day15", home.path("node_modules/day15")).unwrap();
    home.script("day15", r#"test -s node_modules/large; node_modules/day15/run "$1""#);
    home.woes(0, &format!("compare {FLAGS} -- ./day15 none"));
    assert_has(&home.woes(1, &format!("compare {FLAGS} -- ./day15 no-push")).out, "shrunk to");
}

#[test]
fn an_environment_past_its_budget_is_left_out_whole_and_named() {
    let home = Home::new();
    home.write("env/pyvenv.cfg", "");
    home.write("node_modules/small", "");
    fs::File::create(home.path("env/large")).unwrap().set_len(1 << 30).unwrap();
    home.script("day15", &format!("test ! -e env/pyvenv.cfg; test -e node_modules/small; {SOLVE}"));
    assert_has(&home.woes(0, &format!("compare {FLAGS} -- ./day15")).err, "aoc/env is not copied");
}
