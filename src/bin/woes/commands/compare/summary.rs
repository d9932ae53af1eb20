//! What `woes compare` prints about its findings.

use std::io::{self, Write};
use std::ops::Range;

use warehouse_woes::{Part, Position, Tile, Warehouse};

use crate::console::screen::Screen;
use crate::console::values::part_number;
use crate::console::view::{View, tiles_a_box};
use crate::console::{escape, report};
use crate::rival::Reply;
use crate::rival::cases::Case;
use crate::rival::shrink::{Onset, Shrunk, Symptom};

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

    /// Prints the moves of a shrunk case and what goes wrong, and draws the maps.
    pub fn shrunk(&self, shrunk: &Shrunk) -> io::Result<()> {
        let moves = &shrunk.case.moves[..shrunk.moves];
        let symbols: String = moves.iter().take(SHOWN_MOVES).map(|it| it.symbol()).collect();
        let noun = if moves.len() == 1 { "move" } else { "moves" };
        let more = if moves.len() > SHOWN_MOVES { "…" } else { "" };
        self.say(&format!("\nshrunk to {} {noun}: {symbols}{more}", moves.len()))?;
        match &shrunk.symptom {
            Symptom::Differs(difference) => self.say(&format!("  {difference}"))?,
            Symptom::Crashes(status) => self.say(&format!("  the solver crashes ({status})"))?,
        }
        if shrunk.onset == Onset::BeforeAnyMove {
            self.say("  the solver goes wrong before any move: the map alone is enough")?;
        }
        if self.on_stderr {
            return Ok(());
        }
        shrunk.parts.iter().try_for_each(|&part| self.draw(shrunk, part))
    }

    /// Draws one part's map before and after the last move, or at the start if no move is to blame.
    fn draw(&self, shrunk: &Shrunk, part: Part) -> io::Result<()> {
        let Shrunk { case, moves, onset, parts, .. } = shrunk;
        let played = if *onset == Onset::BeforeAnyMove { 0 } else { moves - 1 };
        let (mut warehouse, next) = (case.after(part, played), case.moves[played]);
        let mut view = View::framing_the_robot(&warehouse, SHOWN_SIDE);
        if self.is_padded_for_like {
            view = without_filling(view, case, &warehouse);
        }
        let when = match onset {
            Onset::LastMove => format!("Before the deciding move, {}", next.symbol()),
            Onset::Unknown => format!("Before the last move, {}", next.symbol()),
            Onset::BeforeAnyMove => "At the start".into(),
        };
        let which = match parts.len() {
            1 => String::new(),
            _ => format!(", in part {}", part_number(part)),
        };
        let mut screen = Screen::new();
        writeln!(screen.out, "\n{when}{which}:")?;
        screen.map(&warehouse, &view)?;
        if *onset != Onset::BeforeAnyMove {
            let blocked = if warehouse.step(next) { "" } else { " (blocked, so nothing moves)" };
            writeln!(screen.out, "\nAfter it{blocked}:")?;
            screen.map(&warehouse, &view)?;
        }

        let (row, column) = (view.rows.start, view.columns.start);
        if self.is_padded_for_like {
            report::note(&format!(
                "the maps above start at row {row}, column {column}; walls and moves that push nothing fill the input up for --like"
            ));
        } else if view != View::whole(&warehouse) {
            let (rows, columns) = (warehouse.rows(), warehouse.columns());
            report::note(&format!(
                "what is drawn above starts at row {row}, column {column} of a map of {rows}x{columns} tiles"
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
