//! Writes a file under a temporary name, as a *draft*, and renames it once it is complete.
//!
//! Some network shares and FUSE mounts cannot set permissions, sync a file, or rename one without
//! replacing another. The output is written there all the same.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::temporary::cleanup;
use crate::temporary::scratch::Scratch;

/// Lets `fill` write a draft beside `target`, and then gives it that name. Unless `replace` is set,
/// it is an error if `target` exists by then.
pub fn write_and_rename(
    target: &Path,
    replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Scratch::beside(target)?;
    if let Ok(old) = target.metadata() {
        if_supported(draft.file.as_file().set_permissions(old.permissions()))?;
    }
    fill(draft.file.as_file_mut())?;
    if_supported(draft.file.as_file().sync_all())?;
    if replace { rename(draft.file, target) } else { rename_unless_taken(draft.file, target) }
}

/// Passes on the result of a call on our own draft, unless the file system does not support it.
fn if_supported(result: io::Result<()>) -> io::Result<()> {
    let Err(error) = &result else { return result };
    let unsupported = match error.raw_os_error() {
        // Linux has one code for ENOTSUP and EOPNOTSUPP, but macOS has two. `fsync` may also answer
        // EINVAL, and file systems without permissions, such as FAT, answer `chmod` with EPERM.
        #[cfg(unix)]
        Some(libc::ENOTSUP | libc::EINVAL | libc::EPERM | libc::ENOTTY) => true,
        // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
        #[cfg(windows)]
        Some(1 | 50) => true,
        _ => error.kind() == ErrorKind::Unsupported,
    };
    if unsupported { Ok(()) } else { result }
}

fn rename(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    draft.persist(target)?;
    Ok(())
}

fn rename_unless_taken(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    let Err(refusal) = draft.persist_noclobber(target) else { return Ok(()) };
    // The file system may lack such a rename. So we claim the name with an empty file, and replace
    // that. If the name is taken or the fault is real, one of these two steps fails as well.
    cleanup::uninterrupted(|| {
        File::create_new(target)?;
        rename(refusal.file, target).inspect_err(|_| drop(fs::remove_file(target)))
    })
}
