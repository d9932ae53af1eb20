//! Skips repeated moves, exactly.
//!
//! Large inputs are often one list of moves, a *lap*, written many times. Such an input soon falls
//! into a *cycle*: after some number of laps, every box and the robot are where they were before.
//!
//! ```text
//!   text     prelude │ lap │ lap │ lap │ lap │ lap │ lap │ lap │ la⋯ other moves
//!   state            A     B     C     D     C     D     C     D
//!                    └─ simulated ───────────┘└─ skipped ┘└─ simulated ───────▶
//! ```
//!
//! If the state is the same at two points, and the text after the second repeats the text between
//! them, then that text leads to the same state again. It changes only the counts of moves and
//! pushes. No hash is involved: both the text and the state are compared in full.
//!
//! | File | What it finds |
//! |---|---|
//! | [`finder`] | The lap, and for how long the text repeats it; once for both parts |
//! | [`period`] | The length of the lap in a sample of the text |
//! | [`cycle`] | The cycle in the states of one part of the puzzle |
//!
//! Once a part has a cycle, it only counts the bytes that go by. When the text stops repeating, or
//! the caller asks about the state, it drops all whole cycles and simulates the rest from a copy of
//! the lap.

mod cycle;
mod finder;
mod period;

pub(super) use cycle::{Cycle, CycleSearch};
pub(crate) use finder::{LapFinder, Piece};
