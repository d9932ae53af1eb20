//! `woes bench`. No test depends on the speed of the machine.

use serde_json::Value;

use crate::compare::FAULTY;
use crate::{assert_has, exits, woes};

fn json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_str(&exits(0, command).out).unwrap()
}

/// An input of 1M moves whose only box is stuck, so that most moves can be skipped.
fn settled_input() -> String {
    format!("O@..\n{}", "<>".repeat(500_000))
}

#[test]
fn simulated_and_skipped_moves_are_shown_apart() {
    let settled = json(woes("bench - --json --runs 1").write_stdin(settled_input()));
    let all = json(woes("bench - --json --runs 1 --simulate-all").write_stdin(settled_input()));
    let stages = [("parse", 0), ("part 1", 1_000_000), ("part 2", 1_000_000), ("whole", 2_000_000)];
    for (number, (name, moves)) in stages.into_iter().enumerate() {
        let stage = &settled["stages"][number];
        let all = &all["stages"][number];
        let get = |key: &str| stage[key].as_f64().unwrap();
        assert_eq!(stage["name"], name);
        assert_eq!(get("simulated") + get("skipped"), f64::from(moves));
        assert_eq!(get("skipped") > 0.0, moves > 0);
        assert_eq!((&all["simulated"], &all["skipped"]), (&moves.into(), &0.into()));
    }
}

#[test]
fn rates_follow_from_the_median_of_the_runs() {
    let line = json(woes("bench - --json --runs 2").write_stdin(settled_input()));
    for number in 0..4 {
        let get = |key: &str| line["stages"][number][key].as_f64().unwrap();
        let median = get("median_seconds");
        assert_eq!(get("runs"), 2.0);
        assert!((get("min_seconds").midpoint(get("max_seconds")) - median).abs() < 1e-12);
        assert_eq!((get("moves_per_second") * median).round(), 1e6);
        assert_eq!((get("gb_per_second") * median * 1e9).round(), settled_input().len() as f64);
    }
}

#[test]
fn the_table_has_a_row_for_each_stage_that_the_map_has() {
    // A map that is written wide has no part 1.
    let table = exits(0, &mut woes("bench forms/wide-map.txt --runs 1")).out;
    let starts: Vec<_> = table.lines().skip(3).map(|row| row[..6].trim()).collect();
    assert_eq!(starts, ["stage", "parse", "part 2", "whole"]);
}

#[test]
fn a_ratio_has_an_interval_from_six_runs_on() {
    let bench = |flags: &str| {
        exits(0, woes(&format!("bench example-large.txt {flags} --")).arg(&*FAULTY).arg("none")).out
    };
    let race = |flags| serde_json::from_str::<Value>(&bench(flags)).unwrap()["race"].take();
    let few = race("--runs 5 --json");
    let enough = race("--runs 6 --json");
    assert_eq!([few.get("ratio_low"), few.get("ratio_high")], [Some(&Value::Null); 2]);
    assert_has(&bench("--runs 5"), "An interval needs --runs 6");
    let [low, ratio, high] =
        ["ratio_low", "ratio", "ratio_high"].map(|it| enough[it].as_f64().unwrap());
    assert!(0.0 < low && low <= ratio && ratio <= high && low < high, "{enough}");
}

#[test]
fn the_table_marks_a_ratio_exactly_when_its_interval_includes_one() {
    let table = exits(0, &mut woes("bench example-large.txt --runs 9 -- woes solve")).out;
    let row = table.lines().find(|row| row.starts_with("  1: woes solve")).unwrap();
    let (low, high) = row.split_once('(').unwrap().1.trim_end_matches(')').split_once('-').unwrap();
    let [low, high] = [low, high].map(|word| word.parse::<f64>().unwrap());
    // A bound that is printed as 1.00 may lie on either side of 1.
    if row.contains('~') {
        assert!(low <= 1.0 && 1.0 <= high, "{table}");
    } else {
        assert!(1.0 <= low || high <= 1.0, "{table}");
    }
    assert_has(&table, "All answers are right.");
}

#[test]
#[cfg(unix)]
fn cpu_time_leaves_out_the_time_that_a_solver_sleeps() {
    let mut bench = woes("bench example-large.txt --json --runs 1 -- sh -c");
    let other = &json(bench.arg("sleep 0.5; echo 10092 9021"))["race"]["other"];
    let get = |key: &str| other[key].as_f64().unwrap();
    assert!(
        0.0 < get("cpu_seconds") && get("cpu_seconds") < get("median_seconds") - 0.4,
        "{other}"
    );
}

