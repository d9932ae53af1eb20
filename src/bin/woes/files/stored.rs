//! An input that can be read again and again, and handed to another process.

use std::io::{self, Read, Write};
use std::path::Path;

use warehouse_woes::{Input, Options, Solution, solve};

use crate::console::failure::{Context, Result};
use crate::console::progress::Progress;
use crate::files::reading::Reading;
use crate::files::scratch::Scratch;
use crate::files::source::Source;

pub struct StoredInput<'a> {
    pub source: &'a Source,
    reading: &'a Reading,
    /// What came from a pipe.
    copy: Option<Scratch>,
}

impl<'a> StoredInput<'a> {
    /// Solves the input once. A stream is copied as it is parsed, so a fault in it ends the copy.
    pub fn solved(
        source: &'a Source,
        reading: &'a Reading,
        options: &Options,
    ) -> Result<(Self, Solution)> {
        let progress = Progress::new(|| source.len());
        let mut stored = Self { source, reading, copy: None };
        let input = if source.len().is_some() {
            stored.open()?
        } else {
            let from = source.reader().map_err(|error| source.blame(error))?;
            let copy = stored.copy.insert(Scratch::temporary().cannot("make a temporary file")?);
            Input::from_reader(Tee { from, to: copy.file.as_file() })
        };
        let solution =
            solve(progress.reading(input), options).map_err(|error| source.blame(error))?;
        drop(progress);
        source.remark_on(&solution);
        Ok((stored, solution))
    }

    pub fn path(&self) -> &Path {
        self.copy.as_ref().map_or(self.source.path(), |copy| copy.file.path())
    }

    pub fn open(&self) -> Result<Input<'static>> {
        self.reading.open(self.path()).map_err(|error| self.source.blame(error))
    }
}

struct Tee<R, W> {
    from: R,
    to: W,
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.from.read(buffer)?;
        let blame = |error| io::Error::other(format!("its temporary copy failed: {error}"));
        self.to.write_all(&buffer[..read]).map(|()| read).map_err(blame)
    }
}
