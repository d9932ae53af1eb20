//! Any window, task, block and read size gives what the whole slice gives.

#![no_main]

use arbitrary::Unstructured;
use warehouse_woes_fuzz::sizes::Sizes;
use warehouse_woes_fuzz::{agree, one_thread};

libfuzzer_sys::fuzz_target!(init: one_thread(), |data: &[u8]| {
    // The sizes come last, so that a plain input serves as a seed.
    let (bytes, knobs) = data.split_at(data.len().saturating_sub(size_of::<Sizes>()));
    let sizes: Sizes = Unstructured::new(knobs).arbitrary().expect("any bytes will do");
    agree::at_any_size(bytes, &sizes.options(), sizes.read());
});
