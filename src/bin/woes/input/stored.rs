//! An input that can be read again and again, and handed to another process.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use warehouse_woes::{ErrorKind, Input, Options, Solution, solve};

use crate::console::failure::{Context, Result};
use crate::console::progress::Progress;
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::temporary::scratch::{ClosedScratch, Scratch};

pub struct StoredInput<'a> {
    pub source: &'a Source,
    pub reading: &'a Reading,
    /// The path is absolute, since the other process may change its folder.
    pub path: PathBuf,
    /// How the file at `path` looked when we solved it.
    stamp: Option<Stamp>,
    /// That file is kept open. Once it was freed, a file that replaces it could get the same inode.
    _original: File,
    /// A temporary copy, if another process could not open the source: a pipe, or `/dev/stdin`.
    _copy: Option<ClosedScratch>,
}

/// A file's length, its modification time, and on Unix its inode, which tells it from another file
/// that has taken its name.
#[derive(PartialEq)]
struct Stamp(u64, Option<SystemTime>, #[cfg(unix)] u64);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(
            metadata.len(),
            metadata.modified().ok(),
            #[cfg(unix)]
            std::os::unix::fs::MetadataExt::ino(&metadata),
        ))
    }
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
        let solve_from = |input: warehouse_woes::Result<Input<'_>>| {
            let solution = input.and_then(|input| solve(progress.reading(input), options));
            solution.map_err(|error| source.blame(error))
        };
        let (stored, solution) = if source.is_shareable() {
            let stored = Self::new(source, reading, None).map_err(|error| source.blame(error))?;
            let solution = stored.while_unchanged(|| solve_from(reading.open(&stored.path)))?;
            (stored, solution)
        } else {
            let copy = Scratch::temporary().cannot("make a temporary file")?;
            let solution = solve_from(source.open_and_copy(copy.file.as_file()))?;
            let stored = Self::new(source, reading, Some(copy.close()));
            (stored.cannot("read a temporary file")?, solution)
        };
        drop(progress);
        source.remark_on(&solution);
        Ok((stored, solution))
    }

    fn new(
        source: &'a Source,
        reading: &'a Reading,
        copy: Option<ClosedScratch>,
    ) -> io::Result<Self> {
        let path = std::path::absolute(copy.as_ref().map_or(source.path(), |it| &it.path))?;
        let _original = File::open(&path)?;
        Ok(Self { source, reading, stamp: Stamp::of(&path), path, _original, _copy: copy })
    }

    /// Runs `work`, which reads the file. If by then that is not the file that we solved, whatever
    /// came of the work means nothing, and the change is the error.
    pub fn while_unchanged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = work();
        let is_unchanged = Stamp::of(&self.path) == self.stamp;
        if is_unchanged { result } else { Err(self.source.blame(ErrorKind::Changed)) }
    }

    pub fn open(&self) -> Result<Input<'static>> {
        self.reading.open(&self.path).map_err(|error| self.source.blame(error))
    }
}
