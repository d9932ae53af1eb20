//! Runs the input for `show`, `trace` and `render`, which stop between moves to look at the map.
//!
//! The library's [`Simulation`] does the work. This file adds what the three subcommands share:
//! the progress bar, the input's name in each error, and the notes about text that was skipped.

use std::io::Write;

use warehouse_woes::{Options, Part, Position, Simulation, Tile, TileCounts};

use crate::console::crop::Crop;
use crate::console::failure::{Failure, Result};
use crate::console::progress::Progress;
use crate::console::report;
use crate::console::screen::Screen;
use crate::console::values::part_number;
use crate::console::view::View;
use crate::input::reading::Reading;
use crate::input::source::Source;

/// A number of moves that no input reaches, so that advancing to it runs them all.
pub const END: u64 = u64::MAX;

// The arguments that name the input, and say how to read it and how much of its map to show.
#[derive(clap::Args)]
pub struct Playback {
    #[command(flatten)]
    pub crop: Crop,
    /// The input; `-` is standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    pub file: Source,
    #[command(flatten)]
    reading: Reading,
}

impl Playback {
    /// The options for looking at one part's map and its robot. With no `part`, the map is run as
    /// it is written, and is not widened.
    pub fn options(&self, part: Option<Part>) -> Options {
        let mut options = self.reading.options(part);
        options.widen = false;
        options.track_robot = true;
        options
    }

    /// Reads the map, and calls `watch` with a [`Player`] that has run no move yet. Whatever
    /// `watch` has seen, it is an error if the file has changed by the time that it returns.
    pub fn play<T>(
        &self,
        options: &Options,
        watch: impl FnOnce(&mut Player<'_>) -> Result<T>,
    ) -> Result<T> {
        let &Self { crop, ref file, ref reading } = self;
        reading.start_threads(file.len())?;
        let progress = Progress::new(|| file.len());
        let simulation = file
            .open(reading)
            .and_then(|input| Simulation::new(progress.reading(input), options))
            .map_err(|error| file.blame(error))?;
        progress.suspend(|| file.note_lines_above(simulation.skipped_lines()));
        let part = simulation.parts().next().expect("a simulation runs at least one part");
        let mut player = Player { simulation, part, crop, file, progress: &progress, ended: false };
        let map = player.whole_map()?;
        if let Some(Position { row, column }) = crop.at.filter(|&at| !map.contains(at)) {
            let rows = map.rows.end;
            let columns = map.columns.end;
            let part = part_number(part);
            return Err(Failure::Other(format!(
                "--at {row},{column} is off the map, which has {rows} rows and {columns} columns in part {part}"
            )));
        }
        let seen = watch(&mut player)?;
        player.simulation.check_unchanged().map_err(|error| file.blame(error))?;
        Ok(seen)
    }
}

/// An input whose moves are being run. The caller advances it, and looks at the map in between.
pub struct Player<'a> {
    /// Ask it through our methods for whatever can fail, so that the error names the input.
    pub simulation: Simulation<'a>,
    /// The part whose map is shown. If both parts run, this is the first.
    pub part: Part,
    pub crop: Crop,
    file: &'a Source,
    progress: &'a Progress,
    /// Whether the end of the input has been met.
    ended: bool,
}

impl Player<'_> {
    /// Runs moves until `target` of them have run since the start. Returns false if the input
    /// ends before that.
    pub fn advance_to(&mut self, target: u64) -> Result<bool> {
        let wanted = target.saturating_sub(self.simulation.moves());
        if wanted > 0 && !self.ended {
            let done = self.simulation.advance(wanted).map_err(|error| self.file.blame(error))?;
            if done < wanted {
                self.ended = true;
                self.without_progress_bar(|| self.remark_on_the_end());
            }
        }
        Ok(self.simulation.moves() >= target)
    }

    fn remark_on_the_end(&self) {
        self.file.note_answers_below(self.simulation.skipped_answers());
        if self.simulation.moves() == 0 {
            self.file.warn_of_no_moves();
        }
    }

    /// Warns if the input ended before the move that the user asked for. An input with no moves
    /// at all has had its own warning.
    pub fn warn_if_short_of(&self, wanted: Option<u64>) {
        let moves = self.simulation.moves();
        if moves > 0 && wanted.is_some_and(|wanted| moves < wanted) {
            let message = format!("{}: the last move is number {moves}", self.file.name());
            self.without_progress_bar(|| report::warning(&message));
        }
    }

    /// Takes the progress bar off the terminal while `print` runs.
    pub fn without_progress_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        self.progress.suspend(print)
    }

    /// A part's GPS sum, and how many moves have pushed a box in it. A part that is not being run
    /// has neither.
    pub fn sum_and_pushes(&self, part: Part) -> Result<Option<(u128, u64)>> {
        if !self.simulation.parts().any(|running| running == part) {
            return Ok(None);
        }
        let sum = self.simulation.sum(part).map_err(|error| self.file.blame(error))?;
        let pushes = self.simulation.pushes(part).map_err(|error| self.file.blame(error))?;
        Ok(Some((sum, pushes)))
    }

    /// The rows and columns of the whole map.
    pub fn whole_map(&self) -> Result<View> {
        let (rows, columns) =
            self.simulation.size(self.part).map_err(|error| self.file.blame(error))?;
        Ok(View { rows: 0..rows, columns: 0..columns })
    }

    pub fn robot(&self) -> Result<Position> {
        self.simulation.robot(self.part).map_err(|error| self.file.blame(error))
    }

    /// The rows and columns that the [`Crop`] picks now.
    pub fn view(&self) -> Result<View> {
        Ok(self.whole_map()?.around(self.crop.at.unwrap_or(self.robot()?), self.crop.around))
    }

    /// The tiles in the rectangle `view`, row by row.
    pub fn tiles(&mut self, view: &View) -> Result<Vec<Tile>> {
        let tiles = self.simulation.tiles(self.part, view.rows.clone(), view.columns.clone());
        tiles.map_err(|error| self.file.blame(error))
    }

    /// Cuts `view` into `down` by `across` rectangles, and counts the tiles of each.
    pub fn counts(&mut self, view: &View, down: usize, across: usize) -> Result<&[TileCounts]> {
        let View { rows, columns } = view.clone();
        let counts = self.simulation.counts_in(self.part, rows, columns, down, across);
        counts.map_err(|error| self.file.blame(error))
    }

    /// Keeps the rows of a crop round the robot in memory. To read them again for each state would
    /// take their full width, however few of their columns are shown.
    pub fn keep_the_crops_rows(&mut self) -> Result {
        let Crop { around: Some(_), at: None } = self.crop else { return Ok(()) };
        self.tiles(&View { rows: self.view()?.rows, columns: 0..0 }).map(drop)
    }

    /// Prints the [view](Self::view). It goes piece by piece, so a huge map is never in memory at
    /// once.
    pub fn print_map(&mut self, screen: &mut Screen) -> Result {
        let view = self.view()?;
        for piece in view.pieces() {
            let tiles = self.tiles(&piece)?;
            let print = || {
                for row in tiles.chunks(piece.columns.len()) {
                    screen.tiles(row)?;
                    if piece.columns.end == view.columns.end {
                        screen.end_row()?;
                    }
                }
                screen.out.flush()
            };
            self.without_progress_bar(print).map_err(Failure::Stdout)?;
        }
        Ok(())
    }
}
