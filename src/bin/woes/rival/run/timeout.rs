//! A timeout that does not run while `woes` is suspended.
//!
//! Ctrl-Z stops all our threads, but neither the clock nor the solver that we are waiting for.
//! After `fg`, a plain timeout could expire before our other threads have noticed that the solver
//! finished long ago.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// We wait in steps of this length.
const STEP: Duration = Duration::from_millis(50);
/// If a step takes longer than this, we were suspended in it, and it does not count.
const SUSPENDED: Duration = Duration::from_millis(150);

/// Waits for a message. Gives `None` once `limit` has passed, or all senders have gone.
pub fn receive<T>(receiver: &Receiver<T>, mut limit: Duration) -> Option<T> {
    while !limit.is_zero() {
        let start = Instant::now();
        match receiver.recv_timeout(limit.min(STEP)) {
            Err(RecvTimeoutError::Timeout) => {}
            result => return result.ok(),
        }
        let waited = start.elapsed();
        if waited < SUSPENDED {
            limit = limit.saturating_sub(waited);
        }
    }
    None
}
