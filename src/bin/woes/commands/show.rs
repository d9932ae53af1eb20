//! `woes show`

use crate::console::failure::{Failure, Result};
use crate::console::screen::Screen;
use crate::console::values::count;
use crate::console::view::View;
use crate::input::playback::{END, Playback};

/// Print the map after some moves
///
/// The whole map is a valid input: with the remaining moves below it, it gives the same answer for
/// the part shown.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes show input.txt
  woes show input.txt --part 2 --after 1500
  woes show huge.txt --around 20")]
pub struct Args {
    /// Stop after this many moves [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    after: Option<u64>,
    /// Print only the tiles within N rows and columns of the robot
    #[arg(long, value_name = "N", value_parser = count)]
    around: Option<u64>,
    #[command(flatten)]
    playback: Playback,
}

pub fn run(args: &Args) -> Result {
    let (warehouse, done) = args.playback.play(args.after.unwrap_or(END), |_| Ok(None))?;
    args.playback.warn_if_short(done, args.after.unwrap_or(0));
    let view = View::around_the_robot(&warehouse, args.around);
    Screen::new().map(&warehouse, &view).map_err(Failure::Stdout)
}
