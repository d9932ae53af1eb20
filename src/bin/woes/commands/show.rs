//! `woes show`

use crate::console::failure::Result;
use crate::console::screen::Screen;
use crate::console::values::count;
use crate::console::view::View;
use crate::files::playback::{END, Playback};

/// Print the map after some moves
///
/// The output is a valid map: with the remaining moves below it, it gives the same answer.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes show input.txt
  woes show input.txt --part 2 --after 1500")]
pub struct Args {
    /// Stop after this many moves [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    after: Option<u64>,
    #[command(flatten)]
    playback: Playback,
}

pub fn run(args: &Args) -> Result {
    let (warehouse, done) = args.playback.play(args.after.unwrap_or(END), |_| Ok(None))?;
    args.playback.warn_if_short(done, args.after.unwrap_or(0));
    Ok(Screen::new().map(&warehouse, &View::whole(&warehouse))?)
}
