//! What the fuzz targets share.

#[path = "../tests/reference/mod.rs"]
mod reference;

pub use reference::{agree, repeats, sizes, trial};

/// Runs rayon's tasks on the fuzzer's own thread. They are cut the same way, but coverage repeats
/// and no time goes into waking threads.
pub fn one_thread() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("no pool has been started yet");
}
