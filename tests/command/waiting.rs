//! How `woes compare` waits for a solver when something else gets in the way.

use crate::{Printed, case, exits, with_woes_on_path};

/// Runs a bash script that must succeed, in an empty folder. `$EXAMPLE` is an input.
#[track_caller]
fn script(text: &str) -> Printed {
    let folder = tempfile::tempdir().unwrap();
    let mut bash = with_woes_on_path("bash");
    bash.args(["-c", text]).env("EXAMPLE", case("example-large.txt"));
    exits(0, bash.current_dir(&folder))
}

/// The solver suspends `woes`, and fills its output pipe, so it can finish only after `woes` has
/// been resumed. By then its time limit has passed on the clock.
#[test]
fn time_that_woes_spends_suspended_does_not_count_against_the_solver() {
    let solver = "sleep 0.2; kill -STOP $PPID; touch stopped; seq 50000; woes solve";
    let printed = script(&format!(
        r#"woes compare "$EXAMPLE" --timeout 4 -- sh -c '{solver}' &
        until test -e stopped; do sleep 0.01; done; sleep 4.5; kill -CONT $!; wait $!"#
    ));
    assert!(printed.out.starts_with("the solver agrees"), "{}", printed.err);
}

/// The script itself stands in for a build daemon: it is no descendant of `woes`, and holds the
/// solver's standard output open until `woes` has ended. The last line has no line end.
#[test]
fn answers_are_read_though_another_process_holds_the_pipe_open() {
    let solver = r#"echo $$ > id; read reply < held; printf "10092\n9021""#;
    let printed = script(&format!(
        r#"mkfifo id held; woes compare "$EXAMPLE" -- sh -c '{solver}' &
        exec 7> /proc/$(cat id)/fd/1; echo > held; wait $!"#
    ));
    assert!(printed.out.starts_with("the solver agrees"), "{}", printed.err);
}
