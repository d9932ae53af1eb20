//! What is particular to `woes` on Windows. `.ci/platform windows` runs these tests under Wine.
//!
//! There is no `sh` or Python there, so the solver is the `faulty` example, or a batch file.

#![cfg(windows)]

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use assert_cmd::Command;
use tempfile::TempDir;

/// A path from a build on Linux has no drive, and would mean another file on another drive.
static WOES: LazyLock<String> = LazyLock::new(|| {
    std::path::absolute(env!("CARGO_BIN_EXE_woes")).unwrap().display().to_string()
});
const EXAMPLE: &str = include_str!("cases/example-large.txt");

fn quoted_woes() -> String {
    format!(r#""{}""#, *WOES)
}

/// A user's files. The project is `my aoc`, and has the solver in a build cache.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir(home.0.path().join("tmp")).unwrap();
        fs::create_dir_all(home.path(r"target\release")).unwrap();
        let faulty = Path::new(&*WOES).with_file_name(r"examples\faulty.exe");
        fs::copy(faulty, home.path(r"target\release\day15.exe")).unwrap();
        home.write(r"target\CACHEDIR.TAG", "");
        home.write("input.txt", EXAMPLE);
        home
    }

    fn project(&self) -> PathBuf {
        self.0.path().join("my aoc")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.project().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Runs `woes` in the project, with these words and then these arguments. It must leave no
    /// temporary file. Returns all that it printed.
    #[track_caller]
    fn woes(&self, code: i32, words: &str, arguments: &[&str]) -> String {
        let temporary = self.0.path().join("tmp");
        let mut woes = Command::new(&*WOES);
        woes.args(words.split_whitespace()).args(arguments).current_dir(self.project());
        woes.env("TMP", &temporary).env("USERPROFILE", self.0.path()).write_stdin(EXAMPLE);
        let output =
            woes.timeout(Duration::from_secs(120)).assert().code(code).get_output().clone();
        assert_eq!(temporary.read_dir().unwrap().count(), 0, "temporary files are left");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }
}

#[test]
fn a_solver_may_open_its_input_as_dot_net_does() {
    let home = Home::new();
    let solver = r"-- target\release\day15.exe --file {}";
    for start in ["compare --cases 3", "compare -", "bench - --runs 1", "compare input.txt"] {
        home.woes(0, &format!("{start} {solver} none"), &[]);
    }
    let report = home.woes(1, &format!(r"compare -o target\case.txt {solver} no-push"), &[]);
    assert!(report.contains("Before the deciding move"), "{report}");
    assert!(report.contains(r"woes trace target\case.txt --part"), "{report}");
}

