//! Each shape's map, and the moves that it opens with. Sizes here leave out the outer wall.

use std::io;

use super::dice::{Batch, Dice};
use super::text::Text;
use crate::moves::{DOWN, LEFT, RIGHT, UP};

pub(super) fn random(
    text: &mut Text<'_>,
    dice: &mut Dice,
    walls: f64,
    boxes: f64,
) -> io::Result<()> {
    let middle = ((text.height - 1) / 2, (text.width - 1) / 2);
    scattered(text, dice, walls, boxes, middle)
}

/// A map with these percentages of walls and boxes.
fn scattered(
    text: &mut Text<'_>,
    dice: &mut Dice,
    walls: f64,
    boxes: f64,
    (robot_row, robot_column): (u64, u64),
) -> io::Result<()> {
    let mut batch: Batch = [0; _];
    let mut used = batch.len();
    let mut scatter = |text: &mut Text<'_>, mut count: u64| {
        while count > 0 {
            if used == batch.len() {
                dice.tiles(&mut batch, walls, boxes);
                used = 0;
            }
            let take = count.min((batch.len() - used) as u64) as usize;
            text.tiles(&batch[used..used + take])?;
            (used, count) = (used + take, count - take as u64);
        }
        Ok(())
    };
    let width = text.width;
    text.map(|text, row| {
        if row != robot_row {
            return scatter(text, width);
        }
        scatter(text, robot_column)?;
        text.tiles(b"@")?;
        scatter(text, width - 1 - robot_column)
    })
}

/// `@OOOO....`, forwards or backwards, across or down.
pub(super) fn corridor(text: &mut Text<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (text.height, text.width);
    let length = height.max(width);
    let boxes = (length - 1) / 2 - dice.up_to(length / 64);
    let backwards = dice.coin();
    let mut lane = [(b'@', 1), (b'O', boxes), (b'.', length - 1 - boxes)];
    if backwards {
        lane.reverse();
    }
    text.map(|text, row| {
        if height > width {
            let part = usize::from(row >= lane[0].1) + usize::from(row >= lane[0].1 + lane[1].1);
            text.repeated_tiles(&[(b'#', width / 2), (lane[part].0, 1), (b'#', (width - 1) / 2)])
        } else if row == height / 2 {
            text.repeated_tiles(&lane)
        } else {
            text.repeated_tiles(&[(b'#', width)])
        }
    })?;
    let directions = if height > width { [DOWN, UP] } else { [RIGHT, LEFT] };
    // Twice the length, since part 2's rows are twice as long.
    text.repeated_move(directions[usize::from(backwards)], 2 * length)
}

/// The robot walks down the side of the layers, and so shifts every other one by half a wide box.
/// Then it stands under the tip, and lifts. The seed may turn all this upside down.
///
/// ```text
/// @OOOO.        @.[][][][]..        ..[][][][]..
/// .OOO..   ─▶   ..[][][]....   ─▶   ...[][][]...
/// ..OO..        ....[][]....        ....[][]....
/// ..O...        ....[]......        .....[].....
/// ......        ............        .....@......
/// ```
pub(super) fn pyramid(text: &mut Text<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (text.height, text.width);
    let most = (width - 2).min((height - 1) / 2);
    let layers = most - dice.up_to(most / 32);
    let (lift, margin) = (height - 1 - layers, 1 + dice.up_to(width - 2 - layers));
    let flipped = dice.coin();
    text.map(|text, row| {
        let row = if flipped { height - 1 - row } else { row };
        let Some(layer) = row.checked_sub(lift).filter(|&layer| layer < layers) else {
            return text.repeated_tiles(&[(b'.', width)]);
        };
        let (start, boxes) = (margin + layer / 2, layers - layer);
        let beside = if layer == 0 { b'@' } else { b'.' };
        text.repeated_tiles(&[
            (b'.', start - 1),
            (beside, 1),
            (b'O', boxes),
            (b'.', width - start - boxes),
        ])
    })?;
    let (down, up) = if flipped { (UP, DOWN) } else { (DOWN, UP) };
    (0..layers).try_for_each(|_| text.moves(&[RIGHT, down]))?;
    text.moves(&[RIGHT])?;
    text.repeated_move(up, lift)
}

