//! The flags that say how another solver is called. `compare` and `bench` share them.

use std::ffi::OsString;
use std::path::{Component, PathBuf, is_separator};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::console::shell;
use crate::console::values::{Words, seconds, words};

#[derive(Clone, Default, clap::Args)]
#[group(id = "rival")]
#[command(group(clap::ArgGroup::new("solvers").multiple(true)))]
pub struct Args {
    /// For a solver that reads a fixed file: put each input at PATH, in a temporary copy of your
    /// project, and run the solver there. The project is the git repository, or else the current
    /// folder. Give the flag once for each file name
    #[arg(long, value_name = "PATH", requires = "solvers", value_hint = clap::ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(inside_the_copy))]
    pub input_as: Vec<PathBuf>,
    /// For a solver that has its input compiled in: run BUILD in the copy for each new input. BUILD
    /// is one argument, such as "make -B", and is run with no shell
    #[arg(long, value_parser = words, requires = "input_as")]
    pub build: Vec<Words>,
    /// Seconds that one run of a solver or of BUILD may take [default: 10 for a solver, but 120 for
    /// its very first run; 120 for BUILD; each with 1 more for every MB of input]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "solvers")]
    pub timeout: Option<Duration>,
    /// The other solver, run with no shell. It gets the input on standard input. If an argument is
    /// `{}`, it gets the input's path there instead
    #[arg(last = true, group = "solvers", value_name = "COMMAND", value_hint = clap::ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

impl Args {
    /// The command as text.
    pub fn words(&self) -> Vec<String> {
        as_text(&self.command)
    }

    /// The arguments that give these settings to another `woes` process, the command last.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for path in &self.input_as {
            flags.extend(["--input-as".into(), path.display().to_string()]);
        }
        if let Some(build) = self.build() {
            flags.extend(["--build".into(), shell::join(&as_text(build))]);
        }
        if let Some(timeout) = self.timeout {
            flags.extend(["--timeout".into(), timeout.as_secs_f64().to_string()]);
        }
        flags.push("--".into());
        flags.extend(self.words());
        flags
    }

    /// The solver's build. Only `bench` takes several, and it gives each solver its own `Args`.
    pub fn build(&self) -> Option<&[OsString]> {
        self.build.first().map(Vec::as_slice)
    }

    pub fn takes_a_path(&self) -> bool {
        self.command.iter().any(|argument| argument == "{}")
    }
}

fn as_text(words: &[OsString]) -> Vec<String> {
    words.iter().map(|word| word.to_string_lossy().into()).collect()
}

/// Accepts a relative path to a file. The copy repeats every folder above the current one, so `..`
/// stays inside it as long as it does not pass the root of the file system.
fn inside_the_copy(path: PathBuf) -> Result<PathBuf, &'static str> {
    let depth = std::env::current_dir().map_or(0, |folder| folder.ancestors().count());
    let climbs = path.components().filter(|&name| name == Component::ParentDir).count();
    let is_folder = path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator);
    // On Windows, a path that is not absolute may still start with a drive or with its root.
    let is_rooted =
        path.components().any(|it| matches!(it, Component::Prefix(_) | Component::RootDir));
    (!is_rooted && !is_folder && climbs < depth)
        .then_some(path)
        .ok_or("expected a file's path from the current folder, which must not leave the copy")
}
