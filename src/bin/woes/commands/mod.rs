//! The subcommands. Each has a module with its flags, `Args`, and a function `run`. The module
//! `checklist` is no subcommand: it holds messages that `compare` and `bench` share.
//!
//! Setting up every subcommand's flags would take a twentieth of a small run, so only those of the
//! one that is run are set up (`defer`). Each description therefore stands here, where the list of
//! subcommands can see it. A doc comment on an `Args`, or on a struct that is flattened into one,
//! would replace it.

mod bench;
mod checklist;
mod compare;
mod completions;
mod generate;
mod render;
mod show;
mod solve;
mod trace;

use clap::{ArgMatches, CommandFactory, Parser};

use crate::console::failure::Result;

/// A robot pushes boxes through a warehouse (Advent of Code 2024, day 15).
#[derive(Parser)]
#[command(
    name = "woes",
    bin_name = "woes",
    version,
    defer = true,
    after_help = "Examples:
  woes solve input.txt
  woes generate --size 2000x2000 --moves 1G | woes solve
  woes compare -- python3 day15.py

Exit codes: 0 success; 1 bad input, I/O, or a solver that differs; 2 wrong usage."
)]
pub enum Command {
    /// Print the answers to both parts
    ///
    /// A part's answer is its GPS sum: 100 × row + column, added up over all boxes after the last
    /// move. Part 1 runs the map as it is written. Part 2 first doubles the width of every tile.
    Solve(solve::Args),
    /// Print the map after some moves
    ///
    /// The output is a valid map, unless --around crops it. If you put the remaining moves below
    /// that map, you get the same answer for the part shown.
    Show(show::Args),
    /// Print the map move by move
    Trace(trace::Args),
    /// Draw the final state as a PNG, or the run as a GIF
    ///
    /// A large map is scaled down and dimmed. The tiles that differ from the start are drawn
    /// bright.
    Render(render::Args),
    /// Check another solver, and find a small input on which it goes wrong
    ///
    /// The solver must print part 1's answer first. It may print labels, times and other text too.
    ///
    /// If the solver is wrong or crashes, woes shrinks the input: it drops moves, boxes and walls
    /// for as long as the solver still goes wrong. The shrunk input is shown and saved.
    ///
    /// A solver that has never been right may just be called in the wrong way. woes then shows a
    /// very easy input, and lists other ways to call the solver.
    Compare(compare::Args),
    /// Write a puzzle input of any size, made from a seed
    ///
    /// The same arguments give the same bytes on every platform and in every release.
    Generate(generate::Args),
    /// Measure how fast inputs are solved, and race other solvers on them
    ///
    /// With no other solver, four stages of woes are timed: parsing, part 1, part 2 and the whole
    /// job. The time of each part includes parsing.
    ///
    /// With other solvers, each is timed as a whole process beside `woes solve`. Every answer is
    /// checked, as in `woes compare`. The stages then appear only in the JSON.
    ///
    /// woes skips moves whose effect it can prove: when no box can move again, or when a repeated
    /// list of moves keeps leading back to the same state. The results say how many were skipped.
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(&self, matches: &ArgMatches) -> Result {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Show(args) => show::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Render(args) => render::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Bench(args) => bench::run(args, matches.subcommand().expect("it is `bench`").1),
            Self::Completions(args) => completions::run(args, Self::command()),
        }
    }
}
