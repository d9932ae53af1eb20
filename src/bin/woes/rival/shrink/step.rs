//! The steps of [shrinking](super), as the status line names them.

use crate::console::status;
use crate::rival::deadline::Deadline;

/// The steps in their order. Those between the first and the last are taken again and again.
#[derive(Clone, Copy)]
pub enum Step {
    Confirm,
    CutTheTail,
    SkipTheStart,
    DropMoves,
    ClearTiles,
    Crop,
    TestTheCause,
}

impl Step {
    pub fn show(self, deadline: Deadline) {
        let what = match self {
            Self::Confirm => "confirming the fault",
            Self::CutTheTail => "cutting the last moves",
            Self::SkipTheStart => "cutting the first moves",
            Self::DropMoves => "dropping moves",
            Self::ClearTiles => "clearing tiles",
            Self::Crop => "cropping the map",
            Self::TestTheCause => "testing the cause",
        };
        let done = self as u64;
        let total = Self::TestTheCause as u64 + 1;
        let seconds = deadline.time_left().as_secs() + 1;
        let text =
            format!("shrinking, step {} of {total}: {what}; up to {seconds} s left", done + 1);
        status::show(done, total, &text);
    }
}
