//! The table for a robot that is hemmed in is seen to run, and gives the reference's map.

use arbitrary::{Arbitrary, Unstructured};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use warehouse_woes::tuning::{Counters, Event};
use warehouse_woes::{Input, Options, Part, Simulation, solve};

use crate::reference::replay;
use crate::reference::simulator::Map;
use crate::reference::sizes::Sizes;
use crate::reference::trial::{StopTrial, Trial};
use crate::reference::watch::{Stop, at_every_stop};
use crate::strategies::{fuzzed, map_of, maps, seeded, watch};

const EVENTS: [Event; 4] =
    [Event::TableHit, Event::PushInAGroup, Event::TableFull, Event::TextEndedInAGroup];

#[track_caller]
fn assert_each_event(counters: &Counters, least: u64) {
    let counts = EVENTS.map(|event| counters.count(event));
    assert!(counts.iter().all(|&count| count >= least), "{EVENTS:?}: {counts:?}");
}

/// Moves that lean one way and then another, some with separators among them.
fn winds() -> impl Strategy<Value = Vec<u8>> {
    let bags = select(&["^<>>>vvV", "^^^<<<>v", ">v", "^<", "^^>>v<,,,,", "^v<>\n"][..]);
    let wind = (bags, 0..700_usize).prop_flat_map(|(bag, len)| vec(select(bag.as_bytes()), len));
    vec(wind, 1..6).prop_map(|winds| winds.concat())
}

/// Options with which the table is tried at every chance.
fn eager(sizes: &Sizes, counters: &'static Counters) -> Options {
    let mut options = sizes.options();
    options.tuning.short_run = 14;
    options.tuning.table_price = 0;
    options.tuning.quiet_bytes = options.tuning.quiet_bytes.min(8);
    options.tuning.counters = Some(counters);
    options
}

#[test]
fn leaning_moves_give_the_references_map_after_every_block() {
    let counters = watch(&mut Options::default());
    proptest!(seeded(96), |(map in maps(), moves in winds(), block in 20..120_usize, sizes in fuzzed::<Sizes>())| {
        for part in [Part::One, Part::Two] {
            let mut options = eager(&sizes, counters);
            options.part = Some(part);
            replay::on_every_tile(&map, &moves, block, &options);
        }
    });
    assert_each_event(counters, 20);
}

#[test]
fn a_simulation_shows_the_references_state_wherever_it_stops() {
    let counters = watch(&mut Options::default());
    proptest!(seeded(96), |(map in maps(), moves in winds(), stops in fuzzed::<[Stop; 8]>(), sizes in fuzzed::<Sizes>())| {
        let mut options = eager(&sizes, counters);
        options.track_robot = true;
        at_every_stop(Input::from_bytes(&map.text(&moves)), (&map, &moves), &stops, &options);
    });
    assert_each_event(counters, 20);
}

#[test]
fn the_seeds_of_both_fuzz_targets_reach_every_part_of_the_table() {
    let simulate = watch(&mut Options::default());
    let stops = watch(&mut Options::default());
    for seed in std::fs::read_dir("fuzz/seeds/sketches").unwrap() {
        let bytes = std::fs::read(seed.unwrap().path()).unwrap();
        Trial::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap().check(Some(simulate));
        StopTrial::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap().check(Some(stops));
    }
    assert_each_event(simulate, 1);
    assert_each_event(stops, 1);
}

/// The robot is held in the corner by a box, until it walks round and pushes the box behind that
/// one away. Each shift puts the pushes at another place in their groups.
#[test]
fn a_blocked_push_is_tried_again_once_its_blocker_has_moved() {
    let map = map_of(["....", "@OO#", "....", "...."]);
    for shift in 0..3 {
        let hemmed_in = "><".repeat(200);
        let moves = format!("{hemmed_in}{}^>>v^<<v{hemmed_in}", ",".repeat(shift));
        let mut options = Options::default();
        options.tuning.table_price = 0;
        options.tuning.quiet_bytes = 4;
        let counters = watch(&mut options);
        replay::on_every_tile(&map, moves.as_bytes(), moves.len(), &options);
        assert_eq!(map.clone().apply(moves.as_bytes()), 2);
        assert!(counters.count(Event::PushInAGroup) > 0);
    }
}

/// Solves part 1 with the usual tuning, and says how often the table was used.
fn usual_hits(map: &Map, moves: &[u8]) -> u64 {
    let mut options = Options::default();
    options.part = Some(Part::One);
    options.simulate_all = true;
    let counters = watch(&mut options);
    let solution = solve(Input::from_bytes(&map.text(moves)), &options).unwrap();
    assert_eq!(solution.part1, Some(map.clone().after(moves).gps_sum()));
    assert_eq!(solution.part1_simulated, solution.moves);
    counters.count(Event::TableHit)
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn with_the_usual_tuning_only_a_long_stay_in_a_pocket_gets_the_table(
        leaning in vec(select(&b"^<>>>vvv"[..]), 200_000),
    ) {
        let pocket = map_of(["O....", "..@..", "....."]);
        prop_assert!(usual_hits(&pocket, &leaning) > 10);
        prop_assert_eq!(usual_hits(&pocket, &leaning[..20_000]), 0);
        let box_to_and_fro = map_of([".....", ".@O..", "....."]);
        prop_assert_eq!(usual_hits(&box_to_and_fro, &b">^>>v<^<<v".repeat(20_000)), 0);
    }

    /// The callers that look often give the simulator only short pieces of text.
    #[test]
    fn a_simulation_that_stops_often_gets_the_table_too(
        leaning in vec(select(&b"^<>>>vvv"[..]), 200_000),
    ) {
        let text = map_of(["O....", "..@..", "....."]).text(&leaning);
        let mut options = Options::default();
        options.track_robot = true;
        let counters = watch(&mut options);
        let mut simulation = Simulation::new(Input::from_bytes(&text), &options).unwrap();
        while simulation.advance(100).unwrap() > 0 {}
        prop_assert!(counters.count(Event::TableHit) > 2000);
    }
}
