//! Solves many inputs in parallel, and reports them in order.
//!
//! Each thread takes the next input when it is free, so no more are under way than there are
//! threads. A parallel iterator could start another one inside every `join`.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::{Input, Options, Result, Solution, solve};

/// Items taken at a time. It bounds the results that can wait behind a slow input.
const ROUND: usize = 4096;

/// Solves an input for each item, in parallel and in flat memory.
///
/// `open` runs on the thread that is to solve the input, since an [`Input`] cannot be sent to
/// another. `report` gets each item with its result, in the order of `items`. A bad input does not
/// stop the others; an error from `report` does, and is returned.
///
/// Where there are several items, a file under 1 MiB is read rather than mapped.
///
/// ```
/// use std::convert::Infallible;
/// use warehouse_woes::{Input, Options, solve_many};
///
/// let mut sums = Vec::new();
/// let Ok(()) = solve_many(
///     ["@O..\n>", "@O..\n>?", "@O..\n>>"],
///     &Options::default(),
///     |text| Ok(Input::from_bytes(text.as_bytes())),
///     |_, result| {
///         sums.push(result.ok().and_then(|solution| solution.part1));
///         Ok::<(), Infallible>(())
///     },
/// );
/// assert_eq!(sums, [Some(2), None, Some(3)]);
/// ```
pub fn solve_many<'a, T: Sync, E: Send>(
    items: impl IntoIterator<Item = T>,
    options: &Options,
    open: impl Fn(&T) -> Result<Input<'a>> + Sync,
    mut report: impl FnMut(&T, Result<Solution>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut items = items.into_iter().fuse();
    let mut round: Vec<T> = items.by_ref().take(ROUND).collect();
    if let [only] = &round[..] {
        return report(only, open(only).and_then(|input| solve(input, options)));
    }
    while !round.is_empty() {
        in_order(&round, |item| solve(open(item)?.among_many()?, options), &mut report)?;
        round.clear();
        round.extend(items.by_ref().take(ROUND));
    }
    Ok(())
}

fn in_order<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    report: impl FnMut(&T, R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let taken = AtomicUsize::new(0);
    let queue = Mutex::new((0, BTreeMap::new(), report));
    let worker = |_| loop {
        let number = taken.fetch_add(1, Relaxed);
        let Some(item) = items.get(number) else { return Ok(()) };
        let result = work(item);
        // If `report` has panicked, rayon passes that panic on.
        let Ok(mut queue) = queue.lock() else { return Ok(()) };
        let (next, waiting, report) = &mut *queue;
        waiting.insert(number, result);
        while let Some(result) = waiting.remove(next) {
            report(&items[*next], result).inspect_err(|_| taken.store(items.len(), Relaxed))?;
            *next += 1;
        }
    };
    (0..rayon::current_num_threads().min(items.len())).into_par_iter().try_for_each(worker)
}
