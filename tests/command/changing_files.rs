//! A file that changes while `woes` reads it gives an error and exit code 1.

use crate::system::script;
use crate::{Printed, assert_has};

/// The ways to give `woes` the file `big`: mapped, and twice not.
const WAYS: [&str; 3] = ["big", "--no-mmap big", "< big"];

/// Shell commands that add to `big`, edit it, edit and add to it, cut it, and empty it.
const CHANGES: [&str; 5] = [
    "echo '<' >> big",
    "printf '<<<<' | dd of=big bs=1k seek=20 conv=notrunc status=none",
    "printf '<<<<' | dd of=big bs=1k seek=20 conv=notrunc status=none; echo >> big",
    "truncate -s 30k big",
    ": > big",
];

#[track_caller]
fn assert_changed(printed: &Printed) {
    assert_eq!(
        printed.err.matches("changed while it was being read").count(),
        1,
        "{}",
        printed.err
    );
    assert_has(&printed.err, "it may still be being written");
}

/// Runs `woes solve`, and `change` while it is stopped early in the file, which ends in 32 MiB of
/// spaces. If it gets past that part before it is seen there, it is run again.
#[track_caller]
fn solve_while(code: i32, way: &str, change: &str) -> Printed {
    let text = format!(
        r#"woes generate --size 30x30 --moves 100k -o big
        head -c 32M /dev/zero | tr '\0' ' ' >> big; touch -d 2001-01-01 big
        is_stopped_early() {{
            grep -qs '^State:.T' /proc/$woes/status && {{
                grep -qs ' r--s 00.*/big' /proc/$woes/maps ||
                    grep -qsE '^pos:.[0-9]{{5,7}}$' /proc/$woes/fdinfo/[03]
            }}
        }}
        stop() {{
            while kill -STOP $woes 2> /dev/null; do
                is_stopped_early && return; kill -CONT $woes 2> /dev/null; sleep 0.002
            done; false
        }}
        until woes solve --threads 1 {way} > out & woes=$!; stop; do :; done
        {change}; kill -CONT $woes; wait $woes; code=$?; cat out; rm -f big out; exit $code"#
    );
    script(code, &text)
}

#[test]
fn solve_gives_no_sum_for_a_file_that_changes() {
    for way in WAYS {
        for change in CHANGES {
            let printed = solve_while(1, way, change);
            assert_changed(&printed);
            assert_eq!(printed.out, "");
        }
        assert_eq!(solve_while(0, way, "rm big").out, solve_while(0, way, ":").out);
    }
}

/// Runs `woes trace` with these `words`, and `change` once it has printed a line and is held up by
/// the full pipe.
#[track_caller]
fn trace_while(code: i32, words: &str, change: &str) -> Printed {
    let text = format!(
        "woes generate --size 30x30 --moves 100k -o big; touch -d 2001-01-01 big; set -o pipefail
        woes trace --sums {words} | (read line; {change}; tail -n 1)
        code=$?; rm big; exit $code"
    );
    script(code, &text)
}

#[test]
fn a_change_is_an_error_whether_or_not_the_run_stops_early() {
    for way in WAYS {
        for words in [way.to_owned(), format!("--to 60k {way}")] {
            for change in CHANGES {
                assert_changed(&trace_while(1, &words, change));
            }
            trace_while(0, &words, "mv big other; touch big; rm other");
        }
    }
}

#[test]
fn a_mapped_file_that_is_cut_is_named_as_the_cause_of_a_bus_error() {
    assert_has(&trace_while(1, "big", ": > big").err, "it was cut short");
}

#[test]
fn show_checks_the_file_after_it_has_printed() {
    let text = "woes generate --size 900x900 -o big; set -o pipefail
        woes show big --after 5 | (read line; touch -d 2001-01-01 big; cat > /dev/null)
        code=$?; rm big; exit $code";
    assert_changed(&script(1, text));
}

/// Each solver is right, but the file is changed before it reads it.
#[test]
fn compare_and_bench_give_no_verdict_on_a_file_that_changes() {
    let replaced = "tr O . < big > other; touch -r big other; mv other big";
    // A file system may give the second new file the inode that the first has made free.
    let replaced_twice = format!("{replaced}; {replaced}");
    for change in CHANGES.into_iter().chain([replaced, &replaced_twice, "rm big"]) {
        for words in ["compare big", "bench big --runs 2", "bench big --runs 2 --json"] {
            let text = format!(
                r#"woes generate --size 30x30 --moves 100k -o big; touch -d 2001-01-01 big
                woes {words} -- sh -c "{change}; woes solve big"; code=$?; rm -f big; exit $code"#
            );
            let printed = script(1, &text);
            assert_changed(&printed);
            assert!(!(printed.out + &printed.err).contains("solver"), "{words}: {change}");
        }
    }
}

/// The progress of the stages cannot be seen from outside, so the file is replaced again and again.
#[test]
fn the_stages_do_not_time_another_file() {
    let text = "woes generate --moves 1M -o big; woes bench big --runs 1000000 & bench=$!
        while kill -0 $bench 2> /dev/null; do sleep 0.3; cp -p big other; mv other big; done
        wait $bench; code=$?; rm big; exit $code";
    assert_changed(&script(1, text));
}

/// `compare` has copied the current folder by the time that it reads the file.
#[test]
fn a_bus_error_leaves_no_temporary_file() {
    let text = r#"woes generate --size 500x500 --moves 200M -o big
        woes compare big --input-as in -- true & woes=$!
        until grep -qs '/big$' /proc/$woes/maps; do :; done
        : > big; wait $woes; code=$?; rm big; exit $code"#;
    assert_changed(&script(1, text));
}

#[test]
fn a_solver_that_changes_its_folder_still_finds_the_file() {
    for words in ["compare", "bench --runs 1"] {
        let solver = r#"sh -c 'cd /; woes solve "$0"' {}"#;
        script(0, &format!(r#"cp "$EXAMPLE" in; woes {words} in -- {solver} && rm in"#));
    }
}
