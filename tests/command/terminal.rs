//! `woes` on a real pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::compare::FAULTY;
use crate::{assert_has, case};

const ERASE_LINE: &str = "\x1B[2K";

/// Runs a shell's command line in `tests/cases`, with a new terminal as its controlling one and as
/// its standard streams. Returns all that was written to that terminal.
#[track_caller]
fn on_a_terminal(code: i32, line: &str) -> String {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let terminal = ptsname(&screen, []).unwrap().into_string().unwrap();
    // The first terminal that the leader of a session opens becomes its controlling one.
    let line = format!("exec <> {terminal} >&0 2>&0; {line}");
    let mut shell = Command::new("setsid");
    shell.args(["--wait", "sh", "-c", &line]).stdin(Stdio::null()).current_dir(case(""));
    shell.env("PATH", crate::path_with_woes()).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut shell = shell.spawn().unwrap();

    // Reading ends with an error once the last process has closed the terminal.
    let mut shown = Vec::new();
    File::from(screen).read_to_end(&mut shown).unwrap_err();
    let shown = String::from_utf8(shown).unwrap();
    assert_eq!(shell.wait().unwrap().code(), Some(code), "{shown}");
    shown
}

#[test]
fn a_solver_that_sets_the_terminals_modes_is_not_stopped() {
    let line = "stty sane < /dev/tty &&
        woes compare --cases 2 --timeout 5 -- sh -c 'stty sane < /dev/tty; woes solve'";
    assert_has(&on_a_terminal(0, line), "the solver agrees");
}

/// The lines that stay on the screen, given that the status line is erased before it is replaced.
fn final_screen(shown: &str) -> String {
    let lines = shown.split("\r\n");
    lines.map(|line| line.rsplit(ERASE_LINE).next().unwrap().to_owned() + "\n").collect()
}

/// Checks that the line draws each of these `texts` in order, and yet leaves on the screen just
/// what it would write to a log.
#[track_caller]
fn assert_shows_in_passing(code: i32, line: &str, texts: &[&str]) {
    let shown = on_a_terminal(code, line);
    let mut rest = &shown[..];
    for text in texts {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in {shown:?}")).1;
    }
    let logged = on_a_terminal(0, &format!("{line} 2>&1 | cat"));
    assert!(!logged.contains('\x1B'), "{logged:?}");
    // Times differ from run to run.
    let words = |text: &str| -> Vec<Vec<String>> {
        let is_steady = |word: &&str| !word.contains(char::is_numeric);
        let line = |line: &str| line.split_whitespace().filter(is_steady).map(Into::into).collect();
        final_screen(text).lines().map(line).collect()
    };
    assert_eq!(words(&shown), words(&logged));
}

#[test]
fn compare_shows_which_input_is_under_way() {
    let inputs = ["generated input 1 of 200", "input 200 of 200", "size input 1 of at most 200"];
    assert_shows_in_passing(0, "woes compare -- woes solve", &inputs);
    let large = ["large input 1 of 9", "passed in", "large input 9 of 9"];
    assert_shows_in_passing(0, "woes compare --large -- woes solve", &large);
}

#[test]
fn compare_shows_which_step_of_shrinking_is_under_way() {
    let solver = FAULTY.display();
    let line = format!("woes compare pushes/half-blocked.txt -o /dev/null -- '{solver}' half");
    let steps = ["input 1 of 1", "differs", "shrinking, step 1 of 7", "step 7 of 7", "shrunk to"];
    assert_shows_in_passing(1, &line, &steps);
}

#[test]
fn a_race_shows_its_input_and_its_round_and_prints_each_input_when_it_is_done() {
    let solver = "sh -c 'sleep 0.3; woes solve'";
    let line = format!("woes bench example-small.txt example-large.txt --runs 2 -- {solver}");
    let texts = [
        "round 1 of 2, input 1 of 2: example-small.txt",
        "round 2 of 2, input 1 of 2",
        "  1: sh -c",
        "round 1 of 2, input 2 of 2: example-large.txt",
        "rank",
    ];
    assert_shows_in_passing(0, &line, &texts);
    assert_shows_in_passing(0, "woes bench example-small.txt", &["round 1 of about 3", "stage"]);
}

/// The solver writes a mark to the terminal as it starts, and another as it ends.
#[test]
fn nothing_is_drawn_during_a_timed_run() {
    let solver = r#"sh -c 'printf "<<" > $0; sleep 0.7; woes solve; printf ">>" > $0' $(tty)"#;
    let line = format!("woes bench example-small.txt --runs 3 --name mine -- {solver}");
    let shown = on_a_terminal(0, &line);
    assert_has(&shown, "round 3 of 3");
    assert_eq!(shown.matches("<<>>").count(), 3, "{shown:?}");
}
