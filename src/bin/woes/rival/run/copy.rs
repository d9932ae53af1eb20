//! Carries out `--input-as`, for a solver that reads a file of a fixed name.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::time::SystemTime;

use super::cargo::CargoFolders;
use super::copier::{self, Filled};
use super::environment::is_environment;
use super::mirror::{Mirror, in_real_folder};
use super::named::Named;
use super::old_programs::OldPrograms;
use super::redirect::Redirect;
use crate::console::failure::{Context, Failure, Result};
use crate::console::report;
use crate::temporary::cleanup;

/// How many of the paths that were left out are named in a message.
const LISTED: usize = 5;
/// Each message about what was left out is printed once, since all solvers' copies are much alike.
static WARNED: Once = Once::new();
static NOTED: Once = Once::new();

/// The *copy* is a temporary folder with the files of the user's project, and with our input under
/// each fixed name. The solver runs there. A script is no link to the real one, so one that looks
/// for its input beside its own real path finds ours.
pub struct ProjectCopy {
    mirror: Mirror,
    redirect: Redirect,
    filled: Filled,
    cargo_folders: CargoFolders,
    /// This is `None` once we know that no old program will run.
    old_programs: Option<OldPrograms>,
}

impl ProjectCopy {
    /// The `commands` are the solver's and that of its build.
    pub fn new(input_as: &[PathBuf], commands: [&[OsString]; 2]) -> io::Result<Self> {
        let mirror = Mirror::new(input_as)?;
        let redirect = Redirect::new(&mirror, &commands.concat());
        let named = commands.map(|command| Named::by(command, &mirror, &redirect));
        let needed = named.each_ref().map(|named| named.to_be_copied(&mirror)).concat();
        let filled = copier::fill(&mirror, &redirect, &needed)?;
        if let Some(environment) = filled.left_out.iter().find(|path| is_environment(path)) {
            let name = environment.display();
            let limit = "environments may take 1 GiB in all";
            let text = format!("{name} is not copied: {limit}; keep it outside the project");
            WARNED.call_once(|| report::warning(&text));
        }
        let mut copy = Self {
            mirror,
            redirect,
            filled,
            cargo_folders: CargoFolders::default(),
            old_programs: None,
        };
        if copy.filled.has_a_crate {
            let cargo = || copy.command("cargo".as_ref());
            copy.cargo_folders = CargoFolders::of(&copy.mirror, &needed, cargo)?;
        }
        let has_a_build = !commands[1].is_empty();
        if has_a_build && copy.cargo_folders.is_target_moved() {
            // In a build, a bare word is no path: in `--bin day15` it names a target.
            let [solver, build] = &named;
            let files = solver.all().chain(build.with_a_folder());
            copy.old_programs = Some(OldPrograms::among(files));
        }
        Ok(copy)
    }

    /// Fails if the solver would run an [old program](super::old_programs) in place of the one that
    /// its build has just made.
    pub fn check_the_build(&mut self) -> Result {
        self.old_programs.iter().try_for_each(|programs| programs.check(&self.mirror))?;
        self.old_programs = None;
        Ok(())
    }

    pub fn newest_file(&self) -> SystemTime {
        self.filled.newest_file
    }

    /// Says what the copy lacks, which may be why a solver has failed.
    pub fn note_omissions(&self) {
        let root = &self.mirror.root;
        let mut text = format!("the copy for --input-as has nothing above {}", root.display());
        let names = self.filled.left_out.iter().map(|path| path.strip_prefix(root).unwrap_or(path));
        let mut names: Vec<_> = names.map(|name| Path::new(".").join(name)).collect();
        names.sort_by_key(|name| name.components().count());
        for (index, name) in names.iter().take(LISTED).enumerate() {
            text += if index == 0 { ", and leaves out all or part of " } else { ", " };
            text += &name.to_string_lossy();
        }
        if names.len() > LISTED {
            text += &format!(" and {} more", names.len() - LISTED);
        }
        NOTED.call_once(|| {
            report::note(&(text + "; a file that the command names is always there"))
        });
    }

    /// Whether each fixed name has the bytes of `source`.
    pub fn holds(&self, source: &Path) -> bool {
        self.inputs().all(|it| self.is_inside(&it) && is_a_copy(&it, source).unwrap_or(false))
    }

    /// Copies `source` to each fixed name.
    pub fn put_input(&self, source: &Path) -> Result {
        for input in self.inputs() {
            if !self.is_inside(&input) {
                return Err(Failure::Solver("the solver has removed its input's folder".into()));
            }
            write_anew(&input, source).cannot("copy the input for --input-as")?;
        }
        Ok(())
    }

    /// The input's path under each of its names.
    fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.mirror.inputs.iter().map(|input| self.mirror.copy_of(input))
    }

    /// Whether a path's folder is still ours. An earlier run of the solver may have put a link to
    /// the user's files in its place.
    fn is_inside(&self, path: &Path) -> bool {
        in_real_folder(path).is_some_and(|it| it.starts_with(self.mirror.scratch.path()))
    }

    /// The input's path under its first name.
    pub fn input(&self) -> PathBuf {
        self.mirror.copy_of(&self.mirror.inputs[0])
    }

    /// A command that runs in the copy.
    pub fn command(&self, program: &OsStr) -> Command {
        let folder = self.mirror.copy_of(&self.mirror.current);
        let program = PathBuf::from(self.argument(program));
        let is_path = program.components().count() > 1;
        let mut command = Command::new(if is_path { folder.join(program) } else { program });
        for (name, value) in env::vars_os() {
            command.env(name, self.redirect.word(&self.mirror, &value));
        }
        command.env("PWD", &folder).current_dir(folder);
        self.cargo_folders.keep_in_the_copy(&mut command);
        command
    }

    /// Rewrites an argument for a solver that runs in the copy. A path to something that the
    /// copy does not [replace](Mirror::replaces) keeps leading there.
    pub fn argument(&self, argument: &OsStr) -> OsString {
        let path = self.mirror.current.join(argument);
        let is_outside = path.exists() && !self.mirror.replaces(&path);
        if is_outside { path.into() } else { self.redirect.word(&self.mirror, argument) }
    }
}

/// Makes `copy` a new file with the bytes of `source`. The file system's own clock is coarse, and
/// could give it the time of the last build, which would then look up to date.
fn write_anew(copy: &Path, source: &Path) -> io::Result<()> {
    let _ = fs::remove_file(copy);
    let mut copy = cleanup::uninterrupted(|| File::create_new(copy))?;
    io::copy(&mut File::open(source)?, &mut copy)?;
    copy.set_modified(SystemTime::now())
}

/// Whether `copy` is a regular file with the bytes of `source`. Modification times would not tell:
/// a quick solver can edit its input within the same tick of the clock in which we wrote it.
fn is_a_copy(copy: &Path, source: &Path) -> io::Result<bool> {
    let metadata = copy.symlink_metadata()?;
    if !metadata.is_file() || metadata.len() != source.metadata()?.len() {
        return Ok(false);
    }
    let mut copy = File::open(copy)?;
    let mut source = BufReader::new(File::open(source)?);
    let mut theirs = Vec::new();
    while let ours @ [_, ..] = source.fill_buf()? {
        theirs.resize(ours.len(), 0);
        copy.read_exact(&mut theirs)?;
        if ours != theirs {
            return Ok(false);
        }
        source.consume(theirs.len());
    }
    Ok(true)
}