/// A stack from the top wall down to the robot, which only ever moves up and down.
pub(super) fn shaft(text: &mut Text<'_>, dice: &mut Dice) -> io::Result<()> {
    let (stack, width) = (text.height - 3, text.width);
    text.map(|text, row| {
        let start: &[u8] = match row.checked_sub(stack) {
            None => b"O#.",
            Some(0) => b"@..",
            Some(1) => b"..O",
            Some(_) => b"...",
        };
        text.tiles(start)?;
        text.repeated_tiles(&[(b'.', width - 3)])
    })?;
    text.finish(|moves| {
        dice.moves(moves);
        *moves = moves.map(|direction| if direction == DOWN { DOWN } else { UP });
    })
}

/// An open map, and runs in random directions, each up to a tenth of the map's side.
pub(super) fn runs(text: &mut Text<'_>, dice: &mut Dice) -> io::Result<()> {
    random(text, dice, 1.0, 5.0)?;
    let (height, width) = (text.height, text.width);
    let directions = [(UP, height), (DOWN, height), (LEFT, width), (RIGHT, width)];
    while text.moves_left() > 0 {
        let (direction, side) = directions[dice.up_to(3) as usize];
        let longest = (side / 10).max(8);
        text.repeated_move(direction, 1 + dice.up_to(longest - 1))?;
    }
    Ok(())
}

/// About five boxes to a column. The robot goes down one column and up the next, from the top left
/// corner to the far side of part 2's map, and then back.
pub(super) fn sweep(text: &mut Text<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (text.height, text.width);
    scattered(text, dice, 0.0, (500.0 / height as f64).clamp(0.01, 20.0), (0, 0))?;
    let mut columns_done = 0;
    while text.moves_left() > 0 {
        text.repeated_move(if columns_done % 2 == 0 { DOWN } else { UP }, height)?;
        text.moves(if columns_done / (2 * width) % 2 == 0 { &[RIGHT] } else { &[LEFT] })?;
        columns_done += 1;
    }
    Ok(())
}

/// The robot climbs the outside of each arm, and shifts every other box inwards by half a wide box.
/// Then it stands under the tip, and lifts. The seed may turn all this upside down.
///
/// ```text
/// .O...O.        ..[]......[]..        ...[]....[]...
/// ..O.O..        ....[]..[]....        ....[]..[]....
/// ..O.O..   ─▶   ....[]..[]....   ─▶   .....[][].....
/// ...O...        ......[]......        ......[]......
/// ...@...        ......@.......        ......@.......
/// ```
pub(super) fn hollow(text: &mut Text<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (text.height, text.width);
    let most = ((width - 3) / 2).min((height - 1) / 3);
    // Boxes to shift in each arm, and the column of the tip.
    let shifted = most - dice.up_to(most / 32);
    let tip = shifted + 1 + dice.up_to(width - 3 - 2 * shifted);
    let (layers, flipped) = (2 * shifted, dice.coin());
    text.map(|text, row| {
        let above_robot = if flipped { row } else { height - 1 - row };
        let tiles = match above_robot {
            0 | 1 => {
                let tile = if above_robot == 0 { b'@' } else { b'O' };
                &[(b'.', tip), (tile, 1), (b'.', width - 1 - tip)][..]
            }
            _ if above_robot <= layers => {
                let (left, right) = (tip - above_robot / 2, tip + above_robot / 2);
                let (between, after) = (right - left - 1, width - 1 - right);
                &[(b'.', left), (b'O', 1), (b'.', between), (b'O', 1), (b'.', after)]
            }
            _ => &[(b'.', width)],
        };
        text.repeated_tiles(tiles)
    })?;
    let (down, up) = if flipped { (UP, DOWN) } else { (DOWN, UP) };
    for (out, back) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
        (0..shifted).try_for_each(|_| text.moves(&[out, out, out, up, up, back]))?;
        text.repeated_move(down, layers)?;
        // To the half of the tip that is farther from this arm.
        text.repeated_move(back, layers + 1)?;
    }
    text.repeated_move(up, height - 1 - layers)
}
