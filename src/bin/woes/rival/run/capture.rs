//! Collects the lines that a process prints, in bounded memory.
//!
//! A thread reads each stream while the process runs. What has arrived can be taken at any time,
//! even if the stream never ends because a build daemon has inherited it.
//!
//! A process whose pipe is full waits for us, and that would count as its own time. So the thread
//! handles *chunks* of many whole lines, and they are decoded only once the process has ended.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::adapter::{strip_bytes, strip_str};

/// How many bytes, and how many lines, are kept at each end of a stream. The middle of a longer one
/// is dropped.
const KEPT_BYTES: usize = 4 << 20;
const KEPT_LINES: usize = 150_000;
/// A line of more bytes than this is cut into several.
const LONGEST_LINE: usize = 1 << 20;
/// One read takes up to this many bytes, which is all that a pipe holds.
const READ_BYTES: usize = 64 << 10;
/// Until this many bytes have been kept, no line is filtered out, so a short output can be quoted.
const UNFILTERED_BYTES: usize = 64 << 10;
/// The byte that starts a colour code.
const ESCAPE: u8 = 0x1B;

/// Takes a chunk, and returns those of its lines that are worth keeping.
pub type Filter = fn(&[u8]) -> Vec<u8>;

/// A stream that another thread is reading.
#[derive(Clone)]
pub struct Capture {
    kept: Arc<Mutex<Kept>>,
    filter: Filter,
}

/// What a process has printed on one stream.
pub struct Captured {
    /// The lines, without colour codes.
    pub lines: Vec<String>,
    /// Whether there were so many that lines in the middle were dropped, though worth keeping.
    pub is_cut: bool,
}

/// What has been kept of a stream. `first` and `last` hold whole lines.
#[derive(Default)]
struct Kept {
    first: Vec<u8>,
    last: VecDeque<u8>,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// Whether any line between `first` and `last` has been dropped.
    is_cut: bool,
}

impl Capture {
    /// Starts to read `stream`. The thread drops `reading` when the stream ends, so the caller can
    /// wait for that on the channel.
    pub fn start(
        stream: impl Read + Send + 'static,
        filter: Filter,
        reading: Sender<()>,
    ) -> io::Result<Self> {
        // A buffer grows in the heap of the thread that made it. The reader's heap would not go
        // back to the system, and every later child would inherit it, so the buffers are made here.
        let first = Vec::with_capacity(READ_BYTES);
        let last = VecDeque::with_capacity(READ_BYTES);
        let kept = Arc::new(Mutex::new(Kept { first, last, ..Kept::default() }));
        let capture = Self { kept, filter };
        let mut sink = capture.clone();
        std::thread::Builder::new().spawn(move || {
            // A stream that fails has ended, as far as we can tell.
            let _ = io::copy(&mut BufReader::with_capacity(READ_BYTES, stream), &mut sink);
            drop(reading);
        })?;
        Ok(capture)
    }

    /// What has been kept so far.
    pub fn take(self) -> Captured {
        let Kept { first: mut text, last, unfinished, is_cut } = std::mem::take(&mut *self.lock());
        text.extend(last);
        text.extend(unfinished);
        let mut lines = lines(&text);
        let start: Vec<_> = lines.by_ref().take(KEPT_LINES).collect();
        let end: Vec<_> = lines.by_ref().rev().take(KEPT_LINES).collect();
        let plain =
            |line| strip_str(&String::from_utf8_lossy(line)).to_string().trim_end().to_owned();
        let kept = start.into_iter().chain(end.into_iter().rev()).map(plain).collect();
        Captured { lines: kept, is_cut: is_cut || lines.next().is_some() }
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.lock();
        let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let (ended, rest) = bytes.split_at(whole_lines);
        if !ended.is_empty() {
            kept.end_chunk(ended, self.filter);
        }
        kept.unfinished.extend(rest);
        if kept.unfinished.len() >= LONGEST_LINE {
            kept.end_chunk(b"\n", self.filter);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Kept {
    /// Makes a chunk of the unfinished line and `ending`, which ends with a line end.
    fn end_chunk(&mut self, ending: &[u8], filter: Filter) {
        self.unfinished.extend(ending);
        let filter = if self.len() < UNFILTERED_BYTES { <[u8]>::to_vec } else { filter };
        let chunk = filter(&self.unfinished);
        self.unfinished.clear();
        if self.last.is_empty() && self.len() + chunk.len() <= KEPT_BYTES {
            self.first.extend(chunk);
        } else {
            self.last.extend(chunk);
        }
        if self.len() > 2 * KEPT_BYTES {
            // The line in which the excess ends is dropped whole.
            let excess = self.len() - 2 * KEPT_BYTES;
            let rest = self.last.range(excess..).take_while(|&&byte| byte != b'\n').count();
            self.last.drain(..=excess + rest);
            self.is_cut = true;
        }
    }

    fn len(&self) -> usize {
        self.first.len() + self.last.len()
    }
}

/// A [`Filter`] that keeps the lines with a digit outside their colour codes.
pub fn lines_with_a_digit(chunk: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    if !has_a_digit(chunk) {
        return kept;
    }
    let has_colour = chunk.contains(&ESCAPE);
    for line in lines(chunk) {
        if has_a_digit(line) && (!has_colour || strip_bytes(line).any(has_a_digit)) {
            kept.extend(line);
        }
    }
    kept
}

fn lines(chunk: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    chunk.split_inclusive(|&byte| byte == b'\n')
}

fn has_a_digit(text: &[u8]) -> bool {
    // Unlike `any`, this loop has no early exit, so the compiler can use vector instructions.
    text.iter().fold(false, |found, byte| found | byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stream_keeps_whole_lines_at_both_ends() {
        let line = |number: usize| format!("{number:>0$}", 900 + number % 200);
        let text: String = (0..12_000).map(|number| line(number) + "\n").collect();
        let (reading, end) = std::sync::mpsc::channel();
        let capture = Capture::start(io::Cursor::new(text), lines_with_a_digit, reading).unwrap();
        end.recv().unwrap_err();

        let Captured { lines: kept, is_cut } = capture.take();
        let start = (0..kept.len()).find(|&number| kept[number] != line(number)).unwrap();
        let end = kept.len() - start;
        assert!(is_cut && start > 4000 && end > 4000, "{start} and {end} lines");
        assert!(kept[start..].iter().cloned().eq((12_000 - end..12_000).map(line)));
    }
}
