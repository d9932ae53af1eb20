//! Fills the [`StandIn`](super::StandIn). To be quick however large the current folder is, we link
//! what would take long to copy.
//!
//! ```text
//! in the real folder        in the stand-in
//! day15.py, lib/            copies
//! .git/, target/debug/      links, being too large to copy
//! target/release/day15      a copy whatever its size, if the solver's command names it
//! ../common/                a link, so that `..` leads where it did
//! ```

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A file or folder that is larger than this is linked instead of copied.
const MOST_EACH: Size = Size { entries: 1000, bytes: 16 << 20 };
/// Once this much has been copied, the rest is linked.
const MOST_IN_ALL: Size = Size { entries: 5000, bytes: 128 << 20 };
/// This many folders above the current one are recreated too, with links to what they hold.
const PARENTS: usize = 3;

/// Translates real paths to those of their copies. All its paths are canonical.
pub struct PathMap {
    /// The real current folder.
    real: PathBuf,
    /// The highest real folder that is recreated.
    top: PathBuf,
    /// The temporary folder that holds all copies.
    scratch: PathBuf,
}

impl PathMap {
    pub fn new(real: PathBuf, scratch: &Path) -> Self {
        let top = real.ancestors().take(1 + PARENTS).last().unwrap_or(&real).to_owned();
        Self { real, top, scratch: scratch.to_owned() }
    }

    /// The path of the stand-in itself.
    pub fn folder(&self) -> PathBuf {
        self.copy_of(&self.real)
    }

    /// Where a real path lies in the stand-in, if it lies in the current folder.
    pub fn in_stand_in(&self, path: &Path) -> Option<PathBuf> {
        path.starts_with(&self.real).then(|| self.copy_of(path))
    }

    fn copy_of(&self, path: &Path) -> PathBuf {
        let below_top = path.strip_prefix(&self.top).expect("nothing above the top is copied");
        self.scratch.join("folders").join(below_top).components().collect()
    }
}

/// Fills the stand-in, which must exist, and copies the `named` paths whatever their size. Files
/// and folders that are in it already stay.
pub fn fill(paths: &PathMap, named: Vec<PathBuf>) -> io::Result<()> {
    Copier { paths, named, allowance: MOST_IN_ALL }.fill(&paths.top, false)
}

struct Copier<'a> {
    paths: &'a PathMap,
    /// Paths to copy whatever their size.
    named: Vec<PathBuf>,
    /// How much may still be copied.
    allowance: Size,
}

impl Copier<'_> {
    /// Copies or links each entry of a real folder. `counted` says that the whole folder has been
    /// taken from the allowance already.
    fn fill(&mut self, folder: &Path, counted: bool) -> io::Result<()> {
        let is_parent = !folder.starts_with(&self.paths.real);
        let mut paths: Vec<_> =
            entries(folder).take(if is_parent { MOST_EACH.entries } else { usize::MAX }).collect();
        // Only the first entries of a parent folder were listed. The one that leads down to the
        // current folder must be among them, so we add it if it is missing.
        paths.extend(
            (self.paths.real.ancestors())
                .find(|down| down.parent() == Some(folder) && !paths.iter().any(|it| it == down))
                .map(Path::to_owned),
        );
        paths.retain(|path| path != &self.paths.scratch);
        paths.sort_by_cached_key(|path| (!self.leads_to_named(path), path.clone()));
        paths.iter().try_for_each(|path| match self.add(path, counted) {
            // A file that is unreadable or has just been removed is of no use to the solver either.
            Err(error)
                if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) =>
            {
                Ok(())
            }
            result => result,
        })
    }

    fn add(&mut self, path: &Path, counted: bool) -> io::Result<()> {
        let copy = self.paths.copy_of(path);
        if let Ok(made) = copy.symlink_metadata() {
            return if made.is_dir() { self.fill(path, false) } else { Ok(()) };
        }
        let metadata = path.symlink_metadata()?;
        let named = self.leads_to_named(path);
        if metadata.is_symlink() {
            // A link that leads nowhere is left out.
            if let Ok(target) = path.canonicalize() {
                link(&self.paths.in_stand_in(&target).unwrap_or(target), &copy);
            }
        } else if !path.starts_with(&self.paths.real) || !(counted || named || self.allow(path)) {
            link(path, &copy);
        } else if metadata.is_dir() {
            fs::create_dir(&copy)?;
            self.fill(path, counted || !named)?;
        } else if metadata.is_file() {
            fs::copy(path, &copy)?;
            // Build tools compare modification times. If this fails, they merely build again.
            let _ = metadata.modified().and_then(|time| File::open(&copy)?.set_modified(time));
        } else {
            link(path, &copy);
        }
        Ok(())
    }

    fn leads_to_named(&self, path: &Path) -> bool {
        self.named.iter().any(|named| named.starts_with(path))
    }

    /// Takes a file's or a folder's size from the allowance, if it fits. Counting stops at the
    /// limit.
    fn allow(&mut self, path: &Path) -> bool {
        let Size { entries: most_entries, bytes: most_bytes } = self.allowance;
        let most = Size {
            entries: most_entries.min(MOST_EACH.entries),
            bytes: most_bytes.min(MOST_EACH.bytes),
        };
        let (mut size, mut open) = (Size { entries: 1, bytes: 0 }, vec![path.to_owned()]);
        while let Some(path) = open.pop() {
            let Ok(metadata) = path.symlink_metadata() else { continue };
            if metadata.is_dir() {
                let before = open.len();
                open.extend(entries(&path).take(MOST_EACH.entries));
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

/// Makes a symbolic link. If the system refuses, as Windows does for most users, we do without it.
fn link(target: &Path, link: &Path) {
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    let _ = match target.is_dir() {
        true => std::os::windows::fs::symlink_dir(target, link),
        false => std::os::windows::fs::symlink_file(target, link),
    };
}
