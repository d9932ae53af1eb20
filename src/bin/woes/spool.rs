//! An input that can be read again and again, and handed to another process.

use std::io::{self, Read, Write};
use std::path::Path;

use warehouse_woes::{Input, Options, Solution, solve};

use crate::args::Reading;
use crate::failure::{Context, Result};
use crate::output::Scratch;
use crate::progress::Progress;
use crate::source::Source;

pub struct Spool<'a> {
    pub source: &'a Source,
    reading: &'a Reading,
    /// What came from a pipe.
    copy: Option<Scratch>,
}

impl<'a> Spool<'a> {
    /// Solves the input once. A stream is copied as it is parsed, so a fault in it ends the copy.
    pub fn solved(
        source: &'a Source,
        reading: &'a Reading,
        options: &Options,
    ) -> Result<(Self, Solution)> {
        let progress = Progress::new(|| source.len());
        let mut spool = Self { source, reading, copy: None };
        let input = if source.len().is_some() {
            spool.open()?
        } else {
            let from = source.reader().map_err(|error| source.blame(error))?;
            let copy = spool.copy.insert(Scratch::temporary().cannot("make a temporary file")?);
            Input::from_reader(Tee { from, to: copy.file.as_file() })
        };
        let solution =
            solve(progress.reading(input), options).map_err(|error| source.blame(error))?;
        drop(progress);
        source.remark_on(&solution);
        Ok((spool, solution))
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
