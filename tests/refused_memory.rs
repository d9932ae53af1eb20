//! Moves end the same when the system refuses their scratch memory, at whatever point it does.

mod reference;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use warehouse_woes::{Input, Moves, Options, parse};

thread_local! {
    /// Allocations that this thread is still granted.
    static GRANTS: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Grudging;

// SAFETY: every call is passed on to the system's allocator, or answered with a refusal.
unsafe impl GlobalAlloc for Grudging {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(left) = GRANTS.get().checked_sub(1) else { return std::ptr::null_mut() };
        GRANTS.set(left);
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
