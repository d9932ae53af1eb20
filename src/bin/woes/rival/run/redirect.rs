//! One rule keeps a solver in the [`StandIn`](super::StandIn): wherever the project's path appears,
//! the copy's path takes its place. It holds for arguments, variables and copied text files alike,
//! so we need not know how any tool stores a path.
//!
//! ```text
//! --out=/home/me/aoc/x              --out=/tmp/woes-1/copy/home/me/aoc/x
//! #!/home/me/aoc/.venv/bin/python   #!/tmp/woes-1/copy/home/me/aoc/.venv/bin/python
//! /home/me/aoc-tools                as it is: that is another folder
//! /mnt/home/me/aoc                  as it is, for the same reason
//! ```

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::mirror::{self, Mirror};

/// Each spelling of the project's path, with the path that takes its place.
pub struct Redirect(Vec<(PathBuf, PathBuf)>);

impl Redirect {
    /// Beside its canonical path, the project may be reached through a link by `$PWD` or by an
    /// argument of `command`.
    pub fn new(mirror: &Mirror, command: &[OsString]) -> Self {
        // The home folder also holds the user's tools, which the copy is likely to lack.
        if mirror::home().starts_with(&mirror.root) {
            return Self(Vec::new());
        }
        let shell_folder =
            std::env::var_os("PWD").map_or_else(std::env::current_dir, |it| Ok(it.into()));
        let paths = [mirror.root.as_path()].into_iter().chain(shell_folder.as_deref());
        let paths = paths.chain(command.iter().map(Path::new));
        let mut pairs = Vec::new();
        for (spelling, real) in paths.filter_map(|path| mirror.entrance(path)) {
            let pair = (spelling, mirror.copy_of(&real));
            if !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
        Self(pairs)
    }

    /// The text with the rule applied, or `None` if that changes nothing.
    pub fn text(&self, text: &[u8]) -> Option<Vec<u8>> {
        self.0.iter().fold(None, |changed, (spelling, copy)| {
            replace(changed.as_deref().unwrap_or(text), spelling, copy).or(changed)
        })
    }

    pub fn word(&self, word: &OsStr) -> OsString {
        let Some(text) = self.text(word.as_encoded_bytes()) else { return word.into() };
        #[cfg(unix)]
        return std::os::unix::ffi::OsStringExt::from_vec(text);
        #[cfg(not(unix))]
        String::from_utf8_lossy(&text).into_owned().into()
    }
}

/// Replaces `old` wherever it consists of whole names, or returns `None` if it does so nowhere.
fn replace(text: &[u8], old: &Path, new: &Path) -> Option<Vec<u8>> {
    let [old, new] = [old, new].map(|path| path.as_os_str().as_encoded_bytes());
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (start, end) in memmem::find_iter(text, old).map(|start| (start, start + old.len())) {
        if may_precede_a_path(&text[..start]) && !text.get(end).is_some_and(is_in_a_name) {
            pieces.extend([&text[done..start], new]);
            done = end;
        }
    }
    pieces.push(&text[done..]);
    (done > 0).then(|| pieces.concat())
}

fn is_in_a_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_.+~@".contains(byte)
}

/// Whether an absolute path starts after this text, and is not the rest of a longer one. It may
/// touch the slashes of `file://`, or an option such as `-I`.
fn may_precede_a_path(text: &[u8]) -> bool {
    let mut words = text.rsplit(|byte| !is_in_a_name(byte) && *byte != b'/');
    let touching = words.next().unwrap_or_default();
    matches!(touching, b"" | b"//" | b"-" | [b'-', _])
}
