//! Each form of the move loop is seen to run and to hand over to the others, and gives the
//! reference's map.

use arbitrary::{Arbitrary, Unstructured};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use warehouse_woes::tuning::{Event, Isa};
use warehouse_woes::{Options, Part};

use crate::reference::replay;
use crate::reference::simulator::Map;
use crate::reference::trial::Trial;
use crate::strategies::{map_of, seeded, watch, widths};

const CHANGES: [Event; 3] = [Event::ChangedToCrowded, Event::ChangedToLean, Event::ChangedToWalled];

/// Replays the moves beside the reference, and counts each of the [`CHANGES`].
fn changes(map: &Map, moves: &[u8], block: usize, mut options: Options) -> [u64; 3] {
    let counters = watch(&mut options);
    replay::on_every_tile(map, moves, block, &options);
    CHANGES.map(|event| counters.count(event))
}

fn options(part: Part, sample_bytes: usize, isa: Isa) -> Options {
    let mut options = Options::default();
    options.part = Some(part);
    options.tuning.sample_bytes = sample_bytes;
    options.tuning.isa = isa;
    // The table would take most of these moves.
    options.tuning.quiet_bytes = usize::MAX;
    options
}

/// Random moves, with a few separators among them.
fn scattered(count: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(select(&b"^v<>^v<>^v<>^V<>\n"[..]), count)
}

/// Maps with open edges and few boxes, some with few walls and some with many.
fn thin_maps() -> impl Strategy<Value = Map> {
    let mixes =
        select(&["O...................", "O#####..............", "O##................."][..]);
    (2..24_usize, widths(), mixes).prop_flat_map(|(rows, columns, mix)| {
        let tiles = vec(vec(select(mix.as_bytes()), columns), rows);
        (tiles, 0..rows, 0..columns).prop_map(|(mut tiles, row, column)| {
            tiles[row][column] = b'.';
            Map { tiles, robot: (row, column) }
        })
    })
}

#[test]
fn short_samples_change_between_all_forms_on_thin_maps() {
    let totals = std::cell::Cell::new([0; 3]);
    let isas = select(&Isa::ALL[..]);
    proptest!(seeded(64), |(map in thin_maps(), moves in scattered(4000), sample in 1..200_usize, isa in isas)| {
        for part in [Part::One, Part::Two] {
            let counts = changes(&map, &moves, 150, options(part, sample, isa));
            totals.set(std::array::from_fn(|form| totals.get()[form] + counts[form]));
        }
    });
    assert!(totals.get().iter().all(|&total| total >= 10), "{totals:?}");
}

/// Stays in each of the corners, among random moves that push boxes.
#[test]
fn a_cornered_robot_gives_the_references_map() {
    let bags = select(&[">v", "<V", "^<", "^>^>^>^>\n", ">>>>>>vvvvvv<^", "^v<>"][..]);
    let stay = (bags, 0..400_usize).prop_flat_map(|(bag, len)| vec(select(bag.as_bytes()), len));
    let counters = watch(&mut Options::default());
    let isas = select(&Isa::ALL[..]);
    proptest!(seeded(64), |(map in thin_maps(), stays in vec(stay, 12), sample in 1..100_usize, isa in isas)| {
        for part in [Part::One, Part::Two] {
            let mut options = options(part, sample, isa);
            options.tuning.counters = Some(counters);
            replay::on_every_tile(&map, &stays.concat(), 150, &options);
        }
    });
    assert!(counters.count(Event::StayedInACorner) > 1000);
}

#[test]
fn the_seeds_of_the_fuzz_target_change_between_all_forms() {
    let counters = watch(&mut Options::default());
    for seed in std::fs::read_dir("fuzz/seeds/sketches").unwrap() {
        let bytes = std::fs::read(seed.unwrap().path()).unwrap();
        Trial::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap().check(Some(counters));
    }
    let totals = CHANGES.map(|event| counters.count(event));
    assert!(totals.iter().all(|&total| total > 0), "{totals:?}");
    assert!(counters.count(Event::StayedInACorner) > 0);
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn with_the_usual_samples_each_kind_of_input_gets_its_form(moves in scattered(150_000)) {
        let changes = |map: &Map, moves: &[u8]| {
            let usual = Options::default().tuning;
            changes(map, moves, moves.len(), options(Part::One, usual.sample_bytes, usual.isa))
        };
        let room = |rest: &str| map_of([format!("@{rest}")].into_iter().chain(vec![format!(".{rest}"); 99]));
        let open_floor = room(&".".repeat(99));
        let shaft = room("#");
        let beside_stuck_boxes = room("O");
        prop_assert_eq!(changes(&open_floor, &moves), [0, 1, 0]);
        prop_assert_eq!(changes(&shaft, &moves), [0, 1, 1]);
        prop_assert_eq!(changes(&beside_stuck_boxes, &moves), [1, 1, 0]);
        // Here the walled form hands back every pair, and so takes no bytes.
        let passage = [vec!["@##"], vec![".##"; 70_000], vec!["#O#"]].concat();
        let down_the_passage = moves.iter().map(|&it| if it == b'^' { b'v' } else { it });
        let into_the_corner = moves.iter().map(|&it| if it < b'^' { b'>' } else { b'v' });
        let cornered: Vec<_> = down_the_passage.chain(into_the_corner).collect();
        let [to_crowded, _, to_walled] = changes(&map_of(passage), &cornered);
        prop_assert!(to_walled > 0 && to_crowded > 0);
        // The branch predictor can learn where a short lap meets walls.
        prop_assert_eq!(changes(&shaft, &moves[..300].repeat(500)), [1, 1, 0]);
    }
}
