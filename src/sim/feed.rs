//! Gives a simulator the [checked text](crate::Moves) of the moves, each piece in the way that
//! suits it.
//!
//! A *run* is any number of equal moves in a row. A long one is quickest to take all at once. Text
//! that keeps changing direction is quickest in the [move loop](super::scattered).
//!
//! ```text
//!   >>>>>>>>>>>>>>>> v <<<<<<<<<<<<<<< ^ v<^>>v^<^v>< v ^<>>^v<v<^^>v<>^v<<^>v>^ >
//!   run by run ────────────────────────┘ move loop ──┘ │ move loop, twice as far ┘ │
//!                                                      one run                     one run
//! ```
//!
//! After several short runs in a row we switch to the move loop. It gets a chunk of text, and then
//! one run is measured to see whether the text has changed its nature. The chunks keep doubling, so
//! hardly any runs of a random text are measured.
//!
//! The move loop stops in front of any push that is too large for it. That move is then the start
//! of the next run.
//!
//! While no box moves, the [table](super::table) may take a chunk in place of the move loop.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Simulator;
use crate::moves::is_move;
use crate::tuning::count_event;
use crate::vector::{Vector, first};

/// The bytes in the move loop's first chunk of text, and in its longest.
const FIRST_CHUNK: usize = 128;
const LONGEST_CHUNK: usize = 16 << 10;
/// After long runs, it takes this many very short ones in a row to switch to the move loop.
const SHORT_RUNS: usize = 8;

/// What is carried from one piece of text to the next. The last run of a piece may go on in the
/// next piece, so it is held back.
pub(crate) struct Feed {
    held: Run,
    /// The bytes of the recent runs, less `Tuning::short_run` for each. So long runs raise it, and
    /// short ones lower it. When a run would take it below zero, we switch to the move loop.
    surplus: usize,
    /// The bytes in the move loop's next chunk.
    chunk: usize,
}

#[derive(Default)]
struct Run {
    /// The character of its move.
    byte: u8,
    moves: usize,
    /// Its length in the text, separators included.
    bytes: usize,
}

impl Default for Feed {
    fn default() -> Self {
        Self { held: Run::default(), surplus: 0, chunk: FIRST_CHUNK }
    }
}

impl Feed {
    /// Makes the moves in `text`, but may hold back the last run of them.
    pub fn take(&mut self, simulator: &mut Simulator<'_>, text: &[u8]) {
        self.take_some(simulator, text, false);
    }

    /// Makes the moves in `text`, and holds none back.
    pub fn take_all(&mut self, simulator: &mut Simulator<'_>, text: &[u8]) {
        self.take_some(simulator, text, true);
    }

    fn take_some(&mut self, simulator: &mut Simulator<'_>, text: &[u8], all: bool) {
        simulator.bumps.make_slots(&simulator.grid);
        dispatch!(simulator.grid.level, simd => self.take_with(simd, simulator, text, all));
    }

    #[inline(always)]
    fn take_with<S: Simd>(
        &mut self,
        simd: S,
        simulator: &mut Simulator<'_>,
        mut text: &[u8],
        all: bool,
    ) {
        count_event!(simulator.grid.tuning, ran(simd.level()));
        let layout = simulator.grid.layout;
        let short = simulator.grid.tuning.short_run;
        // A run of this many moves has ended at a wall, whatever follows it.
        let longest_run = layout.rows.max(layout.columns);
        loop {
            if self.held.moves == 0 {
                let Some(&byte) = text.iter().find(|&&byte| is_move(byte)) else { return };
                self.held.byte = byte;
            }
            let (moves, bytes) = leading_run(simd, text, self.held.byte);
            self.held.moves += moves;
            self.held.bytes = self.held.bytes.saturating_add(bytes);
            text = &text[bytes..];
            if text.is_empty() && !all && self.held.moves < longest_run {
                return;
            }
            let run = std::mem::take(&mut self.held);
            simulator.take_run(simulator.deltas[usize::from(run.byte)], run.moves.min(longest_run));

            let recent = self.surplus.saturating_add(run.bytes);
            self.surplus = recent.saturating_sub(short).min(SHORT_RUNS * short);
            if recent < short {
                let done = match simulator.ledger.bytes_for_the_loop() {
                    Some(bytes) => {
                        simulator.run_scattered(&text[..text.len().min(self.chunk).min(bytes)])
                    }
                    None => simulator.run_table(text, self.chunk),
                };
                text = &text[done..];
                self.chunk = LONGEST_CHUNK.min(2 * self.chunk);
            } else if self.surplus == SHORT_RUNS * short {
                self.chunk = FIRST_CHUNK;
            }
        }
    }
}

/// Measures the run of the move `byte` at the start of `text`. Gives its number of moves, and the
/// number of bytes up to the first other move.
#[inline(always)]
fn leading_run<S: Simd>(simd: S, text: &[u8], byte: u8) -> (usize, usize) {
    let mut moves = 0;
    let mut bytes = 0;
    while bytes < text.len() {
        let vector = Vector::load(simd, &text[bytes..]);
        let same = vector.is_same_move(byte).to_bitmask();
        if same == !0 {
            moves += 64;
            bytes += 64;
            continue;
        }
        let len = (vector.is_checked_move().to_bitmask() & !same).trailing_zeros() as usize;
        moves += (same & first(len)).count_ones() as usize;
        bytes += len;
        if len < 64 {
            break;
        }
    }
    (moves, bytes.min(text.len()))
}
