//! Carries out `--input-as`, for a solver that reads a file of a fixed name.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::copier;
use super::mirror::{Mirror, in_real_folder};
use crate::temporary::cleanup;

/// How many of the paths that were left out are named in a message.
const LISTED: usize = 5;

/// The *stand-in* is a temporary copy of the user's project, with our input in it under the fixed
/// name. The solver runs there. A script is a true copy, so one that looks for its input beside its
/// own real path finds ours.
pub struct StandIn {
    mirror: Mirror,
    /// Where the input lies in the stand-in.
    input: PathBuf,
    /// The file that the input was last copied from.
    copied_from: Option<PathBuf>,
    /// The real files and folders that were not copied, or not whole.
    left_out: BTreeSet<PathBuf>,
}

impl StandIn {
    pub fn new(input_as: &Path, command: &[OsString]) -> io::Result<Self> {
        let mirror = Mirror::new()?;
        let input = mirror.copy_of(&mirror.current).join(input_as);
        let left_out = cleanup::uninterrupted(|| {
            // The input and its folders are made first, so that none of them becomes a link.
            fs::create_dir_all(input.parent().unwrap_or(&input))?;
            File::create_new(&input)?;
            copier::fill(&mirror, &named_paths(&mirror, command))
        })?;
        Ok(Self { mirror, input, copied_from: None, left_out })
    }

    /// A sentence on what the copy lacks, which may be why the solver has failed.
    pub fn omissions(&self) -> String {
        let root = &self.mirror.root;
        let mut text = format!("the copy for --input-as has nothing above {}", root.display());
        let names = self.left_out.iter().map(|path| path.strip_prefix(root).unwrap_or(path));
        let mut names: Vec<_> = names.map(|name| Path::new(".").join(name)).collect();
        names.sort_by_key(|name| name.components().count());
        for (index, name) in names.iter().take(LISTED).enumerate() {
            text += if index == 0 { ", and leaves out all or part of " } else { ", " };
            text += &name.to_string_lossy();
        }
        if names.len() > LISTED {
            text += &format!(" and {} more", names.len() - LISTED);
        }
        text + "; a file that the command names is always there"
    }

    /// Copies `source` into the stand-in under the name that the solver expects, and returns the
    /// copy's path.
    pub fn put_input(&mut self, source: &Path) -> io::Result<PathBuf> {
        let input = &self.input;
        if self.copied_from.as_deref() != Some(source) {
            // An earlier run of the solver may have put links to the user's files here.
            if in_real_folder(input).is_none_or(|it| !it.starts_with(self.mirror.scratch.path())) {
                return Err(io::Error::other("the solver has removed or replaced its folder"));
            }
            let _ = fs::remove_file(input);
            let mut copy = cleanup::uninterrupted(|| File::create_new(input))?;
            io::copy(&mut File::open(source)?, &mut copy)?;
            self.copied_from = Some(source.to_owned());
        }
        Ok(input.clone())
    }

    /// A command that runs in the stand-in.
    pub fn command(&self, program: &OsStr) -> Command {
        let folder = self.mirror.copy_of(&self.mirror.current);
        let program = PathBuf::from(self.redirect(program));
        let is_path = program.components().count() > 1;
        let mut command = Command::new(if is_path { folder.join(program) } else { program });
        command.env("PWD", &folder).current_dir(folder);
        // Cargo may be set up to build in a folder of the user's, and Python would write through
        // the link to its environment.
        command.env("CARGO_TARGET_DIR", self.mirror.scratch.path().join("target"));
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    /// Rewrites an argument for a solver that runs in the stand-in. A path to something outside the
    /// copy keeps leading there. An absolute path to what is copied leads to the copy, even as one
    /// word of a shell's command line.
    pub fn redirect(&self, argument: &OsStr) -> OsString {
        let copy_of = |word: &Path| -> OsString {
            let real = word.is_absolute().then(|| self.mirror.below_root(word)).flatten();
            real.map_or(word.into(), |real| self.mirror.copy_of(&real).into())
        };
        let path = self.mirror.current.join(argument);
        if let Some(line) = argument.to_str().filter(|_| !path.exists()) {
            let words: Vec<_> = line.split(' ').map(|word| copy_of(word.as_ref())).collect();
            words.join(OsStr::new(" "))
        } else if self.mirror.below_root(&path).is_none() {
            path.into()
        } else {
            copy_of(argument.as_ref())
        }
    }
}

/// The real paths that must be copied: `.git`, and whatever an argument or a word within one names.
fn named_paths(mirror: &Mirror, command: &[OsString]) -> Vec<PathBuf> {
    let lines = command.iter().filter_map(|argument| argument.to_str());
    let words = lines.flat_map(|line| line.split([' ', '\t', '\n', '"', '\'', ';']));
    let (mut named, mut folder) = (vec![mirror.root.join(".git")], mirror.current.clone());
    let mut follows_cd = false;
    for word in command.iter().map(Path::new).chain(words.map(Path::new)) {
        let path = folder.join(word);
        // A shell may write to a word such as `../answers.txt`, so that is not redirected to the
        // real file. It gets a copy instead.
        let outside = (word.is_relative() && path.is_file()).then(|| path.clone());
        named.extend(mirror.below_root(&path).or(outside));
        // The later words of `sh -c 'cd day15 && ./day15'` start from another folder.
        if follows_cd {
            folder = path;
        }
        follows_cd = word == "cd";
    }
    named
}
