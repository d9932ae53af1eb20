//! A twin of a folder that is quick to make, however large the folder is.
//!
//! ```text
//! the folder's              in the twin
//! day15.py, lib/            copies
//! .git/, target/debug/      links, being too large to copy
//! target/release/day15      a copy whatever its size, if it is asked for by name
//! ../common/                a link, so that `..` leads where it did
//! ```

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The most that is copied for one file or folder, and in all.
const EACH: Size = Size { entries: 1000, bytes: 16 << 20 };
const IN_ALL: Size = Size { entries: 5000, bytes: 128 << 20 };
/// Folders above this one that get a twin too.
const PARENTS: usize = 3;

/// All paths are absolute, with no link in them.
pub struct Mirror {
    real: PathBuf,
    /// The highest parent that has a twin.
    top: PathBuf,
    /// Holds the twins.
    scratch: PathBuf,
}

impl Mirror {
    pub fn new(real: PathBuf, scratch: &Path) -> Self {
        let top = real.ancestors().take(1 + PARENTS).last().unwrap_or(&real).to_owned();
        Self { real, top, scratch: scratch.to_owned() }
    }

    /// The twin of the folder itself.
    pub fn folder(&self) -> PathBuf {
        self.twin(&self.real)
    }

    /// The twin of a path, if that lies in the folder.
    pub fn twin_inside(&self, path: &Path) -> Option<PathBuf> {
        path.starts_with(&self.real).then(|| self.twin(path))
    }

    fn twin(&self, path: &Path) -> PathBuf {
        let below_top = path.strip_prefix(&self.top).expect("only those have a twin");
        self.scratch.join("folders").join(below_top).components().collect()
    }

    /// Fills the twin, which must exist. Files and folders that are in it already stay.
    pub fn fill(&self, named: Vec<PathBuf>) -> io::Result<()> {
        Copier { mirror: self, named, allowance: IN_ALL }.fill(&self.top, false)
    }
}

struct Copier<'a> {
    mirror: &'a Mirror,
    /// Paths to copy whatever their size.
    named: Vec<PathBuf>,
    allowance: Size,
}

impl Copier<'_> {
    /// Gives a twin to each entry of a folder. With `whole`, all of it has been allowed for.
    fn fill(&mut self, folder: &Path, whole: bool) -> io::Result<()> {
        let is_parent = !folder.starts_with(&self.mirror.real);
        let mut paths: Vec<_> =
            entries(folder).take(if is_parent { EACH.entries } else { usize::MAX }).collect();
        // However long a parent's listing is, the way down is in it.
        paths.extend(
            (self.mirror.real.ancestors())
                .find(|down| down.parent() == Some(folder) && !paths.iter().any(|it| it == down))
                .map(Path::to_owned),
        );
        paths.retain(|path| path != &self.mirror.scratch);
        paths.sort_by_cached_key(|path| (!self.leads_to_named(path), path.clone()));
        paths.iter().try_for_each(|path| match self.add(path, whole) {
            // What the user cannot read, or has just removed, no one will miss.
            Err(error)
                if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) =>
            {
                Ok(())
            }
            result => result,
        })
    }

    fn add(&mut self, path: &Path, whole: bool) -> io::Result<()> {
        let twin = self.mirror.twin(path);
        if let Ok(made) = twin.symlink_metadata() {
            return if made.is_dir() { self.fill(path, false) } else { Ok(()) };
        }
        let metadata = path.symlink_metadata()?;
        let named = self.leads_to_named(path);
        if metadata.is_symlink() {
            // A link that leads nowhere is left out.
            if let Ok(target) = path.canonicalize() {
                link(&self.mirror.twin_inside(&target).unwrap_or(target), &twin);
            }
        } else if !path.starts_with(&self.mirror.real) || !(whole || named || self.allow(path)) {
            link(path, &twin);
        } else if metadata.is_dir() {
            fs::create_dir(&twin)?;
            self.fill(path, whole || !named)?;
        } else if metadata.is_file() {
            fs::copy(path, &twin)?;
            // Build tools go by the time. Without it they only rebuild.
            let _ = metadata.modified().and_then(|time| File::open(&twin)?.set_modified(time));
        } else {
            link(path, &twin);
        }
        Ok(())
    }

    fn leads_to_named(&self, path: &Path) -> bool {
        self.named.iter().any(|named| named.starts_with(path))
    }

    /// Takes a file's or a folder's size from the allowance, if it fits. Counting stops at the limit.
    fn allow(&mut self, path: &Path) -> bool {
        let Size { entries: most_entries, bytes: most_bytes } = self.allowance;
        let most =
            Size { entries: most_entries.min(EACH.entries), bytes: most_bytes.min(EACH.bytes) };
        let (mut size, mut open) = (Size { entries: 1, bytes: 0 }, vec![path.to_owned()]);
        while let Some(path) = open.pop() {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            if metadata.is_dir() {
                let before = open.len();
                open.extend(entries(&path).take(EACH.entries));
                size.entries += open.len() - before;
            } else {
                size.bytes += metadata.len();
            }
            if size.entries > most.entries || size.bytes > most.bytes {
                return false;
            }
        }
        self.allowance =
            Size { entries: most_entries - size.entries, bytes: most_bytes - size.bytes };
        true
    }
}

#[derive(Clone, Copy)]
struct Size {
    entries: usize,
    bytes: u64,
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Where links are refused, as they are to most users of Windows, the entry is left out.
fn link(target: &Path, twin: &Path) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(target, twin);
    #[cfg(windows)]
    let _ = match target.is_dir() {
        true => std::os::windows::fs::symlink_dir(target, twin),
        false => std::os::windows::fs::symlink_file(target, twin),
    };
}
