//! A scratch stand-in for the current folder, with our input in it under the name that a solver
//! expects. A script's real path is in the stand-in too, so it finds the input from there.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::rival::mirror::Mirror;
use crate::temporary::cleanup;
use crate::temporary::scratch::ScratchFolder;

pub struct StandIn {
    scratch: ScratchFolder,
    mirror: Mirror,
    /// From the current folder to the input.
    input_as: PathBuf,
    /// The file that the input was last copied from.
    held: Option<PathBuf>,
}

impl StandIn {
    pub fn new(input_as: &Path, command: &[OsString]) -> io::Result<Self> {
        let (scratch, input_as) = (ScratchFolder::new()?, input_as.to_owned());
        let mirror = Mirror::new(std::env::current_dir()?.canonicalize()?, scratch.path());
        let stand_in = Self { scratch, mirror, input_as, held: None };
        let named = command.iter().filter_map(|word| fs::canonicalize(word).ok()).collect();
        cleanup::uninterrupted(|| {
            // The way to the input comes first, so that no link can take its place.
            let input = stand_in.input();
            fs::create_dir_all(input.parent().unwrap_or(&input))?;
            File::create_new(input)?;
            stand_in.mirror.fill(named)
        })?;
        Ok(stand_in)
    }

    fn input(&self) -> PathBuf {
        self.mirror.folder().join(&self.input_as)
    }

    /// Makes a copy of `source` the input, and gives its path.
    pub fn hold(&mut self, source: &Path) -> io::Result<PathBuf> {
        let input = self.input();
        if self.held.as_deref() != Some(source) {
            // The solver has had the run of the stand-in, and may have put links in it.
            if !input.parent().unwrap_or(&input).canonicalize()?.starts_with(self.scratch.path()) {
                return Err(io::Error::other("the solver has replaced its folder with a link"));
            }
            let _ = fs::remove_file(&input);
            let mut copy = cleanup::uninterrupted(|| File::create_new(&input))?;
            io::copy(&mut File::open(source)?, &mut copy)?;
            self.held = Some(source.to_owned());
        }
        Ok(input)
    }

    /// A command that runs in the stand-in.
    pub fn command(&self, program: &OsStr) -> Command {
        let (folder, program) = (self.mirror.folder(), PathBuf::from(self.redirect(program)));
        let is_path = program.components().count() > 1;
        let mut command = Command::new(if is_path { folder.join(program) } else { program });
        command.env("PWD", &folder).current_dir(folder);
        // These two would write their products through the links.
        command.env("CARGO_TARGET_DIR", self.scratch.path().join("target"));
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    /// Turns an absolute path into the current folder, or one by way of `..`, into its twin.
    pub fn redirect(&self, word: &OsStr) -> OsString {
        let is_roundabout = Path::new(word).is_absolute() || Path::new(word).starts_with("..");
        let path = fs::canonicalize(word).ok().filter(|_| is_roundabout);
        path.and_then(|path| self.mirror.twin_inside(&path)).map_or(word.into(), Into::into)
    }
}
