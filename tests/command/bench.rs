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
