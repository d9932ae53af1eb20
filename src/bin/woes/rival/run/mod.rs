//! Starts a [`Rival`](super::Rival), and hands it an input: on standard input, as a path, or under
//! a fixed name in a [`StandIn`].

mod capture;
mod cargo;
mod copier;
mod environment;
mod memory;
mod mirror;
mod named;
mod process;
mod redirect;
mod spelling;
mod stand_in;
mod timeout;
mod tree;

use std::ffi::OsString;
use std::fs::File;
use std::io::ErrorKind::*;
use std::path::{Component, Path, PathBuf, is_separator};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::deadline::Deadline;
use super::evidence::NoAnswer;
use crate::console::failure::{Context, Failure, Result};
use crate::console::values::{Words, seconds, words};
use crate::console::{report, shell};
pub use memory::release_freed_memory;
pub use process::{Cost, Transcript};
use stand_in::StandIn;

/// Without `--timeout`, a run may take this long, and a second more for each MB of input.
const USUAL_LIMIT: Duration = Duration::from_secs(10);
/// A solver's first run may take this long instead, since it may have to build the solver. So may
/// each run of `--build`.
const FIRST_LIMIT: Duration = Duration::from_secs(120);
/// After this long, even a tool that counts whole seconds sees that a file is newer. The margin is
/// for the file system's clock, which lags a little.
pub const PAUSE: Duration = Duration::from_millis(1050);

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

/// Limits on the time of one run, which hold beside `--timeout`.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// How long the solver itself may take.
    pub solver: Option<Duration>,
    /// When all of the run must be over: the pause, the build and the solver.
    pub deadline: Option<Deadline>,
}

impl Limits {
    /// `time`, or the time until the deadline if that is less.
    fn cut_short(self, time: Duration) -> Duration {
        self.deadline.map_or(time, |deadline| deadline.time_left().min(time))
    }
}

pub struct Launcher {
    pub args: Args,
    stand_in: Option<StandIn>,
    /// The input of the last run, if there has been one.
    last_input: Option<PathBuf>,
    /// Whether `--build` has succeeded since an input was last put into the stand-in.
    is_built: bool,
    /// When the last command ended. Before the first, this is when the stand-in was made.
    idle_since: Instant,
    /// Whether the input in the stand-in was put there less than a [`PAUSE`] after a command.
    input_came_too_soon: bool,
}

impl Launcher {
    pub fn new(args: &Args) -> Result<Self> {
        let commands = [&args.command, args.build().unwrap_or_default()];
        let stand_in = (!args.input_as.is_empty()).then(|| StandIn::new(&args.input_as, commands));
        let stand_in =
            stand_in.transpose().cannot("make a temporary copy of the current folder")?;
        Ok(Self {
            args: args.clone(),
            stand_in,
            last_input: None,
            is_built: false,
            idle_since: Instant::now(),
            input_came_too_soon: false,
        })
    }

    /// Whether the solver runs in a stand-in.
    pub fn has_a_copy(&self) -> bool {
        self.stand_in.is_some()
    }

    /// Whether a tool that counts whole seconds may have overlooked the input of the last run.
    pub fn input_came_too_soon(&self) -> bool {
        self.input_came_too_soon
    }

    /// Says what the copy that `--input-as` makes has left out, if there is one.
    pub fn note_omissions(&self) {
        self.stand_in.iter().for_each(StandIn::note_omissions);
    }

    /// Whether a run on `input` would find another input in the stand-in, and so might build.
    pub fn is_new_to_the_copy(&self, input: &Path) -> bool {
        self.stand_in.is_some() && self.last_input.as_deref() != Some(input)
    }

    /// Runs the solver on a regular file, once no tool can overlook that file any more.
    pub fn run_after_a_pause(&mut self, input: &Path, limits: Limits) -> Result<Transcript> {
        if let Some(stand_in) = &self.stand_in
            && (self.input_came_too_soon || !stand_in.holds(input))
        {
            std::thread::sleep(limits.cut_short(PAUSE.saturating_sub(self.idle_since.elapsed())));
            self.put_input(input)?;
        }
        self.run(input, limits)
    }

    /// Runs the solver on a regular file at once.
    pub fn run(&mut self, input: &Path, limits: Limits) -> Result<Transcript> {
        let file = File::open(input).cannot(format_args!("read {}", input.display()))?;
        let megabytes = file.metadata().map_or(0, |metadata| metadata.len() / 1_000_000);
        let timeout = self.args.timeout;
        let limit =
            |default| limits.cut_short(timeout.unwrap_or(default + Duration::from_secs(megabytes)));
        let is_patient = self.last_input.replace(input.into()).is_none() && timeout.is_none();
        let _note = is_patient.then(|| note_a_long_wait(limit(FIRST_LIMIT)));

        // An input that is there already stays, since a new time would make a tool build again.
        if self.stand_in.as_ref().is_some_and(|stand_in| !stand_in.holds(input)) {
            self.put_input(input)?;
        }
        let path = self.stand_in.as_ref().map_or_else(|| input.to_owned(), StandIn::input);

        let mut build_time = Duration::ZERO;
        if let Some(build) = self.args.build().filter(|_| !self.is_built) {
            let transcript = self.start(build, &path, Stdio::null(), limit(FIRST_LIMIT))?;
            self.idle_since = Instant::now();
            if let Err(why) = transcript.result {
                return Ok(Transcript { result: Err(NoAnswer::Unbuilt(why.into())), ..transcript });
            }
            self.is_built = true;
            build_time = transcript.time;
        }

        let limit = limit(if is_patient { FIRST_LIMIT } else { USUAL_LIMIT });
        let limit = limit.min(limits.solver.unwrap_or(limit));
        let stdin = if self.args.takes_a_path() { Stdio::null() } else { file.into() };
        let mut transcript = self.start(&self.args.command, &path, stdin, limit)?;
        self.idle_since = Instant::now();
        transcript.time += build_time;
        if self.args.takes_a_path() {
            hide_the_path(&mut transcript.stdout, &path);
        }
        Ok(transcript)
    }

    /// Writes an input into the stand-in, if there is one.
    fn put_input(&mut self, input: &Path) -> Result {
        self.is_built = false;
        self.input_came_too_soon = self.idle_since.elapsed() < PAUSE;
        self.stand_in.iter().try_for_each(|stand_in| stand_in.put_input(input))
    }

    /// Runs the solver's command or that of its build, with `input` in place of `{}`.
    fn start(
        &self,
        words: &[OsString],
        input: &Path,
        stdin: Stdio,
        limit: Duration,
    ) -> Result<Transcript> {
        let (program, arguments) = words.split_first().expect("there is a command");
        let mut command =
            self.stand_in.as_ref().map_or_else(|| Command::new(program), |it| it.command(program));
        command.stdin(stdin).args(arguments.iter().map(|word| match &self.stand_in {
            _ if word == "{}" => input.into(),
            Some(stand_in) => stand_in.argument(word),
            None => word.clone(),
        }));
        process::run(command, limit).map_err(|error| {
            let message = format!("cannot run {}: {error}", program.display());
            // Any other error, such as a lack of memory or of file descriptors, is ours.
            let theirs =
                [NotFound, NotADirectory, PermissionDenied, InvalidFilename, ExecutableFileBusy];
            let failure =
                if theirs.contains(&error.kind()) { Failure::Solver } else { Failure::Other };
            failure(message)
        })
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
