//! A solver is judged by the answer that it gives, and not by a right sum in its log.

use crate::answers::with_script;
use crate::{Printed, assert_has, case, exits, woes};

/// Runs `woes compare` and `woes bench` on a line for the shell, which finds the right sums in `$1`
/// and `$2`. Both must end with this exit code.
#[track_caller]
fn judged(code: i32, line: &str) -> [Printed; 2] {
    let script = format!("set -- $(woes solve | cut -d: -f2); {line}");
    let example = case("example-large.txt").display().to_string();
    let commands = [&["compare", "--cases", "20"][..], &["bench", &example, "--runs", "6"]];
    commands.map(|words| with_script(code, words, &script))
}

#[test]
fn standard_error_is_not_read_if_standard_output_could_hold_an_answer() {
    let lines = [
        (r#"echo "The answers are 0 and 0""#, "The answers are 0 and 0"),
        (r#"echo "Part 1: NaN"; echo "Part 2: NaN""#, "Part 2: NaN"),
        ("echo 4 threads; echo Day 15", "4 threads"),
    ];
    for (line, obstacle) in lines {
        for printed in judged(1, &format!("echo $1 $2 >&2; {line}")) {
            let report: Vec<_> = printed.err.lines().collect();
            let [error, quote, help] = report[..] else { panic!("{}", printed.err) };
            assert_has(error, "has right sums on standard error, which is not read");
            assert_eq!(quote, format!("  | {obstacle}"));
            assert_has(help, r#"-- sh -c '"$@" > /dev/null' sh COMMAND"#);
        }
    }
    let solver = ["sh", "-c", "woes solve >&2; echo 4 threads"];
    let mut compare = woes("compare --cases 3 -- sh -c");
    exits(0, compare.args([r#""$@" > /dev/null"#, "sh"]).args(solver));
}

/// Standard output is empty for the first input and for the probes.
#[test]
fn standard_output_is_looked_at_in_every_run() {
    let script =
        r#"woes solve "$0" >&2; case $0 in *small.txt) echo The answers are 0 and 0; esac"#;
    let mut bench = woes("bench example-large.txt example-small.txt --runs 1 -- sh -c");
    let printed = exits(1, bench.args([script, "{}"]));
    assert_eq!(printed.err.matches("error: ").count(), 1, "{}", printed.err);
    assert_has(&printed.err, "error: on example-small.txt, ");
}

#[test]
fn times_on_standard_output_are_no_answers_however_they_vary() {
    let times = r#"echo "part 1 took $(($$ % 9))ms"; echo "part 2 took $(($$ % 7))ms""#;
    judged(0, &format!("echo $1 $2 >&2; {times}"));
    judged(0, r#"echo $1 $2 >&2; echo "Part 1: $$ns"; echo "Part 2: $$ µs""#);
}

#[test]
fn a_wrong_claim_fails_whatever_a_log_says() {
    let lines = [
        ("echo sum so far $1; echo Part 1: $(($1 + 1)); echo Part 2: $2", 1),
        ("echo sum so far $1; echo sum so far $2; echo Part 1: $1; echo Part 2: $1", 2),
        ("echo Part 1: NaN; echo Part 2: NaN; echo sum so far $1; echo sum so far $2", 1),
        ("echo sum so far $1; echo sum so far $2; echo Part 2: 7 >&2", 2),
        ("echo part 1: $1 >&2; echo sum so far $1; echo Part 1: 7; echo Part 2: $2", 1),
    ];
    for (line, part) in lines {
        for printed in judged(1, line) {
            let error =
                format!("right sum of part {part}, but gave something else as its answer\n");
            let quoted: Vec<_> = printed.err.split_once(&error).expect(line).1.lines().collect();
            assert_has(quoted[0], "  | sum so far ");
            assert_has(quoted[1], &format!("  | Part {part}: "));
        }
    }
}

#[test]
fn one_right_claim_is_enough_and_progress_is_no_claim() {
    judged(0, "echo Part 1: started; echo Part 1: $1; echo Part 2: started; echo Part 2: $2");
    judged(0, "echo Part 1: done >&2; echo Part 2: done >&2; echo $1 $2");
    judged(0, "echo step 1: 5; echo step 2: 6; echo Part 1 answer:; echo $1; echo $2");
}

#[test]
fn a_pass_on_anything_but_the_last_integers_says_once_which_lines_were_read() {
    let lines = [
        ("echo one: $1; echo two: $2; echo took 3 ms", "output"),
        ("echo one: $1 >&2; echo two: $2 >&2", "error"),
    ];
    for (line, stream) in lines {
        for printed in judged(0, line) {
            let note = format!("were read from lines like these, on standard {stream}:\n  | one: ");
            assert_eq!(printed.err.matches(&note).count(), 1, "{}", printed.err);
            assert_has(&printed.err, "\n  | two: ");
        }
    }
    for printed in judged(0, "echo took 3 ms; echo 18:44:13 one: $1; echo 18:44:13 two: $2") {
        assert!(!printed.err.contains("were read from"), "{}", printed.err);
    }
}

/// The order changes only for inputs that are larger than the probes, as that of two threads may.
#[test]
fn labelled_answers_may_come_in_either_order_after_a_clock() {
    let script = r#"say() { echo "18:$(($$ % 50 + 10)):13 part $1: $(woes solve --part $1 "$0")"; }
        case $0 in *large.txt) say 2; say 1;; *) say 1; say 2;; esac"#;
    for words in ["compare example-large.txt -o /dev/null", "bench example-large.txt --runs 2"] {
        exits(0, woes(words).args(["--", "sh", "-c", script, "{}"]));
    }
}

#[test]
fn line_ends_are_blamed_only_if_they_make_a_difference() {
    for printed in judged(1, "echo $1 >&2; echo $$ $$") {
        assert_has(&printed.err, "has not been seen right on a small input");
        assert!(!printed.err.contains("line ends"), "{}", printed.err);
    }
}
