//! The *status line* says how far `compare` or `bench` has got. It is drawn on standard error, and
//! only on a terminal.
//!
//! Unlike a [progress bar](super::progress), it is drawn only when [`show`] is called, which is
//! between two runs. So it takes no time from a run that is being timed. For the same reason it
//! appears at once: there may be no other chance before a long run ends.

use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

use crate::console::escape;

/// The line, while it is on the screen.
fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Draws the `text`, after a bar that is filled to `done` out of `total`.
pub fn show(done: u64, total: u64, text: &str) {
    let mut line = line();
    let bar = line.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{bar:12} {wide_msg}");
        ProgressBar::new(total).with_style(style.expect("the template is valid"))
    });
    bar.set_message(escape::text(text));
    bar.set_length(total);
    bar.set_position(done);
    bar.force_draw();
}

/// Takes the line off the screen until it is shown again. Call this before printing results.
pub fn clear() {
    if let Some(bar) = line().take() {
        bar.finish_and_clear();
    }
}

/// Takes the line off the screen while `print` runs.
pub fn suspend(print: impl FnOnce()) {
    match &*line() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
