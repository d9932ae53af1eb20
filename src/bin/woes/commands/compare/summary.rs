//! What `woes compare` prints about its findings.
//!
//! A *shrunk case* is an input on which the other solver goes wrong, made as small as we could. Its
//! last move is the *deciding* one if the solvers are known to agree before it.

use std::io::{self, Write};
use std::ops::Range;

use warehouse_woes::{Position, Tile, Warehouse};

use crate::console::screen::Screen;
use crate::console::view::{View, tiles_a_box};
use crate::console::{escape, report};
use crate::rival::Reply;
use crate::rival::cases::Case;
use crate::rival::shrink::Shrunk;

/// The part of a map that is shown has room for at most this many boxes down and across.
const SHOWN_SIDE: usize = 50;
const SHOWN_MOVES: usize = 70;

pub struct Summary {
    /// With `-o -`, standard output is kept for the saved input. The findings then go to standard
    /// error, and no maps are drawn.
    pub on_stderr: bool,
    /// Whether `--like` has filled the shrunk case up with walls and moves, which are not shown.
    pub is_padded_for_like: bool,
}

impl Summary {
    /// Prints one line or more.
    pub fn say(&self, text: &str) -> io::Result<()> {
        if self.on_stderr {
            // If standard error is gone, there is nowhere left to say so.
            let _ = writeln!(io::stderr(), "{text}");
            return Ok(());
        }
        writeln!(io::stdout(), "{text}")
    }

    /// Prints both solvers' answers on the input called `name`.
    pub fn difference(&self, name: &str, reply: &Reply) -> io::Result<()> {
        let lines: String = reply.differences.iter().map(|it| format!("\n  {it}")).collect();
        let printed = self.say(&format!("the solver differs on {}{lines}", escape::text(name)));
        report::note("its answers were read from:");
        reply.lines.iter().for_each(|line| report::quote(line));
        printed
    }

    /// Prints the moves of a shrunk case, and the map before and after the last one.
    pub fn shrunk(&self, shrunk: &Shrunk) -> io::Result<()> {
        let Shrunk { case, moves: count, difference, last_move_decides, .. } = shrunk;
        let (moves, last) = (&case.moves[..*count], case.moves[count - 1]);
        let symbols: String = moves.iter().take(SHOWN_MOVES).map(|it| it.symbol()).collect();
        let noun = if *count == 1 { "move" } else { "moves" };
        let more = if *count > SHOWN_MOVES { "…" } else { "" };
        self.say(&format!("\nshrunk to {count} {noun}: {symbols}{more}\n  {difference}"))?;
        if self.on_stderr {
            return Ok(());
        }

        let (mut screen, mut warehouse) = (Screen::new(), case.after(difference.part, count - 1));
        let mut view = View::framing_the_robot(&warehouse, SHOWN_SIDE);
        if self.is_padded_for_like {
            view = without_filling(view, case, &warehouse);
        }
        let which = if *last_move_decides { "deciding" } else { "last" };
        writeln!(screen.out, "\nBefore the {which} move, {}:", last.symbol())?;
        screen.map(&warehouse, &view)?;
        let blocked = if warehouse.step(last) { "" } else { " (blocked, so nothing moves)" };
        writeln!(screen.out, "\nAfter it{blocked}:")?;
        screen.map(&warehouse, &view)?;
        if self.is_padded_for_like {
            let (row, column) = (view.rows.start, view.columns.start);
            report::note(&format!(
                "the maps above start at row {row}, column {column}; walls and moves that push nothing fill the input up for --like"
            ));
        }
        Ok(())
    }
}

/// Crops `view`, the rectangle to be printed, to the case's tiles that are not walls and a border
/// of one wall round them.
fn without_filling(view: View, case: &Case, warehouse: &Warehouse) -> View {
    let open: Vec<_> = case.positions().filter(|&position| case[position] != Tile::Wall).collect();
    let narrowed = |shown: Range<usize>, coordinate: fn(&Position) -> usize, scale: usize| {
        let least = open.iter().map(coordinate).min().expect("the robot's tile is no wall");
        let most = open.iter().map(coordinate).fold(least, usize::max);
        shown.start.max((least - 1) * scale)..shown.end.min((most + 2) * scale)
    };
    View {
        rows: narrowed(view.rows, |position| position.row, 1),
        columns: narrowed(view.columns, |position| position.column, tiles_a_box(warehouse)),
    }
}
