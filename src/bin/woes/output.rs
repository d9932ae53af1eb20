//! Files that appear whole or not at all, and scratch files that never stay behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::cleanup::{self, Cleanup};
use crate::failure::{Context, Failure, Result};

/// A temporary file, removed on any way out.
pub struct Scratch {
    pub file: NamedTempFile,
    _cleanup: Cleanup,
}

impl Scratch {
    /// One in the system's temporary folder.
    pub fn temporary() -> io::Result<Self> {
        Self::create(tempfile::Builder::new().prefix("woes-").suffix(".txt"), &std::env::temp_dir())
    }

    fn create(builder: &tempfile::Builder<'_, '_>, folder: &Path) -> io::Result<Self> {
        let (file, _cleanup) = cleanup::guard(|| {
            let file = builder.tempfile_in(folder)?;
            let path = file.path().to_owned();
            Ok((file, move || drop(fs::remove_file(path))))
        })?;
        Ok(Self { file, _cleanup })
    }
}

/// A file to be written, checked before any work is spent on it.
pub struct Output {
    path: PathBuf,
    force: bool,
}

impl Output {
    pub fn new(path: &Path, force: bool) -> Result<Self> {
        let name = path.display();
        if path.is_dir() {
            return Err(Failure::Other(format!("cannot write {name}: it is a directory")));
        }
        if path.is_file() && !force {
            return Err(Failure::Other(format!("{name} already exists; --force replaces it")));
        }
        Ok(Self { path: path.to_owned(), force })
    }

    /// The first of `stem.ending`, `stem-2.ending` and so on that does not exist.
    pub fn unused(stem: &str, ending: &str) -> Self {
        let (mut path, mut number) = (PathBuf::from(format!("{stem}.{ending}")), 1);
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = format!("{stem}-{number}.{ending}").into();
        }
        Self { path, force: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Lets `fill` write a draft beside the file, and renames that into place.
    pub fn write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result {
        self.try_write(fill).cannot(format_args!("write {}", self.path.display()))
    }

    fn try_write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let old = self.path.metadata().ok();
        // A device or a FIFO is written to, never replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fill(&mut File::options().write(true).open(&self.path)?);
        }
        // A link stays a link.
        let path = self.path.canonicalize().or_else(|_| std::path::absolute(&self.path))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut draft = Scratch::create(builder.prefix(".woes-"), path.parent().unwrap_or(&path))?;
        if let Some(old) = old {
            draft.file.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.file.as_file_mut())?;
        draft.file.as_file().sync_all()?;
        if self.force { draft.file.persist(path) } else { draft.file.persist_noclobber(path) }?;
        Ok(())
    }
}
