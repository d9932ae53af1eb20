//! A progress bar on standard error: only on a terminal, and only once the work has taken half a
//! second.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use warehouse_woes::Input;

/// The bar appears only after this long.
const PATIENCE: Duration = Duration::from_millis(500);

/// The bar and the time when the work began, if standard error is a terminal.
pub struct Progress(Option<(ProgressBar, Instant)>);

impl Progress {
    /// `total` returns the number of bytes in the whole job, if that is known. It is called only if
    /// there will be a bar.
    pub fn new(total: impl FnOnce() -> Option<u64>) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let total = total();
            let template = match total {
                Some(_) => "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left",
                None => "{spinner} {decimal_bytes}  {decimal_bytes_per_sec}  {elapsed}",
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
            (bar.with_style(style), Instant::now())
        }))
    }

    fn add(&self, bytes: u64) {
        if let Some((bar, start)) = &self.0 {
            if bar.is_hidden() && start.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(bytes);
        }
    }

    /// Makes the bar advance as `input` is parsed.
    pub fn reading<'a>(&'a self, input: Input<'a>) -> Input<'a> {
        let mut before = 0;
        input.on_progress(move |done| self.add(done - std::mem::replace(&mut before, done)))
    }

    /// Makes the bar advance as bytes are written to `out`.
    pub fn writing<W: Write>(&self, out: W) -> impl Write {
        Counted(self, out)
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some((bar, _)) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((bar, _)) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

/// A writer that adds what it writes to the bar.
struct Counted<'a, W>(&'a Progress, W);

impl<W: Write> Write for Counted<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes).inspect(|&written| self.0.add(written as u64))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
