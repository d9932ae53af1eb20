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

/// The solver is wrong in one run only. It prints a time, which changes just after that run.
#[test]
fn a_repeated_number_that_is_no_sum_excuses_no_wrong_run() {
    let solver = r#"echo >> runs; run=$(wc -l < runs)
        test $run = 8 && fault=tenfold; "$FAULTY" ${fault-none} < in
        echo "took $((run > 8 ? 121 : 120)) ms""#;
    let inputs = ["a", "b", "c", "d"];
    for words in ["compare --cases 9".into(), format!("bench {} --runs 1", inputs.join(" "))] {
        let home = Home::new();
        home.script("day15", solver);
        for (seed, name) in inputs.into_iter().enumerate() {
            home.write(name, &generated(&format!("--moves 99 --seed {seed}")));
        }
        let printed = home.woes(1, &format!("{words} --input-as in -- ./day15"));
        assert_has(&(printed.out + &printed.err), "differs");
    }
}

/// A project whose `./build FILE` copies the input to FILE as `make` 3.81 would: only if the input
/// has a later whole second.
fn coarse() -> Home {
    let home = Home::new();
    let second = |file| format!("$(date -r {file} +%s)");
    let is_new = format!("test -e $1 && test {} -le {}", second("in"), second("$1"));
    home.script("build", &format!("{is_new} || cp in $1"));
    home
}

/// The second input has two more moves, which push nothing.
#[test]
fn inputs_with_equal_sums_are_each_built() {
    let home = coarse();
    home.write("a", "######\n#.@O.#\n######\n\n>\n");
    home.write("b", "######\n#.@O.#\n######\n\n><>\n");
    home.script("day15", "./build built; cmp in built; woes solve built");
    home.woes(0, "bench a b a b --runs 1 --input-as in -- ./day15");
}

#[test]
fn an_old_file_is_recognised_however_much_follows_the_answers() {
    let home = coarse();
    home.script("day15", "./build built; woes solve built; seq -f 'row %.0f' 99; seq 99; seq 99");
    assert_has(&home.woes(0, "compare --cases 6 --input-as in -- ./day15").err, NOTE);
}

#[test]
fn an_old_file_is_recognised_if_only_one_part_has_it() {
    let home = coarse();
    home.script("day15", "./build built; woes solve --part 1 in; woes solve --part 2 built");
    assert_has(&home.woes(0, "compare --cases 6 --input-as in -- ./day15").err, NOTE);
}

/// Python notices every change of size, so its first runs are all right. Later, two inputs in a row
/// have the same size.
#[test]
fn to_be_right_on_inputs_of_different_sizes_does_not_rule_old_files_out() {
    run_python(&python(0), 0, "compare --cases 30", &["none"]);
}

/// Each pause would take a second, and shrinking this fault takes dozens of wrong runs.
#[test]
fn with_exact_tools_shrinking_does_not_pause() {
    let home = Home::new();
    home.script("day15", r#""$FAULTY" half < in"#);
    let printed = home.woes(1, "compare --shrink-for 8 --input-as in -- ./day15");
    assert_has(&printed.out, "Before the deciding move");
    assert!(!printed.err.contains("ran out of time"), "{}", printed.err);
}
