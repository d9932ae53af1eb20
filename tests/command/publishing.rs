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
        r"| Rank | Solver | `quick` | `long\|*one*` | Mean ratio |".into(),
        "| --: | --- | --: | --: | --: |".into(),
        format!("| 1 | `woes` | {} | {} | 1.00 |", time(0, "woes"), time(4, "woes")),
        format!("| 2 | `steady_` | crashed | {}, ratio * | * (on 1 of 2) |", time(4, "other")),
        format!(
            r"| 3 | `a\|b *c* <i>\n` | {}, ratio * | crashed | * (on 1 of 2) |",
            time(0, "other")
        ),
        "| 4 | `false` | crashed | crashed | - |".into(),
    ];
    let markdown = read("a.md");
    let (written, method) = markdown.split_once("\n\n").unwrap();
    let mut written = written.to_owned();
    for line in [0, 4] {
        let ratio = lines[line]["race"]["ratio"].as_f64().unwrap();
        let start = format!("{}, ratio ", time(line, "other"));
        let shown = written.split_once(&start).unwrap().1.split(' ').next().unwrap();
        assert!((shown.parse::<f64>().unwrap() / ratio - 1.0).abs() < 0.06, "{written}");
        // Each of these solvers has one ratio, which is also its mean.
        let mean = format!("| {shown} (on");
        written = written.replace(&format!("{start}{shown}"), &format!("{start}*"));
        written = written.replace(&mean, "| * (on");
    }
    assert_eq!(written, table.join("\n"));
    for page in [method, &read("a.svg")] {
        assert_has(page, "time over the time of woes");
        assert_has(page, "~ marks an interval that includes 1");
    }
    assert_eq!(method.lines().count(), 1);
    assert_has(method, lines[0]["cpu"].as_str().unwrap());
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
fn a_name_goes_to_the_next_solver_unless_every_solver_has_one() {
    let orders = [
        ("--solver S --name new --solver S", [None, Some("new")]),
        ("--name old --solver S --solver S", [Some("old"), None]),
        ("--solver S --name new -- woes solve", [None, Some("new")]),
        ("--solver S --solver S --name old --name new", [Some("old"), Some("new")]),
        ("--solver S --name old --name new -- woes solve", [Some("old"), Some("new")]),
    ];
    for (flags, expected) in orders {
        let flags = flags.split(' ').map(|word| word.replace('S', "woes solve"));
        let printed = exits(0, woes("bench example-small.txt --runs 1 --json").args(flags));
        let name = |line| {
            let line: Value = serde_json::from_str(line).unwrap();
            line["race"].get("name").expect("the key is there even if it is null").clone()
        };
        assert_eq!(printed.out.lines().map(name).collect::<Vec<_>>(), expected.map(Value::from));
    }
}

/// The Markdown of `woes bench` with these arguments.
fn markdown(flags: &str, arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    exits(0, woes("generate --moves 50k -o medium").current_dir(&folder));
    exits(0, woes("generate -o tiny").current_dir(&folder));
    exits(0, woes(&format!("bench --markdown a.md {flags}")).args(arguments).current_dir(&folder));
    fs::read_to_string(folder.path().join("a.md")).unwrap()
}

#[test]
fn solvers_of_one_name_are_told_apart_and_no_name_is_markup() {
    let names = ["www.example.com/a_b", "www.example.com/a_b", "`a`` ", ""];
    let flags = names.map(|name| [format!("--name={name}"), "--solver=woes solve".into()]).concat();
    let table = markdown("tiny --runs 1", &flags.iter().map(String::as_str).collect::<Vec<_>>());
    let cells = [
        "`www.example.com/a_b` (solver 1)",
        "`www.example.com/a_b` (solver 2)",
        "``` `a``  ```",
        "`  `",
    ];
    for cell in cells {
        assert_has(&table, &format!("| {cell} |"));
    }
}

