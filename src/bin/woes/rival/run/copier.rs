//! Fills the [`ProjectCopy`](super::ProjectCopy) with the user's files, so that what the solver
//! writes there cannot reach them.
//!
//! We go outward from the current folder, breadth first, until a budget is spent. That is quick in
//! a repository of any size, and copies first what the solver most likely needs.
//!
//! ```text
//! in the repository         in the copy
//! day15.py, ../common/      copies
//! target/, huge.txt         nothing: a build cache, and a large file
//! target/release/day15      a copy all the same, if the solver's command names it
//! .git/                     an empty repository
//! data -> /mnt/data         a link to a copy of /mnt/data
//! node_modules/, .venv/     whole copies, from a budget of their own
//! .venv/bin/python          a link to the same interpreter, if that lies outside the project
//! ```
//!
//! Each entry is created [`uninterrupted`], so that a signal can remove the copy at any other time.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::environment::{self, is_environment};
use super::mirror::{Mirror, in_real_folder};
use super::redirect::Redirect;
use crate::temporary::cleanup::uninterrupted;

/// The budget: how many entries of folders are looked at, and how many bytes are copied.
const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: u64 = 128 << 20;
const LARGEST_FILE: u64 = 16 << 20;
/// After this many entries a folder goes to the back of the queue, so that one crowded folder
/// cannot spend the whole budget.
const ENTRIES_A_TURN: usize = 500;
/// The first bytes of a program, a library or an object file: ELF's, Mach-O's, and on Windows those
/// of a program and of an object file for x86-64.
const MACHINE_CODE: [&[u8]; 4] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"MZ", b"\x64\x86"];

/// What [`fill`] has done.
pub struct Filled {
    /// The real files and folders that were not copied, or not whole.
    pub left_out: BTreeSet<PathBuf>,
    /// The latest modification time of a file that was copied.
    pub newest_file: SystemTime,
    /// Whether a `Cargo.toml` was copied.
    pub has_a_crate: bool,
}

/// Makes the copies, first those of the `named` paths.
pub fn fill(mirror: &Mirror, redirect: &Redirect, named: &[PathBuf]) -> io::Result<Filled> {
    // The inputs and their folders are made first, so that none of them becomes a link.
    uninterrupted(|| fs::create_dir_all(mirror.copy_of(&mirror.current)))?;
    for input in mirror.inputs.iter().map(|input| mirror.copy_of(input)) {
        let folder = input.parent().unwrap_or(&input);
        uninterrupted(|| fs::create_dir_all(folder).and_then(|()| File::create(&input)))?;
    }
    let mut copier = Copier {
        mirror,
        redirect,
        queue: VecDeque::new(),
        queued: HashSet::new(),
        budget: MOST_BYTES,
        environment_budget: environment::MOST_BYTES,
        filled: Filled { left_out: BTreeSet::new(), newest_file: UNIX_EPOCH, has_a_crate: false },
        folders: Vec::new(),
    };
    copier.enqueue(&mirror.current);
    for path in named {
        // The path may lead through links, and each of those is needed too.
        let needed = path.ancestors().filter(|it| it == path || it.is_symlink());
        needed.filter_map(in_real_folder).try_for_each(|path| copier.reach(&path, true))?;
    }
    let mut entries_left = MOST_ENTRIES;
    while entries_left > 0
        && let Some((folder, done)) = copier.queue.pop_front()
    {
        entries_left = entries_left.saturating_sub(copier.take_turn(folder, done)?);
    }
    // A folder can be a build's target too. Each new entry changes its time, so that is set last.
    for folder in copier.folders {
        let time = folder.metadata().and_then(|metadata| metadata.modified());
        let _ = time.and_then(|time| File::open(mirror.copy_of(&folder))?.set_modified(time));
    }
    copier.filled.left_out.extend(copier.queue.into_iter().map(|(folder, _)| folder));
    Ok(copier.filled)
}

struct Copier<'a> {
    mirror: &'a Mirror,
    redirect: &'a Redirect,
    /// The real folders that wait to be copied, each with the number of its entries that are done.
    queue: VecDeque<(PathBuf, usize)>,
    /// Every folder that has ever joined the queue, and every environment that has been met.
    queued: HashSet<PathBuf>,
    /// The bytes that are left for files, and for environments.
    budget: u64,
    environment_budget: u64,
    filled: Filled,
    /// The real folders that have a copy.
    folders: Vec<PathBuf>,
}

