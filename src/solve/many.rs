//! Solves many inputs in parallel, and reports them in order.
//!
//! There is one *worker* for each thread of the pool: a rayon job that takes the next input, solves
//! it, and repeats. With a job for each input instead, a thread could start another input whenever
//! it waits in `rayon::join`, and there would be no bound on the memory in use.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use rayon::prelude::*;

use crate::{Input, Options, Result, Solution, solve};

/// The number of items that are taken from the iterator at a time, as one *batch*. It limits how
/// many results can pile up behind a slow input.
const BATCH: usize = 4096;

const NOT_POISONED: &str = "nothing panics under this lock";

/// Solves an input for each item, in parallel, in memory that does not grow with their number.
///
/// `open` runs on the thread that is to solve the input, since an [`Input`] cannot be sent to
/// another. `report` gets each item with its result, in the order of `items`. A bad input does not
/// stop the others; an error from `report` does, and is returned.
///
/// Items are taken from the iterator 4,096 at a time, before any of those is solved. Where there
/// are several, a file under 1 MiB is read rather than mapped.
///
/// The input that `open` gives cannot borrow from the item itself. So to solve texts in memory,
/// pass references as the items, such as a `&Vec<String>` and not the `Vec`.
///
/// ```
/// use std::io::{Write, stdout};
/// use warehouse_woes::{Input, Options, solve_many};
///
/// let paths = ["docs/example.txt", "absent.txt"];
/// let options = Options::default();
/// solve_many(paths, &options, |path| Input::open(path), |path, result| {
///     writeln!(stdout(), "{path}: {result:?}")
/// })?;
///
/// let texts = vec!["@O..\n>".to_string(), "@O..\n>?".to_string()];
/// let mut sums = Vec::new();
/// solve_many(&texts, &options, |&text| Ok(Input::from_bytes(text.as_bytes())), |_, result| {
///     sums.push(result.ok().and_then(|solution| solution.part1));
///     std::io::Result::Ok(())
/// })?;
/// assert_eq!(sums, [Some(2), None]);
/// # std::io::Result::Ok(())
/// ```
pub fn solve_many<'a, T: Sync, E: Send>(
    items: impl IntoIterator<Item = T>,
    options: &Options,
    open: impl Fn(&T) -> Result<Input<'a>> + Sync,
    mut report: impl FnMut(&T, Result<Solution>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut items = items.into_iter().fuse();
    let mut batch: Vec<T> = items.by_ref().take(BATCH).collect();
    if let [only] = &batch[..] {
        return report(only, open(only).and_then(|input| solve(input, options)));
    }
    while !batch.is_empty() {
        solve_batch(&batch, options, &open, &mut report)?;
        batch.clear();
        batch.extend(items.by_ref().take(BATCH));
    }
    Ok(())
}

fn solve_batch<'a, T: Sync, E: Send>(
    items: &[T],
    options: &Options,
    open: impl Fn(&T) -> Result<Input<'a>> + Sync,
    mut report: impl FnMut(&T, Result<Solution>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let workers = rayon::current_num_threads().min(items.len());
    let gate = StartGate::new(workers);
    let taken = AtomicUsize::new(0);
    let results = InOrder::new(|number, result| report(&items[number], result));
    let solve_item = |item| {
        let input = open(item)?;
        if input.may_have_writer() {
            gate.close();
        }
        solve(input.read_if_small()?, options)
    };
    (0..workers).into_par_iter().with_max_len(1).try_for_each(|_| {
        if !gate.enter() {
            return Ok(());
        }
        loop {
            let number = taken.fetch_add(1, Relaxed);
            let Some(item) = items.get(number) else { return Ok(()) };
            let stop_all_workers = |_: &E| taken.store(items.len(), Relaxed);
            results.add(number, solve_item(item)).inspect_err(stop_all_workers)?;
        }
    })
}

/// Keeps a worker from starting while a pipe is being solved, which could deadlock.
///
/// A thread that waits inside rayon runs other jobs meanwhile, and cannot go back to its own until
/// they end. Suppose that a thread is busy with one FIFO, and picks up a worker that has not
/// started yet. That worker blocks in opening the next FIFO, because their common writer is still
/// waiting for the first to be read. So the gate is closed before a pipe is solved, and no worker
/// starts later.
struct StartGate {
    /// The number of workers that may still start. It is 0 once the gate is closed.
    expected: Mutex<usize>,
    all_started: Condvar,
}

impl StartGate {
    /// How long [`StartGate::close`] waits for the workers. An idle thread starts one much sooner.
    /// The limit is for a pool whose other threads are busy; we then go on without them.
    const PATIENCE: Duration = Duration::from_millis(100);

    fn new(workers: usize) -> Self {
        Self { expected: Mutex::new(workers), all_started: Condvar::new() }
    }

    /// Lets a worker start. Returns false if it has come too late.
    fn enter(&self) -> bool {
        let mut expected = self.expected.lock().expect(NOT_POISONED);
        let Some(others) = expected.checked_sub(1) else { return false };
        *expected = others;
        if others == 0 {
            self.all_started.notify_all();
        }
        true
    }

    /// Waits for the other workers to start, and shuts out any that do not.
    fn close(&self) {
        let expected = self.expected.lock().expect(NOT_POISONED);
        // Even a wait that ends at once reads the clock, and WebAssembly may have none.
        if *expected == 0 {
            return;
        }
        let waited = self.all_started.wait_timeout_while(expected, Self::PATIENCE, |n| *n > 0);
        *waited.expect(NOT_POISONED).0 = 0;
    }
}

/// Takes numbered results in any order, and passes them to `report` in the order of their numbers.
///
/// No thread is set aside for that, and no worker waits for its turn. A worker leaves its result in
/// the [`Backlog`]. If `report` lies there too, the worker takes it out, reports results while the
/// next one is at hand, and puts it back. If `report` is out, the worker goes on to its next
/// input. Its result is not forgotten, because whoever has `report` looks for the next result and
/// puts `report` back under one and the same lock.
struct InOrder<F>(Mutex<Backlog<F>>);

struct Backlog<F> {
    /// The number of the result to report next.
    next: usize,
    waiting: BTreeMap<usize, Result<Solution>>,
    /// This is `None` while a worker is calling it, and for good once it has failed.
    report: Option<F>,
}

impl<E, F: FnMut(usize, Result<Solution>) -> Result<(), E>> InOrder<F> {
    fn new(report: F) -> Self {
        Self(Mutex::new(Backlog { next: 0, waiting: BTreeMap::new(), report: Some(report) }))
    }

    /// Adds a result, and reports all whose turn has come, unless another worker is doing so.
    fn add(&self, number: usize, result: Result<Solution>) -> Result<(), E> {
        let mut backlog = self.0.lock().expect(NOT_POISONED);
        backlog.waiting.insert(number, result);
        let Some(mut report) = backlog.report.take() else { return Ok(()) };
        loop {
            let next = backlog.next;
            let Some(result) = backlog.waiting.remove(&next) else { break };
            backlog.next += 1;
            // `report` runs without the lock. If it uses rayon, this thread may pick up another
            // worker meanwhile, and that one needs the lock too.
            drop(backlog);
            report(next, result)?;
            backlog = self.0.lock().expect(NOT_POISONED);
        }
        backlog.report = Some(report);
        Ok(())
    }
}
