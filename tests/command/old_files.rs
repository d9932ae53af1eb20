//! `--input-as` with tools that count whole seconds, and so may answer for the input before.

use std::fs;

use assert_cmd::Command;

use crate::compare::FAULTY;
use crate::home::Home;
use crate::{Printed, assert_has, case, exits, generated, woes};

const NOTE: &str = "from now on, each input waits";

/// A project whose `./build` writes the input into a Python module. Python keeps the module's
/// `.pyc` file as long as the module has the same size, and the same time in whole seconds.
/// `padding` is a size to fill each input up to.
fn python(padding: usize) -> Home {
    let home = Home::new();
    let build = format!(
        r#"printf 'TEXT = """%s"""\n' "$(cat in)" > data.py
        printf '%*s\n' $(({padding} - $(wc -c < in))) '' >> data.py"#
    );
    home.script("build", &build);
    let solver = "import data, os, subprocess, sys
sys.exit(subprocess.run([os.environ['FAULTY'], *sys.argv[1:]], input=data.TEXT.encode()).returncode)";
    home.write("day15.py", solver);
    home
}

#[track_caller]
fn run_python(home: &Home, code: i32, words: &str, solver: &[&str]) -> Printed {
    let mut command = woes(&format!("{words} --input-as in --build ./build -- python3 day15.py"));
    command.env_remove("PYTHONDONTWRITEBYTECODE").env_remove("PYTHONPYCACHEPREFIX");
    home.run(code, command.args(solver))
}

fn cmake() -> Home {
    let home = Home::new();
    let list = "cmake_minimum_required(VERSION 3.20)
project(d NONE)
file(COPY in DESTINATION ${CMAKE_BINARY_DIR})";
    home.write("CMakeLists.txt", list);
    home.script("day15", r#""$FAULTY" "$@" < build/in"#);
    home
}

/// Checks that the saved input shows the fault, and that a move which is drawn is to blame for it.
#[track_caller]
fn assert_truly_fails(home: &Home, printed: &Printed, fault: &str) {
    let saved = fs::read_to_string(home.path("woes-case.txt")).unwrap();
    let is_wrong_on = |input: &str| {
        let run = |fault| Command::new(&*FAULTY).arg(fault).write_stdin(input).output().unwrap();
        run(fault).stdout != run("none").stdout
    };
    assert!(is_wrong_on(&saved), "{}{}", printed.out, printed.err);
    if printed.out.contains("deciding") {
        let moves = saved.trim_end();
        assert!(!is_wrong_on(&moves[..moves.len() - 1]), "{}", printed.out);
    }
    assert!(!printed.out.contains("varies") && !printed.out.contains("alone"), "{}", printed.out);
}

/// In the second format the answers can be found only by the probes, which must not be old either.
#[test]
fn a_right_solver_passes_though_python_keeps_an_old_module() {
    let home = python(50_000);
    for format in ["{1} {2}", "2024: {1,} and {2,} in {ms} ms"] {
        let printed = run_python(&home, 0, "compare --cases 6", &["none", format]);
        assert_eq!(printed.err.matches(NOTE).count(), 1, "{}", printed.err);
    }
    let inputs = ["a", "b", "c", "d"];
    for (seed, name) in inputs.into_iter().enumerate() {
        home.write(name, &generated(&format!("--moves 99 --seed {seed}")));
    }
    run_python(&home, 0, &format!("bench {} --runs 1", inputs.join(" ")), &["none"]);
}

/// With no padding, few inputs have the size of the one before until shrinking clears tiles.
#[test]
fn a_bug_is_shrunk_truly_though_python_keeps_an_old_module() {
    for (padding, fault) in [(0, "half"), (50_000, "crash")] {
        let home = python(padding);
        let printed = run_python(&home, 1, "compare --shrink-for 25", &[fault]);
        assert_has(&printed.out, "shrunk to");
        assert_truly_fails(&home, &printed, fault);
    }
}

#[test]
#[ignore = "needs CMake"]
fn a_right_solver_passes_though_cmake_keeps_an_old_copy() {
    let home = cmake();
    let mut compare = woes("compare --cases 6 --input-as in --build");
    let printed = home.run(0, compare.args(["cmake -B build", "--", "./day15", "none"]));
    assert_has(&printed.err, NOTE);

    // With no `--build`, the solver's own command builds.
    let inputs = ["small", "large", "small"].map(|name| case(&format!("example-{name}.txt")));
    let mut bench = woes("bench --runs 1 --input-as in");
    home.run(0, bench.args(inputs).args(["--", "sh", "-c", "cmake -B build && ./day15 none"]));
}

#[test]
#[ignore = "needs CMake"]
fn a_build_that_the_user_has_just_made_is_not_judged() {
    let home = cmake();
    let line = "cp inputs/2024/15.txt in; cmake -B build
        woes compare --cases 1 --input-as in -- sh -c 'cmake -B build && woes solve build/in'";
    home.prepare(line);
}

#[test]
#[ignore = "needs CMake"]
fn a_bug_is_shrunk_truly_though_cmake_keeps_an_old_copy() {
    let home = cmake();
    let mut compare = woes("compare --shrink-for 30 --input-as in --build");
    let printed = home.run(1, compare.args(["cmake -B build", "--", "./day15", "half"]));
    assert_has(&printed.out, "shrunk to");
    assert_truly_fails(&home, &printed, "half");
}

/// The solver goes wrong only in its third run, so any second run on that input would agree.
#[test]
fn an_unsteady_solver_gets_no_second_chance() {
    for fault in ["tenfold", "no-such-fault"] {
        for words in ["compare --cases 5", "bench inputs/2024/15.txt --runs 5"] {
            let home = Home::new();
            let solver = format!(
                r#"echo >> runs; test $(wc -l < runs) = 3 && fault={fault}
                "$FAULTY" ${{fault-none}} 'Advent of Code 2024
{{1}}
{{2}}' < in"#
            );
            home.script("day15", &solver);
            let printed = home.woes(1, &format!("{words} --input-as in -- ./day15"));
            assert!(!printed.err.contains(NOTE), "{}", printed.err);
        }
    }
}

/// A pause always comes with a second run, or with the note.
#[test]
fn a_right_solver_with_exact_tools_is_run_once_on_each_input() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let home = Home::new();
    home.script("day15", r#"printf r >> "$LOG"; "$FAULTY" none '2024: {1,} {2,}' < in"#);
    let mut compare = woes("compare --cases 9 --input-as in -- ./day15");
    assert!(!home.run(0, compare.env("LOG", log.path())).err.contains(NOTE));
    let probes = 4;
    assert_eq!(fs::read(log).unwrap().len(), 9 + probes);
}

#[test]
fn with_exact_tools_a_bug_is_shrunk_as_it_is_without_a_copy() {
    let home = Home::new();
    home.script("day15", r#""$FAULTY" twice < in"#);
    let in_a_copy = home.woes(1, "compare --input-as in -- ./day15");
    let plain = exits(1, woes("compare -o /dev/null --").arg(&*FAULTY).arg("twice"));
    assert_has(&plain.out, "Before the deciding move");
    assert_eq!(in_a_copy.out, plain.out);
}
