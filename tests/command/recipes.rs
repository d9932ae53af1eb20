//! The command lines that the hints suggest work for a right solver, and hide no crash.

use std::fs;

use crate::home::Home;
use crate::{assert_has, with_woes_on_path};

/// Runs a shell's command line in the project, and returns what it printed on standard error.
#[track_caller]
fn shell(home: &Home, code: i32, line: &str) -> String {
    let mut shell = with_woes_on_path("sh");
    crate::exits(code, shell.args(["-c", line]).current_dir(home.path(""))).err
}

/// Each case has a call that fails, a piece of the hint for it, and the solver that it helps.
#[test]
fn each_recipe_passes_a_right_solver_and_fails_one_that_crashes() {
    let cases = [
        ("./day15", "go to a file", "woes solve > answers.txt"),
        ("./day15 --input={}", "whole argument", r#"woes solve "${1#--input=}""#),
        ("false '|' tail", "there is no shell", r#"woes solve "$1""#),
        ("./day15", "to accept exit status 2", "woes solve; exit 2"),
    ];
    for (call, piece, solver) in cases {
        let home = Home::new();
        let failing = if piece == "whole argument" { "false" } else { solver };
        home.script("day15", failing);
        let hints = shell(&home, 1, &format!("woes compare inputs/2024/15.txt -- {call}"));
        let hint = hints.lines().find(|line| line.contains(piece)).expect(&hints);
        let recipe = hint.split_once(": -- ").unwrap().1.replace("COMMAND", "./day15");

        let solves = solver.trim_end_matches("; exit 2");
        let crashes = ["kill -SEGV $$".to_owned(), "exit 3".into(), format!("{solves}; exit 3")];
        for subcommand in ["compare", "bench --runs 1"] {
            let line = format!("woes {subcommand} inputs/2024/15.txt -- {recipe}");
            home.script("day15", solver);
            shell(&home, 0, &line);
            for crash in &crashes {
                home.write("answers.txt", "10092\n9021\n");
                home.script("day15", crash);
                assert_has(&shell(&home, 1, &line), "crashed");
            }
        }
    }
}

#[test]
fn the_manuals_recipe_never_reads_an_old_file_of_answers() {
    let manual = fs::read_to_string("docs/compare.md").unwrap();
    let mut spans = manual.split('`');
    let recipe = spans.find(|span| span.contains("cat answers.txt")).unwrap();
    let line = format!("woes compare inputs/2024/15.txt {recipe}");
    let home = Home::new();
    for (code, solver) in [(0, "woes solve > answers.txt"), (1, "true"), (1, "exit 3")] {
        home.write("answers.txt", "10092\n9021\n");
        home.script("day15", solver);
        shell(&home, code, &line);
    }
}

#[test]
fn a_build_with_a_shells_operator_is_pointed_out() {
    let home = Home::new();
    let compare = |code, build: &str| {
        let line = format!("woes compare --cases 2 --input-as in --build {build} -- cat answers");
        shell(&home, code, &line)
    };
    for build in ["'cd . && make'", "'false && make'", "'false; make'"] {
        assert_has(&compare(1, build), r#"use: --build "sh -c '"#);
    }
    let printed = compare(0, r#""sh -c 'true && woes solve in > answers;'""#);
    assert!(!printed.contains("shell"), "{printed}");
    assert_has(&compare(1, r#""sh -c 'false && woes solve in > answers'""#), "its build failed");
}
