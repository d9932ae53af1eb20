//! Where each of the user's files lies in the [`StandIn`](super::StandIn).

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::temporary::scratch::ScratchFolder;

/// A *mirror* repeats real paths below a temporary folder: `/home/me/aoc` is copied to
/// `/tmp/woes-1/copy/home/me/aoc`. So `..` leads to another of our folders, even from the top of
/// what is copied. The paths here are canonical.
pub struct Mirror {
    pub scratch: ScratchFolder,
    /// The real current folder.
    pub current: PathBuf,
    /// The top of what is copied: the git repository that holds the current folder, or else that
    /// folder itself.
    pub root: PathBuf,
}

impl Mirror {
    pub fn new() -> io::Result<Self> {
        let current = std::env::current_dir()?.canonicalize()?;
        let repository = current.ancestors().find(|folder| folder.join(".git").exists());
        // A repository at the home folder holds the user's settings, and not one project.
        let root = repository.filter(|&it| it != home()).unwrap_or(&current).into();
        Ok(Self { scratch: ScratchFolder::new()?, current, root })
    }

    /// The path made absolute, and with no `..`. No link is followed.
    pub fn plain(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for name in self.current.join(path).components() {
            match name {
                Component::ParentDir => _ = plain.pop(),
                name => plain.push(name),
            }
        }
        plain
    }

    /// The *entrance* of a path is its shortest beginning that leads to the root or below it. This
    /// returns the entrance as it is spelt, and its canonical form.
    pub fn entrance(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let plain = self.plain(path);
        let spellings =
            plain.ancestors().filter_map(|it| Some((it.into(), it.canonicalize().ok()?)));
        spellings.filter(|(_, real)| real.starts_with(&self.root)).last()
    }

    /// If a path leads below the root, returns it as it is spelt from there. Links below the root
    /// are not followed, since the stand-in has its own.
    pub fn below_root(&self, path: &Path) -> Option<PathBuf> {
        let (spelling, mut real) = self.entrance(path)?;
        real.extend(self.plain(path).strip_prefix(spelling).ok()?);
        Some(real)
    }

    pub fn copy_of(&self, real: &Path) -> PathBuf {
        let mut copy = self.scratch.path().join("copy");
        copy.extend(real.components().filter(|name| matches!(name, Component::Normal(_))));
        copy
    }
}

/// The path with its folder made canonical. Its last name stays, even if that is a link.
pub fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// The user's home folder, or `/` if there is none.
pub fn home() -> PathBuf {
    std::env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or("/".into())
}
