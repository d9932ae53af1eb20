//! Keeps a solver from running an *old program*: one that Cargo has built for the user earlier.
//!
//! Where we [move](super::cargo) Cargo's target folder, `--build` does not replace such a program.
//! It makes the new one somewhere else, and the command would still start the old one:
//!
//! ```text
//! rust/target/debug/day15     the command names this, a copy of the user's last build
//! target/debug/day15          --build has made this
//! ```
//!
//! So after the first build we look for a new program with the name of an old one.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use dunce::canonicalize;

use super::environment;
use super::mirror::Mirror;
use crate::console::failure::{Failure, Result};

pub struct OldPrograms {
    /// The real paths at which the solver's command or its build names one of Cargo's programs.
    named: Vec<PathBuf>,
    /// What is written after this time is new. The copy of an old program has a much earlier time.
    start: SystemTime,
}

impl OldPrograms {
    /// Call this before the first build, with the real `files` that the commands name.
    pub fn among<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Self {
        let programs =
            files.filter(|file| canonicalize(file).is_ok_and(|it| is_built_by_cargo(&it)));
        Self { named: programs.cloned().collect(), start: SystemTime::now() }
    }

    /// Call this after a build. It fails if the commands name an old program in place of a new one.
    pub fn check(&self, mirror: &Mirror) -> Result {
        let files = environment::contents(mirror.scratch.path(), &mut { u64::MAX });
        let programs = files.into_iter().flatten().filter(|file| is_built_by_cargo(file));
        let (new, old): (Vec<_>, Vec<_>) = programs.partition(|program| self.is_new(program));
        let successor = |program: &Path| {
            let program = canonicalize(program).ok()?;
            new.iter().find(|it| it.file_name() == program.file_name())
        };
        for named in &self.named {
            let copy = mirror.below_root(named).map(|path| mirror.copy_of(&path));
            if !copy.is_some_and(|copy| self.is_new(&copy))
                && let Some(successor) = successor(named)
            {
                let old = named.strip_prefix(&mirror.current).unwrap_or(named);
                let new = way_to(successor, &mirror.copy_of(&mirror.current));
                return Err(Failure::Solver(format!(
                    "{} is from an earlier build; with --input-as, Cargo builds in the copy, so name {} instead",
                    old.display(),
                    new.display()
                )));
            }
        }
        // A script may name an old program too. Once that is gone, the script fails to start it.
        for program in old.iter().filter(|program| successor(program).is_some()) {
            let _ = fs::remove_file(program);
        }
        Ok(())
    }

    fn is_new(&self, file: &Path) -> bool {
        file.metadata().and_then(|it| it.modified()).is_ok_and(|time| time >= self.start)
    }
}

/// Cargo has a lock file in the folder of each profile, such as `debug`. Programs lie in that
/// folder, or in `examples` below it.
fn is_built_by_cargo(file: &Path) -> bool {
    let is_a_profile = |folder: &Path| folder.join(".cargo-lock").exists();
    file.is_file() && file.ancestors().skip(1).take(2).any(is_a_profile)
}

/// The relative path that leads from a folder to a file. Both paths are absolute.
fn way_to(file: &Path, folder: &Path) -> PathBuf {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared)).collect()
}
