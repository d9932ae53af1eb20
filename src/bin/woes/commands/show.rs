//! `woes show` prints the map at one moment of a run.

use warehouse_woes::{Part, Position};

use crate::console::failure::Result;
use crate::console::report;
use crate::console::screen::Screen;
use crate::console::values::{self, count};
use crate::input::playback::{END, Playback};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes show input.txt
  woes show input.txt --part 2 --after 1500
  woes show huge.txt --around 20 --at 1500,300")]
pub struct Args {
    /// Stop after this many moves [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    after: Option<u64>,
    /// The part to run [default: 1, or 2 if the map's boxes are written `[]`]
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    #[command(flatten)]
    playback: Playback,
}

pub fn run(args: &Args) -> Result {
    args.playback.play(&args.playback.options(args.part), |player| {
        player.advance_to(args.after.unwrap_or(END))?;
        player.warn_if_short_of(args.after);
        player.print_map(&mut Screen::new())?;
        if player.crop.around.is_some() {
            let Position { row, column } = player.robot()?;
            let note = format!("the robot is at row {row}, column {column}");
            player.without_progress_bar(|| report::note(&note));
        }
        Ok(())
    })
}
