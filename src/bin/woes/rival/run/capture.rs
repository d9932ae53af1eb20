//! Collects the lines that a process prints, in bounded memory.
//!
//! A thread reads each stream while the process runs. What has arrived can be taken at any time,
//! even if the stream never ends because a build daemon has inherited it.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many bytes are kept at each end of a stream. The middle of a longer one is dropped.
const KEPT: usize = 4 << 20;
/// A line of more bytes than this is cut into several.
const LONGEST_LINE: usize = 1 << 20;

/// A stream that another thread is reading.
#[derive(Clone)]
pub struct Capture {
    lines: Arc<Mutex<Lines>>,
    /// Says which lines are worth keeping.
    wanted: fn(&str) -> bool,
}

#[derive(Default)]
struct Lines {
    first: Vec<String>,
    last: VecDeque<String>,
    /// The memory that `first` and `last` take.
    bytes: usize,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
}

impl Capture {
    /// Starts to read `stream`. The thread drops `reading` when the stream ends, so the caller can
    /// wait for that on the channel.
    pub fn start(
        mut stream: impl Read + Send + 'static,
        wanted: fn(&str) -> bool,
        reading: Sender<()>,
    ) -> io::Result<Self> {
        let capture = Self { lines: Arc::default(), wanted };
        let mut sink = capture.clone();
        std::thread::Builder::new().spawn(move || {
            // A stream that fails has ended, as far as we can tell.
            let _ = io::copy(&mut stream, &mut sink);
            drop(reading);
        })?;
        Ok(capture)
    }

    /// The wanted lines that have arrived so far, without colour codes.
    pub fn take(self) -> Vec<String> {
        let mut lines = std::mem::take(&mut *self.lock());
        if !lines.unfinished.is_empty() {
            lines.end_line(self.wanted);
        }
        lines.first.into_iter().chain(lines.last).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Lines> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut lines = self.lock();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            lines.unfinished.extend(piece);
            if piece.ends_with(b"\n") || lines.unfinished.len() >= LONGEST_LINE {
                lines.end_line(self.wanted);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Lines {
    fn end_line(&mut self, wanted: fn(&str) -> bool) {
        let text = String::from_utf8_lossy(&self.unfinished);
        let line = anstream::adapter::strip_str(&text).to_string().trim_end().to_owned();
        self.unfinished.clear();
        if !wanted(&line) {
            return;
        }
        let size = |line: &String| size_of::<String>() + line.len();
        self.bytes += size(&line);
        if self.bytes <= KEPT && self.last.is_empty() {
            self.first.push(line);
        } else {
            self.last.push_back(line);
        }
        while self.bytes > 2 * KEPT {
            self.bytes -= self.last.pop_front().as_ref().map_or(0, size);
        }
    }
}
