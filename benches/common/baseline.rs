//! A good solver of the usual kind: a byte for each tile, a table of offsets, one thread. It takes
//! only clean, walled inputs.

pub fn solve(text: &[u8]) -> (u128, u128) {
    let stride = text.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let rows = text.chunks(stride).take_while(|row| row[0] == b'#').count();
    let (map, moves) = text.split_at(rows * stride);
    let double = |&tile| match tile {
        b'O' => *b"[]",
        b'@' => *b"@.",
        _ => [tile; 2],
    };
    (
        run(map.to_vec(), stride, moves),
        run(map.iter().flat_map(double).collect(), 2 * stride, moves),
    )
}

fn run(mut grid: Vec<u8>, stride: usize, moves: &[u8]) -> u128 {
    let mut steps = [0; 256];
    for (direction, step) in b"^v<>".iter().zip([-(stride as isize), stride as isize, -1, 1]) {
        steps[usize::from(*direction)] = step;
    }
    let mut robot = grid.iter().position(|&tile| tile == b'@').unwrap();
    grid[robot] = b'.';
    let mut lefts = Vec::new();
    for &direction in moves {
        let step = steps[usize::from(direction)];
        let next = robot.wrapping_add_signed(step);
        let free = match grid[next] {
            b'.' => true,
            b'#' => false,
            b'[' | b']' if step.abs() > 1 => push_fan(&mut grid, next, step, &mut lefts),
            _ => push_chain(&mut grid, next, step),
        };
        if free {
            robot = next;
        }
    }
    let boxes = grid.iter().enumerate().filter(|(_, tile)| matches!(tile, b'O' | b'['));
    boxes.map(|(at, _)| (100 * (at / stride) + at % stride) as u128).sum()
}

fn push_chain(grid: &mut [u8], first: usize, step: isize) -> bool {
    let mut end = first;
    while !matches!(grid[end], b'.' | b'#') {
        end = end.wrapping_add_signed(step);
    }
    if grid[end] == b'#' {
        return false;
    }
    match grid[first] {
        b'O' => grid[end] = b'O',
        _ if step > 0 => grid.copy_within(first..end, first + 1),
        _ => grid.copy_within(end + 1..=first, end),
    }
    grid[first] = b'.';
    true
}

/// Lists boxes row by row and left to right, so a box met twice is the last one listed.
fn push_fan(grid: &mut [u8], first: usize, step: isize, lefts: &mut Vec<usize>) -> bool {
    lefts.clear();
    lefts.push(first - usize::from(grid[first] == b']'));
    let mut done = 0;
    while let Some(ahead) = lefts.get(done).map(|left| left.wrapping_add_signed(step)) {
        for at in [ahead, ahead + 1] {
            let left = at - usize::from(grid[at] == b']');
            match grid[left] {
                b'#' => return false,
                b'[' if lefts.last() != Some(&left) => lefts.push(left),
                _ => {}
            }
        }
        done += 1;
    }
    for &left in lefts.iter().rev() {
        grid[left..][..2].copy_from_slice(b"..");
        grid[left.wrapping_add_signed(step)..][..2].copy_from_slice(b"[]");
    }
    true
}
