//! Runs a command with a time limit, measures it, and leaves no process behind.

use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::capture::{Capture, Captured, lines_with_a_digit};
use super::memory::Inheritance;
use super::timeout;
use super::tree::Tree;
use crate::rival::evidence::NoAnswer;
use crate::temporary::cleanup;

/// How long we wait for the command's output to end, once the command itself has exited. It takes
/// this long only if a process that we cannot kill holds a pipe open.
const DRAIN: Duration = Duration::from_secs(2);

/// How a run ended, and what it printed.
pub struct Transcript {
    pub result: Result<Cost, NoAnswer>,
    /// Beyond its start, only the lines that hold a digit are kept.
    pub stdout: Captured,
    pub stderr: Captured,
    /// How long the run took, however it ended. [`Launcher`](super::Launcher) adds the build's
    /// time.
    pub time: Duration,
}

/// Standard output or standard error.
#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Output,
    Error,
}

impl Stream {
    pub fn name(self) -> &'static str {
        if self == Self::Output { "standard output" } else { "standard error" }
    }

    pub fn other(self) -> Self {
        if self == Self::Output { Self::Error } else { Self::Output }
    }
}

impl Transcript {
    pub fn on(&self, stream: Stream) -> &Captured {
        match stream {
            Stream::Output => &self.stdout,
            Stream::Error => &self.stderr,
        }
    }
}

/// The time and memory that a process took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// Wall-clock time.
    pub time: Duration,
    /// User and system time of all its threads, and of the processes that it waited for.
    pub cpu_time: Duration,
    /// The most memory resident in it, or in any one process that it waited for. It is unknown if
    /// it cannot be told from the process's [`Inheritance`].
    pub peak_bytes: Option<u64>,
}

pub fn run(mut command: Command, limit: Duration) -> io::Result<Transcript> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let inheritance = Inheritance::of(&mut command)?;
    let ((mut child, start), cleanup) = cleanup::guard(|| {
        let mut tree = Tree::prepare(&mut command)?;
        let start = Instant::now();
        let child = command.spawn()?;
        tree.set_leader(&child);
        Ok(((child, start), move || tree.kill()))
    })?;
    let (reading, readers) = mpsc::channel();
    let stdout = child.stdout.take().expect("it is piped");
    let stdout = Capture::start(stdout, lines_with_a_digit, reading.clone())?;
    let stderr = child.stderr.take().expect("it is piped");
    let stderr = Capture::start(stderr, <[u8]>::to_vec, reading)?;
    let result = match wait(child, limit)? {
        None => Err(NoAnswer::TimedOut(limit)),
        Some((usage, _)) if !usage.status.success() => Err(NoAnswer::Crashed(usage.status)),
        Some((usage, end)) => Ok(Cost {
            time: end - start,
            cpu_time: usage.rusage.utime + usage.rusage.stime,
            peak_bytes: inheritance.own_peak(usage.rusage.maxrss),
        }),
    };
    // Killing what the command has left running closes the pipes, which ends both readers.
    drop(cleanup);
    timeout::receive(&readers, DRAIN);
    Ok(Transcript { result, stdout: stdout.take(), stderr: stderr.take(), time: start.elapsed() })
}

/// Returns how and when a process ended, or `None` if time ran out first.
///
/// Another thread waits, so that a timeout needs no signal handler. After a timeout, that thread
/// ends when [`Tree::kill`] kills the child.
fn wait(child: Child, limit: Duration) -> io::Result<Option<(ResUse, Instant)>> {
    let (sender, receiver) = mpsc::channel();
    let wait = move || sender.send(child.wait4().map(|usage| (usage, Instant::now())));
    std::thread::Builder::new().spawn(wait)?;
    timeout::receive(&receiver, limit).transpose()
}
