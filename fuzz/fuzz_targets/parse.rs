//! Any bytes: no panic, and the reference parser's answers or the kind and place of its fault.

#![no_main]

use warehouse_woes::Options;
use warehouse_woes::tuning::Isa;
use warehouse_woes_fuzz::{agree, one_thread};

libfuzzer_sys::fuzz_target!(init: one_thread(), |bytes: &[u8]| {
    let mut options = Options::default();
    options.tuning.isa = Isa::ALL[bytes.len() % Isa::ALL.len()];
    if let Some(solution) = agree::with_reference(bytes, &options) {
        // Only a fault shows how lines and columns were counted.
        agree::with_reference(&[bytes, b"?"].concat(), &options);
        // Once more, with a limit that falls inside the map or at its very end.
        let tiles = solution.rows * solution.columns;
        options.max_tiles = (tiles - bytes.len() % tiles) as u64;
        agree::with_reference(bytes, &options);
    }
});
