//! Streams an input's moves into one part, and stops to look wherever a subcommand asks.

use warehouse_woes::{Move, Part, Puzzle, Warehouse, parse};

use crate::console::failure::Result;
use crate::console::progress::Progress;
use crate::console::report;
use crate::console::values;
use crate::input::reading::Reading;
use crate::input::source::Source;

/// The input and the part to watch.
#[derive(clap::Args)]
pub struct Playback {
    /// The input; `-` is standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: Source,
    /// The part to run [default: 1, or 2 for a wide map]
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    #[command(flatten)]
    reading: Reading,
}

/// The warehouse after some moves.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub warehouse: &'a Warehouse,
    pub moves: u64,
    /// The move that led here, unless this is the start.
    pub last: Option<Move>,
}

/// A stop that no input reaches.
pub const END: u64 = u64::MAX;

impl Playback {
    /// Calls `look` after `stop` moves. It answers with a later stop, or with none to read no
    /// further. Gives the last warehouse, and the number of moves behind it.
    pub fn play(
        &self,
        mut stop: u64,
        mut look: impl FnMut(State<'_>) -> Result<Option<u64>>,
    ) -> Result<(Warehouse, u64)> {
        let Self { file, part, reading } = self;
        reading.start_threads(file.len())?;
        let progress = Progress::new(|| file.len());
        let input = progress.reading(file.open(reading).map_err(|error| file.blame(error))?);
        let Puzzle { mut warehouse, moves: mut reader, skipped_lines, .. } =
            parse(input, &reading.options(*part)).map_err(|error| file.blame(error))?;
        progress.suspend(|| file.note_lines_above(skipped_lines));

        let (mut done, mut last, mut block) = (0, None, warehouse_woes::Moves::default());
        loop {
            if done == stop {
                let state = State { warehouse: &warehouse, moves: done, last };
                let Some(next) = progress.suspend(|| look(state))? else { break };
                stop = next;
            } else if block.is_empty() {
                let Some(next) = reader.next_block().map_err(|error| file.blame(error))? else {
                    progress.suspend(|| file.note_answers_below(reader.skipped_answers()));
                    if done == 0 {
                        progress.suspend(|| file.warn_of_no_moves());
                    }
                    break;
                };
                block = next;
            } else {
                // The last move goes by itself, so that the state can name it.
                let count = (stop - done).min(block.len() as u64);
                let (most, rest) = block.split_at(count as usize - 1);
                warehouse.apply(most);
                (last, block) = (rest.iter().next(), rest.split_at(1).1);
                last.map(|direction| warehouse.step(direction));
                done += count;
            }
        }
        Ok((warehouse, done))
    }

    /// Warns if the input ended after `done` moves, before the `wanted` one.
    pub fn warn_if_short(&self, done: u64, wanted: u64) {
        if 0 < done && done < wanted {
            report::warning(&format!("{}: the last move is number {done}", self.file.name()));
        }
    }
}
