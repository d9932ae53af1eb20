//! A target to copy: it fuzzes another solver against `warehouse_woes::solve`.

#![no_main]

use warehouse_woes::{Input, Options, ValidPuzzle, solve};

libfuzzer_sys::fuzz_target!(|puzzle: ValidPuzzle| {
    let text = puzzle.to_string();
    let right = solve(Input::from_bytes(text.as_bytes()), &Options::default()).unwrap();
    let (part1, part2) = my_solver(&text);
    assert_eq!(Some(part1 as u128), right.part1, "part 1");
    assert_eq!(Some(part2 as u128), right.part2, "part 2");
});

/// Put your own solver here.
fn my_solver(text: &str) -> (usize, usize) {
    let (map, moves) = text.split_once("\n\n").unwrap();
    let wide = map.replace('#', "##").replace('.', "..").replace('O', "[]").replace('@', "@.");
    (gps_sum(map, moves), gps_sum(&wide, moves))
}

fn gps_sum(map: &str, moves: &str) -> usize {
    let mut tiles = map.as_bytes().to_vec();
    let mut robot = map.find('@').unwrap();
    let width = map.find('\n').unwrap() + 1;
    'moves: for direction in moves.lines().flat_map(str::chars) {
        let ahead = |tile: usize| match direction {
            '^' => tile - width,
            'v' => tile + width,
            '<' => tile - 1,
            _ => tile + 1,
        };
        let mut moving = vec![robot];
        let mut done = 0;
        while done < moving.len() {
            let next = ahead(moving[done]);
            done += 1;
            match tiles[next] {
                _ if moving.contains(&next) => {}
                b'#' => continue 'moves,
                b'O' => moving.push(next),
                b'[' => moving.extend([next, next + 1]),
                b']' => moving.extend([next, next - 1]),
                _ => {}
            }
        }
        moving.iter().rev().for_each(|&tile| tiles.swap(tile, ahead(tile)));
        robot = ahead(robot);
    }
    let boxes = (0..tiles.len()).filter(|&tile| b"O[".contains(&tiles[tile]));
    boxes.map(|tile| 100 * (tile / width) + tile % width).sum()
}
