//! Another solver: a command that is given an input, and prints answers.

mod answers;
mod process;

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use warehouse_woes::Part;

use crate::console::failure::{Context, Failure, Result};
use crate::console::report;
pub use answers::{Answers, Difference};

#[derive(clap::Args)]
pub struct Rival {
    /// Seconds that one run of COMMAND may take [default: 10, and 1 more for each MB of input]
    #[arg(long, value_name = "SECONDS", value_parser = crate::console::values::seconds, requires = "command")]
    pub timeout: Option<Duration>,
    /// The other solver, run with no shell. It gets the input on standard input, or as a path in
    /// place of an argument `{}`
    #[arg(last = true, value_name = "COMMAND", value_hint = clap::ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

/// A run that gave answers.
pub struct Run {
    pub answers: Answers,
    pub time: Duration,
}

/// A run that gave none.
pub struct NoAnswer {
    what: String,
    /// The first and last lines that the solver printed.
    said: Vec<String>,
}

impl Rival {
    pub fn takes_a_path(&self) -> bool {
        self.command.iter().any(|argument| argument == "{}")
    }

    /// Runs the solver on a regular file, for one answer if there is a `part` and else for two.
    pub fn run(
        &self,
        input: &Path,
        part: Option<Part>,
    ) -> Result<std::result::Result<Run, NoAnswer>> {
        let file = File::open(input).cannot(format_args!("read {}", input.display()))?;
        let megabytes = file.metadata().map_or(0, |metadata| metadata.len() / 1_000_000);
        let timeout = self.timeout.unwrap_or(Duration::from_secs(10 + megabytes));

        let mut command = Command::new(&self.command[0]);
        command.args(
            self.command[1..].iter().map(|it| if it == "{}" { input.as_os_str() } else { it }),
        );
        command.stdin(if self.takes_a_path() { Stdio::null() } else { file.into() });
        let process::Ending { status, time, stdout, stderr } =
            process::run(command, timeout, answers::holds_an_integer)
                .cannot(format_args!("run {}", self.command[0].display()))?;

        let (what, said) = match (status, Answers::read(&stdout, part)) {
            (None, _) => {
                (format!("timed out after {timeout:.1?}; --timeout gives it longer"), stderr)
            }
            (Some(status), _) if !status.success() => (format!("crashed ({status})"), stderr),
            (_, Some(answers)) => return Ok(Ok(Run { answers, time })),
            (_, None) => (answers::not_found(part), [stdout, stderr].concat()),
        };
        Ok(Err(NoAnswer { what, said }))
    }
}

impl NoAnswer {
    /// Says what went wrong on the input called `name`.
    pub fn report(&self, name: &str) -> Failure {
        report::error(&format!("on {name}, the solver {}", self.what));
        self.said.iter().for_each(|line| report::quote(line));
        Failure::Reported
    }
}
