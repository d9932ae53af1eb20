//! Runs a command with a time limit, keeps both ends of its output, and leaves no process behind.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use crate::files::cleanup;

/// Lines kept at each end of a stream. Python names a crash's cause last, Rust and Java first.
const LINES: usize = 6;
/// Bytes after which a line is broken.
const LINE: u64 = 1 << 20;
/// How long output may take to drain, once its writers are gone.
const DRAIN: Duration = Duration::from_secs(2);

pub struct Ending {
    /// `None` if time ran out.
    pub status: Option<ExitStatus>,
    pub time: Duration,
    pub stdout: Vec<String>,
    pub stderr: Vec<String>,
}

/// Of standard output, only lines that are `wanted` are kept.
pub fn run(mut command: Command, limit: Duration, wanted: fn(&str) -> bool) -> io::Result<Ending> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let ((mut child, start), sweep) = cleanup::guard(|| {
        let family = family::prepare(&mut command);
        let (start, child) = (Instant::now(), command.spawn()?);
        let id = child.id();
        Ok(((child, start), move || family.kill(id)))
    })?;
    let stdout = ends_of(child.stdout.take().expect("it is piped"), wanted)?;
    let stderr = ends_of(child.stderr.take().expect("it is piped"), |_| true)?;
    let status = child.wait_timeout(limit)?;
    let time = start.elapsed();
    if status.is_none() {
        child.kill().and_then(|()| child.wait())?;
    }
    drop(sweep);
    let [stdout, stderr] = [stdout, stderr].map(|it| it.recv_timeout(DRAIN).unwrap_or_default());
    Ok(Ending { status, time, stdout, stderr })
}

/// Reads a stream to its end on another thread, and sends its two ends without colour codes.
fn ends_of(
    stream: impl Read + Send + 'static,
    wanted: fn(&str) -> bool,
) -> io::Result<mpsc::Receiver<Vec<String>>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let (mut stream, mut bytes, mut lines) =
            (BufReader::new(stream), Vec::new(), VecDeque::new());
        while (&mut stream).take(LINE).read_until(b'\n', &mut bytes).is_ok_and(|read| read > 0) {
            let line = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
            if wanted(&line) {
                lines.push_back(line.trim_end().to_owned());
                if lines.len() > 2 * LINES + 1 {
                    lines.remove(LINES);
                    lines[LINES] = "…".into();
                }
            }
            bytes.clear();
        }
        sender.send(lines.into())
    })?;
    Ok(receiver)
}

/// A command and all that it starts.
#[cfg(unix)]
mod family {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

    pub struct Family {
        /// Children that we had before, such as a shell's `>(…)`.
        strangers: Vec<Pid>,
    }

    /// Gives the command a process group. On Linux, whoever leaves that becomes our child as soon
    /// as its parent has gone.
    pub fn prepare(command: &mut Command) -> Family {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Family { strangers: children() }
    }

    impl Family {
        /// Signals fail only for processes that have gone already.
        pub fn kill(self, leader: u32) {
            let _ = Pid::from_raw(leader as i32).map(|id| kill_process_group(id, Signal::KILL));
            while let Some(child) = children().into_iter().find(|id| !self.strangers.contains(id)) {
                let reaped = kill_process(child, Signal::KILL)
                    .and_then(|()| waitpid(Some(child), WaitOptions::empty()));
                if reaped.is_err_and(|error| error == rustix::io::Errno::PERM) {
                    break;
                }
            }
        }
    }

    /// Our children, where the system lists them.
    fn children() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(list).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }
}

/// Elsewhere only the command itself is stopped.
#[cfg(not(unix))]
mod family {
    pub struct Family;

    pub fn prepare(_: &mut std::process::Command) -> Family {
        Family
    }

    impl Family {
        pub fn kill(self, _: u32) {}
    }
}
