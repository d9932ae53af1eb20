//! If the system refuses the memory for an input's buffer, that is an error and not an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;

use warehouse_woes::{ErrorKind, Input, Options, solve, solve_many};

thread_local! {
    /// The most bytes that this thread is granted in one allocation.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Capped;

// SAFETY: the memory is the system allocator's, and a null pointer is how an allocator refuses.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            return std::ptr::null_mut();
        }
        // SAFETY: `layout` is valid, by this method's own contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` got `pointer` from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Capped = Capped;

#[test]
fn a_streams_buffer_and_a_small_files_may_be_refused() {
    let (text, options) = (format!("@O.\n{}", "<>".repeat(400_000)), Options::default());
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for largest in [40_000, 100_000, 400_000] {
        let results = pool.install(|| {
            LARGEST.set(largest);
            let mut results = vec![solve(Input::from_reader(text.as_bytes()), &options)];
            let keep = |_: &_, result| {
                results.push(result);
                Ok::<(), ()>(())
            };
            solve_many([file.path(); 2], &options, |path| Input::open(path), keep).unwrap();
            LARGEST.set(usize::MAX);
            results
        });
        assert_eq!(results.len(), 3);
        for result in results {
            assert!(matches!(result.unwrap_err().kind(), ErrorKind::OutOfMemory));
        }
    }
}
