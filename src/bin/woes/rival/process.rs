//! Runs a command with a time limit, keeps both ends of its output, and leaves no process behind.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::tree::{self, Tree};
use crate::temporary::cleanup;

/// Bytes kept at each end of a stream.
const KEPT: usize = 4 << 20;
/// Bytes after which a line is broken.
const LINE: u64 = 1 << 20;
/// How long output may take to drain, once its writers are gone.
const DRAIN: Duration = Duration::from_secs(2);

pub struct Transcript {
    pub result: Result<Cost, Stop>,
    /// Only the lines that hold a digit.
    pub stdout: Vec<String>,
    pub stderr: Vec<String>,
}

/// What a process took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    /// The most memory resident in it, or in any one process that it waited for.
    pub peak_bytes: u64,
}

/// Why a process did not come to a good end.
pub enum Stop {
    TimedOut(Duration),
    Crashed(ExitStatus),
}

pub fn run(mut command: Command, limit: Duration) -> io::Result<Transcript> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let ((mut child, start), cleanup) = cleanup::guard(|| {
        let tree = Tree::prepare(&mut command);
        let (start, child) = (Instant::now(), command.spawn()?);
        let id = child.id();
        Ok(((child, start), move || tree.kill(id)))
    })?;
    let has_a_digit = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    let stdout = ends_of(child.stdout.take().expect("it is piped"), has_a_digit)?;
    let stderr = ends_of(child.stderr.take().expect("it is piped"), |_| true)?;
    let result = match tree::wait(child, limit)? {
        None => Err(Stop::TimedOut(limit)),
        Some((usage, _)) if !usage.status.success() => Err(Stop::Crashed(usage.status)),
        Some((usage, end)) => Ok(Cost { time: end - start, peak_bytes: usage.rusage.maxrss }),
    };
    drop(cleanup);
    let [stdout, stderr] = [stdout, stderr].map(|it| it.recv_timeout(DRAIN).unwrap_or_default());
    Ok(Transcript { result, stdout, stderr })
}

/// Reads a stream to its end on another thread, and sends its two ends without colour codes.
fn ends_of(
    stream: impl Read + Send + 'static,
    wanted: fn(&str) -> bool,
) -> io::Result<mpsc::Receiver<Vec<String>>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let (mut stream, mut bytes) = (BufReader::new(stream), Vec::new());
        let (mut head, mut tail, mut held) = (Vec::new(), VecDeque::new(), 0);
        let size = |line: &String| size_of::<String>() + line.len();
        while (&mut stream).take(LINE).read_until(b'\n', &mut bytes).is_ok_and(|read| read > 0) {
            let line = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
            bytes.clear();
            if wanted(&line) {
                let line = line.trim_end().to_owned();
                held += size(&line);
                if held <= KEPT && tail.is_empty() {
                    head.push(line)
                } else {
                    tail.push_back(line)
                }
                while held > 2 * KEPT {
                    held -= tail.pop_front().as_ref().map_or(0, size);
                }
            }
        }
        head.extend(tail);
        sender.send(head)
    })?;
    Ok(receiver)
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut(limit) => {
                write!(f, "timed out after {limit:.1?}; --timeout gives it longer")
            }
            Self::Crashed(status) => write!(f, "crashed ({status})"),
        }
    }
}
