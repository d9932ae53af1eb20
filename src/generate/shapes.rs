//! Each shape's map, and the moves that it opens with. Sizes here leave out the outer wall.

use std::io;

use super::dice::{Batch, Dice};
use super::text::Text;

pub(super) fn random(
    text: &mut Text<'_>,
    dice: &mut Dice,
    walls: f64,
    boxes: f64,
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
    let (width, robot_row) = (text.width, (text.height - 1) / 2);
    text.map(|text, row| {
        if row != robot_row {
            return scatter(text, width);
        }
        scatter(text, (width - 1) / 2)?;
        text.tiles(b"@")?;
        scatter(text, width / 2)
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
            text.runs(&[(b'#', width / 2), (lane[part].0, 1), (b'#', (width - 1) / 2)])
        } else if row == height / 2 {
            text.runs(&lane)
        } else {
            text.runs(&[(b'#', width)])
        }
    })?;
    let directions = if height > width { b"v^" } else { b"><" };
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
            return text.runs(&[(b'.', width)]);
        };
        let (start, boxes) = (margin + layer / 2, layers - layer);
        let beside = if layer == 0 { b'@' } else { b'.' };
        text.runs(&[(b'.', start - 1), (beside, 1), (b'O', boxes), (b'.', width - start - boxes)])
    })?;
    let (down, up) = if flipped { (b'^', b'v') } else { (b'v', b'^') };
    (0..layers).try_for_each(|_| text.moves(&[b'>', down]))?;
    text.moves(b">")?;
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
        text.runs(&[(b'.', width - 3)])
    })?;
    text.finish(|moves| {
        dice.moves(moves);
        *moves = moves.map(|direction| if direction == b'v' { b'v' } else { b'^' });
    })
}
