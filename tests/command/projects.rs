//! `--input-as` in projects that know their own path: build tools, environments and scripts. Each
//! run also checks that no file of the project has changed.

use std::fs;
use std::os::unix::fs::symlink;

use crate::home::{FLAGS, Home, SOLVE};
use crate::{assert_has, with_woes_on_path, woes};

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
            &["./option", &format!("-isystem{path}"), "-isystem"],
            &["./option", &format!("@{path}"), "@"],
            &["./option", &format!("file://{path}"), "file://"],
            &["./option", &format!("sqlite:///{path}"), "sqlite:///"],
            &["./day15", &format!("{path}/../aoc")],
            &["./day15", &path.replacen("/home/", "/tmp/../home/", 1)],
            &["sh", "-c", &format!("./day15 {}", path.replace(' ', r"\ "))],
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
fn the_projects_path_may_start_from_the_home_folder_and_have_escapes() {
    let home = Home::new();
    home.script("../my aoc (2)/target/day15", BY_PATH);
    home.write("../my aoc (2)/target/CACHEDIR.TAG", "");
    home.script("target/day15", BY_PATH);
    home.write("target/CACHEDIR.TAG", "");
    home.write("Makefile", "run:\n\t@$(HOME)/aoc/target/day15 $$HOME/aoc");
    let real = home.path("..").canonicalize().unwrap();
    for start in ["~", "$HOME", "${HOME}", r#""$HOME""#, real.to_str().unwrap()] {
        // The program lies in a build cache, so it is there only if its name has been understood.
        let line = format!("{start}/aoc/target/day15 {start}/aoc");
        home.run(0, woes(&format!("compare {FLAGS} -- sh -c")).arg(line).env("HOME", &real));

        let line = format!(r"cd {start}/my\ aoc\ \(2\); target/day15 {start}/my\ aoc\ \(2\)");
        let mut compare = with_woes_on_path("sh");
        let script = format!(r#"cd ../my*; woes compare {FLAGS} -- sh -ec "$0" target/day15"#);
        home.run(0, compare.args(["-c", &script, &line]).env("HOME", &real));
    }
    let mut compare = woes(&format!("compare {FLAGS} -- make -s run target/day15"));
    home.run(0, compare.env("HOME", &real));
}

#[test]
fn a_path_that_leads_out_of_the_project_stays_unless_it_leads_to_our_input() {
    let home = Home::new();
    let path = home.path("").canonicalize().unwrap().display().to_string();
    home.write("../lib/helper", SOLVE);
    home.write("../15.txt", "mine");
    for helper in ["../lib/helper", "inputs/../../lib/helper"] {
        home.script("day15", &format!(". {path}/{helper}"));
        home.shell(0, "./day15");
    }
    home.script("day15", &format!("woes solve {path}/../15.txt"));
    home.woes(0, "compare --cases 2 --input-as ../15.txt -- ./day15");
}

#[test]
fn only_a_whole_path_in_text_is_replaced() {
    let home = Home::new();
    let path = home.path("").canonicalize().unwrap().display().to_string();
    let starts =
        ["/mnt", ".", "-Ilib", "$(CURDIR)", "${D}", "$D", r#""$D""#, r#""$(pwd)""#, "$@", "*"];
    let ends = ["-tools", "2/x", ".old", r"\ 2/x", "$ 2/x", "/../lib"];
    let others = starts.map(|start| format!("{start}{path}/m.c\n")).concat()
        + &ends.map(|end| format!("{path}{end}\n")).concat();
    home.write("others", &others);
    home.write("binary", &format!("{path}\0"));
    home.write("changed", &path);
    let same = "grep copy others binary && exit 1";
    home.shell(0, &format!(r#"test "$(cat changed)" = "$PWD"; {same}; {SOLVE}"#));

    // At the home folder and above it, the rule does not apply.
    home.script("day15", &format!("grep copy changed && exit 1; {SOLVE}"));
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
fn a_target_folder_in_cargos_settings_does_not_get_our_build() {
    // Cargo keeps records in its home folder, so that lies apart from the files that are watched.
    let cargo_home = tempfile::tempdir().unwrap();
    let folders = [cargo_home.path().to_str().unwrap(), "../.cargo"];
    let texts = ["TARGET", "TARGET\njobs = 'default'", "include = ['more.toml']"];
    for (folder, text) in folders.into_iter().flat_map(|folder| texts.map(|text| (folder, text))) {
        let home = crate_in_a_workspace();
        home.write("../../shared/debug/aoc", "mine");
        let shared = home.path("../../shared").canonicalize().unwrap();
        let settings = format!("{folder}/config.toml");
        let target = format!("[build]\ntarget-dir = {shared:?}");
        home.write(&settings, &text.replace("TARGET", &target));
        home.write(&format!("{folder}/more.toml"), &target);
        let mut compare = woes(&format!("compare {FLAGS} -- sh -c"));
        compare.arg("cargo run --offline | woes solve").env("CARGO_HOME", cargo_home.path());
        home.run(0, &mut compare);
        fs::remove_file(home.path(&settings)).unwrap();
    }
}

#[test]
fn a_target_folder_inside_the_project_stays_where_it_is() {
    let home = crate_in_a_workspace();
    home.write("../.cargo/config.toml", "[build]\ntarget-dir = 'out'");
    home.shell(0, "cargo build --offline -q; ../out/debug/aoc | woes solve");
}

#[test]
fn a_crate_below_the_current_folder_is_built_in_its_own_target_folder() {
    let home = Home::new();
    home.write("rust/Cargo.toml", "[package]\nname = 'aoc'\nedition = '2024'\n[workspace]");
    let main = r#"fn main() { print!("{}", include_str!("../../inputs/2024/15.txt")) }"#;
    home.write("rust/src/main.rs", main);
    let build = "cargo build --offline -q --manifest-path rust/Cargo.toml";
    home.shell(0, &format!("{build}; rust/target/debug/aoc | woes solve"));
}

/// Ninja writes the space as `$ `.
#[test]
#[ignore = "needs CMake and Ninja"]
fn ninja_watches_and_cleans_the_copy_of_a_project_with_a_space() {
    cmake_watches_and_cleans_the_copy("my aoc", "Ninja");
}

/// CMake's Makefiles escape the space, but not the brackets.
#[test]
#[ignore = "needs CMake"]
fn make_watches_and_cleans_the_copy_of_a_project_with_brackets() {
    cmake_watches_and_cleans_the_copy("my aoc (2024)", "Unix Makefiles");
}

/// CMake's Makefiles write the `=` as `$(EQUALS)`.
#[test]
#[ignore = "needs CMake"]
fn make_watches_and_cleans_the_copy_of_a_project_with_an_equals_sign() {
    cmake_watches_and_cleans_the_copy("my year=2024", "Unix Makefiles");
}

/// In a command, both generators write the `$` as `\$$`.
#[test]
#[ignore = "needs CMake and Ninja"]
fn cmake_builds_in_the_copy_of_a_project_with_a_dollar_sign() {
    for generator in ["Unix Makefiles", "Ninja"] {
        cmake_watches_and_cleans_the_copy("my $aoc", generator);
    }
}

fn cmake_watches_and_cleans_the_copy(project: &str, generator: &str) {
    let home = Home::new();
    let list = r#"cmake_minimum_required(VERSION 3.20)
project(d NONE)
add_custom_command(OUTPUT ${CMAKE_SOURCE_DIR}/answers DEPENDS ${CMAKE_SOURCE_DIR}/in
    COMMAND woes solve in > answers WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
add_custom_target(day15 ALL DEPENDS ${CMAKE_SOURCE_DIR}/answers)"#;
    home.write(&format!("../{project}/CMakeLists.txt"), list);
    home.prepare(&format!(
        "cp inputs/2024/15.txt '../{project}/in'; cd ../my*; cmake -G '{generator}' -B b; cmake --build b"
    ));
    for build in ["cmake --build b", "cmake --build b --clean-first"] {
        let line = r#"cd ../my*; woes compare --cases 3 --input-as in --build "$0" -- cat answers"#;
        home.run(0, with_woes_on_path("sh").args(["-c", line, build]));
    }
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
