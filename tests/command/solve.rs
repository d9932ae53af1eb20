//! Tests of `woes solve`: its answers, its JSON and its messages.

use std::fs;

use crate::{assert_has, case, exits, woes};

/// For each file of `tests/cases`, `index.tsv` gives the two answers. For a bad file it gives
/// `error`, and then phrases separated by `|`, of which the message must hold one.
#[test]
fn every_case_by_path_unmapped_and_by_pipe() {
    for line in fs::read_to_string(case("index.tsv")).unwrap().lines().skip(1) {
        let [name, first, second] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let mut ways = [format!("solve {name}"), format!("solve --no-mmap {name}"), "solve".into()]
            .map(|words| woes(&words));
        ways[2].pipe_stdin(case(name)).unwrap();
        for command in &mut ways {
            if first == "error" {
                let printed = exits(1, command);
                assert_eq!(printed.out, "");
                assert!(
                    second.split('|').any(|words| printed.err.contains(words)),
                    "{name}: {}",
                    printed.err
                );
            } else {
                let first = if first == "-" { String::new() } else { format!("part 1: {first}\n") };
                assert_eq!(exits(0, command).out, format!("{first}part 2: {second}\n"), "{name}");
            }
        }
    }
}

#[test]
fn one_part_is_a_bare_number() {
    assert_eq!(exits(0, &mut woes("solve --part 2 example-large.txt")).out, "9021\n");
    assert_has(&exits(1, &mut woes("solve --part 1 forms/wide-map.txt")).err, "no part 1");
}

#[test]
fn json_always_has_every_key() {
    let printed =
        exits(1, &mut woes("solve --json --part 2 example-large.txt errors/short-row.txt absent"));
    let lines: Vec<_> = printed.out.lines().collect();
    assert_eq!(
        lines[0],
        r#"{"input":"example-large.txt","part1":null,"part2":9021,"rows":10,"columns":10,"boxes":21,"moves":700}"#
    );
    assert!(lines[1].starts_with(r#"{"input":"errors/short-row.txt","error":{"message":"rows of"#));
    assert!(lines[1].ends_with(r#""line":4,"column":9}}"#));
    assert!(lines[2].ends_with(r#""line":null,"column":null}}"#));
}

#[test]
fn many_files_come_in_order_at_any_thread_count() {
    let files = "example-large.txt errors/empty.txt example-small.txt ".repeat(50);
    let expected = "example-large.txt: 10092\nexample-small.txt: 2028\n".repeat(50);
    for threads in [1, 2, 9] {
        let printed = exits(1, &mut woes(&format!("solve --part 1 --threads {threads} {files}")));
        assert_eq!(printed.out, expected);
        assert_eq!(printed.err.matches("the input is empty").count(), 50);
    }
}

#[test]
fn skipped_lines_and_missing_moves_are_mentioned() {
    assert_has(&exits(0, &mut woes("solve forms/answers-above.txt")).err, "skipped 3 lines");
    assert_has(
        &exits(0, &mut woes("solve forms/no-moves.txt")).err,
        "warning: forms/no-moves.txt: no moves",
    );
    assert_eq!(exits(0, &mut woes("solve forms/clean.txt")).err, "");
}

#[test]
fn a_fault_reads_like_a_compilers() {
    let expected = "\
error: unknown character in the moves: 'é' (U+00E9) is not a move
 --> <stdin>:3:3
  |
3 | <>é\\u{1b}[2J^
  |   ^
";
    assert_eq!(exits(1, woes("solve").write_stdin("@.\n\n<>é\x1B[2J^")).err, expected);
}

#[test]
fn a_compressed_file_gets_advice_and_no_excerpt() {
    let message = "no map: the input is not text but gzip data; unpack it, as in `gzip -dc FILE | woes solve`";
    let printed = exits(1, &mut woes("solve --json errors/gzip.txt"));
    assert_eq!(printed.err, format!("error: errors/gzip.txt: {message}\n"));
    assert_has(&printed.out, message);
}

#[test]
fn a_name_cannot_steer_the_terminal_or_break_the_json() {
    let name = "ö\x1B[31m\n\u{9B}\"";
    let printed = exits(1, woes("solve --json").arg(name));
    assert_has(&printed.err, r#"ö\u{1b}[31m\n\u{9b}""#);
    assert!(!printed.out.trim_end().contains(char::is_control));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed.out).unwrap()["input"], name);
}

#[test]
fn a_flag_changes_the_limit() {
    assert_has(&exits(1, &mut woes("solve --max-tiles 99 example-large.txt")).err, "--max-tiles");
    exits(0, &mut woes("solve --max-tiles 100 example-large.txt"));
}

#[test]
fn wrong_usage_exits_with_2() {
    for words in ["", "solve --part 3", "solve --threads 0", "solve - -", "solve --max-tiles x"] {
        assert_eq!(exits(2, &mut woes(words)).out, "");
    }
}

#[test]
fn an_argument_cannot_steer_the_terminal_from_a_usage_error() {
    let code = "\x1B]0;title\x07\u{9B}2J";
    let wrong = [
        vec![code.into()],
        vec!["solve".into(), format!("--{code}")],
        vec!["solve".into(), format!("--part={code}")],
        vec!["generate".into(), "--moves".into(), code.to_owned()],
        vec!["compare".into(), format!("--input-as=/{code}"), "--".into(), "true".into()],
    ];
    for arguments in wrong {
        let printed = exits(2, woes("").args(&arguments).env("CLICOLOR_FORCE", "1"));
        assert_has(&printed.err, r"\u{1b}]0;title\u{7}\u{9b}2J");
        assert!(!printed.err.contains(['\x07', '\u{9B}']), "{}", printed.err);
    }
}

#[test]
fn a_map_and_its_moves_in_two_files_are_told_to_be_joined() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.txt"), "#####\n#@O.#\n#####").unwrap();
    fs::write(folder.path().join("my moves.txt"), ">>\n").unwrap();
    let solve = |files: [&str; 2]| exits(1, woes("solve").args(files).current_dir(&folder)).err;
    assert_has(&solve(["map.txt", "my moves.txt"]), "cat map.txt 'my moves.txt' | woes solve");
    assert!(!solve(["my moves.txt", "map.txt"]).contains("cat "));
    assert_eq!(
        exits(0, woes("solve --part 1").write_stdin("#####\n#@O.#\n#####>>\n")).out,
        "103\n"
    );
}

#[test]
fn every_subcommand_that_reads_to_the_end_mentions_saved_answers() {
    let folder = tempfile::tempdir().unwrap();
    let input = "#####\n#@O.#\n#####\n\n>>\n103\n105\n";
    let note = "note: <stdin>: skipped 2 lines of saved answers below the moves\n";
    let notes = |words: &str| {
        let printed = exits(0, woes(words).current_dir(&folder).write_stdin(input));
        printed.err.matches(note).count()
    };
    let readers = ["solve", "show", "trace", "trace --sums", "render -o a.png", "render -o a.gif"];
    for words in readers.into_iter().chain(["bench - --runs 2", "compare - -- echo 103 105"]) {
        assert_eq!(notes(words), 1, "{words}");
    }
    assert_eq!(notes("show --after 1"), 0);
}
