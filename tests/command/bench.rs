//! `woes bench`. No test depends on how long anything takes.

use serde_json::Value;

use crate::compare::FAULTY;
use crate::{assert_has, exits, woes};

fn json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_str(&exits(0, command).out).unwrap()
}

#[test]
fn simulated_and_skipped_moves_are_shown_apart() {
    let input = format!("O@..\n{}", "<>".repeat(500_000));
    let settled = json(woes("bench - --json --runs 2").write_stdin(&*input));
    let all = json(woes("bench - --json --runs 2 --simulate-all").write_stdin(&*input));
    let stages = [("parse", 0), ("part 1", 1_000_000), ("part 2", 1_000_000), ("whole", 2_000_000)];
    for (number, (name, moves)) in stages.into_iter().enumerate() {
        let (stage, all) = (&settled["stages"][number], &all["stages"][number]);
        let get = |key: &str| stage[key].as_f64().unwrap();
        assert_eq!((&stage["name"], get("runs")), (&name.into(), 2.0));
        assert_eq!(get("simulated") + get("skipped"), f64::from(moves));
        assert_eq!(get("skipped") > 0.0, moves > 0);
        assert_eq!((&all["simulated"], &all["skipped"]), (&moves.into(), &0.into()));
        assert!([get("min_seconds"), get("median_seconds"), get("max_seconds")].is_sorted());
        assert_eq!((get("moves_per_second") * get("median_seconds")).round(), 1e6);
        assert_eq!(
            (get("gb_per_second") * get("median_seconds") * 1e9).round(),
            input.len() as f64
        );
    }
}

#[test]
fn the_table_has_a_row_for_each_stage_that_the_map_has() {
    let table = exits(0, &mut woes("bench forms/wide-map.txt --runs 1")).out;
    let starts: Vec<_> = table.lines().skip(3).map(|row| row[..6].trim()).collect();
    assert_eq!(starts, ["stage", "parse", "part 2", "whole"]);
}

#[test]
fn another_solver_is_raced_if_its_answers_are_right() {
    let race =
        &json(woes("bench example-large.txt --json --runs 2 --").arg(&*FAULTY).arg("none"))["race"];
    let median = |who: &str| race[who]["median_seconds"].as_f64().unwrap();
    assert!((race["ratio"].as_f64().unwrap() - median("other") / median("woes")).abs() < 1e-9);

    let printed = exits(1, woes("bench pushes/half-blocked.txt --").arg(&*FAULTY).arg("half"));
    assert_has(&printed.err, "part 2: woes says 305");
    assert_eq!(printed.out, "");
}

#[test]
fn figures_name_the_machine_and_each_sides_memory() {
    let race = |flags| {
        let words = format!("bench example-large.txt --runs 1 {flags} --");
        exits(0, woes(&words).arg(&*FAULTY).arg("none")).out
    };
    let (table, line) = (race(""), serde_json::from_str::<Value>(&race("--json")).unwrap());
    assert_eq!(line["version"], env!("CARGO_PKG_VERSION"));
    for key in ["version", "cpu", "instructions"] {
        assert_has(&table, line[key].as_str().filter(|value| !value.is_empty()).unwrap());
    }
    assert!(line["instructions"].as_str().unwrap().len() < 12);
    for side in ["woes", "other"] {
        assert!(
            (100_000..100_000_000).contains(&line["race"][side]["peak_bytes"].as_u64().unwrap())
        );
    }
    assert_eq!(table.matches(" MiB\n").count(), 2, "{table}");
}

#[test]
fn many_files_get_a_row_or_a_line_each_and_a_bad_one_stops_no_other() {
    let words = "bench example-large.txt errors/short-row.txt forms/wide-map.txt --runs 1";
    let lines = exits(1, woes(words).arg("--json")).out;
    let lines: Vec<Value> = lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!((&lines[0]["part2"], &lines[1]["error"]["line"]), (&9021.into(), &4.into()));
    assert_eq!((&lines[2]["input"], lines.len()), (&"forms/wide-map.txt".into(), 3));

    let printed = exits(1, woes(words).arg("--").arg(&*FAULTY).arg("none"));
    assert_has(&printed.err, "errors/short-row.txt:4:9");
    let starts = printed.out.lines().filter_map(|row| row.split_whitespace().next());
    let rows = "example-large.txt forms/wide-map.txt";
    let expected = format!("woes input {rows} process {rows} ratio:");
    assert_eq!(starts.collect::<Vec<_>>().join(" "), expected);
    exits(2, &mut woes("bench - -"));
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
    assert_eq!(bench(1, "--plot a.svg"), alone);
    bench(2, "--plot a.png");
    let raced = bench(0, "--plot a.svg --force -- echo 2028 1751");
    for piece in ["plain.txt", r"&lt;b&gt;&amp;\u{1b}.txt", "\necho 2028 1751\n", "\nwoes\n"] {
        assert_has(&raced, piece);
    }
    // For each side, a dot in the legend and one for each input.
    assert_eq!([alone, raced].map(|svg| svg.matches("<circle").count()), [3, 6]);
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
    assert_eq!(threads("3", "--threads 5 9 2M"), [5, 5]);
    assert_eq!(threads("junk", "2M 9")[1], 1);
}
