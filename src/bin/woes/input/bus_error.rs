//! If a mapped file is cut short, reading the bytes that it has lost raises `SIGBUS`. By default
//! that ends the program with "Bus error", which tells the user nothing.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::temporary::cleanup::WATCHES_SIGNALS;

const MESSAGE: &str = "\
error: the file changed while it was being read: it was cut short, or its storage failed
help: it may still be being written; with --no-mmap the error names the file
";

/// From now on, `SIGBUS` prints an error and ends the program with exit code 1.
pub fn report_as_an_error() {
    // SAFETY: `handle` does only what a signal handler may do.
    unsafe { libc::signal(libc::SIGBUS, handle as *const () as libc::sighandler_t) };
}

extern "C" fn handle(_signal: libc::c_int) {
    // Several threads may read the lost bytes. One that returns from here tries them again, and so
    // waits until the program has ended.
    static IS_HANDLED: AtomicBool = AtomicBool::new(false);
    if !IS_HANDLED.swap(true, Ordering::Relaxed) {
        // SAFETY: the call is async-signal-safe, and the pointer and length are `MESSAGE`'s.
        unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
        // If there may be temporary files, the thread that removes them gets this signal next, and
        // ends the program.
        if !WATCHES_SIGNALS.load(Ordering::Relaxed) {
            signal_hook::low_level::exit(1);
        }
    }
}
