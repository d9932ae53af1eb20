//! The system may refuse memory at any point. Moves end the same without their scratch memory, and
//! an input without its buffer is an error and not an abort.

mod reference;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;

use warehouse_woes::{
    ErrorKind, Input, Moves, Options, Part, Simulation, parse, solve, solve_many,
};

thread_local! {
    /// Allocations that this thread is still granted.
    static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
    /// The most bytes that this thread is granted in one allocation.
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Grudging;

// SAFETY: every call is passed on to the system's allocator, or answered with a refusal.
unsafe impl GlobalAlloc for Grudging {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if GRANTS.get() == 0 || layout.size() > LARGEST.get() {
            return std::ptr::null_mut();
        }
        GRANTS.set(GRANTS.get() - 1);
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

#[test]
fn a_fan_on_a_stack_is_lifted_with_any_number_of_allocations() {
    let row = |indent: usize, tiles: &str| format!("{:.<200}\n", ".".repeat(indent) + tiles);
    let crown: String = (1..70).rev().map(|n| row(90 - n, &"[]".repeat(n + 1))).collect();
    let map = row(0, "").repeat(150) + &crown + &row(90, "[]").repeat(40) + &row(90, "@");
    let text = "^v^^v".to_owned() + &"^".repeat(160);
    let plain = reference::parser::parse(map.as_bytes(), u64::MAX).unwrap().map;
    let expected = plain.after(text.as_bytes()).to_string();

    let mut options = Options::default();
    options.tuning.task = 1000;
    let start = parse(Input::from_bytes(map.as_bytes()), &options).unwrap().warehouse;
    let moves = Moves::parse(&text).unwrap();
    for grants in 0.. {
        let mut warehouse = start.clone();
        GRANTS.set(grants);
        warehouse.apply(moves);
        let unused = GRANTS.replace(usize::MAX);
        assert_eq!(warehouse.to_string(), expected, "with {grants} allocations");
        if unused > 0 {
            assert!(grants > 5, "the moves asked for memory");
            break;
        }
    }
}

#[test]
fn repeated_moves_are_simulated_where_there_is_no_memory_to_skip_them() {
    // Each round of ten moves pushes the box there and back. The last move is one more push.
    let moves = 10 * 3000 + 1;
    let text = format!(".......\n..@O...\n.......\n\n{}", ">^>>v<^<<v".repeat(3001));
    let mut options = Options::default();
    (options.part, options.tuning.first_reach) = (Some(Part::One), 16);
    let mut simulated = Vec::new();
    for grants in 0..100 {
        let mut simulation = Simulation::new(Input::from_bytes(text.as_bytes()), &options).unwrap();
        simulation.advance(1).unwrap();
        GRANTS.set(grants);
        let advanced = simulation.advance(moves - 1);
        GRANTS.set(usize::MAX);
        assert_eq!(advanced.unwrap(), moves - 1);
        let state = (simulation.sum(Part::One).unwrap(), simulation.pushes(Part::One).unwrap());
        assert_eq!(state, (104, 2 * 3000 + 1), "with {grants} allocations");
        simulated.push(simulation.finish().unwrap().part1_simulated);
    }
    assert!(simulated[0] >= moves && simulated[99] < moves / 10, "{simulated:?}");
}

#[test]
fn a_streams_buffer_and_a_small_files_may_be_refused() {
    let (text, options) = (format!("@O.\n{}", "<>".repeat(400_000)), Options::default());
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for largest in [40_000, 100_000, 400_000] {
        let results = pool.install(|| {
            LARGEST.set(largest);
            let mut results = vec![solve(Input::from_reader(text.as_bytes()), &options)];
            let keep = |_: &_, result| {
                results.push(result);
                Ok::<(), ()>(())
            };
            solve_many([file.path(); 2], &options, |path| Input::open(path), keep).unwrap();
            LARGEST.set(usize::MAX);
            results
        });
        assert_eq!(results.len(), 3);
        for result in results {
            assert!(matches!(result.unwrap_err().kind(), ErrorKind::OutOfMemory));
        }
    }
}
