//! The command lines that our hints suggest. With each of them, a solver that crashes still makes
//! the whole command fail.

/// Without `pipefail`, a pipeline has the exit status of its last command.
pub const OPERATOR: &str = r#"bash -o pipefail -c './day15 "$1" | tail' bash {}"#;
pub const PATH_IN_A_WORD: &str = r#"sh -c './day15 --input="$1"' sh {}"#;
pub const STANDARD_ERROR: &str = "sh -c './day15 2>&1'";
/// The file is removed first, so that the answers of an earlier run are never read.
pub const ANSWERS_FILE: &str = "sh -c 'rm -f answers.txt && ./day15 && cat answers.txt'";
pub const TWO_BUILD_STEPS: &str = r#""sh -c 'cmake -B build && cmake --build build'""#;

/// Runs COMMAND, and takes this exit `code` for a success.
pub fn accepting(code: i32) -> String {
    format!(r#"sh -c '"$@" || test $? = {code}' sh COMMAND"#)
}
