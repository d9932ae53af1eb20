//! Writes a file under a temporary name, as a *draft*, and renames it once it is complete.
//!
//! Some network shares and FUSE mounts lack three calls that we use: setting permissions, syncing
//! to disk, and the kind of rename that fails if the new name is taken. We skip the first two there
//! and work round the third, so the output is still written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::temporary::cleanup;
use crate::temporary::scratch::Scratch;

/// Lets `fill` write a draft in the folder of `target`, and then renames the draft to `target`.
/// Unless `replace` is set, it is an error if `target` exists by then.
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

/// Turns an error that means "this file system does not support the call" into success. Any other
/// result is returned as it is.
fn if_supported(result: io::Result<()>) -> io::Result<()> {
    let Err(error) = &result else { return result };
    let unsupported = match error.raw_os_error() {
        // A file system may refuse a call with any of these codes. For example, `fsync` may answer
        // EINVAL, and FAT, which has no permissions, answers `chmod` with EPERM.
        #[cfg(unix)]
        Some(libc::ENOTSUP | libc::EINVAL | libc::EPERM | libc::ENOTTY) => true,
        // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
        #[cfg(windows)]
        Some(1 | 50) => true,
        // On Unix, this covers ENOSYS and EOPNOTSUPP.
        _ => error.kind() == ErrorKind::Unsupported,
    };
    if unsupported { Ok(()) } else { result }
}

/// Renames the draft to `target`, and replaces any file of that name.
fn rename(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    draft.persist(target)?;
    Ok(())
}

/// Renames the draft to `target`, or fails if a file of that name exists.
fn rename_unless_taken(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    let Err(refusal) = draft.persist_noclobber(target) else { return Ok(()) };
    // The file system may be unable to check the name and rename in one step. So we take two:
    // create an empty `target`, which fails if the name is taken, and rename the draft over it. If
    // `persist_noclobber` failed for another reason, one of these steps fails too.
    cleanup::uninterrupted(|| {
        File::create_new(target)?;
        rename(refusal.file, target).inspect_err(|_| drop(fs::remove_file(target)))
    })
}
