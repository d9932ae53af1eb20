//! An input whose bytes can be read a second time, by any thread.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::Input;

/// The whole text of a slice or of a regular file.
pub(crate) enum Text<'a> {
    Slice(&'a [u8]),
    /// Pieces of the file are read rather than mapped, so that if it has been cut short, that is an
    /// error and not SIGBUS. The lock keeps each seek together with its read.
    File(Mutex<Arc<File>>),
}

impl Text<'_> {
    /// The bytes `start..end` of the text, as an input of their own.
    pub fn between(&self, Range { start, end }: Range<u64>) -> Input<'_> {
        match self {
            #[expect(clippy::cast_possible_truncation, reason = "these are offsets in the slice")]
            Self::Slice(bytes) => Input::verbatim(&bytes[start as usize..end as usize]),
            Self::File(file) => {
                Input::verbatim_stream(Shared { file, offset: start }.take(end - start))
            }
        }
    }
}

/// One thread's position in a file that others read too.
struct Shared<'a> {
    file: &'a Mutex<Arc<File>>,
    offset: u64,
}

impl Read for Shared<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().expect("no panic under this lock");
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&read| self.offset += read as u64)
    }
}
