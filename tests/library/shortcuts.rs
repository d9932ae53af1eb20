//! Each shortcut for long pushes is seen to fire, and gives the reference's map.

use proptest::prelude::*;
use warehouse_woes::tuning::Event;
use warehouse_woes::{Options, Part};

use crate::reference::replay;
use crate::reference::simulator::Map;
use crate::reference::sizes::Sizes;
use crate::strategies::{flipped, fuzzed, map_of, moves, seeded, turned, watch};

fn part_two(sizes: &Sizes) -> Options {
    let mut options = sizes.options();
    options.part = Some(Part::Two);
    options
}

/// Replays the moves beside the reference, and counts some events.
fn count(events: &[Event], map: &Map, moves: &[u8], block: usize, mut options: Options) -> u64 {
    let counters = watch(&mut options);
    replay::on_every_tile(map, moves, block, &options);
    events.iter().map(|&event| counters.count(event)).sum()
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
        let moves = [&b"><>".repeat(2 * room + 3)[..], &then].concat();
        let stuck = format!("@{}", "O".repeat(boxes + room));
        for (map, moves) in turned(&map_of([&lane, &side]), &moves) {
            for options in [sizes.options(), part_two(&sizes)] {
                let resumed = [Event::ChainResumed, Event::StackJumped];
                prop_assert!(count(&resumed, &map, &moves, 50, options) > 0);
            }
        }
        for (map, moves) in turned(&map_of([&stuck, &side]), &[b">>v^>v^>", &then[..]].concat()) {
            for options in [sizes.options(), part_two(&sizes)] {
                prop_assert!(count(&[Event::BumpRecalled], &map, &moves, 50, options) > 0);
            }
        }
    }

    #[test]
    fn a_recalled_bump_is_forgotten_once_its_blocker_has_moved(
        height in 4..90_usize,
        sizes in fuzzed::<Sizes>(),
    ) {
        // The stack is stuck until the robot walks round and pushes its top box aside.
        let rows = std::iter::repeat_n("..O..", height).chain(["..@.."]);
        let up = vec![b'^'; height];
        let down = vec![b'v'; height];
        let moves = [b"^v^v^<", &up[..], b"><", &down, b">^^"].concat();
        let map = map_of(rows);
        for (map, moves) in [flipped(&map, &moves), (map, moves)] {
            prop_assert!(count(&[Event::BumpRecalled], &map, &moves, 1, sizes.options()) > 0);
            let before_last_push = map.clone().after(&moves[..moves.len() - 2]);
            prop_assert_ne!(before_last_push.gps_sum(), map.after(&moves).gps_sum());
        }
    }

    #[test]
    fn a_stack_under_a_fan_is_jumped_up_and_down(
        stem in 70..120_usize,
        crown in 0..70_usize,
        margin in 0..70_usize,
        room in 2..40_usize,
        then in moves(40),
        sizes in fuzzed::<Sizes>(),
    ) {
        let middle = margin + crown;
        let width = 2 * (margin + crown) + 3;
        let row = |indent: usize, tiles: &str| format!("{:.<width$}", ".".repeat(indent) + tiles);
        let rows = (0..room).map(|_| row(0, ""))
            .chain((1..=crown).rev().map(|layer| row(middle - layer, &"[]".repeat(layer + 1))))
            .chain((0..stem).map(|_| row(middle, "[]")))
            .chain([row(middle + 1, "@")]);
        let map = map_of(rows);
        let moves = [&b"^v^".repeat(room + 2)[..], &then].concat();
        for (map, moves) in [flipped(&map, &moves), (map, moves)] {
            prop_assert!(count(&[Event::StackJumped], &map, &moves, 7, sizes.options()) > 0);
        }
    }

    #[test]
    fn the_arms_of_a_v_are_pushed_apart_from_each_other(
        arm in 150..190_usize,
        margin in 0..64_usize,
        room in 0..40_usize,
        wall in proptest::option::of(0..400_usize),
        sizes in fuzzed::<Sizes>(),
    ) {
        let middle = margin + arm;
        let width = 2 * (margin + arm) + 3;
        let mut map = map_of((0..room + arm).map(|_| ".".repeat(width)).chain([format!("{:.<width$}", ".".repeat(middle) + "@")]));
        for (height, row) in map.tiles[room..room + arm].iter_mut().rev().enumerate() {
            row[middle - height..][..2].copy_from_slice(b"[]");
            row[middle + height..][..2].copy_from_slice(b"[]");
        }
        if let Some(column) = wall.filter(|_| room > 0) {
            map.tiles[room / 2][column % width] = b'#';
        }
        let moves = [&b"^v^^v^"[..], &vec![b'^'; room + 2]].concat();
        for (map, moves) in [flipped(&map, &moves), (map, moves)] {
            prop_assert!(count(&[Event::FrontierSplit], &map, &moves, 99, sizes.options()) > 0);
        }
    }

    #[test]
    fn a_box_goes_to_and_fro_over_the_edge_of_a_word(word in 1..3_usize, sizes in fuzzed::<Sizes>()) {
        let row = |tiles: &str| format!("{}{tiles:.<9}", ".".repeat(64 * word - 2));
        let map = map_of([row(""), row("@O")]);
        let mut options = sizes.options();
        options.tuning.short_run = 14;
        prop_assert!(count(&[Event::PushTriedAgain], &map, &b">^>>v<^<<v".repeat(9), 99, options) > 0);
    }
}

