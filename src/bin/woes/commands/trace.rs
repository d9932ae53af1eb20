//! `woes trace`

use std::io::Write;

use crate::console::failure::{Failure, Result};
use crate::console::screen::Screen;
use crate::console::values::{count, positive_count};
use crate::console::view::View;
use crate::files::playback::{END, Playback, State};

/// Print the map move by move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes trace input.txt | less
  woes trace input.txt --part 2 --from 310 --to 315
  woes trace input.txt --every 1k")]
pub struct Args {
    /// Start with the state after this many moves; 0 is the initial one
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    from: u64,
    /// Print no state after this move [default: the last]
    #[arg(long, value_name = "N", value_parser = count)]
    to: Option<u64>,
    /// Print a state every K moves
    #[arg(long, value_name = "K", default_value = "1", value_parser = positive_count)]
    every: u64,
    #[command(flatten)]
    playback: Playback,
}

pub fn run(args: &Args) -> Result {
    let (from, to) = (args.from, args.to.unwrap_or(END));
    if from > to {
        return Err(Failure::Usage(format!("--from {from} comes after --to {to}")));
    }
    let mut screen = Screen::new();
    let (_, done) = args.playback.play(from, |State { warehouse, moves, last }| {
        let gap = if moves == from { "" } else { "\n" };
        match last.map(|direction| direction.symbol()) {
            None => writeln!(screen.out, "Initial state:"),
            Some(last) if screen.colour => writeln!(screen.out, "{gap}Move {last}: ({moves})"),
            Some(last) => writeln!(screen.out, "{gap}Move {last}:"),
        }?;
        screen.map(warehouse, &View::whole(warehouse))?;
        Ok(Some(moves.saturating_add(args.every)).filter(|&next| next <= to))
    })?;
    args.playback.warn_if_short(done, from);
    Ok(())
}
