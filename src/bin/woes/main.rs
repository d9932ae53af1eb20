//! The `woes` command. It holds no simulation logic, and uses only the library's public API.
//!
//! ```text
//! commands/ ─────▶ rival/ ───────▶ files/ ──────────▶ console/
//! one entry for    another         inputs, outputs,   values, messages,
//! a subcommand     solver          temporary files    maps as text
//! ```

mod commands;
mod console;
mod files;
mod rival;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use commands::Command;
use console::failure::Failure;

fn main() -> ExitCode {
    let mut cli = Command::command();
    let matches = cli.get_matches_mut();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match command.run().or_else(Failure::unless_closed_pipe) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Usage(message)) => {
            let name = matches.subcommand_name().unwrap_or_default();
            let mut usage = cli.find_subcommand(name).unwrap_or(&cli).clone();
            usage.error(clap::error::ErrorKind::ArgumentConflict, message).exit()
        }
        Err(failure) => {
            failure.report();
            ExitCode::FAILURE
        }
    }
}
