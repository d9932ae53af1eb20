//! Decides whether a regular file is mapped or read. Only this file maps an input.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};

use super::{Input, Source, read_some, utf8_start};
use crate::Result;

/// Among many files, a shorter one is read rather than mapped.
const SMALL_FILE: u64 = 1 << 20;

impl Input<'_> {
    /// Reads a small file at once. Ending a mapping interrupts every other busy core, which costs
    /// more than the copy.
    pub(crate) fn among_many(self) -> Result<Self> {
        let Source::Opened { file, len: len @ ..SMALL_FILE } = &self.source else {
            return Ok(self);
        };
        let (mut held, mut filled) = (vec![0; *len as usize + 1], 0);
        while filled < *len as usize
            && let read @ 1.. = read_some(&mut &*file, &mut held[filled..*len as usize])?
        {
            filled += read;
        }
        held.truncate(filled);
        let Some(cursor) = utf8_start(&held) else {
            return Ok(Self {
                progress: self.progress,
                ..Self::from_reader(io::Cursor::new(held))
            });
        };
        held.push(b'\n');
        Ok(Self { source: Source::Ended { held }, cursor, ..self })
    }

    /// Ready for its first window: a file is mapped unless it needs decoding.
    pub(crate) fn started(self) -> Result<Self> {
        let Source::Opened { mut file, len } = self.source else { return Ok(self) };
        let mut head = Vec::with_capacity(3);
        (&mut file).take(3).read_to_end(&mut head)?;
        let started = match utf8_start(&head) {
            Some(skip) => Self::new(Source::Mapped { file: Arc::new(file), len, held: None }, skip),
            None => Self::from_reader(io::Cursor::new(head).chain(file)),
        };
        Ok(Self { progress: self.progress, ..started })
    }
}

pub(super) fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the mapping is read-only and lies within the file's length. No process can stop
    // another from changing the file; `Input::open` documents that risk. No unchecked access in
    // this crate relies on a byte of input keeping its value.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }.map_err(|cause| {
        let advice = "read it as a stream instead (`--no-mmap`, or `Input::from_reader`)";
        io::Error::new(cause.kind(), format!("the system refused to map it: {cause}; {advice}"))
    })
}
