//! Hands a solver its input, builds it if need be, and runs it within its time limit.

use std::ffi::OsString;
use std::fs::File;
use std::io::ErrorKind::*;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use super::process::{self, Transcript};
use super::{Args, ProjectCopy};
use crate::console::failure::{Context, Failure, Result};
use crate::console::{report, shell};
use crate::rival::deadline::Deadline;
use crate::rival::evidence::NoAnswer;

/// Without `--timeout`, a run may take this long, and a second more for each MB of input.
const USUAL_LIMIT: Duration = Duration::from_secs(10);
/// A solver's first run may take this long instead, since it may have to build the solver. So may
/// each run of `--build`.
const FIRST_LIMIT: Duration = Duration::from_secs(120);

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
    pub fn cut_short(self, time: Duration) -> Duration {
        self.deadline.map_or(time, |deadline| deadline.time_left().min(time))
    }
}

pub struct Launcher {
    pub args: Args,
    copy: Option<ProjectCopy>,
    /// The input of the last run, if there has been one.
    last_input: Option<PathBuf>,
    /// Whether `--build` has succeeded since an input was last put into the copy.
    is_built: bool,
}

impl Launcher {
    pub fn new(args: &Args) -> Result<Self> {
        let commands = [&args.command, args.build().unwrap_or_default()];
        let copy = (!args.input_as.is_empty()).then(|| ProjectCopy::new(&args.input_as, commands));
        let copy = copy.transpose().cannot("make a temporary copy of the current folder")?;
        Ok(Self { args: args.clone(), copy, last_input: None, is_built: false })
    }

    /// When the newest of the user's files in the copy was changed, if there is a copy.
    pub fn newest_copied_file(&self) -> Option<SystemTime> {
        self.copy.as_ref().map(ProjectCopy::newest_file)
    }

    /// Says what the copy that `--input-as` makes has left out, if there is one.
    pub fn note_omissions(&self) {
        self.copy.iter().for_each(ProjectCopy::note_omissions);
    }

    /// Whether a run on `input` would find another input in the copy, and so might build.
    pub fn is_new_to_the_copy(&self, input: &Path) -> bool {
        self.copy.is_some() && self.last_input.as_deref() != Some(input)
    }

    /// Whether the last run had this very input, or one with the same bytes.
    pub fn has_had(&self, input: &Path) -> bool {
        self.last_input.as_deref() == Some(input)
            || self.copy.as_ref().is_some_and(|copy| copy.holds(input))
    }

    /// Runs the solver on a regular file.
    pub fn run(&mut self, input: &Path, limits: Limits) -> Result<Transcript> {
        let file = File::open(input).cannot(format_args!("read {}", input.display()))?;
        let megabytes = file.metadata().map_or(0, |metadata| metadata.len() / 1_000_000);
        let timeout = self.args.timeout;
        let limit =
            |default| limits.cut_short(timeout.unwrap_or(default + Duration::from_secs(megabytes)));
        let is_patient = self.last_input.replace(input.into()).is_none() && timeout.is_none();
        let _note = is_patient.then(|| note_a_long_wait(limit(FIRST_LIMIT)));

        // An input that is there already stays, since a new time would make a tool build again.
        if self.copy.as_ref().is_some_and(|copy| !copy.holds(input)) {
            self.put_input(input)?;
        }
        let path = self.copy.as_ref().map_or_else(|| input.to_owned(), ProjectCopy::input);

        let mut build_time = Duration::ZERO;
        if let Some(build) = self.args.build().filter(|_| !self.is_built) {
            let transcript = self.start(build, &path, Stdio::null(), limit(FIRST_LIMIT))?;
            if let Err(why) = transcript.result {
                return Ok(Transcript { result: Err(NoAnswer::Unbuilt(why.into())), ..transcript });
            }
            self.copy.iter_mut().try_for_each(ProjectCopy::check_the_build)?;
            self.is_built = true;
            build_time = transcript.time;
        }

        let limit = limit(if is_patient { FIRST_LIMIT } else { USUAL_LIMIT });
        let limit = limit.min(limits.solver.unwrap_or(limit));
        let stdin = if self.args.takes_a_path() { Stdio::null() } else { file.into() };
        let mut transcript = self.start(&self.args.command, &path, stdin, limit)?;
        transcript.time += build_time;
        if self.args.takes_a_path() {
            hide_the_path(&mut transcript.stdout.lines, &path);
            hide_the_path(&mut transcript.stderr.lines, &path);
        }
        Ok(transcript)
    }

    /// Writes an input into the copy, if there is one.
    pub fn put_input(&mut self, input: &Path) -> Result {
        self.is_built = false;
        self.copy.iter().try_for_each(|copy| copy.put_input(input))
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
            self.copy.as_ref().map_or_else(|| Command::new(program), |it| it.command(program));
        command.stdin(stdin).args(arguments.iter().map(|word| match &self.copy {
            _ if word == "{}" => input.into(),
            Some(copy) => copy.argument(word),
            None => word.clone(),
        }));
        process::run(command, limit).map_err(|error| {
            let advice = if error.kind() == NotFound { shell::IF_NOT_FOUND } else { "" };
            let message = format!("cannot run {}: {error}{advice}", program.display());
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
