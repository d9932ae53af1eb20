//! Temporary files and folders, which stay behind only after a crash or `SIGKILL`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::console::failure::{Context, Result};
use crate::temporary::cleanup::{self, Cleanup};

/// A temporary file, removed when this value is dropped or a signal ends the program.
pub struct Scratch {
    pub file: NamedTempFile,
    cleanup: Cleanup,
}

/// A [`Scratch`] that is no longer open, and so can be handed to another program. On Windows, many
/// programs cannot open a file while we have it open for writing.
pub struct ClosedScratch {
    pub path: TempPath,
    _cleanup: Cleanup,
}

impl Scratch {
    /// A file that only this user can read, in the system's temporary folder.
    pub fn temporary() -> io::Result<Self> {
        Self::create(|| tempfile::Builder::new().prefix("woes-").suffix(".txt").tempfile())
    }

    /// A temporary file that holds `text`.
    pub fn holding(text: &[u8]) -> Result<ClosedScratch> {
        let write = |mut scratch: Self| scratch.file.write_all(text).map(|()| scratch.close());
        Self::temporary().and_then(write).cannot("write a temporary file")
    }

    pub fn close(self) -> ClosedScratch {
        ClosedScratch { path: self.file.into_temp_path(), _cleanup: self.cleanup }
    }

    /// A temporary file that can be renamed to `file`: it is in the same folder, and has the
    /// permissions of any new file. An error does not give the temporary name, which would mean
    /// nothing to the user.
    pub fn beside(file: &Path) -> io::Result<Self> {
        let folder = file.parent().unwrap_or(file);
        let open = |path: &Path| File::create_new(path);
        Self::create(|| tempfile::Builder::new().prefix(".woes-").make_in(folder, open))
    }

    fn create(open: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<Self> {
        let (file, cleanup) = cleanup::guard(|| {
            let file = open()?;
            let path = file.path().to_owned();
            Ok((file, move || drop(fs::remove_file(path))))
        })?;
        Ok(Self { file, cleanup })
    }
}

/// A temporary folder that only this user can read. It is removed when this value is dropped or a
/// signal ends the program. Symbolic links in it are removed too, but their targets are not.
pub struct ScratchFolder {
    path: PathBuf,
    _cleanup: Cleanup,
}

impl ScratchFolder {
    pub fn new() -> io::Result<Self> {
        let (path, _cleanup) = cleanup::guard(|| {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = builder.prefix("woes-").tempdir()?;
            Ok((dunce::canonicalize(folder.path())?, move || remove_folder(&folder.keep())))
        })?;
        Ok(Self { path, _cleanup })
    }

    /// The folder's absolute path, with no symbolic link in it.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Removes a folder and all that is in it, even folders that a solver has made read-only.
fn remove_folder(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        #[cfg(unix)]
        let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
        folders.for_each(|entry| remove_folder(&entry.path()));
        let _ = fs::remove_dir_all(folder);
    }
}
