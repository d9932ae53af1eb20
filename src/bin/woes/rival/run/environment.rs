//! An *environment* is a folder of installed dependencies: npm's `node_modules`, or what venv or
//! conda has made. A part of one is of no use, so it is copied whole or not at all.

use std::path::{Path, PathBuf};

/// The bytes that all environments of one copy may take together.
pub const MOST_BYTES: u64 = 1 << 30;
/// Every entry counts as at least one block of the disk, which limits their number too.
const LEAST_BYTES: u64 = 4096;

pub fn is_environment(folder: &Path) -> bool {
    folder.ends_with("node_modules")
        || ["pyvenv.cfg", "conda-meta"].iter().any(|mark| folder.join(mark).exists())
}

/// Every path below an environment, if all of it fits into `budget`, which then pays for it.
pub fn contents(environment: &Path, budget: &mut u64) -> Option<Vec<PathBuf>> {
    let mut paths = Vec::new();
    let mut folders = vec![environment.to_owned()];
    let mut left = *budget;
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            left = left.checked_sub(metadata.len().max(LEAST_BYTES))?;
            folders.extend(metadata.is_dir().then(|| entry.path()));
            paths.push(entry.path());
        }
    }
    *budget = left;
    Some(paths)
}
