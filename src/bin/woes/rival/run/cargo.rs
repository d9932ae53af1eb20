//! Keeps Cargo's builds in the [`ProjectCopy`](super::ProjectCopy).
//!
//! Cargo may be set up to build all projects in one shared folder. A build there would replace the
//! user's own program by one that has our input compiled in.

use std::collections::BTreeSet;
use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::mirror::{Mirror, without_links};
use crate::temporary::cleanup::uninterrupted;

/// The variables that name Cargo's target folder.
const VARIABLES: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];
/// Cargo's settings depend only on the folder in which it is started, but it tells them only for a
/// package. That folder may have none, so we ask about this one. Cargo before 1.75 insists on
/// its `version`.
const EMPTY_PACKAGE: &str =
    "package.name = 'empty'\npackage.version = '0.0.0'\nlib.path = 'lib.rs'\n[workspace]";

/// Where the user's settings make Cargo build.
#[derive(Default)]
pub struct CargoFolders {
    /// Whether a `build.target-dir` may lie outside the copy. It may unless Cargo says otherwise.
    is_target_outside: bool,
}

impl CargoFolders {
    /// Asks Cargo in the copy of the current folder, and in that of each folder among the `named`
    /// paths, since the command may change to one of those. `cargo` makes a command that starts
    /// Cargo with the solver's variables.
    pub fn of(mirror: &Mirror, named: &[PathBuf], cargo: impl Fn() -> Command) -> io::Result<Self> {
        let manifest = mirror.scratch.path().join("package").join("Cargo.toml");
        uninterrupted(|| {
            fs::create_dir(mirror.scratch.path().join("package"))?;
            fs::write(&manifest, EMPTY_PACKAGE)
        })?;
        let paths = named.iter().chain([&mirror.current]).filter(|path| !path.ends_with(".git"));
        let folders: BTreeSet<_> =
            paths.map(|path| mirror.copy_of(path)).filter(|copy| copy.is_dir()).collect();
        let builds_inside = |folder: &PathBuf| {
            let target = target_folder(cargo().current_dir(folder), &manifest);
            target.is_some_and(|it| without_links(&it).starts_with(mirror.scratch.path()))
        };
        Ok(Self { is_target_outside: !folders.iter().all(builds_inside) })
    }

    /// Whether Cargo may build elsewhere in the copy than it does in the real project.
    pub fn is_target_moved(&self) -> bool {
        self.is_target_outside || VARIABLES.iter().any(|name| env::var_os(name).is_some())
    }

    pub fn keep_in_the_copy(&self, command: &mut Command) {
        for variable in VARIABLES {
            command.env_remove(variable);
        }
        command.env("CARGO_BUILD_BUILD_DIR", "{workspace-root}/target");
        // No variable can restore the default, which is `target` at the top of the workspace. This
        // comes closest: it is `target` in the folder in which Cargo is started.
        if self.is_target_outside {
            command.env("CARGO_TARGET_DIR", "target");
        }
    }
}

/// The folder in which this `cargo` would build the package of `manifest`.
fn target_folder(cargo: &mut Command, manifest: &Path) -> Option<PathBuf> {
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1", "--manifest-path"]);
    // rustup would otherwise download a toolchain that the project names.
    let output = cargo.arg(manifest).env("RUSTUP_AUTO_INSTALL", "0").output().ok()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    metadata["target_directory"].as_str().map(PathBuf::from)
}
