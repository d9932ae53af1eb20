//! Turns a file, a slice or a reader into windows of bytes.
//!
//! ```text
//!            start     cursor
//!  let go ─────┤ behind ├────── window ──────┤───── not read yet
//!              └────────── held ─────────────┘
//! ```
//!
//! [`Input::refill`] slides the held bytes forward, so memory stays flat, mapped pages included.
//! After the last byte comes one line feed of our own: the grammar need not care how a file ends.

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

use crate::{Place, Result};

/// The text of a puzzle, not read yet: UTF-8, or UTF-16 with a byte order mark.
pub struct Input<'a> {
    source: Source<'a>,
    /// The offset in the text of the first byte held.
    start: u64,
    /// The index among the bytes held of the first one not parsed.
    cursor: usize,
    progress: Option<Box<dyn FnMut(u64) + 'a>>,
}

enum Source<'a> {
    /// A regular file, of which nothing has been read.
    Opened {
        file: File,
        len: u64,
    },
    Slice {
        rest: &'a [u8],
        held: usize,
    },
    Mapped {
        file: Arc<File>,
        len: u64,
        held: Option<Mmap>,
    },
    Stream {
        reader: Box<dyn Read + 'a>,
        buffer: Vec<u8>,
        held: usize,
    },
    Ended {
        held: Vec<u8>,
    },
}

/// A stream's buffer starts small, and doubles each time that a read fills it.
const FIRST_BUFFER: usize = 64 << 10;
/// A larger buffer would fall out of the cache between the read and the parser.
const FULL_BUFFER: usize = 1 << 20;

impl<'a> Input<'a> {
    /// Opens a path. A regular file is mapped into memory, a few megabytes at a time; anything
    /// else, such as a FIFO, is read as a stream.
    ///
    /// If another program cuts the file short while it is mapped, the system ends this process
    /// with `SIGBUS`. Where that can happen, pass a [`File`] to [`Input::from_reader`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        // Files under /proc hold text but report no length.
        if !metadata.is_file() || metadata.len() == 0 {
            return Ok(Self::from_reader(file));
        }
        Ok(Self::new(Source::Opened { file, len: metadata.len() }, 0))
    }

    /// Takes text that is already in memory.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        match utf8_start(bytes) {
            Some(skip) => Self::verbatim(&bytes[skip..]),
            None => Self::from_reader(bytes),
        }
    }

    /// Takes bytes with no look for a byte order mark.
    pub(crate) fn verbatim(bytes: &'a [u8]) -> Self {
        Self::new(Source::Slice { rest: bytes, held: 0 }, 0)
    }

    /// Takes a stream. It needs no buffer of its own.
    pub fn from_reader(reader: impl Read + 'a) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self::verbatim_stream(reader)
    }

    /// Takes a stream with no look for a byte order mark.
    fn verbatim_stream(reader: impl Read + 'a) -> Self {
        Self::new(Source::Stream { reader: Box::new(reader), buffer: Vec::new(), held: 0 }, 0)
    }

    /// Calls `progress` between windows with the number of bytes done so far, counted in UTF-8.
    #[must_use]
    pub fn on_progress(mut self, progress: impl FnMut(u64) + 'a) -> Self {
        self.progress = Some(Box::new(progress));
        self
    }

    /// All of the text, if it can be read again. No window may have been taken yet.
    pub(crate) fn text(&self) -> Option<Text<'a>> {
        match &self.source {
            Source::Slice { rest, .. } => Some(Text::Slice(rest)),
            Source::Mapped { file, .. } => Some(Text::File(Arc::clone(file).into())),
            _ => None,
        }
    }

    /// Bytes from the start of the text to the first that is not parsed.
    pub(crate) fn offset(&self) -> u64 {
        self.start + self.cursor as u64
    }

    /// Whether a refill would lengthen the window, and at once.
    pub(crate) fn has_more_at_hand(&self) -> bool {
        match &self.source {
            Source::Slice { rest, held } => *held < rest.len(),
            Source::Mapped { len, .. } => self.start + (self.held().len() as u64) < *len,
            _ => false,
        }
    }

    fn new(source: Source<'a>, start: usize) -> Self {
        Self { source, start: start as u64, cursor: 0, progress: None }
    }

    fn held(&self) -> &[u8] {
        match &self.source {
            Source::Opened { .. } => &[],
            Source::Slice { rest, held } => &rest[..*held],
            Source::Mapped { held, .. } => held.as_deref().unwrap_or_default(),
            Source::Stream { buffer, held, .. } => &buffer[..*held],
            Source::Ended { held } => held,
        }
    }

    /// The bytes at hand that are not parsed yet.
    pub(crate) fn window(&self) -> &[u8] {
        &self.held()[self.cursor..]
    }

    /// The bytes just parsed: all since the last refill, and enough before them for an excerpt.
    pub(crate) fn behind(&self) -> &[u8] {
        &self.held()[..self.cursor]
    }

    pub(crate) fn consume(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Lets go of parsed bytes, and adds up to `more` to the window. False at the input's end.
    pub(crate) fn refill(&mut self, more: usize) -> io::Result<bool> {
        let (offset, at_hand) = (self.offset(), self.has_more_at_hand());
        if let Some(progress) = &mut self.progress {
            progress(offset);
        }
        let gone = self.cursor.saturating_sub(Place::REACH);
        let kept = self.held().len() - gone;
        let start = self.start + gone as u64;
        match &mut self.source {
            Source::Ended { .. } => return Ok(false),
            Source::Slice { rest, held } if at_hand => {
                *rest = &rest[gone..];
                *held = rest.len().min(kept + more);
            }
            Source::Mapped { file, len, held } if at_hand => {
                *held = Some(file::map(
                    file,
                    start,
                    (*len - start).min((kept + more) as u64) as usize,
                )?);
            }
            Source::Stream { reader, buffer, held } => {
                if *held == buffer.len() {
                    buffer.resize((2 * *held).clamp(FIRST_BUFFER, FULL_BUFFER), 0);
                }
                buffer.copy_within(gone..*held, 0);
                (*held, self.start, self.cursor) = (kept, start, self.cursor - gone);
                // With room for less than a character, the decoder can lose the end of the last one.
                let room = (buffer.len() - kept).min(more.max(char::MAX_LEN_UTF8));
                match read_some(reader, &mut buffer[kept..][..room])? {
                    0 => self.end(0),
                    read => *held += read,
                }
                return Ok(true);
            }
            _ => self.end(gone),
        }
        (self.start, self.cursor) = (start, self.cursor - gone);
        Ok(true)
    }

    fn end(&mut self, gone: usize) {
        self.source = Source::Ended { held: [&self.held()[gone..], b"\n"].concat() };
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("offset", &self.offset()).finish_non_exhaustive()
    }
}

/// Where the text starts if it is UTF-8, which can be parsed where it lies.
fn utf8_start(head: &[u8]) -> Option<usize> {
    let (encoding, mark) = Encoding::for_bom(head).unwrap_or((UTF_8, 0));
    (encoding == UTF_8).then_some(mark)
}

/// One read, so that a fault in a slow stream is reported without waiting for more.
fn read_some(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
