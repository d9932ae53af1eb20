//! Carries out `--input-as`, for a solver that reads a file of a fixed name.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::copier::{self, PathMap};
use crate::temporary::cleanup;
use crate::temporary::scratch::ScratchFolder;

/// The *stand-in* is a temporary copy of the current folder, with our input in it under the fixed
/// name. The solver runs there. A script is a true copy, so one that looks for its input beside its
/// own real path finds ours.
pub struct StandIn {
    scratch: ScratchFolder,
    paths: PathMap,
    /// The input's path, relative to the current folder.
    input_as: PathBuf,
    /// The file that the input was last copied from.
    copied_from: Option<PathBuf>,
}

impl StandIn {
    pub fn new(input_as: &Path, command: &[OsString]) -> io::Result<Self> {
        let (scratch, input_as) = (ScratchFolder::new()?, input_as.to_owned());
        let paths = PathMap::new(std::env::current_dir()?.canonicalize()?, scratch.path());
        let stand_in = Self { scratch, paths, input_as, copied_from: None };
        let named = command.iter().filter_map(|word| fs::canonicalize(word).ok()).collect();
        cleanup::uninterrupted(|| {
            // The input and its folders are made first. Otherwise one of them could become a link,
            // through which we would overwrite the user's own input.
            let input = stand_in.input();
            fs::create_dir_all(input.parent().unwrap_or(&input))?;
            File::create_new(input)?;
            copier::fill(&stand_in.paths, named)
        })?;
        Ok(stand_in)
    }

    fn input(&self) -> PathBuf {
        self.paths.folder().join(&self.input_as)
    }

    /// Copies `source` into the stand-in under the name that the solver expects, and returns the
    /// copy's path.
    pub fn put_input(&mut self, source: &Path) -> io::Result<PathBuf> {
        let input = self.input();
        if self.copied_from.as_deref() != Some(source) {
            // An earlier run of the solver may have put links to the user's files here.
            if !input.parent().unwrap_or(&input).canonicalize()?.starts_with(self.scratch.path()) {
                return Err(io::Error::other("the solver has replaced its folder with a link"));
            }
            let _ = fs::remove_file(&input);
            let mut copy = cleanup::uninterrupted(|| File::create_new(&input))?;
            io::copy(&mut File::open(source)?, &mut copy)?;
            self.copied_from = Some(source.to_owned());
        }
        Ok(input)
    }

    /// A command that runs in the stand-in.
    pub fn command(&self, program: &OsStr) -> Command {
        let (folder, program) = (self.paths.folder(), PathBuf::from(self.redirect(program)));
        let is_path = program.components().count() > 1;
        let mut command = Command::new(if is_path { folder.join(program) } else { program });
        command.env("PWD", &folder).current_dir(folder);
        // Cargo and Python would otherwise write through the links, into the user's folders.
        command.env("CARGO_TARGET_DIR", self.scratch.path().join("target"));
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    /// An argument that is absolute or starts with `..` may lead back to the real current folder.
    /// This points it at the stand-in instead, and leaves any other argument as it is.
    pub fn redirect(&self, word: &OsStr) -> OsString {
        let may_lead_out = Path::new(word).is_absolute() || Path::new(word).starts_with("..");
        let path = fs::canonicalize(word).ok().filter(|_| may_lead_out);
        path.and_then(|path| self.paths.in_stand_in(&path)).map_or(word.into(), Into::into)
    }
}
