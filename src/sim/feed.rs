//! Takes checked text through a simulator: long runs as sweeps, and the rest in the move loop.
//!
//! ```text
//!   >>>>>>>>>>>>>>>> v <<<<<<<<<<<<<<< ^ v<^>>v^<^v>< v ^<>>^v<v<^^>v<>^v<<^>v>^ >
//!   sweeps ────────────────────────────┘ loop ───────┘ │ loop, twice as far ────┘ │
//!                                                      one sweep                  one sweep
//! ```
//!
//! Long runs earn credit, and short ones use it up. With none left, the loop gets a *stretch* of
//! text, and after each stretch one run is measured again. So random text is hardly looked at.
//!
//! The loop stops in front of any large push. That too is then swept together with its run.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Simulator;
use crate::moves::is_move;
use crate::vector::{Vector, first};

/// Bytes in the first stretch, and in the longest.
const STRETCH: (usize, usize) = (128, 16 << 10);
/// Credit goes up to that for this many short runs.
const CREDIT: usize = 8;

/// How far the text has got. A run may go on in the next piece of text, so the last is held back.
pub(crate) struct Feed {
    /// How the run that is held back is written.
    byte: u8,
    /// Its moves, and its bytes.
    moves: usize,
    bytes: usize,
    /// In bytes.
    credit: usize,
    stretch: usize,
}

impl Default for Feed {
    fn default() -> Self {
        Self { byte: 0, moves: 0, bytes: 0, credit: 0, stretch: STRETCH.0 }
    }
}

impl Feed {
    /// Runs the moves in `text`, or all but the last run of them.
    pub fn take(&mut self, simulator: &mut Simulator<'_>, text: &[u8]) {
        dispatch!(simulator.grid.level, simd => self.take_with(simd, simulator, text, false));
    }

    /// Runs the moves in `text`, and holds none back.
    pub fn take_last(&mut self, simulator: &mut Simulator<'_>, text: &[u8]) {
        dispatch!(simulator.grid.level, simd => self.take_with(simd, simulator, text, true));
    }

    #[inline(always)]
    fn take_with<S: Simd>(
        &mut self,
        simd: S,
        simulator: &mut Simulator<'_>,
        mut text: &[u8],
        last: bool,
    ) {
        let (frame, short) = (simulator.grid.frame, simulator.grid.tuning.short_run);
        loop {
            if self.moves == 0 {
                let Some(&byte) = text.iter().find(|&&byte| is_move(byte)) else { return };
                self.byte = byte;
            }
            let (moves, bytes) = leading_run(simd, text, self.byte);
            (self.moves, self.bytes) = (self.moves + moves, self.bytes.saturating_add(bytes));
            text = &text[bytes..];
            // A run as long as the map has ended at a wall, whatever follows.
            if text.is_empty() && !last && self.moves < frame.rows.max(frame.columns) {
                return;
            }
            simulator.sweep(
                simulator.offsets[usize::from(self.byte)],
                self.moves.min(frame.rows.max(frame.columns)),
            );
            let earned = self.credit.saturating_add(self.bytes);
            (self.moves, self.bytes) = (0, 0);
            self.credit = earned.saturating_sub(short).min(CREDIT * short);
            if earned < short {
                text = &text[simulator.run_scattered(&text[..text.len().min(self.stretch)])..];
                self.stretch = STRETCH.1.min(2 * self.stretch);
            } else if self.credit == CREDIT * short {
                self.stretch = STRETCH.0;
            }
        }
    }
}

/// The moves at the start of `text` that are the same as `byte`, and the bytes up to the first other.
#[inline(always)]
fn leading_run<S: Simd>(simd: S, text: &[u8], byte: u8) -> (usize, usize) {
    let (mut moves, mut bytes) = (0, 0);
    while bytes < text.len() {
        let vector = Vector::load(simd, &text[bytes..]);
        let same = vector.is_same_move(byte).to_bitmask();
        if same == !0 {
            (moves, bytes) = (moves + 64, bytes + 64);
            continue;
        }
        let len = (vector.is_checked_move().to_bitmask() & !same).trailing_zeros() as usize;
        (moves, bytes) = (moves + (same & first(len)).count_ones() as usize, bytes + len);
        if len < 64 {
            break;
        }
    }
    (moves, bytes.min(text.len()))
}
