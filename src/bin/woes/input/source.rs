//! A FILE argument: a path, or `-` for standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use warehouse_woes::{Error, Input, Solution};

use crate::console::failure::Failure;
use crate::console::pipe;
use crate::console::report;
use crate::input::reading::Reading;
use crate::output::links::{self, Target};

#[derive(Clone)]
pub struct Source(PathBuf);

impl From<std::ffi::OsString> for Source {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Source {
    /// Refuses a list that names standard input more than once.
    pub fn check_list(files: &[Self]) -> Result<(), Failure> {
        if files.iter().filter(|file| file.is_stdin()).count() > 1 {
            return Err(Failure::Usage("standard input (`-`) can be read only once".into()));
        }
        Ok(())
    }

    /// The file that the argument leads to, with every link followed, if there is one.
    pub fn real_path(&self) -> Option<PathBuf> {
        dunce::canonicalize(if self.is_stdin() { Path::new("/dev/stdin") } else { &self.0 }).ok()
    }

    fn is_stdin(&self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The argument as it was given.
    pub fn argument(&self) -> String {
        self.0.to_string_lossy().into_owned()
    }

    /// The name that messages use for this input.
    pub fn name(&self) -> String {
        if self.is_stdin() { "<stdin>".into() } else { self.argument() }
    }

    /// The length in bytes, if the argument names a regular file.
    pub fn len(&self) -> Option<u64> {
        let metadata = self.0.metadata().ok().filter(|_| !self.is_stdin())?;
        metadata.is_file().then_some(metadata.len())
    }

    /// Whether another process can read the same text from the same path.
    pub fn is_shareable(&self) -> bool {
        self.len().is_some() && matches!(links::follow(&self.0), Ok(Target::Path(_)))
    }

    /// Opens the input for the library, which reports an error if a regular file changes meanwhile.
    pub fn open(&self, reading: &Reading) -> Result<Input<'static>, Error> {
        if !self.is_stdin() {
            return reading.open(&self.0);
        }
        match redirected_stdin() {
            Some(file) => Input::from_file(file),
            None => Ok(Input::from_reader(self.reader()?)),
        }
    }

    /// Opens the input so that, once it has been read to its end, `copy` holds all of its bytes.
    pub fn open_and_copy<'a>(&self, copy: &'a File) -> Result<Input<'a>, Error> {
        let regular_file = match self.len() {
            Some(_) => Some(File::open(&self.0)?),
            None => self.is_stdin().then(redirected_stdin).flatten(),
        };
        let Some(mut file) = regular_file else {
            return Ok(Input::from_reader(Tee { from: self.reader()?, to: copy }));
        };
        // The `Input` is made first, so that it also notices a change during the copying.
        let input = Input::from_file(file.try_clone()?)?;
        let start = file.stream_position()?;
        io::copy(&mut Tee { from: &file, to: copy }, &mut io::sink())?;
        file.seek(SeekFrom::Start(start))?;
        Ok(input)
    }

    fn reader(&self) -> io::Result<Box<dyn Read>> {
        if !self.is_stdin() {
            return Ok(Box::new(File::open(&self.0)?));
        }
        let stdin = io::stdin();
        if stdin.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            report::note(&format!(
                "waiting for a map and its moves on standard input; end them with {end}, or name a file"
            ));
        }
        pipe::deepen(&stdin);
        Ok(Box::new(stdin.lock()))
    }

    /// Attaches this input's name to an error.
    pub fn blame(&self, error: impl Into<Error>) -> Failure {
        Failure::Input(self.name(), error.into())
    }

    /// Prints the notes and warnings for an input that was solved: skipped lines, or no moves.
    pub fn remark_on(&self, solution: &Solution) {
        self.note_lines_above(solution.skipped_lines);
        self.note_answers_below(solution.skipped_answers);
        if solution.moves == 0 {
            self.warn_of_no_moves();
        }
    }

    pub fn note_lines_above(&self, lines: usize) {
        self.note_skipped(lines, "text above the map");
    }

    pub fn note_answers_below(&self, lines: usize) {
        self.note_skipped(lines, "saved answers below the moves");
    }

    fn note_skipped(&self, lines: usize, what: &str) {
        if lines > 0 {
            let noun = if lines == 1 { "line" } else { "lines" };
            report::note(&format!("{}: skipped {lines} {noun} of {what}", self.name()));
        }
    }

    pub fn warn_of_no_moves(&self) {
        report::warning(&format!(
            "{}: no moves follow the map; was the file cut short?",
            self.name()
        ));
    }
}

/// Standard input as a file, if it is a regular one, as in `woes solve < FILE`.
fn redirected_stdin() -> Option<File> {
    #[cfg(not(windows))]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let file = File::from(copy.ok()?);
    // On Windows, `is_file` is true of a pipe or a console too.
    #[cfg(windows)]
    if !winapi_util::file::typ(&file).ok()?.is_disk() {
        return None;
    }
    file.metadata().ok()?.is_file().then_some(file)
}

/// A reader that also writes all that it reads to `to`.
struct Tee<R, W> {
    from: R,
    to: W,
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.from.read(buffer)?;
        let blame = |error| io::Error::other(format!("its temporary copy failed: {error}"));
        self.to.write_all(&buffer[..read]).map(|()| read).map_err(blame)
    }
}