#[test]
fn the_table_gives_each_later_solvers_ratio_over_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("a.md");
    let mut bench = woes("bench example-small.txt --runs 6 --name old --name new --markdown");
    let text = exits(0, bench.arg(&table).args(["--solver=woes solve"; 2])).out;
    let row = text.lines().find(|row| row.starts_with("  2: new")).unwrap();
    let words: Vec<_> = row.split_whitespace().collect();
    let over_first = words[words.len() - 2..].join(" ");

    let table = fs::read_to_string(table).unwrap();
    let row = table.lines().find(|row| row.contains("| `new` |")).unwrap();
    assert_has(row, &format!("; over `old`: {over_first} |"));
    assert_eq!(table.matches("; over `").count(), 1, "{table}");
}

/// On standard input, `woes solve` cannot go by the file's size, and takes a thread for each core.
#[test]
fn the_line_under_the_table_gives_the_rounds_and_the_threads() {
    let threads = |count| format!("woes used {count} thread");
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_has(&markdown("tiny --runs 7 -- woes solve {}", &[]), "7 rounds; woes used 1 thread.");
    assert_has(&markdown("tiny --runs 1 --threads 3", &[]), "in 1 round; woes used 3 threads.");
    assert_has(&markdown("tiny --runs 1 -- woes solve", &[]), &threads(cores));

    let script = r#"case $0 in *tiny) sleep 0.5;; esac; woes solve "$0""#;
    let table = markdown("tiny medium -- sh -c", &[script, "{}"]);
    assert_has(&table, ", in 6 to ");
    assert_has(&table, if cores > 1 { "used 1 to 2 threads." } else { "used 1 thread." });
}

#[test]
fn a_name_with_no_solver_is_wrong_usage() {
    for flags in ["--name a", "--name a --name b -- true", "--solver a --solver b --name c"] {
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

/// The text, the Markdown and the plot of a race on an input that soon settles, and on a small one.
fn three_forms(flags: &str) -> [String; 3] {
    let folder = tempfile::tempdir().unwrap();
    exits(0, woes("generate --size 9x9 --walls 0 --moves 3M -o settles").current_dir(&folder));
    exits(0, woes("generate -o active").current_dir(&folder));
    let words = format!("bench settles active --runs 1 --markdown a.md --plot a.svg {flags}");
    let text = exits(0, woes(&words).current_dir(&folder)).out;
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    [text, read("a.md"), read("a.svg")]
}

#[test]
fn every_form_of_a_race_tells_the_share_that_woes_skipped() {
    let [text, markdown, plot] = three_forms("-- woes solve {}");
    let mut stages = woes("bench - --runs 1 --json");
    let stages = exits(0, stages.write_stdin(crate::generated("--size 9x9 --walls 0 --moves 3M")));
    let stages: Value = serde_json::from_str(&stages.out).unwrap();
    let percent = stages["stages"][3]["skipped"].as_u64().unwrap() / 60_000;
    assert!(percent > 50, "{stages}");

    assert_has(&text, &format!("\nsettles: woes skipped {percent}% of the moves\n"));
    assert_has(&text, "\nactive\n");
    for page in [&markdown, &plot] {
        assert_has(page, &format!("s, {percent}% of moves skipped"));
        assert_eq!(page.matches("of moves skipped").count(), 1, "{page}");
    }
    for page in [&text, &markdown, &plot] {
        assert_has(page, "Skipped moves were only checked");
        assert!(!page.contains("(--"), "{page}");
    }
}

#[test]
fn every_form_tells_of_the_flags_that_change_what_is_timed() {
    for solver in ["", "-- woes solve --part 2 {}"] {
        for page in three_forms(&format!("--simulate-all --part 2 {solver}")) {
            assert_has(&page, "Only part 2 was solved (--part 2).");
            assert_has(&page, "skip no moves (--simulate-all).");
            assert!(!page.contains("Skipped") && !page.contains("% of"), "{page}");
        }
    }
}
