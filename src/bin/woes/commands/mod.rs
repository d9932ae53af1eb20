//! The subcommands. Each has a module with its flags, `Args`, and a function `run`. The module
//! `no_answer` is no subcommand: it holds messages that `compare` and `bench` share.

mod bench;
mod compare;
mod completions;
mod generate;
mod no_answer;
mod render;
mod show;
mod solve;
mod trace;

use clap::{CommandFactory, Parser};

use crate::console::failure::Result;

/// A robot pushes boxes through a warehouse (Advent of Code 2024, day 15).
#[derive(Parser)]
#[command(
    name = "woes",
    bin_name = "woes",
    version,
    after_help = "Examples:
  woes solve input.txt
  woes generate --size 2000x2000 --moves 1G | woes solve
  woes compare -- python3 day15.py

Exit codes: 0 success; 1 bad input, I/O, or a solver that differs; 2 wrong usage."
)]
pub enum Command {
    Solve(solve::Args),
    Show(show::Args),
    Trace(trace::Args),
    Render(render::Args),
    Compare(compare::Args),
    Generate(generate::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(&self) -> Result {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Show(args) => show::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Render(args) => render::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Completions(args) => completions::run(args, Self::command()),
        }
    }
}
