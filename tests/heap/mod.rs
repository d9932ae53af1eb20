//! An allocator that measures the heap of each thread, and can refuse large requests.

// Each of the crates that include this module uses a part of it.
#![allow(dead_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The most bytes that this thread is granted in one allocation.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
    static HAS_REFUSED: Cell<bool> = const { Cell::new(false) };
    /// The bytes that this thread holds, less any that it has freed for others, and their peak.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Grudging;

// SAFETY: every call is passed on to the system's allocator, or answered with a refusal.
unsafe impl GlobalAlloc for Grudging {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            HAS_REFUSED.set(true);
            return std::ptr::null_mut();
        }
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: all memory came from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Grudging = Grudging;

/// Runs `job` with at most `largest` bytes to an allocation. It must ask for more at least once.
#[track_caller]
pub fn with_at_most<T>(largest: usize, job: impl FnOnce() -> T) -> T {
    HAS_REFUSED.set(false);
    LARGEST.set(largest);
    let output = job();
    LARGEST.set(usize::MAX);
    assert!(HAS_REFUSED.get(), "nothing was refused");
    output
}

/// Runs `job`, and gives the most bytes that it has held at once.
pub fn peak_of(job: impl FnOnce()) -> isize {
    let before = HELD.get();
    PEAK.set(before);
    job();
    PEAK.get() - before
}
