//! The system may refuse memory. Moves end the same without the lift's list and the laps' memory,
//! and an input without its buffer is an error and not an abort.

mod reference;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;

use warehouse_woes::{
    ErrorKind, Input, Moves, Options, Part, Simulation, Warehouse, solve, solve_many,
};

thread_local! {
    /// The most bytes that this thread is granted in one allocation.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
    static HAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

struct Grudging;

// SAFETY: every call is passed on to the system's allocator, or answered with a refusal.
unsafe impl GlobalAlloc for Grudging {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            HAS_REFUSED.set(true);
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: all memory came from `System`.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Grudging = Grudging;

/// Runs `job` with at most `largest` bytes to an allocation. It must ask for more at least once.
#[track_caller]
fn with_at_most<T>(largest: usize, job: impl FnOnce() -> T) -> T {
    HAS_REFUSED.set(false);
    LARGEST.set(largest);
    let output = job();
    LARGEST.set(usize::MAX);
    assert!(HAS_REFUSED.get(), "nothing was refused");
    output
}

#[test]
fn a_fan_is_pushed_move_by_move_where_there_is_no_memory_to_lift_it() {
    let row = |indent: usize, tiles: &str| format!("{:.<200}\n", ".".repeat(indent) + tiles);
    let crown: String = (1..70).rev().map(|n| row(90 - n, &"[]".repeat(n + 1))).collect();
    let map = row(0, "").repeat(150) + &crown + &row(90, "[]").repeat(400) + &row(90, "@");
    let text = "^".repeat(160);
    let plain = reference::parser::parse(map.as_bytes(), u64::MAX).unwrap().map;

    let mut warehouse: Warehouse = map.parse().unwrap();
    let moves = Moves::parse(&text).unwrap();
    with_at_most(4096, || warehouse.apply(moves));
    assert_eq!(warehouse.to_string(), plain.after(text.as_bytes()).to_string());
}

#[test]
fn repeated_moves_are_simulated_where_there_is_no_memory_to_skip_them() {
    // Each round of ten moves pushes the box there and back. The last move is one more push.
    let moves = 10 * 30_000 + 1;
    let rounds = ">^>>v<^<<v".repeat(30_001);
    // What is refused is first the sample of the text, and then the copy of the long rows.
    for (columns, first_reach) in [(7, 4096), (9000, 16)] {
        let map = ["", "..@O", ""].map(|tiles| format!("{tiles:.<columns$}\n")).concat();
        let text = map + &rounds;
        let mut options = Options::default();
        options.part = Some(Part::One);
        options.tuning.first_reach = first_reach;
        let mut simulation = Simulation::new(Input::from_bytes(text.as_bytes()), &options).unwrap();
        simulation.advance(1).unwrap();
        assert_eq!(with_at_most(4096, || simulation.advance(moves - 1)).unwrap(), moves - 1);
        let state = (simulation.sum(Part::One).unwrap(), simulation.pushes(Part::One).unwrap());
        assert_eq!(state, (104, 2 * 30_000 + 1));
        assert!(simulation.finish().unwrap().part1_simulated >= moves);

        let with_memory = solve(Input::from_bytes(text.as_bytes()), &options).unwrap();
        assert!(with_memory.part1_simulated < moves / 2);
    }
}

#[test]
fn a_streams_buffer_and_a_small_files_may_be_refused() {
    let text = format!("@O.\n{}", "<>".repeat(400_000));
    let options = Options::default();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let solve_three = || {
        let mut results = vec![solve(Input::from_reader(text.as_bytes()), &options)];
        let keep = |_: &_, result| {
            results.push(result);
            Ok::<(), ()>(())
        };
        solve_many([file.path(); 2], &options, |path| Input::open(path), keep).unwrap();
        results
    };
    for largest in [40_000, 100_000, 400_000] {
        let results = pool.install(|| with_at_most(largest, solve_three));
        assert_eq!(results.len(), 3);
        for result in results {
            assert!(matches!(result.unwrap_err().kind(), ErrorKind::OutOfMemory));
        }
    }
}
