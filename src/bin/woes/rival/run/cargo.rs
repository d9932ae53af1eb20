//! Keeps Cargo's builds in the [`ProjectCopy`](super::ProjectCopy).
//!
//! Cargo may be set up to build all projects in one shared folder. A build there would replace the
//! user's own program by one that has our input compiled in.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_config2::{Config, ResolveOptions};

use super::mirror::{Mirror, without_links};

/// The variables that name Cargo's target folder.
const VARIABLES: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];

/// Where the user's settings make Cargo build.
pub struct CargoFolders {
    /// Whether a settings file has a `build.target-dir` that lies outside the copy.
    is_target_outside: bool,
}

impl CargoFolders {
    /// Reads the settings that hold in the copy of the current folder, and in that of each folder
    /// among the `named` paths, since the command may change to one of those.
    pub fn of(mirror: &Mirror, named: &[PathBuf]) -> Self {
        let mut folders = named.iter().filter(|path| path.is_dir()).chain([&mirror.current]);
        let is_target_outside = folders.any(|folder| {
            let target = target_folder(&mirror.copy_of(folder));
            target.is_some_and(|it| !without_links(&it).starts_with(mirror.scratch.path()))
        });
        Self { is_target_outside }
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

/// The `build.target-dir` that the settings files give a Cargo that is started in `folder`.
fn target_folder(folder: &Path) -> Option<PathBuf> {
    let variables = env::vars_os().filter(|(name, _)| !VARIABLES.iter().any(|it| it == name));
    let options = ResolveOptions::default().env(variables);
    Config::load_with_options(folder, options).ok()?.build.target_dir
}
