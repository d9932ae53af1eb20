//! `woes trace` prints the state of a run at regular intervals, as maps or as rows of CSV.

use std::io::{self, Write};

use warehouse_woes::{Part, Position};

use crate::console::failure::{Failure, Result};
use crate::console::report;
use crate::console::screen::Screen;
use crate::console::values::{count, positive_count};
use crate::input::playback::{END, Playback, Player};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes trace input.txt | less
  woes trace input.txt --part 2 --from 310 --to 315
  woes trace input.txt --every 1k --around 10
  woes trace input.txt --every 100 --last --sums --part both > sums.csv")]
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
    /// Also print the final state, or the state at --to, even if --every passes over it
    #[arg(long)]
    last: bool,
    /// Print CSV instead of maps: the number of moves so far, the part's answer at that point, and
    /// how many of the moves pushed a box
    #[arg(long, conflicts_with_all = ["around", "at"])]
    sums: bool,
    /// The part to run; `both` needs --sums [default: 1, or 2 if the map's boxes are written `[]`]
    #[arg(long, value_enum)]
    part: Option<Parts>,
    #[command(flatten)]
    playback: Playback,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Parts {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    Both,
}

/// Rows of CSV that are at least this many moves apart are flushed one by one, so that a reader
/// sees each as soon as it is known. For closer rows the system calls would outweigh the moves.
const MOVES_WORTH_A_FLUSH: u64 = 10_000;
/// No row of CSV has more bytes than this: it holds three `u64`s and two `u128`s at most.
const LONGEST_ROW: usize = 150;

pub fn run(args: &Args) -> Result {
    let from = args.from;
    let to = args.to.unwrap_or(END);
    if from > to {
        return Err(Failure::Usage(format!("--from {from} comes after --to {to}")));
    }
    let both = args.part == Some(Parts::Both);
    if both && !args.sums {
        return Err(Failure::Usage("--part both needs --sums: a map shows one part".into()));
    }
    let mut options = args.playback.options(match args.part {
        Some(Parts::One) => Some(Part::One),
        Some(Parts::Two) => Some(Part::Two),
        Some(Parts::Both) | None => None,
    });
    options.widen = both;
    options.track_robot = !args.sums;

    let mut printer = Printer { args, both, screen: Screen::new(), last_printed: None };
    args.playback.play(&options, |player| {
        let mut stop = Some(from);
        while let Some(moves) = stop
            && player.advance_to(moves)?
        {
            printer.state(player)?;
            stop = moves.checked_add(args.every).filter(|&next| next <= to);
        }
        if args.last {
            player.advance_to(to)?;
            if printer.last_printed != Some(player.simulation.moves()) {
                printer.state(player)?;
            }
        }
        let moves = player.simulation.moves();
        player.without_progress_bar(|| printer.finish(moves)).map_err(Failure::Stdout)?;
        player.warn_if_short_of(Some(from));
        Ok(())
    })
}

/// Prints states in the format that the flags ask for.
struct Printer<'a> {
    args: &'a Args,
    /// Whether the CSV has columns for both parts.
    both: bool,
    screen: Screen,
    /// How many moves had run when the latest state was printed.
    last_printed: Option<u64>,
}

impl Printer<'_> {
    fn state(&mut self, player: &mut Player<'_>) -> Result {
        if self.args.sums {
            self.csv_row(player)?;
        } else {
            self.heading(player, player.robot()?).map_err(Failure::Stdout)?;
            player.keep_the_crops_rows()?;
            player.print_map(&mut self.screen)?;
        }
        self.last_printed = Some(player.simulation.moves());
        Ok(())
    }

    /// Prints the line above a map. In a plain trace without colour it is worded as in the puzzle's
    /// examples, so that the two can be compared byte for byte.
    fn heading(
        &mut self,
        player: &Player<'_>,
        Position { row, column }: Position,
    ) -> io::Result<()> {
        let Screen { out, colour, .. } = &mut self.screen;
        let gap = if self.last_printed.is_some() { "\n" } else { "" };
        let moves = player.simulation.moves();
        match player.simulation.last_move() {
            None => write!(out, "Initial state:")?,
            Some(direction) => write!(out, "{gap}Move {direction}:")?,
        }
        if self.args.every > 1 || player.crop.around.is_some() {
            write!(out, " ({moves}) robot at row {row}, column {column}")?;
        } else if *colour && moves > 0 {
            write!(out, " ({moves})")?;
        }
        writeln!(out)
    }

    fn csv_header(&mut self) -> io::Result<()> {
        let names =
            if self.both { "moves,part1,part2,pushes1,pushes2" } else { "moves,sum,pushes" };
        writeln!(self.screen.out, "{names}")
    }

    fn csv_row(&mut self, player: &Player<'_>) -> Result {
        let figures = (player.sum_and_pushes(Part::One)?, player.sum_and_pushes(Part::Two)?);
        if self.last_printed.is_none() {
            self.csv_header().map_err(Failure::Stdout)?;
        }
        let out = &mut self.screen.out;
        let moves = player.simulation.moves();
        let written = match figures {
            (Some((sum1, pushes1)), Some((sum2, pushes2))) => {
                writeln!(out, "{moves},{sum1},{sum2},{pushes1},{pushes2}")
            }
            // A map whose boxes are written `[]` has no part 1, so those columns stay empty.
            (None, Some((sum, pushes))) if self.both => writeln!(out, "{moves},,{sum},,{pushes}"),
            (Some((sum, pushes)), None) | (None, Some((sum, pushes))) => {
                writeln!(out, "{moves},{sum},{pushes}")
            }
            (None, None) => unreachable!("a simulation runs at least one part"),
        };
        written.map_err(Failure::Stdout)?;

        // We flush before the buffer fills. Otherwise it would flush itself, without taking the
        // progress bar off the screen first.
        let nearly_full = out.capacity() - out.buffer().len() < LONGEST_ROW;
        if nearly_full || self.args.every >= MOVES_WORTH_A_FLUSH {
            player.without_progress_bar(|| out.flush()).map_err(Failure::Stdout)?;
        }
        Ok(())
    }

    /// Ends the output of a run that stopped after this many moves.
    fn finish(&mut self, moves: u64) -> io::Result<()> {
        if self.args.sums && self.last_printed.is_none() {
            self.csv_header()?;
        }
        self.screen.out.flush()?;
        if self.last_printed.is_some_and(|printed| printed < moves) {
            report::note(&format!(
                "the last state, after move {moves}, was left out; --last prints it"
            ));
        }
        Ok(())
    }
}
