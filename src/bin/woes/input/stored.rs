//! An input that can be read again and again, and handed to another process.

use std::path::Path;

use warehouse_woes::{Input, Options, Solution, solve};

use crate::console::failure::{Context, Result};
use crate::console::progress::Progress;
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::temporary::scratch::Scratch;

pub struct StoredInput<'a> {
    pub source: &'a Source,
    pub reading: &'a Reading,
    /// A temporary copy, if another process could not open the source: a pipe, or `/dev/stdin`.
    copy: Option<Scratch>,
}

impl<'a> StoredInput<'a> {
    /// Solves the input once, and returns it with the solution. A stream is copied to a temporary
    /// file as it is parsed, so the copying stops at the first fault.
    pub fn solved(
        source: &'a Source,
        reading: &'a Reading,
        options: &Options,
    ) -> Result<(Self, Solution)> {
        let progress = Progress::new(|| source.len());
        let mut stored = Self { source, reading, copy: None };
        let input = if source.is_shareable() {
            stored.open()?
        } else {
            let copy = stored.copy.insert(Scratch::temporary().cannot("make a temporary file")?);
            source.open_and_copy(copy.file.as_file()).map_err(|error| source.blame(error))?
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

    /// Whether the input consists of exactly these bytes.
    pub fn holds(&self, text: &[u8]) -> bool {
        self.path().metadata().is_ok_and(|metadata| metadata.len() == text.len() as u64)
            && std::fs::read(self.path()).is_ok_and(|ours| ours == text)
    }

    pub fn open(&self) -> Result<Input<'static>> {
        self.reading.open(self.path()).map_err(|error| self.source.blame(error))
    }
}
