//! What a race gives to publish: its ranking, the solvers' names, and the Markdown table.

use std::fs;

use serde_json::Value;

use crate::{assert_has, case, exits, listing, woes};

const INPUTS: [&str; 2] = ["quick", "long|*one*"];
const NAMES: [&str; 2] = ["a|b *c* <i>\n", "steady_"];

/// Each solver crashes on one input. `woes` needs far longer for the second input than for the
/// first. So the first solver has the smaller total time, but by far the larger ratio.
#[test]
fn a_race_with_crashes_is_ranked_by_ratio_and_named_in_all_three_forms() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(case("example-small.txt"), folder.path().join(INPUTS[0])).unwrap();
    let mut generate = woes("generate --size 500x500 --moves 10M -o");
    exits(0, generate.arg(INPUTS[1]).current_dir(&folder));
    let race = |flags: &str| {
        let mut bench = woes(&format!("bench --runs 3 --plot a.svg --markdown a.md {flags}"));
        bench.args(INPUTS).args(NAMES.map(|name| format!("--name={name}")));
        for (input, pause) in [("quick", 1.0), ("long", 1.1)] {
            let script = format!(
                r#"case $0 in */{input}*) sleep {pause}; woes solve "$0";; *) exit 3;; esac"#
            );
            bench.arg(format!("--solver=sh -c '{script}' {{}}"));
        }
        exits(1, bench.args(["--", "false"]).current_dir(&folder)).out
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();

    let text = race("");
    let ranking = text.split_once("(geometric mean)  solver\n").unwrap().1.lines();
    let ranked: Vec<_> = ranking.map(|row| (row[..16].trim(), &row[46..])).collect();
    let expected = [
        ("1      2 of 2", "woes"),
        ("2      1 of 2", "2: steady_"),
        ("3      1 of 2", r"1: a|b *c* <i>\n"),
        ("4      0 of 2", "3: false"),
    ];
    assert_eq!(ranked, expected);
    assert_has(&read("a.svg"), r"1: a|b *c* &lt;i&gt;\n");

    let lines: Vec<Value> =
        race("--json --force").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let names = [&lines[0]["race"]["name"], &lines[1]["name"], &lines[4]["race"]["name"]];
    assert_eq!(names, [NAMES[0], NAMES[1], NAMES[1]]);
    assert_eq!(
        (lines[2].get("name"), &lines[0]["stages"][3]["name"]),
        (Some(&Value::Null), &"whole".into())
    );
    let time = |line: usize, side: &str| {
        let seconds = lines[line]["race"][side]["median_seconds"].as_f64().unwrap();
        format!("{:.2?}", std::time::Duration::from_secs_f64(seconds))
    };
    let table = [
        r"| Solver | quick | long\|\*one\* |".into(),
        "| --- | --: | --: |".into(),
        format!("| woes | {} | {} |", time(0, "woes"), time(4, "woes")),
        format!(r"| steady\_ | crashed | {} |", time(4, "other")),
        format!(r"| a\|b \*c\* \<i\>\\n | {} | crashed |", time(0, "other")),
        "| false | crashed | crashed |".into(),
    ];
    let markdown = read("a.md");
    let (written, method) = markdown.split_once("\n\n").unwrap();
    assert_eq!(written, table.join("\n"));
    assert_eq!(method.lines().count(), 1);
    assert_has(&method.replace('\\', ""), lines[0]["cpu"].as_str().unwrap());
}

#[test]
fn the_ranking_shows_the_geometric_mean_of_the_ratios() {
    let mut bench = woes("bench example-small.txt example-large.txt --runs 1 -- sh -c");
    let script = r#"case $0 in *small.txt) sleep 0.3;; esac; woes solve "$0""#;
    let text = exits(0, bench.args([script, "{}"])).out;
    let number = |word: Option<&str>| word.unwrap().parse::<f64>().unwrap();
    let ratios = text.lines().filter(|row| row.starts_with("  1: "));
    let product: f64 = ratios.map(|row| number(row.split(' ').next_back())).product();
    let ranked = text.lines().find(|row| row.contains("2 of 2") && row.contains("1: sh"));
    let mean = number(ranked.unwrap().split_whitespace().nth(4));
    assert!((mean / product.sqrt() - 1.0).abs() < 0.1, "{text}");
}

#[test]
fn more_names_than_solvers_are_wrong_usage() {
    for flags in ["--name a", "--name a --name b -- true"] {
        assert_has(&exits(2, &mut woes(&format!("bench example-small.txt {flags}"))).err, "--name");
    }
}

#[test]
fn a_table_needs_no_race_and_replaces_a_file_only_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.md");
    fs::write(&path, "mine").unwrap();
    let bench = |code, flags| {
        let mut bench =
            woes(&format!("bench example-small.txt absent --runs 1 {flags} --markdown"));
        (exits(code, bench.arg(&path)).err, fs::read_to_string(&path).unwrap())
    };
    let (error, kept) = bench(1, "");
    assert!(error.contains("--force") && kept == "mine", "{error}");
    assert_has(&bench(1, "--force").1, "s | bad input |\n\nMeasured with woes ");
    assert_eq!(listing(folder.path()), ["a.md"]);
}
