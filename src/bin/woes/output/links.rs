//! Where a path leads once its links are followed, whether or not anything is there yet.

use std::io;
use std::path::{Path, PathBuf};

/// The most symbolic links in a row that are followed. Linux has the same limit.
const MOST_LINKS: usize = 40;

/// What a path leads to.
pub enum Target {
    /// One of this process's file descriptors, such as 1 for `/dev/stdout`. To any other process
    /// the same path means another file.
    Descriptor(u32),
    /// An absolute path with no link in it.
    Path(PathBuf),
}

/// Follows all symbolic links in `path`. Fails if the folder that it leads into does not exist.
pub fn follow(path: &Path) -> io::Result<Target> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return dunce::canonicalize(path).map(Target::Path);
        };
        let folder = dunce::canonicalize(folder)?;
        let number = name.to_str().and_then(|name| name.parse().ok());
        if let Some(number) = number.filter(|_| lists_our_descriptors(&folder)) {
            return Ok(Target::Descriptor(number));
        }
        match path.read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Target::Path(folder.join(name))),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn lists_our_descriptors(folder: &Path) -> bool {
    let ours = format!("/proc/{}", std::process::id());
    folder == Path::new("/dev/fd") || folder.starts_with(ours) && folder.ends_with("fd")
}
