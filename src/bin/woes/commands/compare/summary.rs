//! What `woes compare` prints about a difference.

use std::io::{self, Write};

use super::shrink::Shrunk;
use crate::console::screen::Screen;
use crate::console::view::View;
use crate::console::{escape, report};
use crate::rival::Reply;

/// The side of the maps that are shown, in boxes.
const SHOWN: usize = 50;

/// Both solvers' answers on the input called `name`.
pub fn difference(name: &str, reply: &Reply) -> io::Result<()> {
    let lines: String = reply.differences.iter().map(|it| format!("  {it}\n")).collect();
    let printed = write!(io::stdout(), "the solver differs on {}\n{lines}", escape::text(name));
    report::note("its answers were read from:");
    reply.lines.iter().for_each(|line| report::quote(line));
    printed
}

/// The moves, and the map before and after the last one.
pub fn shrunk(Shrunk { case, difference, last_move_decides }: &Shrunk) -> io::Result<()> {
    let (mut screen, count) = (Screen::new(), case.moves.len());
    let moves: String = case.moves.iter().take(70).map(|direction| direction.symbol()).collect();
    let (noun, more) =
        (if count == 1 { "move" } else { "moves" }, if count > 70 { "…" } else { "" });
    writeln!(screen.out, "\nshrunk to {count} {noun}: {moves}{more}\n  {difference}")?;

    let (mut warehouse, last) = (case.after(difference.part, count - 1), case.moves[count - 1]);
    let view = View::framing_the_robot(&warehouse, SHOWN);
    let which = if *last_move_decides { "deciding" } else { "last" };
    writeln!(screen.out, "\nBefore the {which} move, {}:", last.symbol())?;
    screen.map(&warehouse, &view)?;
    let outcome = if warehouse.step(last) { "" } else { " (blocked, so nothing moves)" };
    writeln!(screen.out, "\nAfter it{outcome}:")?;
    screen.map(&warehouse, &view)
}
