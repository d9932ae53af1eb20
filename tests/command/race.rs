//! `woes bench` with several solvers. No test depends on the speed of the machine.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

use crate::compare::FAULTY;
use crate::{Printed, assert_has, exits, woes};

const INPUTS: [&str; 2] = ["pushes/half-blocked.txt", "example-small.txt"];
/// Each solver's script, which gets the input's path as `$0`, and its verdict on each input. An
/// empty verdict stands for a time.
const SOLVERS: [(&str, [&str; 2]); 5] = [
    (r#""$FAULTY" none < "$0""#, ["", ""]),
    (r#""$FAULTY" half < "$0""#, ["wrong", ""]),
    (r#"case $0 in *small*) exit 3;; esac; woes solve "$0""#, ["", "crashed"]),
    (r#"case $0 in *half*) sleep 9999;; esac; woes solve "$0""#, ["over 2 s", ""]),
    (r#""$FAULTY" off-by-one < "$0""#, ["no answer", "no answer"]),
];

/// `woes bench` with these flags, and each script as a solver.
fn bench<'a>(flags: &str, scripts: impl IntoIterator<Item = &'a str>) -> Command {
    let mut bench = woes(&format!("bench {flags}"));
    bench.args(scripts.into_iter().map(|script| format!("--solver=sh -c '{script}' {{}}")));
    bench.env("FAULTY", &*FAULTY);
    bench
}

fn race(flags: &str) -> Printed {
    let flags = format!("{} --runs 6 --timeout 2 {flags}", INPUTS.join(" "));
    exits(1, &mut bench(&flags, SOLVERS.map(|(script, _)| script)))
}

fn lines(printed: &Printed) -> Vec<Value> {
    printed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_shows(cell: &str, verdict: &str) {
    match verdict {
        "" => assert!(cell.starts_with(char::is_numeric) && cell.contains('s'), "{cell}"),
        verdict => assert_eq!(cell, verdict),
    }
}

#[test]
fn every_cell_of_the_table_and_the_plot_has_a_time_or_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("a.svg");
    let printed = race(&format!("--plot {}", plot.display()));
    let table = &printed.out;
    let svg = fs::read_to_string(plot).unwrap();
    let after = |text: &str, name: &str| -> Vec<String> {
        let rest = text.split_once(&format!("\n{name}\n")).unwrap().1;
        rest.lines().filter(|line| !line.starts_with('<')).map(String::from).collect()
    };
    for (input, name) in INPUTS.into_iter().enumerate() {
        let rows = after(table, name);
        let labels = after(&svg, name);
        let verdicts = [""].into_iter().chain(SOLVERS.map(|(_, verdicts)| verdicts[input]));
        for (solver, verdict) in verdicts.enumerate() {
            let median: String = rows[solver].chars().skip(24).take(11).collect();
            assert_shows(median.trim(), verdict);
            // In the plot, each label but that of `woes` follows its solver's number.
            assert_shows(&labels[2 * solver], verdict);
            assert!(solver == 0 || labels[2 * solver - 1] == solver.to_string());
        }
    }
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
    assert!(!table.contains("are right") && !table.contains("stage"), "{table}");
    assert_has(&printed.err, "differs in part 2: woes says 305");
    assert_eq!(printed.err.matches("has not been seen right").count(), 1);

    let ranking = table.split_once("(geometric mean)  solver\n").unwrap().1.lines();
    let solved: Vec<_> = ranking.map(|row| row.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(solved, ["2", "2", "1", "1", "1", "0"]);
}

#[test]
fn json_has_a_line_for_each_input_and_solver() {
    let lines = lines(&race("--json"));
    assert_eq!(lines.len(), INPUTS.len() * SOLVERS.len());
    for (input, lines) in lines.chunks(SOLVERS.len()).enumerate() {
        let time = |side: &Value, which| side[format!("{which}_seconds")].as_f64().unwrap();
        for (solver, (line, (script, verdicts))) in lines.iter().zip(SOLVERS).enumerate() {
            assert_eq!(line["input"], INPUTS[input]);
            let (kind, cause) = match verdicts[input] {
                "wrong" => ("wrong", "woes says 305"),
                "crashed" => ("crashed", "exit status: 3"),
                "over 2 s" => ("timed_out", "timed out after 2.0s"),
                "no answer" => ("no_answer", "no answers"),
                _ => {
                    let race = &line["race"];
                    let first = &lines[0]["race"];
                    assert_eq!(
                        (&race["command"][2], &race["woes"]),
                        (&script.into(), &first["woes"])
                    );
                    let check = |ratio: &Value, under: &Value| {
                        let get = |key: &str| ratio[key].as_f64().unwrap();
                        let least = time(&race["other"], "min") / time(under, "max");
                        let most = time(&race["other"], "max") / time(under, "min");
                        assert!((least..=most).contains(&get("ratio")), "{race}");
                        assert!((get("ratio_low")..=get("ratio_high")).contains(&get("ratio")));
                    };
                    check(race, &race["woes"]);
                    match solver {
                        0 => assert_eq!(race.get("against_first"), Some(&Value::Null)),
                        _ => check(&race["against_first"], &first["other"]),
                    }
                    continue;
                }
            };
            assert_eq!(
                (&line["error"]["kind"], &line["command"][2]),
                (&kind.into(), &script.into())
            );
            assert_has(line["error"]["message"].as_str().unwrap(), cause);
        }
    }
}

#[test]
fn a_failure_on_a_single_file_has_its_line_and_stops_no_other_solver() {
    let mut command =
        woes("bench example-small.txt --json --runs 1 --solver ./absent -- woes solve");
    let [absent, right] = &lines(&exits(1, &mut command))[..] else { panic!("two lines") };
    assert_has(absent["error"]["message"].as_str().unwrap(), "cannot run ./absent");
    assert_eq!(right["race"].get("against_first"), Some(&Value::Null));
    assert_eq!(lines(&exits(1, &mut woes("bench absent.txt --json")))[0]["error"]["kind"], "input");
}

#[test]
fn solvers_take_turns_and_a_slow_race_still_has_six_rounds() {
    let folder = tempfile::tempdir().unwrap();
    let scripts =
        ["a", "b"].map(|name| format!(r#"printf {name} >> "$LOG"; sleep 0.3; woes solve "$0""#));
    let mut command = bench("example-small.txt --json", scripts.iter().map(String::as_str));
    let lines = lines(&exits(0, command.env("LOG", folder.path().join("log"))));
    assert!(lines[1]["race"]["against_first"]["ratio_low"].is_f64());
    let log = fs::read(folder.path().join("log")).unwrap();
    let rounds = |order: &[u8]| log.chunks(2).filter(|&round| round == order).count();
    assert_eq!([rounds(b"ab"), rounds(b"ba")], [3, 3]);
}

#[test]
fn a_solver_is_split_into_words_and_run_with_no_shell() {
    let mut command = woes("bench example-small.txt --json --runs 1 --input-as in --solver");
    let line = &lines(&exits(0, command.arg(r#"echo "a b" c\ d $HOME ';' 2028 1751"#)))[0];
    let words = ["echo", "a b", "c d", "$HOME", ";", "2028", "1751"];
    assert_eq!(line["race"]["command"], Value::from(&words[..]));
    for solver in ["", " ", "echo 'open"] {
        let printed = exits(2, woes("bench example-small.txt --solver").arg(solver));
        assert_has(&printed.err, "expected a command");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_a_solver_prints_is_not_counted_as_anyones_memory() {
    let peaks = |script| -> Vec<_> {
        let mut command = bench("example-small.txt example-large.txt --json --runs 3", [script]);
        let peak =
            |line: &Value| ["woes", "other"].map(|it| line["race"][it]["peak_bytes"].as_u64());
        lines(&exits(0, &mut command)).iter().flat_map(peak).collect()
    };
    let quiet = peaks(r#"woes solve "$0""#);
    let noisy = peaks(r#"seq -f "step %.0f of a long run" 280000; woes solve "$0""#);
    // A peak would be unknown if we still held the output when we started the next process.
    for (quiet, noisy) in quiet.into_iter().zip(noisy) {
        assert!(noisy.unwrap() < quiet.unwrap() + (2 << 20), "{quiet:?} {noisy:?}");
    }
}

/// The solver logs a build whenever its input is newer than the last one, and else a plain run.
#[test]
fn with_input_as_a_build_is_not_timed() {
    for (format, runs) in [("{1} {2}", "brr"), ("{1} {2} in {ms} ms", "bbbbbbrr")] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            r#"if cmp -s in built; then printf r; else printf b; cp in built; fi >> "$LOG"
            "$FAULTY" none "{format}" < in"#
        );
        let flags = format!("{} --runs 2 --input-as in", INPUTS.join(" "));
        exits(0, bench(&flags, [&*script]).env("LOG", folder.path().join("log")));
        assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), format!("{runs}brr"));
    }
}

/// The solver prints a time only in its third run, which calls for the probes in mid-race.
#[test]
fn a_build_after_the_probes_is_not_timed_in_any_round() {
    let script = r#"cmp -s in built || { sleep 1; cp in built; }; echo >> runs
        woes solve in; test $(wc -l < runs) -lt 3 || echo 7 ms"#;
    let mut command = bench("example-small.txt --json --runs 4 --input-as in", [script]);
    let other = &lines(&exits(0, &mut command))[0]["race"]["other"];
    assert!(other["runs"] == 4 && other["max_seconds"].as_f64().unwrap() < 1.0, "{other}");
}

#[test]
fn a_solver_that_always_prints_one_inputs_answers_is_not_called_wrong_on_another() {
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("real");
    fs::write(&real, crate::generated("")).unwrap();
    for first in [real.to_str().unwrap(), "example-large.txt"] {
        let flags = format!("{first} example-small.txt --json --runs 1");
        let printed = exits(1, &mut bench(&flags, [&*format!("woes solve {first}")]));
        assert_eq!(lines(&printed)[1]["error"]["kind"], "no_answer");
        assert_has(&printed.err, "if its input is compiled in");
        assert!(!printed.err.contains("--like"), "{}", printed.err);
    }
}

#[test]
fn a_solver_that_is_right_only_with_crlf_is_not_said_to_ignore_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let lf = crate::generated("");
    fs::write(folder.path().join("crlf"), lf.replace('\n', "\r\n")).unwrap();
    fs::write(folder.path().join("lf"), lf).unwrap();
    let script = r#"grep -q "$(printf "\r")" "$0" && woes solve "$0" || echo 0 0"#;
    let printed = exits(1, bench("crlf lf --runs 1", [script]).current_dir(&folder));
    assert!(!printed.err.contains("whatever it is given"), "{}", printed.err);
    assert_has(&printed.err, "with CRLF line ends, it prints a right sum");
}

#[test]
fn our_own_failure_is_no_verdict_on_a_solver() {
    // The time in the output calls for the probes, and so for temporary files.
    let mut command = bench("example-small.txt --json --runs 1", [r#"woes solve "$0"; echo 3 ms"#]);
    let printed = exits(1, command.env("TMPDIR", "absent"));
    assert_has(&printed.err, "cannot write a temporary file");
    assert_eq!(printed.out, "");
}

#[test]
fn a_solver_that_cannot_be_run_on_the_probes_leaves_the_other_cells_standing() {
    let scripts = ["rm -r in; exit 3", r#"woes solve "$0""#];
    let mut command = bench("example-small.txt --json --runs 1 --input-as in/15", scripts);
    let [failed, right] = &lines(&exits(1, &mut command))[..] else { panic!("two lines") };
    assert_eq!(failed["error"]["kind"], "no_answer");
    assert!(right["race"]["ratio"].is_f64());
}

#[test]
fn the_note_on_what_the_copy_left_out_comes_once() {
    let flags = format!("{} --runs 1 --input-as in", INPUTS.join(" "));
    let printed = exits(1, &mut bench(&flags, ["exit 3", SOLVERS[1].0, "exit 4"]));
    assert_eq!(printed.err.matches("the copy for --input-as").count(), 1, "{}", printed.err);
}
