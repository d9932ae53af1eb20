//! Ends the program with an error, rather than an abort, when even a small allocation is refused.
//!
//! The library returns an error if memory for a map or a buffer is refused. But under a limit such
//! as `ulimit -v`, the map and the buffers may just fit, and leave nothing for the next string or
//! task. Rust's answer to that is to abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

/// A refusal of this many bytes or more is left to the caller, which may be able to do without.
const LARGE: usize = 64 << 10;

/// The system's allocator, with [`exit_if_refused`] after each request.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: each method passes its arguments to `System`, and returns that result unless it exits.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: `System` asks for the same promises as our caller has made.
        exit_if_refused(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        exit_if_refused(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`, and all our memory came from `System`.
        exit_if_refused(unsafe { System.realloc(memory, layout, size) }, size)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Returns `memory`, the system's answer to a request for `size` bytes, or exits with code 1.
#[inline]
fn exit_if_refused(memory: *mut u8, size: usize) -> *mut u8 {
    if memory.is_null() && size < LARGE {
        // This bypasses `report`, which would allocate.
        let _ = io::stderr().write_all(b"error: out of memory\n");
        std::process::exit(1);
    }
    memory
}