#[test]
fn figures_name_the_machine_and_our_memory() {
    let race = |flags| {
        let words = format!("bench example-large.txt --runs 1 {flags} --");
        exits(0, woes(&words).arg(&*FAULTY).arg("none")).out
    };
    let table = race("");
    let line = serde_json::from_str::<Value>(&race("--json")).unwrap();
    assert_eq!(line["version"], env!("CARGO_PKG_VERSION"));
    for key in ["version", "cpu", "instructions"] {
        assert_has(&table, line[key].as_str().filter(|value| !value.is_empty()).unwrap());
    }
    assert!(!line["instructions"].as_str().unwrap().contains(['(', ' ']), "it is a bare name");
    let peak = line["race"]["woes"]["peak_bytes"].as_u64().unwrap();
    assert!((100_000..100_000_000).contains(&peak));
    assert_has(table.lines().find(|row| row.starts_with("  woes ")).unwrap(), " MiB ");
}

#[test]
fn many_files_get_a_row_or_a_line_each_and_a_bad_one_stops_no_other() {
    let words = "bench example-large.txt errors/short-row.txt forms/wide-map.txt --runs 1";
    let lines = exits(1, woes(words).arg("--json")).out;
    let lines: Vec<Value> = lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((&lines[0]["part2"], &lines[1]["error"]["line"]), (&9021.into(), &4.into()));
    assert_eq!((&lines[1]["error"]["kind"], lines[1].get("command")), (&"input".into(), None));
    assert_eq!((&lines[2]["input"], lines.len()), (&"forms/wide-map.txt".into(), 3));

    let printed = exits(1, woes(words).arg("--").arg(&*FAULTY).arg("none"));
    assert_has(&printed.err, "errors/short-row.txt:4:9");
    let race = printed.out.split_once("\nprocess ").unwrap().1.split_once("\n\n").unwrap().0;
    let inputs: Vec<_> = race.lines().filter(|row| !row.starts_with(' ')).collect();
    assert_eq!(
        inputs,
        ["example-large.txt", "errors/short-row.txt: bad input", "forms/wide-map.txt"]
    );
    assert_eq!(printed.out.matches(" 2 of 3 ").count(), 2, "{}", printed.out);
}

#[test]
fn standard_input_cannot_be_measured_twice() {
    assert_has(&exits(2, &mut woes("bench - -")).err, "only once");
}

#[test]
#[cfg(unix)]
fn a_plot_names_each_input_and_both_sides_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["plain.txt", "<b>&\x1B.txt"];
    for name in names {
        std::fs::copy(crate::case("example-small.txt"), folder.path().join(name)).unwrap();
    }
    let bench = |code, flags: &str| {
        let mut bench = woes("bench --runs 1");
        exits(code, bench.args(names).args(flags.split(' ')).current_dir(&folder));
        std::fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    let alone = bench(0, "--plot a.svg");
    let raced = bench(0, "--plot a.svg --force -- echo <i>\x07 2028 1751");
    for piece in
        ["plain.txt", r"&lt;b&gt;&amp;\u{1b}.txt", r"1: echo &lt;i&gt;\u{7} 2028 1751", "\nwoes\n"]
    {
        assert_has(&raced, piece);
    }
    // The background, and for each side a square in the legend and a bar for each input.
    assert_eq!([alone, raced].map(|svg| svg.matches("<rect").count()), [4, 7]);
}

#[test]
fn a_plot_is_refused_if_its_name_is_taken_or_does_not_end_in_svg() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.svg"), "mine").unwrap();
    for (code, name, cause) in [(1, "a.svg", "--force"), (2, "a.png", "must end in .svg")] {
        let mut bench = woes("bench example-small.txt --plot");
        assert_has(&exits(code, bench.arg(folder.path().join(name))).err, cause);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap(), "mine");
}

#[test]
fn the_environment_sets_the_threads_for_inputs_of_every_size() {
    let folder = tempfile::tempdir().unwrap();
    for moves in ["9", "50k", "2M"] {
        exits(0, woes(&format!("generate --moves {moves} -o {moves}")).current_dir(&folder));
    }
    let threads = |variable, flags: &str| -> Vec<Value> {
        let mut bench = woes(&format!("bench --json --runs 1 {flags}"));
        let lines = exits(0, bench.env("RAYON_NUM_THREADS", variable).current_dir(&folder)).out;
        let threads = |line| serde_json::from_str::<Value>(line).unwrap()["threads"].take();
        lines.lines().map(threads).collect()
    };
    for file in ["9", "50k", "2M"] {
        assert_eq!(threads("3", file), [3]);
    }
    assert_eq!(threads("3", "--threads 5 9 2M"), [5, 5], "the flag wins");
    assert_eq!(threads("junk", "2M 9")[1], 1);
}
