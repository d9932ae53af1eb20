//! Where each of the user's files lies in the [`ProjectCopy`](super::ProjectCopy).

use std::io;
use std::path::{Component, Path, PathBuf};

use dunce::canonicalize;

use crate::output::links::{self, Target};
use crate::temporary::scratch::ScratchFolder;

/// A *mirror* repeats real paths below a temporary folder: `/home/me/aoc` is copied to
/// `/tmp/woes-1/copy/home/me/aoc`. So `..` leads to another of our folders, even from the top of
/// what is copied. The paths here are canonical, and on Windows are spelt as users spell them:
/// `C:\aoc`, and not `\\?\C:\aoc`.
pub struct Mirror {
    pub scratch: ScratchFolder,
    /// The real current folder.
    pub current: PathBuf,
    /// The top of what is copied: the git repository that holds the current folder, or else that
    /// folder itself.
    pub root: PathBuf,
    /// The real paths at whose copies our input lies. These alone may have links in them.
    pub inputs: Vec<PathBuf>,
}

impl Mirror {
    pub fn new(input_as: &[PathBuf]) -> io::Result<Self> {
        let current = canonicalize(std::env::current_dir()?)?;
        let repository = current.ancestors().find(|folder| folder.join(".git").exists());
        // A repository at the home folder holds the user's settings, and not one project.
        let root = repository.filter(|&it| it != home()).unwrap_or(&current).into();
        // A name and the place that its links lead to are one file, so both get our input.
        let names = input_as.iter().map(|name| current.join(name));
        let mut inputs: Vec<_> = names.flat_map(|it| [plain(&it), without_links(&it)]).collect();
        inputs.dedup();
        Ok(Self { scratch: ScratchFolder::new()?, current, root, inputs })
    }

    /// Whether the solver must get the copy of this absolute path, and not the real thing. That is
    /// so if it ends up below the root, at our input, or at a folder above our input.
    pub fn replaces(&self, path: &Path) -> bool {
        self.below_root(path).is_some() || self.inputs.iter().any(|it| it.starts_with(plain(path)))
    }

    /// The *entrance* of a path is its shortest beginning that leads to the root or below it. This
    /// returns the entrance as it is spelt, and as a canonical path.
    pub fn entrance(&self, path: &Path) -> Option<(PathBuf, PathBuf)> {
        let path = self.current.join(path);
        let spellings = path.ancestors().filter_map(|it| Some((it.into(), canonicalize(it).ok()?)));
        spellings.filter(|(_, real)| real.starts_with(&self.root)).last()
    }

    /// If a path leads below the root, returns it as it is spelt from there. Links below the root
    /// are not followed, since the copy has its own.
    pub fn below_root(&self, path: &Path) -> Option<PathBuf> {
        let path = plain(&self.current.join(path));
        let (spelling, mut real) = self.entrance(&path)?;
        real.extend(path.strip_prefix(spelling).ok()?);
        Some(real)
    }

    pub fn copy_of(&self, real: &Path) -> PathBuf {
        let mut copy = self.scratch.path().join("copy");
        copy.extend(real.components().filter(|name| matches!(name, Component::Normal(_))));
        copy
    }
}

/// An absolute path with each `..` taken out, along with the name before it. No link is followed.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for name in path.components() {
        match name {
            Component::ParentDir => _ = plain.pop(),
            name => plain.push(name),
        }
    }
    plain
}

/// An absolute path with its links followed, as far as it exists.
pub fn without_links(path: &Path) -> PathBuf {
    let followed = path.ancestors().find_map(|start| match links::follow(start) {
        Ok(Target::Path(real)) => Some(real.join(path.strip_prefix(start).ok()?)),
        _ => None,
    });
    plain(followed.as_deref().unwrap_or(path))
}

/// The path with its folder made canonical. Its last name stays, even if that is a link.
pub fn in_real_folder(path: &Path) -> Option<PathBuf> {
    Some(canonicalize(path.parent()?).ok()?.join(path.file_name()?))
}

/// The user's home folder, or `/` if there is none.
pub fn home() -> PathBuf {
    std::env::home_dir().and_then(|home| canonicalize(home).ok()).unwrap_or("/".into())
}
