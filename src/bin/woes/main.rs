//! The `woes` command. It holds no simulation logic, and uses only the library's public API.
//!
//! | Folder | Job |
//! |---|---|
//! | [`commands`] | One module for each subcommand: its flags, and what it prints |
//! | [`rival`] | Other people's solvers: running one, and checking its answers |
//! | [`input`] | Opening the input that the command line names |
//! | [`output`] | Writing a file whole or not at all |
//! | [`temporary`] | Temporary files, and their removal |
//! | [`console`] | Parsing the values of flags, and printing maps, progress and messages |

mod commands;
mod console;
mod input;
mod output;
mod rival;
mod temporary;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use commands::Command;
use console::escape;
use console::failure::Failure;

fn main() -> ExitCode {
    #[cfg(unix)]
    input::bus_error::report_as_an_error();
    let mut cli = Command::command();
    let matches = cli
        .try_get_matches_from_mut(std::env::args_os())
        .unwrap_or_else(|error| with_arguments_escaped(error).exit());
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = command.run(&matches);
    console::status::clear();
    match result.or_else(Failure::unless_closed_pipe) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Usage(message)) => {
            let name = matches.subcommand_name().unwrap_or_default();
            let mut usage = cli.find_subcommand(name).unwrap_or(&cli).clone();
            usage.error(clap::error::ErrorKind::ArgumentConflict, escape::text(&message)).exit()
        }
        Err(failure) => {
            failure.report();
            ExitCode::FAILURE
        }
    }
}

/// clap's errors quote arguments as they are, control codes and all. So this parses an escaped copy
/// of the arguments, and returns the error for that instead.
fn with_arguments_escaped(error: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|argument| escape::text(&argument.to_string_lossy()));
    Command::command().try_get_matches_from(arguments).err().unwrap_or(error)
}
