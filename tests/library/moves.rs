//! The library's simulator equals the reference, tile for tile, on every instruction set.

use proptest::prelude::*;
use warehouse_woes::Part;

use crate::reference::sizes::Sizes;
use crate::reference::sketch::Sketch;
use crate::reference::{agree, replay};
use crate::strategies::{fuzzed, maps, moves, seeded};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn blocks_round_the_word_edges(map in maps(), moves in moves(600), sizes in fuzzed::<Sizes>()) {
        for part in [Part::One, Part::Two] {
            let mut options = sizes.options();
            options.part = Some(part);
            replay::on_every_tile(&map, &moves, 1 + sizes.read(), &options);
        }
    }

    #[test]
    fn single_steps(map in maps(), moves in moves(20), wide: bool, sizes in fuzzed::<Sizes>()) {
        replay::on_every_tile(&if wide { map.wide() } else { map }, &moves, 1, &sizes.options());
    }

    #[test]
    fn chains_stacks_and_bricks(sketch in fuzzed::<Sketch>(), sizes in fuzzed::<Sizes>()) {
        let map = sketch.map();
        let moves = sketch.moves();
        let mut options = sizes.options();
        agree::with_reference(&map.text(&moves), &options);
        options.part = Some(Part::Two);
        replay::on_every_tile(&map, &moves, 200, &options);
    }
}
