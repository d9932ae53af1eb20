//! What `woes compare` prints about its findings.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use warehouse_woes::{Move, Part, Position, Tile, Warehouse};

use crate::console::screen::Screen;
use crate::console::values::part_number;
use crate::console::view::{View, tiles_a_box};
use crate::console::{escape, report, shell, status};
use crate::rival::Difference;
use crate::rival::cases::Case;
use crate::rival::shrink::{Cause, Crash, Shrunk, Symptom};

/// The part of a map that is shown has room for at most this many boxes down and across.
const SHOWN_SIDE: usize = 50;
const SHOWN_MOVES: usize = 70;
const MAP_ALONE: &str = "  it goes wrong with one move that meets no box: the map alone is enough";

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
        status::clear();
        if self.on_stderr {
            // If standard error is gone, there is nowhere left to say so.
            let _ = writeln!(io::stderr(), "{text}");
            return Ok(());
        }
        writeln!(io::stdout(), "{text}")
    }

    /// Prints both solvers' answers on the input called `name`.
    pub fn differences(&self, name: &str, differences: &[Difference]) -> io::Result<()> {
        let lines: String = differences.iter().map(|it| format!("\n  {it}")).collect();
        let printed = self.say(&format!("the solver differs on {}{lines}", escape::text(name)));
        report::note("its answers were read from:");
        differences.chunk_by(|a, b| a.line == b.line).for_each(|same| report::quote(&same[0].line));
        printed
    }

    /// Draws the easy input, with its moves.
    pub fn easy_input(&self, case: &Case) -> io::Result<()> {
        let part = if case.is_widened_in(Part::Two) { Part::One } else { Part::Two };
        if self.draw_start("The easy input", case, part)? {
            self.say(&format!("\n{}\n", symbols(&case.moves)))?;
        }
        Ok(())
    }

    /// Prints the moves of a shrunk case and what goes wrong, and draws the maps.
    pub fn shrunk(&self, shrunk: &Shrunk) -> io::Result<()> {
        let Shrunk { case, symptom, suspects, cause, .. } = shrunk;
        let moves = &case.moves[..shrunk.moves];
        let noun = if moves.len() == 1 { "move" } else { "moves" };
        let outcome = if shrunk.is_smaller { "shrunk to" } else { "nothing was removed from its" };
        self.say(&format!("\n{outcome} {} {noun}: {}", moves.len(), symbols(moves)))?;
        match symptom {
            Symptom::Differs(difference) => self.say(&format!("  {difference}"))?,
            Symptom::Crashes(Crash { status, .. }) => {
                self.say(&format!("  the solver crashes ({status})"))?
            }
        }
        let (rows, columns) = case.size();
        let is_widened =
            suspects.iter().chain([&shrunk.likeliest_part()]).any(|&part| case.is_widened_in(part));
        let widened = if is_widened { ", which part 2 makes twice as wide" } else { "" };
        self.say(&format!("  the map has {rows}x{columns} tiles{widened}"))?;
        match cause {
            Cause::Chance(tally) => self.say(&format!("  {tally}"))?,
            Cause::Reading(lines) => self
                .say(&format!("  it is right when the input has {lines}: look at how it reads"))?,
            Cause::MapAlone => self.say(MAP_ALONE)?,
            Cause::Untested => self.say("  there was no time to test what causes it")?,
            Cause::LastMove | Cause::Unknown => {}
        }
        if *cause != Cause::LastMove || suspects.is_empty() {
            return self.draw_start("\nAt the start", case, shrunk.likeliest_part()).map(drop);
        }
        suspects.iter().try_for_each(|&part| self.draw_last_move(shrunk, part))
    }

    /// Gives the command that replays a shrunk case, which has been saved at `path`. It shows no
    /// more tiles or moves than can be read.
    pub fn note_the_replay(&self, shrunk: &Shrunk, path: &Path) {
        let name = path.to_string_lossy();
        let moves = shrunk.moves;
        let (rows, columns) = shrunk.case.size();
        let part = part_number(shrunk.likeliest_part());
        let name = shell::quote(&name);
        let mut command = format!("woes trace {name} --part {part}");
        if moves > SHOWN_MOVES || self.is_padded_for_like {
            command += &format!(" --from {} --to {moves}", moves.saturating_sub(SHOWN_MOVES));
        }
        if rows.max(columns) > SHOWN_SIDE {
            command += " --around 10";
        }
        report::note(&format!("to replay it: {command}"));
    }

    /// Draws one part's map before any move, if all of it can be shown. Returns whether it was.
    fn draw_start(&self, heading: &str, case: &Case, part: Part) -> io::Result<bool> {
        let warehouse = case.after(part, 0);
        let view = self.without_filling(View::whole(&warehouse), case, &warehouse);
        let side = view.rows.len().max(view.columns.len() / tiles_a_box(&warehouse));
        if self.on_stderr || side > SHOWN_SIDE {
            return Ok(false);
        }
        self.say(&format!("{heading}:"))?;
        Screen::new().map(&warehouse, &view)?;
        self.note_the_corner(&view, &warehouse);
        Ok(true)
    }

    /// Draws one part's map before and after the deciding move.
    fn draw_last_move(&self, shrunk: &Shrunk, part: Part) -> io::Result<()> {
        if self.on_stderr {
            return Ok(());
        }
        let Shrunk { case, moves, symptom, .. } = shrunk;
        let mut warehouse = case.after(part, moves - 1);
        let last = case.moves[moves - 1];
        let view = View::framing_the_robot(&warehouse, SHOWN_SIDE);
        let view = self.without_filling(view, case, &warehouse);
        let which = match symptom {
            Symptom::Differs(_) => String::new(),
            Symptom::Crashes(_) => format!(", in part {}", part_number(part)),
        };
        let mut screen = Screen::new();
        writeln!(screen.out, "\nBefore the deciding move, {}{which}:", last.symbol())?;
        screen.map(&warehouse, &view)?;
        let blocked = if warehouse.step(last) { "" } else { " (blocked, so nothing moves)" };
        writeln!(screen.out, "\nAfter it{blocked}:")?;
        screen.map(&warehouse, &view)?;
        self.note_the_corner(&view, &warehouse);
        Ok(())
    }

    /// Says where a view lies, unless it is the whole map.
    fn note_the_corner(&self, view: &View, warehouse: &Warehouse) {
        if *view == View::whole(warehouse) {
            return;
        }
        let (row, column) = (view.rows.start, view.columns.start);
        let (rows, columns) = (warehouse.rows(), warehouse.columns());
        let filling = "; walls and moves that push nothing fill the input up for --like";
        report::note(&format!(
            "what is drawn above starts at row {row}, column {column} of a map of {rows}x{columns} tiles{}",
            if self.is_padded_for_like { filling } else { "" }
        ));
    }

    /// With `--like`, crops `view` to the case's own tiles and a border of one wall round them.
    fn without_filling(&self, view: View, case: &Case, warehouse: &Warehouse) -> View {
        if !self.is_padded_for_like {
            return view;
        }
        let is_filling = |position| match case[position] {
            Tile::Floor => position != case.robot && case.is_walled_in(position),
            tile => tile == Tile::Wall,
        };
        let open: Vec<_> = case.positions().filter(|&position| !is_filling(position)).collect();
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
}

/// The last of the moves, as text. Those are the ones that lead up to the fault.
fn symbols(moves: &[Move]) -> String {
    let (hidden, shown) = moves.split_at(moves.len().saturating_sub(SHOWN_MOVES));
    let ellipsis = (!hidden.is_empty()).then_some('…');
    ellipsis.into_iter().chain(shown.iter().map(|it| it.symbol())).collect()
}
