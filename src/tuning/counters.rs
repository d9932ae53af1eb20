//! Counts how often each fast path is taken. A fast path gives the same answers as a slow one, so
//! without these counts a test could pass and never have reached the code that it is for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Level;

/// A path through the code. The file that counts it is named here, and describes it.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// `parse/map.rs`: a band of rows was parsed in parallel with others.
    BandsInParallel,
    /// `parse/map.rs`: several short rows were parsed from one SIMD vector.
    ShortRowsTogether,
    /// `grid/demand/mod.rs`: a band of rows was loaded into a grid.
    BandLoaded,
    /// `grid/store.rs`: a grid's memory grew by remapping.
    StoreRemapped,
    /// `grid/sum.rs`: a sum went on past its first `Tuning::sum_words` words.
    SumContinued,
    /// `grid/ray.rs`: empty rows were passed without being read.
    PatchSkipped,
    /// `sim/scattered.rs`: a push at the side of a word was decided at the second try.
    PushTriedAgain,
    /// `sim/scattered.rs`: the moves of a cornered robot were taken for as long as they met walls.
    StayedInACorner,
    /// `sim/form.rs`: the move loop changed to its crowded form.
    ChangedToCrowded,
    /// As `ChangedToCrowded`, for the lean form.
    ChangedToLean,
    /// As `ChangedToCrowded`, for the walled form.
    ChangedToWalled,
    /// `sim/table.rs`: groups of moves were taken from the table.
    TableHit,
    /// `sim/table.rs`: the table stopped in front of a group that pushes a box.
    PushInAGroup,
    /// `sim/table.rs`: the table was emptied, because it had no room for another tile.
    TableFull,
    /// `sim/table.rs`: the table took all of a text but the last byte or two.
    TextEndedInAGroup,
    /// `sim/bumps.rs`: a push was known to be blocked without a search.
    BumpRecalled,
    /// `sim/chain.rs`: a search began at the known end of a line of boxes.
    ChainResumed,
    /// `sim/chain.rs`: a line of boxes was pushed by several moves at once.
    ChainPushedFar,
    /// `sim/fan/shift.rs`: a search jumped over a known stack.
    StackJumped,
    /// `sim/fan/frontier.rs`: the boxes of a push lay in separate ranges of words.
    FrontierSplit,
    /// `sim/fan/lift.rs`: wide boxes were pushed up or down by several moves at once.
    FanLifted,
    /// `sim/settle.rs`: a search for a possible push gave up at `Tuning::settle_reach`.
    SettleCapped,
    /// `sim/runner.rs`: repeated moves were skipped, because they lead back to an earlier state.
    CycleSkipped,
    /// `sim/feed.rs`: moves were simulated by the code that was compiled for SSE4.2.
    RanSse42,
    /// As `RanSse42`, for AVX2.
    RanAvx2,
    /// As `RanSse42`, for AVX-512.
    RanAvx512,
    /// As `RanSse42`, for any other instruction set.
    RanPortable,
}

impl Event {
    /// The event for moves that are simulated at this `level`.
    pub(crate) fn ran(level: Level) -> Self {
        match level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => Self::RanSse42,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => Self::RanAvx2,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => Self::RanAvx512,
            _ => Self::RanPortable,
        }
    }
}

/// How often each [`Event`] has happened.
#[derive(Debug, Default)]
pub struct Counters([AtomicU64; Event::RanPortable as usize + 1]);

impl Counters {
    pub(crate) fn add(&self, event: Event) {
        self.0[event as usize].fetch_add(1, Relaxed);
    }

    /// The count of one event.
    pub fn count(&self, event: Event) -> u64 {
        self.0[event as usize].load(Relaxed)
    }
}
