//! How scripts, settings and build files spell a path, on each system. The
//! [`Redirect`](super::redirect::Redirect) must know a path in any of these spellings.

use std::path::{Path, is_separator};

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// A *style* is one way to write a path.
type Style = fn(&Path) -> Vec<u8>;

fn as_it_is(path: &Path) -> Vec<u8> {
    path.as_os_str().as_encoded_bytes().into()
}

/// Puts an `escape` in front of each byte of the text that `needs_one`.
fn escaped(text: Vec<u8>, escape: u8, needs_one: fn(&u8) -> bool) -> Vec<u8> {
    let with_escape = |byte| needs_one(&byte).then_some(escape).into_iter().chain([byte]);
    text.into_iter().flat_map(with_escape).collect()
}

/// The text as Ninja writes it: `my$ aoc`.
fn for_ninja(text: Vec<u8>) -> Vec<u8> {
    escaped(text, b'$', |byte| b" :$".contains(byte))
}

/// The text as make and Ninja need it in a command: `$$aoc`.
fn with_dollars_doubled(text: Vec<u8>) -> Vec<u8> {
    escaped(text, b'$', |&byte| byte == b'$')
}

/// The text as compilers write it in a rule for make: `my\ aoc\ (2024)`.
fn for_make(text: Vec<u8>) -> Vec<u8> {
    with_dollars_doubled(escaped(text, b'\\', |byte| b" #".contains(byte)))
}

/// The text as CMake writes it in such a rule: `year$(EQUALS)2024`.
fn for_make_by_cmake(text: Vec<u8>) -> Vec<u8> {
    for_make(text).split(|&byte| byte == b'=').collect::<Vec<_>>().join(&b"$(EQUALS)"[..])
}

/// Whether a byte may stand in a path with no quotes or escape.
pub fn is_in_a_path(&byte: &u8) -> bool {
    byte.is_ascii_alphanumeric()
        || !byte.is_ascii()
        || is_separator(byte.into())
        || b"-_.+~@".contains(&byte)
}

#[cfg(unix)]
mod unix {
    use std::borrow::Cow;

    use super::{
        Style, as_it_is, escaped, for_make, for_make_by_cmake, for_ninja, is_in_a_path,
        with_dollars_doubled,
    };

    /// The ways in which shell scripts and makefiles write the home folder.
    pub const HOMES: &[&str] =
        &["~", "$HOME", "${HOME}", "\"$HOME\"", "\"${HOME}\"", "$(HOME)", "$$HOME", "$${HOME}"];

    /// Each style has an example of how it writes `a=$b (2)`.
    pub const STYLES: &[Style] = &[
        as_it_is,
        // a\=\$b\ \(2\)
        |path| escaped(as_it_is(path), b'\\', |byte| !is_in_a_path(byte)),
        // a=\$b (2)
        |path| for_double_quotes(as_it_is(path)),
        // a=\$$b (2)
        |path| with_dollars_doubled(for_double_quotes(as_it_is(path))),
        // a=$$b\ (2)
        |path| for_make(as_it_is(path)),
        // a$(EQUALS)$$b\ (2)
        |path| for_make_by_cmake(as_it_is(path)),
        // a=$$b$ (2)
        |path| for_ninja(as_it_is(path)),
    ];

    /// The text as a shell needs it between double quotes.
    fn for_double_quotes(text: Vec<u8>) -> Vec<u8> {
        escaped(text, b'\\', |byte| br#"$`"\"#.contains(byte))
    }

    /// What a command may leave off the name of a program.
    pub const PROGRAM_ENDINGS: &[&str] = &[];

    /// The text in the case in which paths are compared. Here, case matters.
    pub fn fold_case(text: &[u8]) -> Cow<'_, [u8]> {
        text.into()
    }

    /// Whether a `/` after this text starts an absolute path, and does not go on with a longer one.
    pub fn may_precede_a_path(text: &[u8]) -> bool {
        let (earlier, touching) = split_last_word(text);
        if ends_in_a_variable(earlier) {
            return false;
        }
        // An `@` in front of a path names a file of arguments.
        let touching = touching.strip_suffix(b"@").unwrap_or(touching);
        touching.is_empty() || is_slashes_of_a_url(touching) || is_an_option(touching)
    }

