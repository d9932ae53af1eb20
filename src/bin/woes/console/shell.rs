//! The command lines that the user gives us, and those that our hints suggest, on each system.
//!
//! With each suggested line, a solver that crashes still makes the whole command fail.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// The line that a shell would split into these words.
pub fn join(words: &[String]) -> String {
    words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}

#[cfg(unix)]
mod unix {
    /// Without `pipefail`, a pipeline has the exit status of its last command.
    pub const OPERATOR: &str = r#"-- bash -o pipefail -c './day15 "$1" | tail' bash {}"#;
    pub const PATH_IN_A_WORD: &str = r#"-- sh -c './day15 --input="$1"' sh {}"#;
    /// The file is removed first, so that the answers of an earlier run are never read.
    pub const ANSWERS_FILE: &str = "-- sh -c 'rm -f answers.txt && ./day15 && cat answers.txt'";
    pub const WITHOUT_OUTPUT: &str = r#"-- sh -c '"$@" > /dev/null' sh COMMAND"#;
    pub const COMPILED_IN: &str = "--build 'cargo build --release' -- target/release/day15";
    pub const TWO_BUILD_STEPS: &str = r#"--build "sh -c 'cmake -B build && cmake --build build'""#;
    pub const JOIN_FILES: &str = "cat";
    /// What follows the error for a program that is not found.
    pub const IF_NOT_FOUND: &str = "";

    /// Runs COMMAND, and takes this exit `code` for a success.
    pub fn accepting(code: u8) -> String {
        format!(r#"-- sh -c '"$@" || test $? = {code}' sh COMMAND"#)
    }

    /// Splits a command into words. It fails if a quote is left open.
    pub fn split(command: &str) -> Option<Vec<String>> {
        shlex::split(command)
    }

    /// Quotes a word, if it needs that.
    pub fn quote(word: &str) -> String {
        shlex::try_quote(word).unwrap_or_default().into()
    }
}

/// These lines can be typed in cmd and in PowerShell alike.
#[cfg(windows)]
mod windows {
    /// This shows no pipeline, since in cmd that always has the exit status of its last command.
    pub const OPERATOR: &str = r#"-- cmd /c .\day15 "<" "{}""#;
    pub const PATH_IN_A_WORD: &str = r"--input-as input.txt -- .\day15 --input=input.txt";
    /// The file is emptied first, so that the answers of an earlier run are never read.
    pub const ANSWERS_FILE: &str =
        r#"-- cmd /c "type nul > answers.txt && .\day15 && type answers.txt""#;
    pub const WITHOUT_OUTPUT: &str = r#"-- cmd /c "COMMAND > nul""#;
    pub const COMPILED_IN: &str = r#"--build "cargo build --release" -- target\release\day15"#;
    pub const TWO_BUILD_STEPS: &str = r#"--build "cmd /c 'cmake -B build && cmake --build build'""#;
    pub const JOIN_FILES: &str = "cmd /c type";
    /// Only cmd adds `.bat` or `.cmd` to a name.
    pub const IF_NOT_FOUND: &str =
        "; if it is a batch file, as npm is, put `cmd /c` in front of it";

    /// Runs COMMAND, and takes only this exit `code` for a success. `if errorlevel N` holds for
    /// every code from N up.
    pub fn accepting(code: u8) -> String {
        let next = u16::from(code) + 1;
        format!(
            r#"-- cmd /c "COMMAND & if errorlevel {next} (exit 1) else if errorlevel {code} (exit 0) else (exit 1)""#
        )
    }

    /// Splits a command into words. It fails if a quote is left open.
    ///
    /// A backslash is an ordinary character here. No argument holds a zero, so that can stand for
    /// it while we split.
    pub fn split(command: &str) -> Option<Vec<String>> {
        let words = shlex::split(&command.replace('\\', "\0"))?;
        Some(words.iter().map(|word| word.replace('\0', r"\")).collect())
    }

    /// Quotes a word, if it needs that. Double quotes cannot be nested, so those in the word become
    /// single ones, which mean the same to [`split`].
    pub fn quote(word: &str) -> String {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c));
        if is_plain { word.into() } else { format!(r#""{}""#, word.replace('"', "'")) }
    }
}
