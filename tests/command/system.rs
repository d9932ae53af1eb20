//! Pipes, devices, limits and signals.

use assert_cmd::Command;

use crate::{Printed, assert_has, case, exits, listing};

/// Runs a bash script in an empty folder, which it must leave empty. `woes` is our binary, and
/// `$EXAMPLE` an input.
#[track_caller]
fn script(code: i32, text: &str) -> Printed {
    let folder = tempfile::tempdir().unwrap();
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_woes")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut bash = Command::new("bash");
    bash.args(["-c", text]).env("PATH", path).env("EXAMPLE", case("example-large.txt"));
    bash.current_dir(&folder).env("TMPDIR", folder.path());
    let printed = exits(code, bash.timeout(std::time::Duration::from_secs(120)));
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
    for start in ["woes generate --moves 1T", "woes trace <(woes generate --moves 1T)"] {
        let printed = script(0, &format!("set -o pipefail; {start} | head -c 1 | wc -c"));
        assert_eq!((printed.out.trim(), printed.err.as_str()), ("1", ""));
    }
}

#[test]
fn an_interrupted_file_never_appears() {
    script(
        143,
        "woes generate --moves 1T -o big & until compgen -G '.woes-*'; do sleep 0.01; done; kill $!; wait $!",
    );
}

/// A solver that starts two processes, one of them outside its group, and notes all three.
const SPAWNER: &str =
    "sleep 500 & a=$!; setsid sleep 500 & echo $$ $a $! > ids.part; mv ids.part ids; wait";
const SURVIVORS: &str =
    "for id in $(cat ids); do test -e /proc/$id && echo $id; done; wc -w < ids; rm ids";

#[test]
fn a_solver_that_times_out_leaves_no_process_behind() {
    let text = format!(r#"woes compare "$EXAMPLE" --timeout 2 -- sh -c '{SPAWNER}'; {SURVIVORS}"#);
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

#[test]
fn a_terminal_is_told_what_is_awaited() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let terminal = ptsname(&keyboard, []).unwrap().into_string().unwrap();
    rustix::io::write(&keyboard, b"@O.\n>\n\x04").unwrap();
    let printed = script(0, &format!("woes solve --part 1 < {terminal}"));
    assert_has(&printed.err, "waiting for a map and its moves on standard input");
    assert_eq!(printed.out, "2\n");
}