impl Copier<'_> {
    fn enqueue(&mut self, folder: &Path) {
        if folder != self.mirror.scratch.path() && self.queued.insert(folder.to_owned()) {
            self.queue.push_back((folder.to_owned(), 0));
        }
    }

    /// Copies the next entries of a folder, and returns their number.
    fn take_turn(&mut self, folder: PathBuf, done: usize) -> io::Result<usize> {
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        let paths: Vec<_> = entries.skip(done).take(ENTRIES_A_TURN).map(|it| it.path()).collect();
        paths.iter().try_for_each(|path| self.add(path, false))?;
        if self.mirror.current.starts_with(&folder)
            && let Some(parent) = folder.parent().filter(|it| it.starts_with(&self.mirror.root))
        {
            self.enqueue(parent);
        }
        if paths.len() == ENTRIES_A_TURN {
            self.queue.push_back((folder, done + ENTRIES_A_TURN));
        }
        Ok(paths.len())
    }

    /// Adds a path that the command names or that a link leads to, with the environment that it
    /// lies in, if any.
    fn reach(&mut self, path: &Path, is_named: bool) -> io::Result<()> {
        let Some(environment) = self.environment_of(path) else { return self.add(path, is_named) };
        self.add(environment, false)?;
        if is_named { if_readable(self.make(path, true)) } else { Ok(()) }
    }

    /// The outermost environment that holds a path, and does not hold the current folder too.
    fn environment_of<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        let folders = path.ancestors().take_while(|it| !self.mirror.current.starts_with(it));
        folders.filter(|folder| is_environment(folder)).last()
    }

    /// Copies a file, a link or an environment, or puts a folder in the queue. A file that
    /// `is_named` is never left out.
    fn add(&mut self, path: &Path, is_named: bool) -> io::Result<()> {
        if_readable(self.make(path, is_named))?;
        let is_folder = self.mirror.copy_of(path).symlink_metadata().is_ok_and(|it| it.is_dir());
        if !is_folder || path.ends_with(".git") || self.queued.contains(path) {
            return Ok(());
        }
        if is_environment(path) && !self.mirror.current.starts_with(path) {
            self.queued.insert(path.to_owned());
            match environment::contents(path, &mut self.environment_budget) {
                Some(paths) => paths.iter().try_for_each(|it| if_readable(self.make(it, true)))?,
                None => _ = self.filled.left_out.insert(path.to_owned()),
            }
        } else if !is_named && path.join("CACHEDIR.TAG").exists() {
            self.filled.left_out.insert(path.to_owned());
        } else {
            self.enqueue(path);
        }
        Ok(())
    }

    /// Makes what stands for `path` in the copy, and the folders above it. Folders are empty.
    /// If the path `is_needed`, it takes nothing from the budget.
    fn make(&mut self, path: &Path, is_needed: bool) -> io::Result<()> {
        let metadata = path.symlink_metadata()?;
        let copy = self.mirror.copy_of(path);
        if let Some(folder) = path.parent().filter(|it| !self.mirror.copy_of(it).exists()) {
            self.make(folder, is_needed)?;
        }
        self.folders.extend(metadata.is_dir().then(|| path.to_owned()));
        if copy.symlink_metadata().is_ok() {
            return Ok(());
        }
        if path.ends_with(".git") {
            uninterrupted(|| {
                fs::create_dir_all(copy.join("objects"))?;
                fs::create_dir(copy.join("refs"))?;
                fs::write(copy.join("HEAD"), "ref: refs/heads/main\n")
            })?;
        } else if metadata.is_symlink() {
            // A link that leads nowhere is left out.
            let Ok(target) = dunce::canonicalize(path) else { return Ok(()) };
            let is_outside = target.is_file() && !target.starts_with(&self.mirror.root);
            if is_outside && path.parent().and_then(|it| self.environment_of(it)).is_some() {
                uninterrupted(|| link(&target, &copy));
            } else {
                self.reach(&target, is_needed)?;
                uninterrupted(|| link(&self.mirror.copy_of(&target), &copy));
            }
        } else if metadata.is_dir() {
            uninterrupted(|| fs::create_dir(copy))?;
        } else if metadata.is_file() && (is_needed || self.spend(metadata.len())) {
            self.copy_file(path, &copy, &metadata)?;
        } else {
            self.filled.left_out.insert(path.to_owned());
        }
        Ok(())
    }

    /// Copies a file, and applies the [`Redirect`] to it if it is text: as in git, if it has no
    /// zero byte. A file over [`LARGEST_FILE`] is never held in memory, and stays as it is.
    ///
    /// Build tools compare modification times, so the copy keeps that of its file. But what was
    /// built with the project's path in it cannot be redirected, and must look old enough to be
    /// built again. That goes for all machine code, in which a compiler may have cut the path up.
    fn copy_file(&mut self, path: &Path, copy: &Path, metadata: &fs::Metadata) -> io::Result<()> {
        let mut file = File::open(path)?;
        let mut start = Vec::new();
        let mut time = metadata.modified()?;
        let is_large = metadata.len() > LARGEST_FILE;
        (&file).take(if is_large { 4 } else { LARGEST_FILE }).read_to_end(&mut start)?;
        if !is_large && !start.contains(&0) {
            start = self.redirect.text(self.mirror, start);
        } else if MACHINE_CODE.iter().any(|mark| start.starts_with(mark))
            || self.redirect.is_named_in(&start)
        {
            // This goes back some forty years, and keeps such files in their order.
            time = UNIX_EPOCH + time.duration_since(UNIX_EPOCH).unwrap_or_default() / 4;
        }
        self.filled.newest_file = self.filled.newest_file.max(time);
        self.filled.has_a_crate |= path.ends_with("Cargo.toml");
        let mut copy = uninterrupted(|| File::create_new(copy))?;
        copy.write_all(&start)?;
        io::copy(&mut file, &mut copy)?;
        copy.set_modified(time)?;
        copy.set_permissions(metadata.permissions())
    }

    /// Takes a file's bytes from the budget, if it may have them. No file gets over half of what is
    /// left, so that large inputs cannot crowd out the solver's small source files.
    fn spend(&mut self, bytes: u64) -> bool {
        let fits = bytes <= LARGEST_FILE.min(self.budget / 2);
        if fits {
            self.budget -= bytes;
        }
        fits
    }
}

/// A file that is unreadable or has just been removed is no error: the solver could not use it
/// either.
fn if_readable(made: io::Result<()>) -> io::Result<()> {
    match made {
        Err(it) if matches!(it.kind(), ErrorKind::PermissionDenied | ErrorKind::NotFound) => Ok(()),
        made => made,
    }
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
