//! A `Simulation` stops at any places on a map of many bands of rows, from a file or from a stream,
//! and shows there what the reference shows.

#![no_main]

use warehouse_woes_fuzz::one_thread;
use warehouse_woes_fuzz::trial::StopTrial;

libfuzzer_sys::fuzz_target!(init: one_thread(), |trial: StopTrial| trial.check(None));