/// The default options, but with every move that can be in the move loop.
fn move_by_move() -> Options {
    let mut options = Options::default();
    options.tuning.short_run = 1000;
    options
}

#[test]
fn a_staircase_across_the_side_of_a_word_moves_or_is_blocked() {
    let mut second_tries = 0;
    for (start, rightward) in [(0, true), (40, true), (63, true), (64, false), (150, false)] {
        for (height, room) in (1..64).step_by(3).flat_map(|height| [(height, 0), (height, 2)]) {
            let column = |step: usize| if rightward { start + step } else { start - step };
            let row = |column: usize, tiles: &str| format!("{:.<192}", ".".repeat(column) + tiles);
            let rows = [row(start, "@")]
                .into_iter()
                .chain((0..height).map(|step| row(column(step), "[]")))
                .chain((0..room).map(|_| row(0, "")))
                .chain([row(column(height - 1) + 1, "#")]);
            let map = map_of(rows);
            let moves = b"^^v^vv^v^vv^vv^><><><";
            for (map, moves) in [flipped(&map, moves), (map, moves.to_vec())] {
                second_tries += count(&[Event::PushTriedAgain], &map, &moves, 99, move_by_move());
            }
        }
    }
    assert!(second_tries > 0);
}

/// At one of these heights, the box's right half is the very first tile that the move loop sees.
#[test]
fn a_box_across_two_words_is_pushed_at_the_end_of_the_rows_at_hand() {
    let row = |tiles: &str| format!("{}{tiles}", ".".repeat(63));
    for height in 400..750 {
        let rows = [row(".."), row("[]")].into_iter().chain(vec![row(".."); height]);
        let map = map_of(rows.chain([row(".@")]));
        let moves = b"^^^v".repeat(height);
        for (map, moves) in [flipped(&map, &moves), (map, moves)] {
            replay::on_every_tile(&map, &moves, moves.len(), &move_by_move());
        }
    }
}

#[test]
fn a_stuck_box_at_the_side_of_a_word_stays_where_it_is() {
    for column in 60..68 {
        for (tiles, moves) in [("@O#", ">^"), ("@O.#", ">^"), ("#O@", "<^"), ("#.O@", "<^")] {
            let map = map_of([format!("{}{tiles}", ".".repeat(column))]);
            for map in [map.wide(), map] {
                replay::on_every_tile(&map, moves.repeat(9).as_bytes(), 99, &move_by_move());
            }
        }
    }
}

#[test]
fn the_move_loop_pushes_a_few_dozen_boxes_itself_in_any_direction() {
    // A push that leaves the loop is taken as a run, and its next push then resumes a known chain
    // or jumps a known stack.
    let left_the_loop = [Event::ChainResumed, Event::StackJumped];
    for boxes in [3, 20, 48] {
        let lane = format!(".@{}{}", "O".repeat(boxes), ".".repeat(200));
        for (map, moves) in turned(&map_of([lane]), &b"><>".repeat(150)) {
            for part in [Part::One, Part::Two] {
                let mut options = Options::default();
                options.part = Some(part);
                let times = count(&left_the_loop, &map, &moves, moves.len(), options);
                assert!(times < 10, "{times} of 150 pushes of {boxes} boxes");
            }
        }
    }
}
