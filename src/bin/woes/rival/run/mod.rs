//! Starts a [`Rival`](super::Rival), and hands it an input: on standard input, as a path, or under
//! a fixed name in a [`StandIn`].

mod capture;
mod copier;
mod mirror;
mod process;
mod stand_in;
mod timeout;
mod tree;

use std::ffi::OsString;
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::console::failure::{Context, Result};
use crate::console::values::seconds;
pub use process::{Cost, Stop, Transcript};
use stand_in::StandIn;

#[derive(Clone, clap::Args)]
#[group(id = "rival")]
#[command(group(clap::ArgGroup::new("solvers").multiple(true)))]
pub struct Args {
    /// For a COMMAND that reads a fixed file: run it in a temporary copy of the git repository, or
    /// else of the current folder, with the input at PATH
    #[arg(long, value_name = "PATH", requires = "solvers", value_hint = clap::ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(inside_the_folder))]
    pub input_as: Option<PathBuf>,
    /// Seconds that one run of COMMAND may take [default: 10, and 1 more for each MB of input]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "solvers")]
    pub timeout: Option<Duration>,
    /// The other solver, run with no shell. It gets the input on standard input, or as a path in
    /// place of an argument `{}`
    #[arg(last = true, group = "solvers", value_name = "COMMAND", value_hint = clap::ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

impl Args {
    /// The command as text.
    pub fn words(&self) -> Vec<String> {
        self.command.iter().map(|word| word.to_string_lossy().into()).collect()
    }

    pub fn takes_a_path(&self) -> bool {
        self.command.iter().any(|argument| argument == "{}")
    }
}

/// Accepts a relative path to a file that cannot lie outside the current folder.
fn inside_the_folder(path: PathBuf) -> std::result::Result<PathBuf, &'static str> {
    let names: PathBuf = path.components().filter(|&name| name != Component::CurDir).collect();
    let inside = names.components().all(|name| matches!(name, Component::Normal(_)));
    let is_folder = names.file_name().is_none() || path.to_string_lossy().ends_with('/');
    (inside && !is_folder)
        .then_some(names)
        .ok_or("expected a file's path from the current folder, with no `..`")
}

pub(super) struct Launcher {
    pub args: Args,
    stand_in: Option<StandIn>,
}

impl Launcher {
    pub fn new(args: &Args) -> Result<Self> {
        let stand_in = args.input_as.as_ref().map(|input| StandIn::new(input, &args.command));
        let stand_in =
            stand_in.transpose().cannot("make a temporary copy of the current folder")?;
        Ok(Self { args: args.clone(), stand_in })
    }

    /// What the [`StandIn`] lacks, if there is one.
    pub fn omissions(&self) -> Option<String> {
        self.stand_in.as_ref().map(StandIn::omissions)
    }

    /// Runs the solver on a regular file, for no longer than `--timeout` or `time_limit`.
    pub fn run(&mut self, input: &Path, time_limit: Option<Duration>) -> Result<Transcript> {
        let file = File::open(input).cannot(format_args!("read {}", input.display()))?;
        let megabytes = file.metadata().map_or(0, |metadata| metadata.len() / 1_000_000);
        let timeout = self.args.timeout.unwrap_or(Duration::from_secs(10 + megabytes));

        let (program, arguments) = self.args.command.split_first().expect("there is a command");
        let (mut command, input) = match &mut self.stand_in {
            None => (Command::new(program), input.to_owned()),
            Some(stand_in) => {
                let input = stand_in.put_input(input).cannot("copy the input for --input-as")?;
                (stand_in.command(program), input)
            }
        };
        command.args(arguments.iter().map(|word| match &self.stand_in {
            _ if word == "{}" => input.clone().into(),
            Some(stand_in) => stand_in.redirect(word),
            None => word.clone(),
        }));
        command.stdin(if self.args.takes_a_path() { Stdio::null() } else { file.into() });
        process::run(command, timeout.min(time_limit.unwrap_or(timeout)))
            .cannot(format_args!("run {}", program.display()))
    }
}