#[test]
fn a_backslash_in_a_solver_or_a_build_is_an_ordinary_character() {
    let home = Home::new();
    let quoted = format!(r#""{}" none"#, home.path(r"target\release\day15.exe").display());
    for solver in [r".\target\release\day15.exe --file {} none", &quoted] {
        home.woes(0, "bench input.txt --runs 1 --solver", &[solver]);
    }
    let build = r".\target\release\day15.exe --file .\input.txt none";
    let arguments = [build, "--", &WOES, "solve", "input.txt"];
    home.woes(0, "compare --cases 2 --input-as input.txt --build", &arguments);
}

#[test]
fn a_program_that_is_named_without_its_ending_is_copied() {
    let home = Home::new();
    let absolute = home.path(r"target\release\day15").display().to_string();
    let with_slashes = absolute.replace('\\', "/");
    for program in [r"target\release\day15", "./target/release/day15", &absolute, &with_slashes] {
        let solver = [program, "--file", "input.txt", "none"];
        home.woes(0, "compare --cases 2 --input-as input.txt --", &solver);
    }
}

#[test]
fn the_projects_path_leads_to_the_copy_in_every_spelling() {
    let home = Home::new();
    let path = home.project().display().to_string();
    let spellings = [
        path.clone(),
        path.replace('\\', "/"),
        path.replace('\\', r"\\"),
        path.to_lowercase(),
        r"%USERPROFILE%\my aoc".into(),
    ];
    home.write("answers.txt", "mine");
    for path in spellings {
        let solve = format!(r#"{} solve "{path}\input.txt" > "{path}\answers.txt""#, quoted_woes());
        home.write("day15.bat", &format!("@{solve}\r\n@type answers.txt\r\n"));
        home.woes(0, "compare --cases 2 --input-as input.txt -- cmd /c day15.bat", &[]);
        assert_eq!(fs::read_to_string(home.path("answers.txt")).unwrap(), "mine", "{path}");
    }
}

#[test]
fn a_path_that_starts_at_a_drive_or_its_root_is_no_name_for_the_input() {
    for path in [r"\input.txt", "C:input.txt", r"inputs\"] {
        Home::new().woes(2, "compare --input-as", &[path, "--", &WOES]);
    }
}

/// A build tool must take the program for older than any source, and so build it again.
#[test]
fn a_copy_of_a_windows_program_is_very_old() {
    let home = Home::new();
    let kept = home.0.path().join("kept.exe");
    // `copy` keeps a file's time.
    let copy = format!(r#"copy target\release\day15.exe "{}" > nul"#, kept.display());
    let script = format!("@{copy}\r\n@{} solve", quoted_woes());
    home.write("day15.bat", &script);
    let solver = r"cmd /c day15.bat target\release\day15.exe";
    home.woes(0, &format!("compare --cases 1 --input-as input.txt -- {solver}"), &[]);
    let age = SystemTime::now().duration_since(kept.metadata().unwrap().modified().unwrap());
    assert!(age.unwrap() > Duration::from_hours(24 * 365));
}

#[test]
fn a_peak_of_memory_is_never_zero() {
    let line = Home::new().woes(0, "bench input.txt --runs 1 --json --", &[&WOES, "solve"]);
    assert!(line.contains(r#""peak_bytes":"#) && !line.contains(r#""peak_bytes":0"#), "{line}");
}

/// A process that stayed would hold the copy's folder, which then could not be removed.
#[test]
fn a_solver_that_times_out_leaves_no_process_behind() {
    let home = Home::new();
    home.write("day15.bat", &format!("@{} generate --moves 100G > nul", quoted_woes()));
    let words = "compare input.txt --timeout 2 --input-as input.txt -- cmd /c day15.bat";
    assert!(home.woes(1, words, &[]).contains("timed out"));
}

#[test]
fn a_batch_file_that_cannot_be_started_is_pointed_to_cmd() {
    let home = Home::new();
    home.write("npm.cmd", &format!("@{} solve", quoted_woes()));
    let error = home.woes(1, "compare input.txt -- npm start", &[]);
    assert!(error.contains("cannot run npm") && error.contains("`cmd /c`"), "{error}");
    home.woes(0, "compare input.txt -- cmd /c npm start", &[]);
}

/// Whether this system's cmd runs what follows `&&` after a failure, as that of Wine 8 does.
fn goes_on_after_a_failure(home: &Home) -> bool {
    home.write("fails.bat", "@exit /b 3");
    let mut cmd = Command::new("cmd");
    cmd.args(["/c", r".\fails && echo reached"]).current_dir(home.project());
    cmd.output().unwrap().stdout.starts_with(b"reached")
}

/// Each case has a piece of a hint, and the end of a line of a batch file that the hint helps.
#[test]
fn the_hints_use_cmd_and_hide_no_crash() {
    let cases = [("go to a file", "> answers.txt"), ("to accept exit status 2", "\r\n@exit /b 2")];
    for (piece, ending) in cases {
        let home = Home::new();
        let solver = format!(r"@target\release\day15.exe none {ending}");
        home.write("day15.bat", &solver);
        let hints = home.woes(1, "compare input.txt -- cmd /c day15.bat", &[]);
        assert!(!hints.contains("sh -c"), "{hints}");
        let hint = hints.lines().find(|line| line.contains(piece)).expect(&hints);
        let line = hint.split_once(r#": -- cmd /c ""#).unwrap().1.trim_end_matches('"');
        let line = line.replace("COMMAND", r".\day15");
        home.woes(0, "compare input.txt -- cmd /c", &[&line]);

        home.write("answers.txt", "10092\n9021\n");
        home.write("day15.bat", "@exit /b 3");
        let report = home.woes(1, "compare input.txt -- cmd /c", &[&line]);
        let loses_the_status = line.contains("&&") && goes_on_after_a_failure(&home);
        let verdict = if loses_the_status { "it printed nothing" } else { "crashed" };
        assert!(report.contains(verdict), "{report}");
    }

    let home = Home::new();
    let hints = home.woes(1, r"compare input.txt -- target\release\day15 < {}", &[]);
    assert!(hints.contains(r#"-- cmd /c .\day15 "<" "{}""#), "{hints}");
    home.woes(0, r"compare input.txt -- cmd /c target\release\day15 none < {}", &[]);
}
