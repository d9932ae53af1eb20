//! Starts a [`Rival`](super::Rival), and hands it an input: on standard input, as a path, or under
//! a fixed name in a [`StandIn`].

mod capture;
mod copier;
mod environment;
mod memory;
mod mirror;
mod named;
mod process;
mod redirect;
mod stand_in;
mod timeout;
mod tree;

use std::ffi::OsString;
use std::fs::File;
use std::io::ErrorKind::*;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::console::failure::{Context, Failure, Result};
use crate::console::report;
use crate::console::values::seconds;
pub use memory::release_freed_memory;
pub use process::{Cost, Transcript};
use stand_in::StandIn;

/// Without `--timeout`, a run may take this long, and a second more for each MB of input.
const USUAL_LIMIT: Duration = Duration::from_secs(10);
/// A solver's first run may take this long instead, since it may have to build the solver.
const FIRST_LIMIT: Duration = Duration::from_secs(120);

#[derive(Clone, clap::Args)]
#[group(id = "rival")]
#[command(group(clap::ArgGroup::new("solvers").multiple(true)))]
pub struct Args {
    /// For a COMMAND that reads a fixed file: run it in a temporary copy of the git repository, or
    /// else of the current folder, with the input at PATH; give it once for each name
    #[arg(long, value_name = "PATH", requires = "solvers", value_hint = clap::ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(inside_the_copy))]
    pub input_as: Vec<PathBuf>,
    /// Seconds that one run of COMMAND may take [default: 10, or 120 for its first run, and 1 more
    /// for each MB of input]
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

/// Accepts a relative path to a file. The copy repeats every folder above the current one, so `..`
/// stays inside it as long as it does not pass the root of the file system.
fn inside_the_copy(path: PathBuf) -> std::result::Result<PathBuf, &'static str> {
    let depth = std::env::current_dir().map_or(0, |folder| folder.ancestors().count());
    let climbs = path.components().filter(|&name| name == Component::ParentDir).count();
    let is_folder = path.file_name().is_none() || path.to_string_lossy().ends_with('/');
    (path.is_relative() && !is_folder && climbs < depth)
        .then_some(path)
        .ok_or("expected a file's path from the current folder, which must not leave the copy")
}

pub(super) struct Launcher {
    pub args: Args,
    pub stand_in: Option<StandIn>,
    has_run: bool,
}

impl Launcher {
    pub fn new(args: &Args) -> Result<Self> {
        let stand_in =
            (!args.input_as.is_empty()).then(|| StandIn::new(&args.input_as, &args.command));
        let stand_in =
            stand_in.transpose().cannot("make a temporary copy of the current folder")?;
        Ok(Self { args: args.clone(), stand_in, has_run: false })
    }

    /// Runs the solver on a regular file, for no longer than `--timeout` or `time_limit`.
    pub fn run(&mut self, input: &Path, time_limit: Option<Duration>) -> Result<Transcript> {
        let file = File::open(input).cannot(format_args!("read {}", input.display()))?;
        let megabytes = file.metadata().map_or(0, |metadata| metadata.len() / 1_000_000);
        let is_patient = !std::mem::replace(&mut self.has_run, true) && self.args.timeout.is_none();
        let default = if is_patient { FIRST_LIMIT } else { USUAL_LIMIT };
        let timeout = self.args.timeout.unwrap_or(default + Duration::from_secs(megabytes));

        let (program, arguments) = self.args.command.split_first().expect("there is a command");
        let (mut command, input) = match &self.stand_in {
            None => (Command::new(program), input.to_owned()),
            Some(stand_in) => (stand_in.command(program), stand_in.put_input(input)?),
        };
        command.args(arguments.iter().map(|word| match &self.stand_in {
            _ if word == "{}" => input.clone().into(),
            Some(stand_in) => stand_in.argument(word),
            None => word.clone(),
        }));
        command.stdin(if self.args.takes_a_path() { Stdio::null() } else { file.into() });
        let _note = is_patient.then(|| note_a_long_wait(timeout));
        let transcript = process::run(command, timeout.min(time_limit.unwrap_or(timeout)));
        let mut transcript = transcript.map_err(|error| {
            let message = format!("cannot run {}: {error}", program.display());
            // Any other error, such as a lack of memory or of file descriptors, is ours.
            let theirs =
                [NotFound, NotADirectory, PermissionDenied, InvalidFilename, ExecutableFileBusy];
            if theirs.contains(&error.kind()) {
                Failure::Solver(message)
            } else {
                Failure::Other(message)
            }
        })?;
        if self.args.takes_a_path() {
            hide_the_path(&mut transcript.stdout, &input);
        }
        Ok(transcript)
    }
}

/// A solver may print the path that we gave it, or the file's name. Their digits differ from one
/// input to the next, and would upset the count that leads to an answer.
fn hide_the_path(lines: &mut [String], path: &Path) {
    for text in [path.as_os_str(), path.file_name().unwrap_or_default()] {
        let text = text.to_string_lossy();
        // A name with no letter could be a piece of an answer, and one with no digit does no harm.
        if text.contains(char::is_alphabetic) && text.contains(char::is_numeric) {
            let naming = lines.iter_mut().filter(|line| line.contains(&*text));
            naming.for_each(|line| *line = line.replace(&*text, "<input>"));
        }
    }
}

/// Prints a note after the [`USUAL_LIMIT`], unless the returned value has been dropped by then.
fn note_a_long_wait(limit: Duration) -> mpsc::Sender<()> {
    let (running, end) = mpsc::channel();
    // If no thread can be started, only the note is lost.
    let _ = std::thread::Builder::new().spawn(move || {
        if end.recv_timeout(USUAL_LIMIT) == Err(RecvTimeoutError::Timeout) {
            report::note(&format!("the solver may be building, so its first run gets {limit:?}"));
        }
    });
    running
}
