//! The ways that a subcommand can fail.

use std::fmt::Display;
use std::io;

use serde::Serialize;

use crate::console::report;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Wrong usage that clap cannot detect, such as two values that contradict each other. Exit
    /// code 2.
    #[error("{0}")]
    Usage(String),
    /// A fault in the input with this name, or a failure to read it.
    #[error("{0}: {1}")]
    Input(String, warehouse_woes::Error),
    /// Standard output refused a write. No other I/O error belongs here, since a broken pipe in
    /// this variant ends the program with no message. Use [`Context::cannot`] for the others.
    #[error("cannot write to standard output: {0}")]
    Stdout(io::Error),
    /// Another solver cannot be run, for a reason that lies with it and not with us.
    #[error("{0}")]
    Solver(String),
    /// Any other failure, with its whole message.
    #[error("{0}")]
    Other(String),
    /// The failure has been reported already, and only the exit code remains to be set.
    #[error("it failed")]
    Reported,
}

impl Failure {
    /// Turns a broken pipe on standard output into success: its reader, such as `head`, wants no
    /// more.
    pub fn unless_closed_pipe(self) -> Result {
        match self {
            Self::Stdout(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            failure => Err(failure),
        }
    }

    /// Prints the failure on standard error.
    pub fn report(&self) {
        match self {
            Self::Input(name, error) => report::fault(name, error),
            Self::Reported => {}
            other => report::error(&other.to_string()),
        }
    }
}

/// A closed standard output usually ends `woes` with success. A subcommand that may yet find a
/// failure goes on instead, so that its files are still saved and its exit code is still 1.
pub fn ignore_closed_pipe(printed: io::Result<()>) -> Result {
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)
}

/// Turns any error into a [`Failure`] that says what could not be done.
pub trait Context<T> {
    /// The message is "cannot ACTION: ERROR".
    fn cannot(self, action: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn cannot(self, action: impl Display) -> Result<T> {
        self.map_err(|error| Failure::Other(format!("cannot {action}: {error}")))
    }
}

/// What went wrong, as it appears in JSON.
#[derive(Serialize)]
pub struct ErrorRecord {
    message: String,
    line: Option<u64>,
    column: Option<u64>,
}

impl ErrorRecord {
    pub fn of(failure: &Failure) -> Self {
        match failure {
            Failure::Input(_, error) => Self::new(error),
            other => Self { message: other.to_string(), line: None, column: None },
        }
    }

    pub fn new(error: &warehouse_woes::Error) -> Self {
        let (line, column) = error.place().map(|place| (place.line, place.column)).unzip();
        // The error's own text would repeat the line and the column, if it has them.
        let message = if line.is_some() { error.kind().to_string() } else { error.to_string() };
        Self { message, line, column }
    }
}
