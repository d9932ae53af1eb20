//! Temporary files that never stay behind.

use std::fs;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::files::cleanup::{self, Cleanup};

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

    pub fn create(builder: &tempfile::Builder<'_, '_>, folder: &Path) -> io::Result<Self> {
        let (file, _cleanup) = cleanup::guard(|| {
            let file = builder.tempfile_in(folder)?;
            let path = file.path().to_owned();
            Ok((file, move || drop(fs::remove_file(path))))
        })?;
        Ok(Self { file, _cleanup })
    }
}
