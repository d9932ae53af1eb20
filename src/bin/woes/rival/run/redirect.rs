//! One rule keeps a solver in the [`ProjectCopy`](super::ProjectCopy): wherever the project's path
//! appears, the copy's path takes its place. It holds for arguments, variables and copied text
//! files alike, so we need not know how any tool stores a path.
//!
//! ```text
//! --out=/home/me/aoc/x      --out=/tmp/woes-1/copy/home/me/aoc/x
//! ~/aoc/x                   /tmp/woes-1/copy/home/me/aoc/x
//! /home/me/aoc-tools        as it is: that is another folder
//! /home/me/aoc/../lib       as it is, for the same reason
//! ${DISK}/home/me/aoc       as it is: that is the end of a longer path
//! ```

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf, is_separator};

use memchr::memmem;

use super::mirror::{self, Mirror};
use super::spelling::{HOMES, STYLES, fold_case, is_in_a_path, may_precede_a_path};

/// Each spelling of the project's path, with the real folder that it means and the text that takes
/// its place.
pub struct Redirect(BTreeMap<Vec<u8>, (PathBuf, Vec<u8>)>);

impl Redirect {
    /// Beside its canonical path, the project may be reached through a link by `$PWD` or by one of
    /// the `arguments`.
    pub fn new(mirror: &Mirror, arguments: &[OsString]) -> Self {
        let mut spellings = BTreeMap::new();
        let home = mirror::home();
        // The home folder also holds the user's tools, which the copy is likely to lack.
        if home.starts_with(&mirror.root) {
            return Self(spellings);
        }
        let shell_folder = env::var_os("PWD").map(PathBuf::from);
        let paths = [mirror.root.as_path()].into_iter().chain(shell_folder.as_deref());
        let paths = paths.chain(arguments.iter().map(Path::new));
        for (entrance, real) in paths.filter_map(|path| mirror.entrance(path)) {
            let mut ways = vec![("", entrance.clone())];
            let homes = env::home_dir().into_iter().chain([home.clone()]);
            for rest in homes.filter_map(|home| entrance.strip_prefix(home).ok()) {
                let rest = Path::new(MAIN_SEPARATOR_STR).join(rest);
                ways.extend(HOMES.iter().map(|&start| (start, rest.clone())));
            }
            for (start, rest) in ways {
                for write in STYLES {
                    let meaning = (real.clone(), write(&mirror.copy_of(&real)));
                    let spelling = [start.as_bytes(), &write(&rest)].concat();
                    spellings.entry(fold_case(&spelling).into()).or_insert(meaning);
                }
            }
        }
        Self(spellings)
    }

    /// Whether the project's path stands anywhere in these bytes, which need not be text.
    pub fn is_named_in(&self, bytes: &[u8]) -> bool {
        let bytes = fold_case(bytes);
        self.0.keys().any(|spelling| memmem::find(&bytes, spelling).is_some())
    }

    /// The text with the rule applied.
    pub fn text(&self, mirror: &Mirror, mut text: Vec<u8>) -> Vec<u8> {
        for (spelling, (real, copy)) in &self.0 {
            let mut pieces = Vec::new();
            let mut done = 0;
            for start in memmem::find_iter(&fold_case(&text), spelling) {
                let end = start + spelling.len();
                if may_precede_a_path(&text[..start]) && stays_inside(mirror, real, &text[end..]) {
                    pieces.extend([&text[done..start], copy]);
                    done = end;
                }
            }
            if done > 0 {
                text = [&pieces.concat(), &text[done..]].concat();
            }
        }
        text
    }

    pub fn word(&self, mirror: &Mirror, word: &OsStr) -> OsString {
        let text = self.text(mirror, word.as_encoded_bytes().into());
        #[cfg(unix)]
        return std::os::unix::ffi::OsStringExt::from_vec(text);
        #[cfg(not(unix))]
        String::from_utf8_lossy(&text).into_owned().into()
    }
}

/// Whether a path that starts with `folder`, and goes on with this text, belongs in the copy.
fn stays_inside(mirror: &Mirror, folder: &Path, text: &[u8]) -> bool {
    let rest = text.split(|byte| !is_in_a_path(byte)).next().unwrap_or_default();
    match String::from_utf8_lossy(rest).strip_prefix(is_separator) {
        Some(below) => !below.contains("..") || mirror.replaces(&folder.join(format!("./{below}"))),
        // After an escaped space, the name goes on, and so is that of another folder.
        None => rest.is_empty() && !text.starts_with(br"\ ") && !text.starts_with(b"$ "),
    }
}
