//! A user's project, for the tests of `--input-as`.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;

use crate::compare::FAULTY;
use crate::{Printed, case, exits, listing, woes};

/// A user's files: `home/aoc` is the current folder.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir(home.0.path().join("tmp")).unwrap();
        home.write("inputs/2024/15.txt", &fs::read_to_string(case("example-large.txt")).unwrap());
        home
    }

    /// A user whose `home/aoc` lies in a git repository, `home`.
    pub fn in_repository() -> Self {
        let home = Self::new();
        home.write("../.git/HEAD", "mine");
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("home/aoc").join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn script(&self, name: &str, text: &str) {
        self.write(name, &format!("#!/bin/sh\nset -e\n{text}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Runs a shell's command line in the real project, as its user would.
    #[track_caller]
    pub fn prepare(&self, line: &str) {
        let mut shell = crate::with_woes_on_path("sh");
        exits(
            0,
            shell.args(["-ec", line]).current_dir(self.path("")).env_remove("CARGO_TARGET_DIR"),
        );
    }

    /// Runs `woes`, which must change no file and leave none, except the input that `compare`
    /// saves.
    #[track_caller]
    pub fn woes(&self, code: i32, words: &str) -> Printed {
        self.run(code, &mut woes(words))
    }

    /// Runs `woes compare` on a shell's command line.
    #[track_caller]
    pub fn shell(&self, code: i32, line: &str) -> Printed {
        self.run(code, woes(&format!("compare {FLAGS} -- sh -ec")).arg(line))
    }

    #[track_caller]
    pub fn run(&self, code: i32, command: &mut Command) -> Printed {
        let before = contents(self.0.path());
        command.current_dir(self.path("")).env("FAULTY", &*FAULTY);
        let printed = exits(code, command.env("TMPDIR", self.0.path().join("tmp")));
        let mut after = contents(self.0.path());
        after.retain(|(path, ..)| !path.ends_with("aoc/woes-case.txt"));
        assert!(before == after, "{command:?} changed the user's files");
        printed
    }
}

/// Every path below a folder, with the start of each file and the target of each link.
fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>, Option<PathBuf>)> {
    let below = |name| {
        let path = folder.join(name);
        let is_folder = path.is_dir() && !path.is_symlink();
        let inside = if is_folder { contents(&path) } else { Vec::new() };
        let mut start = Vec::new();
        let _ = fs::File::open(&path).and_then(|file| file.take(32 << 20).read_to_end(&mut start));
        [(path.clone(), start, path.read_link().ok())].into_iter().chain(inside)
    };
    listing(folder).into_iter().flat_map(below).collect()
}

pub const FLAGS: &str = "--cases 5 --input-as inputs/2024/15.txt";
pub const SOLVE: &str = r#""$FAULTY" none < inputs/2024/15.txt"#;
