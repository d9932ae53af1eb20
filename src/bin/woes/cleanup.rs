//! Tidying that must happen even on Ctrl-C or `kill`, when no destructor runs.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Chores {
    waiting: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
    #[cfg(unix)]
    signals_watched: bool,
}

fn chores() -> MutexGuard<'static, Chores> {
    static CHORES: Mutex<Chores> = Mutex::new(Chores {
        waiting: BTreeMap::new(),
        #[cfg(unix)]
        signals_watched: false,
    });
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A chore that is done when this is dropped, or when a signal ends the program.
pub struct Cleanup(u64);

/// Makes something and its chore in one go, so that no signal falls between the two.
pub fn guard<T, C: FnOnce() + Send + 'static>(
    make: impl FnOnce() -> io::Result<(T, C)>,
) -> io::Result<(T, Cleanup)> {
    let mut chores = chores();
    #[cfg(unix)]
    if !chores.signals_watched {
        watch_signals()?;
        chores.signals_watched = true;
    }
    let (made, chore) = make()?;
    let id = chores.waiting.last_key_value().map_or(0, |(id, _)| id + 1);
    chores.waiting.insert(id, Box::new(chore));
    Ok((made, Cleanup(id)))
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut chores = chores();
        if let Some(chore) = chores.waiting.remove(&self.0) {
            chore();
        }
    }
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // A signal that is ignored, as under `nohup`, stays ignored.
    let heeded = |&signal: &i32| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter().filter(heeded);
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    let watch = move || {
        // Once caught, a file size limit is a failed write like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            let mut chores = chores();
            while let Some((_, chore)) = chores.waiting.pop_last() {
                chore();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
