//! `--build`, for solvers that have their input compiled in.

use std::fs;

use serde_json::Value;

use crate::home::Home;
use crate::{Printed, assert_has, case, woes};

/// A project with the inputs `small` and `large`.
fn project() -> Home {
    let home = Home::new();
    for name in ["small", "large"] {
        fs::copy(case(&format!("example-{name}.txt")), home.path(name)).unwrap();
    }
    home
}

fn lines(printed: &Printed) -> Vec<Value> {
    printed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The solver is that of `tests/solvers`, made to take its input from `include_str!`. It also fills
/// 16 MiB, because its own peak is too small to measure.
#[test]
fn cargo_builds_each_input_in_and_only_the_program_is_measured() {
    let home = project();
    let read = r#"read_to_string(std::io::stdin()).expect("text")"#;
    let source = include_str!("../solvers/faulty.rs");
    let include = r#"{ drop(vec![1u8; 16 << 20]); include_str!("../in").to_owned() }"#;
    home.write("src/main.rs", &source.replace(read, include));
    home.write("Cargo.toml", "[package]\nname = 'day15'\nedition = '2024'\n[workspace]");
    home.prepare("cp small in; cargo build --offline -q");
    let run = |code, words: &str, build: &[&str]| {
        let mut command = woes(&format!("{words} --input-as in"));
        home.run(code, command.args(build).args(["--", "target/debug/day15", "none"]))
    };
    let bench = "bench small large --runs 2 --json";
    let build = ["--build", "cargo build --offline"];
    let results = lines(&run(0, bench, &build));
    assert_eq!(results.len(), 2);
    for line in results {
        // The compiler takes far more memory than this.
        let peak = line["race"]["other"]["peak_bytes"].as_u64().unwrap();
        assert!((16 << 20..24 << 20).contains(&peak), "{line}");
    }
    run(0, "compare --cases 2", &build);

    // Without the flag, the program is right on the one input that it has.
    let printed = run(1, bench, &[]);
    assert_eq!(lines(&printed)[1]["error"]["kind"], "no_answer");
    assert_has(&printed.err, "prints the same answers whatever it is given");
    assert_has(&printed.err, "--build 'cargo build --release'");
    assert!(!printed.err.contains("--like"), "{}", printed.err);
}

/// The build prints right answers too, which must count for nothing.
#[test]
fn every_solver_is_built_once_for_each_input_and_no_build_is_timed() {
    let home = project();
    let log = tempfile::NamedTempFile::new().unwrap();
    home.script("build", r#"sleep 1; printf b >> "$LOG"; woes solve in | tee answers"#);
    home.script("day15", r#"printf r >> "$LOG"; cat answers"#);
    let flags = "--runs 2 --json --input-as in --build ./build --solver ./day15 --solver true";
    let printed = home.run(1, woes(&format!("bench small large {flags}")).env("LOG", log.path()));
    let [small, silent, large, _] = &lines(&printed)[..] else { panic!("four lines") };
    for line in [small, large] {
        assert!(line["race"]["other"]["max_seconds"].as_f64().unwrap() < 1.0, "{line}");
    }
    assert_eq!(silent["error"]["kind"], "no_answer");
    // The silent solver is also built for the four probes, and for the easy input with CRLF.
    assert_eq!(fs::read_to_string(log).unwrap(), "brrbbbbbbrbrrbr");
}

#[test]
fn a_build_that_fails_is_quoted_and_nothing_is_said_of_the_answers() {
    let home = project();
    home.script("broken", "echo no such crate >&2; exit 101");
    home.script("stuck", "echo no such crate >&2; sleep 9999");
    let builds = [("./broken", "failed (exit status: 101)"), ("./stuck", "timed out after 1.0s")];
    for (build, how) in builds {
        for start in ["compare", "compare --large", "compare small", "bench small small --json"] {
            let flags = format!("--timeout 1 --input-as in --build {build} -- woes solve in");
            let printed = home.woes(1, &format!("{start} {flags}"));
            assert_has(&printed.err, &format!("was not run: its build {how}"));
            assert_has(&printed.err, "  | no such crate\n");
            assert!(!printed.err.contains("answer") && !printed.err.contains("help:"));
            let failures = lines(&printed);
            assert_eq!(failures.len(), if start.starts_with("bench") { 2 } else { 0 });
            assert!(failures.iter().all(|line| line["error"]["kind"] == "build_failed"));
            assert!(!home.path("woes-case.txt").exists());
        }
    }
    assert_has(&home.woes(1, "compare --input-as in --build ./absent -- true").err, "run ./absent");
}

/// A fast solver may check its input's size as it is compiled, and so refuse the probes.
#[test]
fn a_build_that_takes_only_the_real_input_is_enough_for_a_race() {
    let home = project();
    home.script("build", "cmp in large");
    home.script("day15", "woes solve in | sed 's/^/day 15, /'");
    home.woes(0, "bench large --runs 1 --input-as in --build ./build -- ./day15");
}

#[test]
fn a_fault_is_shrunk_with_a_build_for_each_smaller_input() {
    let home = project();
    home.script("target/build", r#""$FAULTY" half < in > answers"#);
    home.write("target/CACHEDIR.TAG", "");
    let printed = home.woes(1, "compare --input-as in --build target/build -- cat answers");
    assert_has(&printed.out, "Before the deciding move");
}

#[test]
fn the_flag_needs_input_as_and_a_command() {
    let home = project();
    assert_has(&home.woes(2, "compare --build make -- true").err, "--input-as");
    assert_has(&home.woes(2, "bench small --input-as in --build= -- true").err, "a command");
}

/// The Makefile does not know that the answers depend on the input.
#[test]
fn a_build_that_ignores_the_input_is_not_told_to_add_the_flag() {
    let home = project();
    home.write("Makefile", "answers:\n\twoes solve in > answers");
    home.prepare("cp small in; make");
    let compare = |code, build| {
        let mut compare = woes("compare --cases 2 --input-as in --build");
        home.run(code, compare.args([build, "--", "cat", "answers"])).err
    };
    let hints = compare(1, "make");
    assert_has(&hints, "the build may not depend on that file");
    assert_has(&hints, "`make -B`");
    assert!(!hints.contains("--build"), "{hints}");
    compare(0, "make -B");
}

/// The build hangs from the seventh input on: after the first, the probes, and the clean copy.
#[test]
fn a_build_ends_when_shrinking_does() {
    let home = project();
    let build = r#"echo >> builds; test $(wc -l < builds) -lt 7 || sleep 9999
        "$FAULTY" half < in > answers"#;
    home.script("build", build);
    let flags = "--shrink-for 5 --timeout 9999 --input-as in --build ./build -- cat answers";
    assert_has(&home.woes(1, &format!("compare {flags}")).err, "--shrink-for gives it longer");
}

#[test]
fn several_builds_go_to_solvers_as_names_do() {
    let home = project();
    for name in ["a", "b"] {
        home.script(&format!("build-{name}"), &format!("woes solve in > {name}"));
        home.script(&format!("run-{name}"), &format!("cat {name}"));
    }
    home.script("script", "test ! -e a; test ! -e b; woes solve in");
    let bench = "bench small large --runs 1 --json --input-as in";
    let orders = [
        "--build ./build-a --solver ./run-a --solver ./script --build ./build-b -- ./run-b",
        "--solver ./run-a --solver ./run-b --build ./build-a --build ./build-b",
    ];
    for flags in orders {
        home.woes(0, &format!("{bench} {flags}"));
    }

    let flags = "--build false --solver ./run-a --build ./build-b --solver ./run-b";
    let lines = lines(&home.woes(1, &format!("{bench} {flags}")));
    assert_eq!(lines[0]["error"]["kind"], "build_failed");
    assert!(lines[1]["race"]["ratio"].is_f64(), "{}", lines[1]);

    let left_over = home.woes(2, &format!("{bench} --build true --solver true --build true"));
    assert_has(&left_over.err, "a --build has no solver after it");
    home.woes(2, "compare --input-as in --build true --build true -- true");
}

#[test]
fn a_wrong_answer_in_a_race_comes_with_the_line_that_shrinks_it() {
    let home = project();
    fs::copy(case("pushes/half-blocked.txt"), home.path("my input")).unwrap();
    let mut bench = woes("bench small --runs 1 --part 2 --input-as in --build");
    let build = r#"sh -c '"$FAULTY" half {2} < in > answers'"#;
    let hints = home.run(1, bench.args([build, "my input", "--", "cat", "answers"])).err;
    assert!(!hints.contains("the copy for"), "{hints}");
    let line = hints.split_once("help: to shrink that input: ").expect(&hints).1.lines().next();
    let report = home.run(1, crate::with_woes_on_path("sh").args(["-c", line.unwrap()]));
    assert_has(&report.out, "Before the deciding move");
}
