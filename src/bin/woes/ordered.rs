//! Works on many items in parallel, and reports them in order.
//!
//! Each thread takes the next item when it is free, so no more items are under way than there are
//! threads. A parallel iterator could start another one inside every `join`.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

/// Stops at the first error that `report` gives.
pub fn for_each<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    report: impl FnMut(&T, R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let taken = AtomicUsize::new(0);
    let queue = Mutex::new((0, BTreeMap::new(), report));
    let worker = |_| loop {
        let number = taken.fetch_add(1, Relaxed);
        let Some(item) = items.get(number) else { return Ok(()) };
        let result = work(item);
        let (next, waiting, report) = &mut *queue.lock().expect("no report panics");
        waiting.insert(number, result);
        while let Some(result) = waiting.remove(next) {
            report(&items[*next], result).inspect_err(|_| taken.store(items.len(), Relaxed))?;
            *next += 1;
        }
    };
    (0..rayon::current_num_threads().min(items.len())).into_par_iter().try_for_each(worker)
}
