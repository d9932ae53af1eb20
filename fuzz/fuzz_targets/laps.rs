//! Lists of moves that are written many times, with glitches: skipping the repeats changes nothing.

#![no_main]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use warehouse_woes_fuzz::one_thread;
use warehouse_woes_fuzz::repeats::Repeats;

/// A long series of these would mean that the target no longer tests what it is for.
static RUNS_WITHOUT_A_SKIP: AtomicU32 = AtomicU32::new(0);

libfuzzer_sys::fuzz_target!(init: one_thread(), |repeats: Repeats| {
    if repeats.check() {
        RUNS_WITHOUT_A_SKIP.store(0, Relaxed);
    }
    assert!(RUNS_WITHOUT_A_SKIP.fetch_add(1, Relaxed) < 100_000, "no laps are being skipped");
});
