//! The system may refuse memory. Moves end the same without the lift's list, the table and the
//! laps' memory, and an input without its buffer is an error and not an abort. A clone asks for
//! little.

mod heap;
mod reference;

use std::io::Write;

use heap::{peak_of, with_at_most};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use warehouse_woes::tuning::{Counters, Event};
use warehouse_woes::{
    ErrorKind, Input, Moves, Options, Part, Simulation, Warehouse, parse, solve, solve_many,
};

#[test]
fn a_fan_is_pushed_move_by_move_where_there_is_no_memory_to_lift_it() {
    let row = |indent: usize, tiles: &str| format!("{:.<200}\n", ".".repeat(indent) + tiles);
    let crown: String = (1..70).rev().map(|n| row(90 - n, &"[]".repeat(n + 1))).collect();
    let map = row(0, "").repeat(150) + &crown + &row(90, "[]").repeat(400) + &row(90, "@");
    let text = "^".repeat(160);
    let plain = reference::parser::parse(map.as_bytes(), u64::MAX).unwrap().map;

    let mut warehouse: Warehouse = map.parse().unwrap();
    let moves = Moves::parse(&text).unwrap();
    // This makes the other caches, so that what is refused is the lift's.
    warehouse.apply(Moves::default());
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

fn drawn_from(bag: &[u8], count: usize) -> String {
    let mut random = Pcg32::seed_from_u64(15);
    (0..count).map(|_| char::from(bag[random.next_u32() as usize % bag.len()])).collect()
}

#[test]
fn a_robot_in_a_pocket_goes_on_where_there_is_no_memory_for_the_table() {
    let map = "......\n.O@O..\n......\n......\n";
    let text = drawn_from(b"^<>>>vvv", 100_000) + &drawn_from(b"^^^<<<>v", 100_000);
    let plain = reference::parser::parse(map.as_bytes(), u64::MAX).unwrap().map;
    let expected = plain.after(text.as_bytes()).to_string();
    let moves = Moves::parse(&text).unwrap();

    let mut warehouse: Warehouse = map.parse().unwrap();
    with_at_most(4096, || warehouse.apply(moves));
    assert_eq!(warehouse.to_string(), expected);
}

/// On open floor the robot keeps finding new tiles, and with no price the table never gives way.
#[test]
fn a_full_table_takes_under_4_mib_and_cannot_grow_where_that_is_refused() {
    let row = ".".repeat(600) + "\n";
    let map = row.repeat(300) + &row.replacen('.', "@", 1) + &row.repeat(300);
    let text = drawn_from(b"^v<>", 400_000);
    let moves = Moves::parse(&text).unwrap();
    let counters: &Counters = Box::leak(Box::default());
    let mut options = Options::default();
    options.tuning.table_price = 0;
    options.tuning.counters = Some(counters);
    let mut warehouse = parse(Input::from_bytes(map.as_bytes()), &options).unwrap().warehouse;
    let mut refused = warehouse.clone();

    let peak = peak_of(|| warehouse.apply(moves));
    assert!(counters.count(Event::TableFull) > 0);
    assert!((2 << 20..4 << 20).contains(&peak), "{peak} bytes");
    with_at_most(100_000, || refused.apply(moves));
    assert_eq!(refused, warehouse);
}

#[test]
fn a_clone_copies_no_cache() {
    let map = "............\n".repeat(5) + ".O@.........\n";
    let mut warehouse: Warehouse = map.parse().unwrap();
    let bytes_of_a_clone = |warehouse: &Warehouse| {
        size_of::<Warehouse>() as isize + peak_of(|| drop(std::hint::black_box(warehouse.clone())))
    };
    let fresh = bytes_of_a_clone(&warehouse);
    let text = drawn_from(b"^<>>>vvv", 100_000);
    let caches = peak_of(|| warehouse.apply(Moves::parse(&text).unwrap()));
    assert!(caches > 32 << 10, "{caches} bytes");
    assert_eq!(bytes_of_a_clone(&warehouse), fresh);
    assert!(fresh < 2000, "{fresh} bytes");
}
