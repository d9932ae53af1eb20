//! Each shortcut for long pushes is seen to fire, and gives the reference's map.

use proptest::prelude::*;
use warehouse_woes::{Options, Part};

use crate::reference::replay;
use crate::reference::sizes::Sizes;
use crate::strategies::{flipped, fuzzed, map_of, moves, seeded, turned};

fn part_two(sizes: &Sizes) -> Options {
    let mut options = sizes.options();
    options.part = Some(Part::Two);
    options
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_chain_is_resumed_and_its_bump_recalled_in_all_four_directions(
        boxes in 2150..2300_usize,
        room in 3..70_usize,
        then in moves(30),
        sizes in fuzzed::<Sizes>(),
    ) {
        let lane = format!("@{}{}", "O".repeat(boxes), ".".repeat(room));
        let side = format!(".O{}", ".".repeat(boxes + room - 1));
        let moves = [&vec![b'>'; 2 * room + 3][..], &then].concat();
        let stuck = format!("@{}", "O".repeat(boxes + room));
        for (map, moves) in turned(&map_of([&lane, &side]), &moves) {
            for options in [sizes.options(), part_two(&sizes)] {
                let fired = replay::on_every_tile(&map, &moves, 50, &options);
                prop_assert!(fired.chains_resumed + fired.stacks_jumped > 0);
            }
        }
        for (map, moves) in turned(&map_of([&stuck, &side]), &[b">>v^>v^>", &then[..]].concat()) {
            for options in [sizes.options(), part_two(&sizes)] {
                prop_assert!(replay::on_every_tile(&map, &moves, 50, &options).bumps_recalled > 0);
            }
        }
    }

    #[test]
    fn a_recalled_bump_is_forgotten_once_its_blocker_has_moved(
        height in 40..90_usize,
        sizes in fuzzed::<Sizes>(),
    ) {
        // The stack is stuck until the robot walks round and pushes its top box aside.
        let rows = std::iter::repeat_n("..O..", height).chain(["..@.."]);
        let (up, down) = (vec![b'^'; height], vec![b'v'; height]);
        let moves = [b"^v^v^<", &up[..], b"><", &down, b">^^"].concat();
        let map = map_of(rows);
        for (map, moves) in [flipped(&map, &moves), (map, moves)] {
            let fired = replay::on_every_tile(&map, &moves, 1, &sizes.options());
            prop_assert!(fired.bumps_recalled > 0);
            let before_last_push = map.clone().after(&moves[..moves.len() - 2]);
            prop_assert_ne!(before_last_push.gps_sum(), map.after(&moves).gps_sum());
        }
    }

    #[test]
    fn a_stack_under_a_fan_is_jumped_up_and_down(
        stem in 40..90_usize,
        crown in 0..70_usize,
        margin in 0..70_usize,
        room in 2..40_usize,
        then in moves(40),
        sizes in fuzzed::<Sizes>(),
    ) {
        let (middle, width) = (margin + crown, 2 * (margin + crown) + 3);
        let row = |indent: usize, tiles: &str| format!("{:.<width$}", ".".repeat(indent) + tiles);
        let rows = (0..room).map(|_| row(0, ""))
            .chain((1..=crown).rev().map(|layer| row(middle - layer, &"[]".repeat(layer + 1))))
            .chain((0..stem).map(|_| row(middle, "[]")))
            .chain([row(middle + 1, "@")]);
        let (map, moves) = (map_of(rows), [&vec![b'^'; room + 2][..], &then].concat());
        for (map, moves) in [flipped(&map, &moves), (map, moves)] {
            prop_assert!(replay::on_every_tile(&map, &moves, 7, &sizes.options()).stacks_jumped > 0);
        }
    }
}
