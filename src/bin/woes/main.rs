//! The `woes` command: one file for each subcommand, and no simulation logic.

mod args;
mod bench;
mod cleanup;
mod compare;
mod escape;
mod failure;
mod generate;
mod ordered;
mod output;
mod pipe;
mod playback;
mod progress;
mod render;
mod report;
mod rival;
mod show;
mod solve;
mod source;
mod spool;
mod trace;
mod view;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use failure::{Failure, Result};

/// A robot pushes boxes through a warehouse (Advent of Code 2024, day 15).
#[derive(Parser)]
#[command(
    name = "woes",
    version,
    after_help = "Examples:
  woes solve input.txt
  woes generate --size 2000x2000 --moves 1G | woes solve
  woes compare -- python3 day15.py

Exit codes: 0 success; 1 bad input, I/O, or a solver that differs; 2 wrong usage."
)]
enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Trace(trace::Args),
    Render(render::Args),
    Compare(compare::Args),
    Generate(generate::Args),
    Bench(bench::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  source <(woes completions bash)
  woes completions fish > ~/.config/fish/completions/woes.fish")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let mut cli = Command::command();
    let matches = cli.get_matches_mut();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run(command).or_else(Failure::unless_closed_pipe) {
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

fn run(command: Command) -> Result {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "woes", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}
