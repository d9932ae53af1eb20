//! Structured maps and moves: the packed simulator, with its shortcuts on, equals the reference.

#![no_main]

use warehouse_woes_fuzz::one_thread;
use warehouse_woes_fuzz::trial::Trial;

libfuzzer_sys::fuzz_target!(init: one_thread(), |trial: Trial| trial.check(None));
