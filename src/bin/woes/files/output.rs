//! Files that appear whole or not at all.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::console::failure::{Context, Failure, Result};
use crate::files::scratch::Scratch;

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
