//! The real binary, as a user runs it.

#[path = "../reference/mod.rs"]
mod reference;

mod answers;
mod bench;
#[cfg(unix)]
mod build;
#[cfg(unix)]
mod causes;
#[cfg(target_os = "linux")]
mod changing_files;
#[cfg(unix)]
mod claims;
mod compare;
mod crop;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod failures;
#[cfg(target_os = "linux")]
mod file_systems;
mod generate;
#[cfg(unix)]
mod home;
#[cfg(unix)]
mod input_as;
#[cfg(unix)]
mod large;
mod like;
#[cfg(unix)]
mod old_files;
#[cfg(unix)]
mod old_programs;
#[cfg(unix)]
mod projects;
#[cfg(unix)]
mod publishing;
#[cfg(unix)]
mod puzzle_size;
#[cfg(unix)]
mod race;
#[cfg(unix)]
mod recipes;
mod render;
mod show_and_trace;
mod solve;
#[cfg(unix)]
mod stale;
#[cfg(target_os = "linux")]
mod system;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod waiting;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

/// A file of `tests/cases`.
fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// `woes` with these words as its arguments, in `tests/cases`.
fn woes(words: &str) -> Command {
    let mut command = with_woes_on_path(env!("CARGO_BIN_EXE_woes"));
    command.args(words.split_whitespace()).current_dir(case(""));
    command
}

/// `program`, with our binary first on its `PATH` and none of the settings that change its output.
fn with_woes_on_path(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("PATH", path_with_woes());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("RAYON_NUM_THREADS");
    command.timeout(std::time::Duration::from_secs(120));
    command
}

fn path_with_woes() -> OsString {
    let ours = Path::new(env!("CARGO_BIN_EXE_woes")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths(std::iter::once(ours).chain(std::env::split_paths(&others))).unwrap()
}

/// What a command printed.
struct Printed {
    out: String,
    err: String,
}

/// Runs a command that must end with this exit code.
#[track_caller]
fn exits(code: i32, command: &mut Command) -> Printed {
    let output = command.assert().code(code).get_output().clone();
    let text = |bytes| String::from_utf8(bytes).expect("all that woes prints is text");
    Printed { out: text(output.stdout), err: text(output.stderr) }
}

/// What `woes generate` prints with these flags.
fn generated(flags: &str) -> String {
    exits(0, &mut woes(&format!("generate {flags}"))).out
}

#[track_caller]
fn assert_has(text: &str, piece: &str) {
    assert!(text.contains(piece), "{piece:?} is missing from:\n{text}");
}

/// The names in a folder, sorted.
fn listing(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}
