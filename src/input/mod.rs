//! Turns a file, a slice or a reader into a sliding *window*: the bytes that are in memory and not
//! parsed yet.
//!
//! ```text
//!             start     cursor
//!  dropped ─────┤ behind ├────── window ──────┤───── not read yet
//!               └────────── held ─────────────┘
//! ```
//!
//! [`Input::refill`] drops bytes that have been parsed and adds new ones, so memory use does not
//! grow with the input. After the input's last byte it adds one line feed, so that the parser need
//! not care whether a file ends with one.

mod file;
mod text;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memmap2::Mmap;

pub(crate) use text::Text;

use crate::count::at_most;
use crate::{ErrorKind, Place, Result};
use file::Snapshot;

/// The text of a puzzle, not read yet: UTF-8, or UTF-16 with a byte order mark.
pub struct Input<'a> {
    backing: Backing<'a>,
    /// The number of bytes of the text that come before the first held one.
    start: u64,
    /// The number of held bytes that have been parsed.
    cursor: usize,
    /// If the input is a regular file, how it looked when it was opened. Once the whole file has
    /// been read and found unchanged, this is `None`.
    snapshot: Option<Snapshot>,
    progress: Option<Box<dyn FnMut(u64) + 'a>>,
}

/// Where the bytes come from, and those that are held.
enum Backing<'a> {
    /// A regular file that has not been touched yet. `file.rs` decides how to read it.
    Opened { file: Arc<File>, len: u64 },
    /// Text in memory. The first `held` bytes of `rest` count as held, and the others as not read
    /// yet.
    Slice { rest: &'a [u8], held: usize },
    /// A regular file of `len` bytes, of which one piece at a time is mapped.
    Mapped { file: Arc<File>, len: u64, held: Option<Mmap> },
    /// A reader. The first `held` bytes of `buffer` have been filled from it.
    Stream { reader: Box<dyn Read + 'a>, buffer: Vec<u8>, held: usize },
    /// All has been read. `held` has the last bytes, and the line feed that we add after them.
    Ended { held: Vec<u8> },
}

/// A stream's buffer starts at this size, and doubles each time that a read fills it.
const FIRST_BUFFER: usize = 64 << 10;
/// The buffer stops growing here. A larger one would leave the CPU's cache before it is parsed.
const FULL_BUFFER: usize = 1 << 20;

impl<'a> Input<'a> {
    /// Opens a path. A regular file is mapped into memory, a few megabytes at a time; anything
    /// else, such as a FIFO, is read as a stream.
    ///
    /// A regular file is looked at again when the reading ends. The reading fails with
    /// [`ErrorKind::Changed`] if the file has another length or modification time by then, as it
    /// has if it is still being written. It is no error if the file was only renamed or deleted.
    /// If you stop before the end, ask for this check with
    /// [`Simulation::check_unchanged`](crate::Simulation::check_unchanged).
    ///
    /// If another program cuts the file short while it is mapped, the system may end this process
    /// with `SIGBUS` before that check. Where that can happen, use [`Input::from_file`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = Arc::new(File::open(path)?);
        let snapshot = Snapshot::of(&file)?;
        let input = match snapshot {
            // A length of 0 cannot be trusted: the files under /proc report it, but hold text.
            Some(Snapshot { len: len @ 1.., .. }) => Self::new(Backing::Opened { file, len }, 0),
            _ => Self::from_reader(file),
        };
        Ok(Self { snapshot, ..input })
    }

    /// Reads an open file as a stream, from its current position on, and never maps it.
    ///
    /// A regular file that changes meanwhile is an error, as with [`Input::open`].
    pub fn from_file(file: File) -> Result<Self> {
        let file = Arc::new(file);
        Ok(Self { snapshot: Snapshot::of(&file)?, ..Self::from_reader(file) })
    }

    /// Takes text that is already in memory.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        match utf8_start(bytes) {
            Some(skip) => Self::verbatim(&bytes[skip..]),
            None => Self::from_reader(bytes),
        }
    }

    /// Takes bytes as they are, without looking for a byte order mark.
    pub(crate) fn verbatim(bytes: &'a [u8]) -> Self {
        Self::new(Backing::Slice { rest: bytes, held: 0 }, 0)
    }

    /// Takes a stream. The input has its own buffer, so `reader` needs none.
    ///
    /// The text ends where the reader does. A reader does not tell whether a file behind it was
    /// cut short or rewritten, or whether a pipe's writer failed, so the answers are then those of
    /// the text that arrived. For a file, use [`Input::from_file`], which notices.
    pub fn from_reader(reader: impl Read + 'a) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self::verbatim_stream(reader)
    }

    /// Takes a stream as it is, without looking for a byte order mark.
    fn verbatim_stream(reader: impl Read + 'a) -> Self {
        Self::new(Backing::Stream { reader: Box::new(reader), buffer: Vec::new(), held: 0 }, 0)
    }

    /// Calls `progress` now and then with the number of bytes parsed so far, counted in UTF-8.
    #[must_use]
    pub fn on_progress(mut self, progress: impl FnMut(u64) + 'a) -> Self {
        self.progress = Some(Box::new(progress));
        self
    }

    /// The whole text, if it can be read a second time. Call this before the first
    /// [`Input::refill`].
    pub(crate) fn text(&self) -> Option<Text<'a>> {
        match &self.backing {
            Backing::Slice { rest, .. } => Some(Text::Slice(rest)),
            Backing::Mapped { file, .. } => Some(Text::File(Arc::clone(file).into())),
            _ => None,
        }
    }

    /// Fails if the input is a regular file that has changed since it was opened.
    /// [`Input::refill`] calls this at the file's end; call it if the reading stops sooner.
    pub(crate) fn check_unchanged(&self) -> Result<()> {
        self.snapshot.as_ref().map_or(Ok(()), Snapshot::check_unchanged)
    }

    /// Whether a writer may be waiting for this input to be read, as at the other end of a pipe.
    pub(crate) fn may_have_writer(&self) -> bool {
        matches!(self.backing, Backing::Stream { .. }) && self.snapshot.is_none()
    }

    /// The number of bytes of the text that have been parsed.
    pub(crate) fn offset(&self) -> u64 {
        self.start + self.cursor as u64
    }

    /// Whether a refill is sure to lengthen the window, without waiting for a stream.
    pub(crate) fn has_more_at_hand(&self) -> bool {
        match &self.backing {
            Backing::Slice { rest, held } => *held < rest.len(),
            Backing::Mapped { len, .. } => self.start + (self.held().len() as u64) < *len,
            _ => false,
        }
    }

    fn new(backing: Backing<'a>, start: usize) -> Self {
        Self { backing, start: start as u64, cursor: 0, snapshot: None, progress: None }
    }

    fn held(&self) -> &[u8] {
        match &self.backing {
            Backing::Opened { .. } => &[],
            Backing::Slice { rest, held } => &rest[..*held],
            Backing::Mapped { held, .. } => held.as_deref().unwrap_or_default(),
            Backing::Stream { buffer, held, .. } => &buffer[..*held],
            Backing::Ended { held } => held,
        }
    }

    /// The held bytes that are not parsed yet.
    pub(crate) fn window(&self) -> &[u8] {
        &self.held()[self.cursor..]
    }

    /// The held bytes that have been parsed: all since the last refill, and enough before those to
    /// quote in an error.
    pub(crate) fn behind(&self) -> &[u8] {
        &self.held()[..self.cursor]
    }

    /// Marks the window's first `bytes` bytes as parsed.
    pub(crate) fn consume(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Drops parsed bytes, and adds up to `more` new ones to the window. Returns false if the input
    /// has ended, so that there is nothing to add.
    pub(crate) fn refill(&mut self, more: usize) -> Result<bool> {
        let offset = self.offset();
        let at_hand = self.has_more_at_hand();
        if let Some(progress) = &mut self.progress {
            progress(offset);
        }
        let dropped = self.cursor.saturating_sub(Place::CONTEXT);
        let kept = self.held().len() - dropped;
        let start = self.start + dropped as u64;
        match &mut self.backing {
            Backing::Ended { .. } => return Ok(false),
            Backing::Slice { rest, held } if at_hand => {
                *rest = &rest[dropped..];
                *held = rest.len().min(kept + more);
            }
            Backing::Mapped { file, len, held } if at_hand => {
                // If the file has been cut already, this makes it an error rather than SIGBUS.
                self.snapshot.as_ref().map_or(Ok(()), Snapshot::check_unchanged)?;
                let bytes = at_most(*len - start, kept + more);
                *held = Some(file::map(file, start, bytes)?);
            }
            Backing::Stream { reader, buffer, held } => {
                if *held == buffer.len() {
                    resize(buffer, (2 * *held).clamp(FIRST_BUFFER, FULL_BUFFER))?;
                }
                buffer.copy_within(dropped..*held, 0);
                // The bytes have moved, so this must be noted even if the read fails.
                *held = kept;
                self.start = start;
                self.cursor -= dropped;
                // Given room for less than one character, the decoder can lose the last one's end.
                let room = (buffer.len() - kept).min(more.max(char::MAX_LEN_UTF8));
                match read_some(reader, &mut buffer[kept..][..room])? {
                    0 => self.end(0)?,
                    read => *held += read,
                }
                return Ok(true);
            }
            _ => self.end(dropped)?,
        }
        self.start = start;
        self.cursor -= dropped;
        Ok(true)
    }

    /// Ends the reading. Keeps a copy of all but the first `dropped` held bytes, and adds a line
    /// feed.
    fn end(&mut self, dropped: usize) -> Result<()> {
        let kept = &self.held()[dropped..];
        let mut held = Vec::new();
        held.try_reserve_exact(kept.len() + 1).map_err(|_| ErrorKind::OutOfMemory)?;
        held.extend_from_slice(kept);
        held.push(b'\n');
        self.check_unchanged()?;
        self.backing = Backing::Ended { held };
        self.snapshot = None;
        Ok(())
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

/// The length of the byte order mark, 0 or 3, of the UTF-8 text that begins with `head`. It is
/// `None` if the mark is that of UTF-16, which needs decoding.
fn utf8_start(head: &[u8]) -> Option<usize> {
    let (encoding, mark) = Encoding::for_bom(head).unwrap_or((UTF_8, 0));
    (encoding == UTF_8).then_some(mark)
}

/// Like `Vec::resize`, but an error where that would abort for lack of memory.
fn resize(buffer: &mut Vec<u8>, len: usize) -> Result<()> {
    let more = len.saturating_sub(buffer.len());
    buffer.try_reserve_exact(more).map_err(|_| ErrorKind::OutOfMemory)?;
    buffer.resize(len, 0);
    Ok(())
}

/// Reads once. It does not try to fill `buffer`, so bad text in a slow stream is reported at once.
fn read_some(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
