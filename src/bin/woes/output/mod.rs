//! The output file that the command line names. A regular file appears whole or not at all.

mod draft;
pub mod links;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::console::failure::{Context, Failure, Result};
use crate::console::pipe;
use crate::temporary::scratch::Scratch;
use links::Target;

/// Refuses an output file that is one of the `inputs`, or is another output too, by whatever name.
/// `--force` makes no difference to this. The paths of the inputs must be canonical.
pub fn refuse_clashes<'a>(
    inputs: impl IntoIterator<Item = PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result {
    let mut taken: Vec<_> = inputs.into_iter().map(|input| (input, "an input")).collect();
    // A stream is appended to, and so loses nothing.
    let is_file = |path: &&PathBuf| *path != "-" && (path.is_file() || !path.exists());
    for output in outputs.into_iter().filter(is_file) {
        let Ok(Target::Path(target)) = links::follow(output) else { continue };
        let target = dunce::canonicalize(&target).unwrap_or(target);
        if let Some((_, what)) = taken.iter().find(|(path, _)| *path == target) {
            let name = output.display();
            return Err(Failure::Usage(format!("cannot write {name}: it is also {what}")));
        }
        taken.push((target, "another output"));
    }
    Ok(())
}

/// A file to be written. [`Output::new`] checks the path, so that a bad one fails before any work.
pub struct Output {
    /// The path as the user gave it.
    path: PathBuf,
    sink: Sink,
}

/// How the output is written.
enum Sink {
    Stdout,
    Stderr,
    /// A device, a FIFO or a file that the shell has opened. It is appended to, never replaced.
    Stream,
    /// A regular file, written under a temporary name and then renamed to `target`. `target` is the
    /// user's path with its symbolic links followed, so a link is written through and not replaced.
    File {
        target: PathBuf,
        replace: bool,
    },
}

impl Output {
    /// Checks that `path` can be written; `-` is standard output. Unless `force` is set, an
    /// existing file is refused.
    pub fn new(path: &Path, force: bool) -> Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self { path: path.to_owned(), sink: Sink::Stdout });
        }
        let name = path.display();
        let action = format!("write {}", path.display());
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err("it is a directory").cannot(action);
        }
        let sink = match links::follow(path).cannot(&action)? {
            Target::Descriptor(1) => Sink::Stdout,
            Target::Descriptor(2) => Sink::Stderr,
            _ if path.exists() && !path.is_file() => Sink::Stream,
            _ if path.symlink_metadata().is_ok() && !force => {
                return Err(Failure::Other(format!("{name} already exists; --force replaces it")));
            }
            Target::Descriptor(_) => path.metadata().map(|_| Sink::Stream).cannot(&action)?,
            Target::Path(target) => {
                // Making a temporary file, and dropping it, proves that the folder is writable.
                Scratch::beside(&target).cannot(&action)?;
                Sink::File { target, replace: force }
            }
        };
        Ok(Self { path: path.to_owned(), sink })
    }

    /// The first of `stem.ending`, `stem-2.ending` and so on that does not exist.
    pub fn unused(stem: &str, ending: &str) -> Result<Self> {
        let mut path = PathBuf::from(format!("{stem}.{ending}"));
        let mut number = 1;
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = format!("{stem}-{number}.{ending}").into();
        }
        Self::new(&path, false)
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes all of the output. A reader that has closed standard output is no error here, since
    /// the caller may still have a failure to report.
    pub fn save(&self, mut contents: impl Read) -> Result {
        self.write(|out| io::copy(&mut contents, out).map(drop))
            .or_else(Failure::unless_closed_pipe)
    }

    /// Opens the output, and lets `fill` write its contents.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        let written = match &self.sink {
            Sink::Stdout => {
                pipe::deepen(io::stdout());
                let mut out = io::stdout().lock();
                return fill(&mut out).and_then(|()| out.flush()).map_err(Failure::Stdout);
            }
            Sink::Stderr => fill(&mut io::stderr()),
            Sink::Stream => {
                File::options().append(true).open(&self.path).and_then(|mut file| fill(&mut file))
            }
            Sink::File { target, replace } => draft::write_and_rename(target, *replace, fill),
        };
        written.cannot(format_args!("write {}", self.path.display()))
    }
}
