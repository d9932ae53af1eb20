//! Tidying that must happen even on Ctrl-C or `kill`, when no destructor runs.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Chores = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());

fn chores() -> MutexGuard<'static, Chores> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A chore that is done when this is dropped, or when a signal ends the program.
pub struct Cleanup(u64);

/// Makes something and its chore in one go, so that no signal falls between the two.
pub fn guard<T, E, C: FnOnce() + Send + 'static>(
    make: impl FnOnce() -> Result<(T, C), E>,
) -> Result<(T, Cleanup), E> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // This fails where a signal is ignored, as under `nohup`, and that is to be respected.
        let _ = ctrlc::try_set_handler(|| {
            let mut chores = chores();
            while let Some((_, chore)) = chores.pop_last() {
                chore();
            }
            std::process::exit(130);
        });
    });
    let mut chores = chores();
    let (made, chore) = make()?;
    let id = chores.last_key_value().map_or(0, |(id, _)| id + 1);
    chores.insert(id, Box::new(chore));
    Ok((made, Cleanup(id)))
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut chores = chores();
        if let Some(chore) = chores.remove(&self.0) {
            chore();
        }
    }
}
