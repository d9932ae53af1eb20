//! `woes` on a real pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{assert_has, case};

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
