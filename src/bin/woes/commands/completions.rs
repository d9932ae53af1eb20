//! `woes completions`: prints the script that lets a shell complete our subcommands and flags.

use std::io::{self, Write};

use crate::console::failure::{Failure, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(woes completions bash)
  woes completions fish > ~/.config/fish/completions/woes.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut cli: clap::Command) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "woes", &mut script);
    io::stdout().write_all(&script).map_err(Failure::Stdout)
}
