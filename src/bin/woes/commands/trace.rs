//! `woes trace`

use std::io::{self, Write};

use crate::console::failure::{Failure, Result};
use crate::console::screen::Screen;
use crate::console::values::{count, positive_count};
use crate::console::view::View;
use crate::input::playback::{END, Playback, State};

/// Print the map move by move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes trace input.txt | less
  woes trace input.txt --part 2 --from 310 --to 315
  woes trace input.txt --every 1k --around 10
  woes trace input.txt --every 100 --sums > sums.csv")]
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
    /// Print only the tiles within N rows and columns of the robot
    #[arg(long, value_name = "N", value_parser = count)]
    around: Option<u64>,
    /// Print CSV instead of maps: the moves so far, the GPS sum, and how many moves pushed a box
    #[arg(long, conflicts_with = "around")]
    sums: bool,
    #[command(flatten)]
    playback: Playback,
}

pub fn run(args: &Args) -> Result {
    let (from, to) = (args.from, args.to.unwrap_or(END));
    if from > to {
        return Err(Failure::Usage(format!("--from {from} comes after --to {to}")));
    }
    let (mut screen, mut sums) = (Screen::new(), Sums::default());
    let (_, done) = args.playback.play(from, |state| {
        if args.sums {
            sums.print_row(&mut screen.out, state).map_err(Failure::Stdout)?;
            if args.every >= WORTH_A_FLUSH {
                screen.out.flush().map_err(Failure::Stdout)?;
            }
        } else {
            print_map(args, &mut screen, state).map_err(Failure::Stdout)?;
        }
        Ok(Some(state.moves.saturating_add(args.every)).filter(|&next| next <= to))
    })?;
    if args.sums && sums.last.is_none() {
        screen.out.write_all(Sums::HEADER).map_err(Failure::Stdout)?;
    }
    screen.out.flush().map_err(Failure::Stdout)?;
    args.playback.warn_if_short(done, from);
    Ok(())
}

/// Rows of CSV that are this many moves apart are sent one by one.
const WORTH_A_FLUSH: u64 = 10_000;

fn print_map(args: &Args, screen: &mut Screen, state: State<'_>) -> io::Result<()> {
    let State { warehouse, moves, last } = state;
    let gap = if moves == args.from { "" } else { "\n" };
    match last.map(|direction| direction.symbol()) {
        None => writeln!(screen.out, "Initial state:"),
        Some(last) if screen.colour => writeln!(screen.out, "{gap}Move {last}: ({moves})"),
        Some(last) => writeln!(screen.out, "{gap}Move {last}:"),
    }?;
    screen.map(warehouse, &View::around_the_robot(warehouse, args.around))
}

#[derive(Default)]
struct Sums {
    /// The pushes and the sum of the last row. A sum reads the whole grid, and only a push alters it.
    last: Option<(u64, u128)>,
}

impl Sums {
    const HEADER: &[u8] = b"moves,sum,pushes\n";

    fn print_row(&mut self, out: &mut impl Write, state: State<'_>) -> io::Result<()> {
        if self.last.is_none() {
            out.write_all(Self::HEADER)?;
        }
        let pushes = state.warehouse.pushes();
        self.last.take_if(|(before, _)| *before != pushes);
        let (_, sum) = self.last.get_or_insert_with(|| (pushes, state.warehouse.gps_sum()));
        out.write_all(format!("{},{sum},{pushes}\n", state.moves).as_bytes())
    }
}
