//! Guesses which of the user's files a command needs, so that the [`copier`](super::copier) leaves
//! none of them out. An argument may be a line for a shell, so the words within it count too.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::mirror::{Mirror, home};
use super::redirect::Redirect;
use super::spelling::{HOMES, PROGRAM_ENDINGS, STYLES};

const QUOTES: [char; 2] = ['"', '\''];
/// Beside the quotes, these characters end a word in a line for a shell.
const WORD_ENDS: &str = " \t\n;=|&<>()`";

/// What a command may name. Most of these real paths do not exist.
pub struct Named {
    /// Each argument and each word within one, and the path that it has from the current folder.
    spelt: Vec<(PathBuf, PathBuf)>,
    /// The same words, in each folder of `$PATH`.
    searched: Vec<PathBuf>,
}

impl Named {
    pub fn by(command: &[OsString], mirror: &Mirror, redirect: &Redirect) -> Self {
        let words: Vec<_> = command.iter().flat_map(|it| words(mirror, redirect, it)).collect();
        let mut named = Self { spelt: Vec::new(), searched: Vec::new() };
        let mut folder = mirror.current.clone();
        let mut follows_cd = false;
        let searched = env::var_os("PATH").unwrap_or_default();
        for word in command.iter().map(Path::new).chain(words.iter().map(Path::new)) {
            let word = &with_the_home_folder(word);
            for name in with_program_endings(word) {
                named.searched.extend(env::split_paths(&searched).map(|folder| folder.join(&name)));
                let path = folder.join(&name);
                named.spelt.push((name, path));
            }
            // The later words of `sh -c 'cd day15 && ./day15'` start from another folder.
            if follows_cd {
                folder.push(word);
            }
            follows_cd = word == "cd";
        }
        named
    }

    /// Every path, wherever it leads.
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.spelt.iter().map(|(_, path)| path).chain(&self.searched)
    }

    /// The paths of the words that have a folder in them.
    pub fn with_a_folder(&self) -> impl Iterator<Item = &PathBuf> {
        self.spelt.iter().filter(|(word, _)| word.components().count() > 1).map(|(_, path)| path)
    }

    /// The paths that must be copied: those in the project, with `.git` and any file that a
    /// variable names.
    pub fn to_be_copied(&self, mirror: &Mirror) -> Vec<PathBuf> {
        let mut paths = vec![mirror.root.join(".git")];
        for (name, path) in &self.spelt {
            // A shell may write to a word such as `../answers.txt`, so that is not redirected to
            // the real file. It gets a copy instead.
            let outside = (name.is_relative() && path.is_file()).then(|| path.clone());
            paths.extend(mirror.below_root(path).or(outside));
        }
        let variables = env::vars_os().map(|(_, value)| PathBuf::from(value));
        let files = variables.chain(self.searched.iter().cloned()).filter(|it| it.is_file());
        paths.extend(files.filter_map(|it| mirror.below_root(&it)));
        // Most words name nothing, and some cannot even be a path.
        paths.retain(|path| path.exists());
        paths
    }
}

/// The word as a shell would read it, if it starts with `~` or the like.
fn with_the_home_folder(word: &Path) -> PathBuf {
    let rest = HOMES.iter().find_map(|start| word.strip_prefix(start).ok());
    rest.map_or_else(|| word.to_owned(), |rest| home().join(rest))
}

/// The word itself, and each name of a program that it may be short for.
fn with_program_endings(word: &Path) -> impl Iterator<Item = PathBuf> {
    [""].iter().chain(PROGRAM_ENDINGS).map(|ending| {
        let mut name = word.to_owned();
        name.as_mut_os_string().push(ending);
        name
    })
}

/// The words within an argument. The [`Redirect`] finds the project's path in any spelling, and
/// with the copy's own folder taken off again, that path starts a word.
fn words(mirror: &Mirror, redirect: &Redirect, argument: &OsString) -> Vec<String> {
    let mut line = redirect.word(mirror, argument).into_string().unwrap_or_default();
    for write in STYLES {
        line = line.replace(&*String::from_utf8_lossy(&write(&mirror.copy_of(Path::new("")))), " ");
    }
    let ends_a_word = |c: char| WORD_ENDS.contains(c) || QUOTES.contains(&c);
    let mut words = Vec::new();
    let mut word = String::new();
    let mut characters = line.chars().peekable();
    while let Some(c) = characters.next() {
        if let Some(escaped) = characters.next_if(|&next| c == '\\' && ends_a_word(next)) {
            word.push(escaped);
        } else if ends_a_word(c) {
            words.push(std::mem::take(&mut word));
        } else {
            word.push(c);
        }
    }
    words.push(word);
    // Text in quotes may be a line for another shell, as above, or else one word.
    words.extend(line.split(QUOTES).map(String::from));
    words.retain(|word| !word.is_empty());
    words
}
