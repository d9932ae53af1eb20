//! Regular files: whether one is mapped or read, and whether it changed meanwhile. No other module
//! maps an input.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::SystemTime;

use memmap2::{Mmap, MmapOptions};

use super::{Backing, Input, read_some, resize, utf8_start};
use crate::{ErrorKind, Result};

/// When many files are solved, one of fewer bytes than this is read rather than mapped.
const SMALL_FILE: u64 = 1 << 20;

/// A regular file, and how it looked when it was opened.
pub(super) struct Snapshot {
    file: Arc<File>,
    pub len: u64,
    modified: Option<SystemTime>,
}

impl Snapshot {
    /// Returns `None` for anything but a regular file.
    pub fn of(file: &Arc<File>) -> io::Result<Option<Self>> {
        // On Windows, `is_file` is true of a pipe or a console too.
        #[cfg(windows)]
        if !winapi_util::file::typ(&**file)?.is_disk() {
            return Ok(None);
        }
        let metadata = file.metadata()?;
        let len = metadata.len();
        let modified = metadata.modified().ok();
        Ok(metadata.is_file().then(|| Self { file: Arc::clone(file), len, modified }))
    }

    /// Fails if the file has another length or modification time than when it was opened.
    pub fn check_unchanged(&self) -> Result<()> {
        let now = self.file.metadata()?;
        let is_unchanged = now.len() == self.len && now.modified().ok() == self.modified;
        if is_unchanged { Ok(()) } else { Err(ErrorKind::Changed.into()) }
    }
}

impl Input<'_> {
    /// If the input is a small file, reads all of it now, so that it is never mapped.
    ///
    /// This pays when other threads are solving other files. Removing a mapping interrupts every
    /// core that the process runs on (a TLB shootdown), which costs more than copying a small file.
    pub(crate) fn read_if_small(self) -> Result<Self> {
        let Backing::Opened { file, len: len @ ..SMALL_FILE } = &self.backing else {
            return Ok(self);
        };
        #[expect(clippy::cast_possible_truncation, reason = "the file is small")]
        let len = *len as usize;
        let mut held = Vec::new();
        let mut filled = 0;
        // The extra byte is room for the line feed that we add to every input.
        resize(&mut held, len + 1)?;
        while filled < len
            && let read @ 1.. = read_some(&mut &**file, &mut held[filled..len])?
        {
            filled += read;
        }
        self.check_unchanged()?;
        held.truncate(filled);
        let read = match utf8_start(&held) {
            Some(cursor) => {
                held.push(b'\n');
                Self { cursor, ..Self::new(Backing::Ended { held }, 0) }
            }
            None => Self::from_reader(io::Cursor::new(held)),
        };
        Ok(Self { progress: self.progress, ..read })
    }

    /// Makes the input ready to be read by [`Input::refill`]. A regular file will be mapped if it
    /// is UTF-8, and read as a stream if it needs decoding.
    pub(crate) fn started(self) -> Result<Self> {
        let Backing::Opened { mut file, len } = self.backing else { return Ok(self) };
        let mut head = Vec::with_capacity(3);
        (&mut file).take(3).read_to_end(&mut head)?;
        let started = match utf8_start(&head) {
            Some(skip) => Self::new(Backing::Mapped { file, len, held: None }, skip),
            None => Self::from_reader(io::Cursor::new(head).chain(file)),
        };
        Ok(Self { snapshot: self.snapshot, progress: self.progress, ..started })
    }
}

/// Maps `len` bytes of `file`, from `offset` on.
pub(super) fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the mapping is read-only and lies within the file's length. No process can stop
    // another from changing the file; `Input::open` documents that risk. No unchecked access in
    // this crate relies on a byte of input keeping its value.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }.map_err(|cause| {
        let advice = "read it as a stream instead (`--no-mmap`, or `Input::from_file`)";
        io::Error::new(cause.kind(), format!("the system refused to map it: {cause}; {advice}"))
    })
}
