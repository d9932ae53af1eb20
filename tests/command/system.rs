//! How `woes` copes with pipes, devices, resource limits and signals.

use crate::{Printed, assert_has, case, exits, listing, with_woes_on_path};

/// Runs a bash script in an empty folder, which it must leave empty. `woes` is our binary, and
/// `$EXAMPLE` an input.
#[track_caller]
pub fn script(code: i32, text: &str) -> Printed {
    let folder = tempfile::tempdir().unwrap();
    let mut bash = with_woes_on_path("env");
    // Whoever started the tests may have ignored a signal.
    bash.args(["--default-signal", "bash", "-c", text]).env("EXAMPLE", case("example-large.txt"));
    bash.current_dir(&folder).env("TMPDIR", folder.path());
    let printed = exits(code, &mut bash);
    assert_eq!(listing(folder.path()), [""; 0]);
    printed
}

#[test]
fn a_fifo_works_as_a_file_does() {
    let fifo = r#"mkfifo f; cat "$EXAMPLE" > f & woes solve --part 1 f; rm f"#;
    assert_eq!(script(0, fifo).out, "10092\n");
    assert_eq!(script(0, r#"woes solve --part 2 <(cat "$EXAMPLE")"#).out, "9021\n");
}

#[test]
fn standard_input_is_read_from_where_the_shell_left_it() {
    let text = r#"(echo @@@; cat "$EXAMPLE") > f; (read line; woes solve --part 1) < f
        (read line; woes compare - -- woes solve > /dev/null) < f && rm f"#;
    assert_eq!(script(0, text).out, "10092\n");
}

#[test]
fn what_cannot_be_read_is_named() {
    assert_has(&script(1, "woes solve absent").err, "cannot read absent: No such file");
    assert_has(&script(1, "woes solve .").err, "cannot read .: Is a directory");
    assert_has(&script(1, "woes solve /dev/null").err, "the input is empty");
}

#[test]
fn endless_junk_is_refused() {
    assert_has(&script(1, "woes solve /dev/zero").err, "not text");
    assert_has(&script(1, "yes | woes solve").err, "no map");
    assert_has(&script(1, "yes | woes bench -").err, "no map");
    assert_has(&script(1, "yes '####' | woes solve").err, "too large");
    let backticks = r#"(cat "$EXAMPLE"; tr '\0' '`' < /dev/zero) | woes solve"#;
    assert_has(&script(1, backticks).err, "'`' is not a move");
}

#[test]
fn a_map_that_memory_cannot_hold_is_an_error() {
    let text = "woes generate --size 50kx50k | (ulimit -v 200000; woes solve --threads 2)";
    assert_has(&script(1, text).err, "out of memory");
}

#[test]
fn memory_does_not_grow_with_the_moves() {
    let text = "woes generate --size 9x9 --walls 0 --moves 300M -o big
        ulimit -v 150000; export MALLOC_ARENA_MAX=1
        woes solve --threads 2 big && woes solve --threads 2 < big; rm big";
    let printed = script(0, text);
    let lines: Vec<_> = printed.out.lines().collect();
    assert_eq!((lines.len(), &lines[..2]), (4, &lines[2..]), "{}", printed.err);
}

#[test]
fn a_full_disk_is_reported() {
    for words in ["solve", "show", "trace", "bench --runs 1"] {
        let printed = script(1, &format!(r#"woes {words} "$EXAMPLE" > /dev/full"#));
        assert_has(&printed.err, "cannot write to standard output: No space left");
    }
    assert_has(&script(1, "woes generate > /dev/full").err, "No space left");
    assert_has(
        &script(1, "ulimit -f 8; woes generate -o big").err,
        "cannot write big: File too large",
    );
}

#[test]
fn a_closed_stdout_ends_the_run_quietly() {
    for start in [
        "woes generate --moves 1T",
        "woes generate --moves 1T -o /dev/stdout --force",
        "woes trace <(woes generate --moves 1T)",
        "woes trace --sums <(woes generate --moves 1T)",
    ] {
        let printed = script(0, &format!("set -o pipefail; {start} | head -c 1 | wc -c"));
        assert_eq!((printed.out.trim(), printed.err.as_str()), ("1", ""));
    }
}

#[test]
fn a_closed_stdout_does_not_hide_a_failure() {
    // The solver waits until the pipe's reader has gone.
    let solver = "sh -c 'until test -e closed; do sleep 0.01; done; exit 3'";
    for words in ["compare", "bench --runs 1", "bench --runs 1 --json"] {
        let text = format!(
            r#"woes {words} "$EXAMPLE" -- {solver} | (exec <&-; touch closed)
            code=${{PIPESTATUS[0]}}; rm closed; exit $code"#
        );
        script(1, &text);
    }
}

#[test]
fn an_interrupted_file_never_appears() {
    script(
        143,
        "woes generate --moves 1T -o big & until compgen -G '.woes-*'; do sleep 0.01; done; kill $!; wait $!",
    );
}

/// A solver that starts two processes, one of them outside its process group. It writes their ids
/// and its own to the file `ids`.
const SPAWNER: &str =
    "sleep 500 & a=$!; setsid sleep 500 & echo $$ $a $! > ids.part; mv ids.part ids; wait";
/// Prints each id in `ids` whose process still exists, and then the number of ids.
const SURVIVORS: &str =
    "for id in $(cat ids); do test -e /proc/$id && echo $id; done; wc -w < ids; rm ids";

#[test]
fn a_solver_that_times_out_leaves_no_process_behind() {
    let text =
        format!(r#"woes compare "$EXAMPLE" --timeout 2 -- sh -c '{SPAWNER}' >&2; {SURVIVORS}"#);
    let printed = script(0, &text);
    assert_has(&printed.err, "the solver timed out after 2.0s");
    assert_eq!(printed.out, "3\n");
}

#[test]
fn an_interrupted_comparison_leaves_nothing_behind() {
    let text = format!(
        "woes compare -- sh -c '{SPAWNER}' & until test -e ids; do sleep 0.01; done; kill $!; wait $!; {SURVIVORS}"
    );
    assert_eq!(script(0, &text).out, "3\n");
}

/// The recipe has written half of the program when `woes` is interrupted. In the second command,
/// the shell ends before `make` has cleaned up.
#[test]
fn an_interrupted_make_removes_its_half_written_program() {
    for solver in ["make run", "sh -c 'make run; true'"] {
        let text = format!(
            r#"printf 'run: day15\nday15:\n\techo half > day15; sleep 500\n' > Makefile; set -m
            woes compare -- {solver} & until test -s day15; do sleep 0.01; done
            kill -INT $!; wait $!; rm Makefile"#
        );
        script(0, &text);
    }
}

#[test]
fn a_solver_that_ignores_sigterm_is_killed_all_the_same() {
    let solver = format!(r#"trap "" TERM; {SPAWNER}"#);
    let text = format!(
        "woes compare -- sh -c '{solver}' & until test -e ids; do sleep 0.01; done; kill $!; wait $!; {SURVIVORS}"
    );
    assert_eq!(script(0, &text).out, "3\n");
}

#[test]
fn a_user_at_a_terminal_is_told_that_input_is_expected() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let terminal = ptsname(&keyboard, []).unwrap().into_string().unwrap();
    rustix::io::write(&keyboard, b"@O.\n>\n\x04").unwrap();
    let printed = script(0, &format!("woes solve --part 1 < {terminal}"));
    assert_has(&printed.err, "waiting for a map and its moves on standard input");
    assert_eq!(printed.out, "2\n");
}

#[test]
fn a_signal_at_any_moment_ends_a_comparison_quietly() {
    // With job control, a command in the background does not ignore SIGINT.
    let text = r#"set -m; for round in $(seq 40); do
            signal=$((round % 2 ? 2 : 15))
            woes compare --cases 5k --input-as in -- woes solve in 2>&1 &
            sleep 0.0$((round % 10))$((round / 4)); kill -$signal $!; wait $!
            test $? = $((128 + signal)) || echo round $round
        done"#;
    assert_eq!(script(0, text).out, "");
}

/// From the signal until `woes` has ended, the script keeps counting the files in the copy.
#[test]
fn a_signal_does_not_wait_for_the_copy() {
    let text = r#"mkdir -p aoc/node_modules; cd aoc; seq -f node_modules/%.0f 30000 | xargs touch
        woes compare --input-as in -- woes solve in & copy=../woes-*/copy$(pwd -P)
        until compgen -G "$copy/node_modules"; do kill -0 $! || exit 1; done > /dev/null
        kill $!
        while ls -f $copy/node_modules | wc -l; kill -0 $!; do :; done 2> /dev/null
        cd ..; rm -r aoc"#;
    let counts = script(0, text).out;
    let most = counts.lines().map(|count| count.parse::<u32>().unwrap()).max().unwrap();
    assert!(most < 20_000, "{most} of 30,000 files were copied");
}

#[test]
fn the_copy_is_removed_though_the_solver_has_locked_its_folders() {
    // Root could remove them anyway, so it gives up that power.
    let text = r#"powers=-dac_override,-dac_read_search
        test $UID = 0 && as_user="setpriv --bounding-set=$powers --inh-caps=$powers"
        mkdir aoc; cd aoc
        $as_user woes compare "$EXAMPLE" --input-as in -- sh -ec \
            'mkdir -p a/b/c; chmod 0 a/b; chmod 500 a .; touch x && exit 1; woes solve in' && rmdir ../aoc"#;
    script(0, text);
}

#[test]
fn a_large_file_that_is_named_is_copied_as_it_is_and_not_held_in_memory() {
    let text = r#"mkdir aoc; cd aoc; yes "$PWD/x" | head -c 300M > big
        (ulimit -v 200000; export MALLOC_ARENA_MAX=1 INPUT=$PWD/big
        woes compare "$EXAMPLE" --input-as in -- sh -c 'wc -c < "$INPUT" > ../size; woes solve in
            test $(cat ../size) = 314572800') && rm -r ../aoc"#;
    script(0, text);
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let refused = [
        ("bench i.png --markdown i.png", "an input"),
        ("bench absent link.svg --markdown ./i.png", "an input"),
        ("bench i.png --plot link.svg", "an input"),
        ("bench - --markdown i.png < i.png", "an input"),
        ("compare i.png -o i.png", "an input"),
        ("compare --like i.png -o i.png", "an input"),
        ("render i.png -o i.png", "an input"),
        ("bench i.png --markdown o.svg --plot ./o.svg", "another output"),
    ];
    for (words, what) in refused {
        let solver = if words.starts_with("render") { "" } else { "-- touch ran" };
        for force in ["", "--force"] {
            let text = format!(
                r#"cp "$EXAMPLE" i.png; ln -s i.png link.svg; woes {words} {force} {solver}
                code=$?; cmp "$EXAMPLE" i.png && rm i.png link.svg; exit $code"#
            );
            assert_has(&script(2, &text).err, &format!(": it is also {what}"));
        }
    }
}

#[test]
fn solvers_run_even_if_our_parent_ignored_or_blocked_sigchld() {
    for flag in ["--ignore-signal=CHLD", "--block-signal=CHLD"] {
        script(0, &format!("env {flag} woes compare --cases 5 -- woes solve"));
        script(0, &format!(r#"env {flag} woes bench "$EXAMPLE" --runs 2 -- woes solve"#));
        let crash = format!(r#"env {flag} woes compare "$EXAMPLE" -- sh -c 'exit 3'"#);
        assert_has(&script(1, &crash).err, "crashed (exit status: 3)");
    }
}

#[test]
fn a_path_to_one_of_our_descriptors_is_not_passed_on() {
    for file in ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "link"] {
        for words in ["compare", "bench --runs 1"] {
            let run = format!(r#"woes {words} {file} -- woes solve {{}} < "$EXAMPLE""#);
            script(0, &format!("ln -s /dev/stdin link; {run} && rm link"));
        }
    }
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let generate = "woes generate --size 3x3 --moves 0 -o";
    let ways = [
        "/dev/stdout --force >> f",
        "/dev/stdout >> f",
        "/dev/stderr --force 2>> f",
        "/dev/fd/7 --force 7>> f",
    ];
    for way in ways {
        let printed = script(0, &format!("echo mine > f; {generate} {way}; cat f; rm f"));
        assert_eq!(printed.out, "mine\n###\n#@#\n###\n\n", "{way}");
    }
    let between = format!("(echo a; {generate} /dev/stdout; echo b) > f; cat f; rm f");
    assert_eq!(script(0, &between).out, "a\n###\n#@#\n###\n\nb\n");
}

#[test]
fn force_writes_through_a_link_even_if_it_dangles() {
    let text = "mkdir d; ln -s d/b a; ln -s c d/b
        woes generate -o a && echo unforced
        woes generate --size 3x3 --moves 0 -o a --force; test -L a -a -L d/b && cat d/c; rm -r a d";
    assert_eq!(script(0, text).out, "###\n#@#\n###\n\n");
}

#[test]
fn a_bad_output_folder_is_found_before_any_work() {
    // Work would show here as a hang or as another error: the input is endless or missing, or the
    // solver cannot be run.
    let endless = "<(woes generate --moves 1T)";
    for folder in ["absent", "/proc", "/dev/null"] {
        let commands = [
            format!("generate --moves 1T -o {folder}/a.txt"),
            format!("render {endless} -o {folder}/a.png"),
            format!("compare -o {folder}/a.txt -- ./absent"),
            format!("bench absent.txt --plot {folder}/a.svg"),
        ];
        for words in commands {
            let printed = script(1, &format!("woes {words}"));
            assert_has(&printed.err, &format!("error: cannot write {folder}/a."));
            assert!(!printed.err.contains(".woes-"), "{}", printed.err);
        }
    }
}

#[test]
fn a_comparison_that_passes_needs_no_folder_to_write_in() {
    script(0, "cd /proc; woes compare --cases 2 -- woes solve");
}

#[test]
fn our_own_memory_is_not_counted_as_a_solvers() {
    // The solver needs the same memory beside any input, while ours grows with the map of a stream.
    let solvers_peak = |size: &str| {
        let text = format!(
            "woes generate --size {size} --moves 9 -o input; woes solve input > answers
            woes bench input --no-mmap --runs 1 --json -- sh -c 'woes --help >&2; cat answers'
            rm input answers"
        );
        let figures: serde_json::Value = serde_json::from_str(&script(0, &text).out).unwrap();
        figures["race"]["other"]["peak_bytes"].as_u64().unwrap()
    };
    let small = solvers_peak("9x9");
    let large = solvers_peak("9kx9k");
    assert!(large < small + (8 << 20), "{small} bytes beside a small map, {large} beside a large");
}

/// The solver sends the signal itself, once it has got the second input.
#[test]
fn the_inputs_that_a_race_has_finished_are_printed_before_an_interrupt() {
    let text = r#"cp "$EXAMPLE" first; cp "$EXAMPLE" second
        woes bench first second --runs 2 -- sh -c \
            'case $0 in */second) kill -INT $PPID; sleep 9999;; esac; woes solve "$0"' {} | cat
        rm first second"#;
    let printed = script(0, text).out;
    let rows: Vec<_> = printed.split_once("\nfirst\n").expect(&printed).1.lines().collect();
    assert!(
        matches!(rows[..], [ours, theirs] if ours.contains("woes") && theirs.contains("1: sh"))
    );
}
