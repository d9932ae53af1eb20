//! `solve_many` does not deadlock, however its inputs and its reports wait for one another.

use std::convert::Infallible;
use std::io::{self, Read, Write};
use std::sync::{Barrier, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;
use warehouse_woes::{Input, Options, Result, solve_many};

/// Runs `job` in a new pool. If it deadlocks, the test fails rather than hangs.
fn in_pool<T: Send + 'static>(threads: usize, job: impl FnOnce() -> T + Send + 'static) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(pool.install(job)));
    receiver.recv_timeout(Duration::from_secs(120)).expect("no deadlock and no panic")
}

/// Solves `count` inputs, and returns the number of moves in each.
fn moves_of<'a>(
    count: usize,
    open: impl Fn(&usize) -> Result<Input<'a>> + Sync,
    on_report: impl Fn() + Sync,
) -> Vec<u64> {
    let mut options = Options::default();
    let mut moves = Vec::new();
    // With short tasks, threads often wait for one another inside rayon.
    options.tuning.task = 1000;
    let Ok(()) = solve_many(0..count, &options, open, |_, result| {
        on_report();
        moves.push(result.unwrap().moves);
        Ok::<(), Infallible>(())
    });
    moves
}

/// Solves 16 pipes that one writer fills in turn, each with more than it can hold.
fn pipes_filled_in_turn() -> Vec<u64> {
    let pipe = |_| io::pipe().map(|(reader, writer)| (Mutex::new(Some(reader)), writer)).unwrap();
    let (readers, writers): (Vec<_>, Vec<_>) = (0..16).map(pipe).unzip();
    let text = format!("@O.\n{}", "<>".repeat(100_000));
    thread::spawn(move || writers.into_iter().try_for_each(|mut to| to.write_all(text.as_bytes())));
    let open = |&n: &usize| Ok(Input::from_reader(readers[n].lock().unwrap().take().unwrap()));
    moves_of(16, open, || ())
}

#[test]
fn one_writer_may_fill_the_pipes_in_turn() {
    for _ in 0..60 {
        assert_eq!(in_pool(8, pipes_filled_in_turn), [200_000; 16]);
    }
}

#[test]
fn pipes_are_solved_while_the_pools_other_threads_are_busy() {
    let moves = in_pool(4, || {
        let (_keep_busy, receiver) = mpsc::channel::<()>();
        let (started, has_started) = mpsc::channel();
        rayon::spawn(move || {
            started.send(()).unwrap();
            let _ = receiver.recv();
        });
        has_started.recv().unwrap();
        pipes_filled_in_turn()
    });
    assert_eq!(moves, [200_000; 16]);
}

/// As when `tee` fills several pipes: none of them ends unless all are being read.
#[test]
fn streams_are_read_side_by_side() {
    struct Meeting<'a>(&'a Barrier);
    impl Read for Meeting<'_> {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.wait();
            Ok(0)
        }
    }
    let moves = in_pool(3, || {
        let barrier = Barrier::new(3);
        let open =
            |_: &_| Ok(Input::from_reader(b"@.\n>".chain(Meeting(&barrier)).chain(&b"<"[..])));
        moves_of(3, open, || ())
    });
    assert_eq!(moves, [2; 3]);
}

#[test]
fn a_report_may_use_rayon() {
    let use_rayon = || {
        // This runs a job that is waiting in the pool, if there is one, as `join` may.
        rayon::yield_now();
        assert_eq!((0..100).into_par_iter().sum::<u32>(), 4950);
    };
    for _ in 0..200 {
        let open = |_: &_| Ok(Input::from_bytes(b"@O.\n>"));
        assert_eq!(in_pool(8, move || moves_of(32, open, use_rayon)), [1; 32]);
    }
}
