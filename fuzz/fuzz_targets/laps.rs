//! Lists of moves that are written many times, with glitches: skipping the repeats changes nothing.

#![no_main]

use warehouse_woes_fuzz::one_thread;
use warehouse_woes_fuzz::repeats::Repeats;

libfuzzer_sys::fuzz_target!(init: one_thread(), |repeats: Repeats| {
    repeats.check();
});