    /// Splits off the end of the text that could be a piece of a path.
    fn split_last_word(text: &[u8]) -> (&[u8], &[u8]) {
        text.split_at(text.iter().rposition(|byte| !is_in_a_path(byte)).map_or(0, |at| at + 1))
    }

    /// Whether the text ends in something that may stand for a folder: a variable, or a pattern.
    fn ends_in_a_variable(text: &[u8]) -> bool {
        match text {
            // `$(D)` and `${D}`, with or without quotes.
            [.., b')' | b'}'] | [.., b')' | b'}', b'"'] => true,
            // The `$` of `$D` or `$@`, whose name has been split off.
            [.., b'$'] => true,
            // `"$D"`.
            [quoted @ .., b'"'] => {
                let (before_name, name) = split_last_word(quoted);
                before_name.ends_with(b"$") && !name.is_empty()
            }
            // A shell's patterns, and make's.
            [.., b']' | b'*' | b'%'] => true,
            _ => false,
        }
    }

    /// As after `file:` and `sqlite:`.
    fn is_slashes_of_a_url(word: &[u8]) -> bool {
        word == b"//" || word == b"///"
    }

    /// As `-I` and `-isystem` are. With letters of both cases, as in `-Ilib`, a relative path has
    /// begun already.
    fn is_an_option(word: &[u8]) -> bool {
        word.strip_prefix(b"-").is_some_and(|name| {
            name.iter().all(u8::is_ascii_lowercase) || name.iter().all(u8::is_ascii_uppercase)
        })
    }

    #[test]
    fn an_absolute_path_is_told_from_the_rest_of_a_longer_one() {
        // Each text is followed by `/home/me/aoc`.
        let examples = [
            ("", true),
            ("cd ", true),
            ("cd \"", true),
            ("--out=", true),
            ("PATH=/bin:", true),
            ("cc @", true),
            ("file://", true),
            ("sqlite:///", true),
            ("cc -I", true),
            ("cc -isystem", true),
            ("cc -Ilib", false),
            ("/mnt", false),
            (".", false),
            ("$D", false),
            ("$@", false),
            ("${D}", false),
            ("$(D)", false),
            ("\"$D\"", false),
            ("\"$(pwd)\"", false),
            ("*", false),
            ("[ab]", false),
            ("%", false),
        ];
        for (text, is_absolute) in examples {
            assert_eq!(may_precede_a_path(text.as_bytes()), is_absolute, "{text}/home/me/aoc");
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::borrow::Cow;
    use std::path::Path;

    use super::{Style, as_it_is, escaped, for_make, for_make_by_cmake, for_ninja};

    /// The ways in which cmd and PowerShell write the home folder.
    pub const HOMES: &[&str] = &["%USERPROFILE%", "$env:USERPROFILE", "$HOME", "~"];

    /// `C:\aoc`, `C:/aoc`, `C:\\aoc`, `C$:\aoc`, `C$:/aoc`, `C:/my\ aoc` and `C:/a$(EQUALS)b`.
    pub const STYLES: &[Style] = &[
        as_it_is,
        with_slashes,
        |path| escaped(as_it_is(path), b'\\', |&byte| byte == b'\\'),
        |path| for_ninja(as_it_is(path)),
        |path| for_ninja(with_slashes(path)),
        |path| for_make(with_slashes(path)),
        |path| for_make_by_cmake(with_slashes(path)),
    ];

    /// What a command may leave off the name of a program.
    pub const PROGRAM_ENDINGS: &[&str] = &[".exe", ".bat", ".cmd"];

    fn with_slashes(path: &Path) -> Vec<u8> {
        as_it_is(path).into_iter().map(|byte| if byte == b'\\' { b'/' } else { byte }).collect()
    }

    /// The text in the case in which paths are compared. Every byte keeps its offset.
    pub fn fold_case(text: &[u8]) -> Cow<'_, [u8]> {
        text.to_ascii_lowercase().into()
    }

    /// A path that starts with a drive is never the rest of a longer one.
    pub fn may_precede_a_path(_: &[u8]) -> bool {
        true
    }
}
