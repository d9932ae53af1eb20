//! Removes temporary files and kills child processes, even on Ctrl-C or `kill`, when no destructor
//! runs. Each such task is registered here as an *action*.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The actions that have not been taken yet, numbered in the order that they were added.
type Pending = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

/// Whether a thread is waiting to take the actions when a signal comes.
pub static WATCHES_SIGNALS: AtomicBool = AtomicBool::new(false);

fn pending() -> MutexGuard<'static, Pending> {
    static PENDING: Mutex<Pending> = Mutex::new(BTreeMap::new());
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An action that is taken when this value is dropped, or when a signal ends the program.
pub struct Cleanup(u64);

/// Runs `make`, which creates something and returns it with the action that removes it. A signal
/// that comes meanwhile is acted on only once that action has been registered.
pub fn guard<T, C: FnOnce() + Send + 'static>(
    make: impl FnOnce() -> io::Result<(T, C)>,
) -> io::Result<(T, Cleanup)> {
    let mut pending = pending();
    if !WATCHES_SIGNALS.load(Ordering::Relaxed) {
        watch_signals()?;
        WATCHES_SIGNALS.store(true, Ordering::Relaxed);
    }
    let (made, action) = make()?;
    let id = pending.last_key_value().map_or(0, |(id, _)| id + 1);
    pending.insert(id, Box::new(action));
    Ok((made, Cleanup(id)))
}

/// Runs `work`, and delays the handling of any signal until it is done. `work` must not make or
/// drop a [`Cleanup`].
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _pending = pending();
    work()
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut pending = pending();
        if let Some(action) = pending.remove(&self.0) {
            action();
        }
    }
}

/// Takes the pending actions, the newest first. The caller holds on to the result until the program
/// has ended, so that no other thread makes anything new.
fn take_all_actions() -> MutexGuard<'static, Pending> {
    let mut pending = pending();
    while let Some((_, action)) = pending.pop_last() {
        action();
    }
    pending
}

/// Has Ctrl-C, or the closing of the console, take the pending actions and then end the program.
#[cfg(windows)]
fn watch_signals() -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let on_signal = || {
        let _pending = take_all_actions();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    };
    ctrlc::set_handler(on_signal).map_err(io::Error::other)
}

/// Starts a thread that, on a fatal signal, takes the pending actions and then ends the program.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGBUS, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // A signal that is ignored, as under `nohup`, stays ignored.
    let heeded = |&signal: &i32| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
    let fatal = [SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(heeded);
    // SIGXFSZ and SIGCHLD are caught only to change their effect. With SIGXFSZ caught, passing the
    // limit on file size is a failed write, and does not kill us. SIGCHLD may have been set to be
    // ignored by our parent, and then the system would throw away the exit status of our children.
    let harmless = [SIGXFSZ, SIGCHLD];
    let mut signals = signal_hook::iterator::Signals::new(fatal.chain(harmless))?;
    let watch = move || {
        if let Some(signal) = signals.forever().find(|signal| !harmless.contains(signal)) {
            let _pending = take_all_actions();
            if signal == SIGBUS {
                // The handler in `bus_error` has reported this as an error in the input.
                signal_hook::low_level::exit(1);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
