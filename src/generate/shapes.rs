//! One function for each [`Shape`](super::Shape). It writes the map, and the moves that the shape
//! calls for; the caller adds random moves if more are wanted. Sizes here leave out the outer wall.
//!
//! In part 2 each box is *wide*, `[]`, and starts in an even column. A push from the side moves it
//! to an odd column, from where it can push two boxes of the next row. That is how the robot builds
//! the pyramid and the hollow V.

use std::io;

use super::dice::{Batch, Dice};
use super::writer::Writer;
use crate::count::at_most;
use crate::moves::{DOWN, LEFT, RIGHT, UP};

/// A map with these percentages of walls and boxes, and the robot in the middle.
pub(super) fn random(
    writer: &mut Writer<'_>,
    dice: &mut Dice,
    walls: f64,
    boxes: f64,
) -> io::Result<()> {
    let middle = ((writer.height - 1) / 2, (writer.width - 1) / 2);
    scattered(writer, dice, walls, boxes, middle)
}

/// A map with these percentages of walls and boxes, and the robot at the given row and column.
fn scattered(
    writer: &mut Writer<'_>,
    dice: &mut Dice,
    walls: f64,
    boxes: f64,
    (robot_row, robot_column): (u64, u64),
) -> io::Result<()> {
    let mut batch: Batch = [0; _];
    let mut used = batch.len();
    let mut scatter = |writer: &mut Writer<'_>, mut count: u64| {
        while count > 0 {
            if used == batch.len() {
                dice.tiles(&mut batch, walls, boxes);
                used = 0;
            }
            let take = at_most(count, batch.len() - used);
            writer.tiles(&batch[used..used + take])?;
            used += take;
            count -= take as u64;
        }
        Ok(())
    };
    let width = writer.width;
    writer.map(|writer, row| {
        if row != robot_row {
            return scatter(writer, width);
        }
        scatter(writer, robot_column)?;
        writer.tiles(b"@")?;
        scatter(writer, width - 1 - robot_column)
    })
}

/// One line of `@OOOO....` along the map's longer side, in a direction that the seed picks, and
/// wall everywhere else. The robot pushes the boxes to the far end.
pub(super) fn corridor(writer: &mut Writer<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (writer.height, writer.width);
    let length = height.max(width);
    let boxes = (length - 1) / 2 - dice.up_to(length / 64);
    let backwards = dice.coin();
    let mut line = [(b'@', 1), (b'O', boxes), (b'.', length - 1 - boxes)];
    if backwards {
        line.reverse();
    }
    writer.map(|writer, row| {
        if height > width {
            let part = usize::from(row >= line[0].1) + usize::from(row >= line[0].1 + line[1].1);
            writer.repeated_tiles(&[(b'#', width / 2), (line[part].0, 1), (b'#', (width - 1) / 2)])
        } else if row == height / 2 {
            writer.repeated_tiles(&line)
        } else {
            writer.repeated_tiles(&[(b'#', width)])
        }
    })?;
    let directions = if height > width { [DOWN, UP] } else { [RIGHT, LEFT] };
    // Twice the length, since part 2's rows are twice as long.
    writer.repeated_move(directions[usize::from(backwards)], 2 * length)
}

/// The robot walks down the side of the rows of boxes, and pushes every other row one tile aside.
/// Then it pushes the tip up to the far wall. The seed may turn all this upside down.
///
/// ```text
/// @OOOO.        @.[][][][]..        ..[][][][]..
/// .OOO..   ─▶   ..[][][]....   ─▶   ...[][][]...
/// ..OO..        ....[][]....        ....[][]....
/// ..O...        ....[]......        .....[].....
/// ......        ............        .....@......
/// ```
pub(super) fn pyramid(writer: &mut Writer<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (writer.height, writer.width);
    let most = (width - 2).min((height - 1) / 2);
    let layers = most - dice.up_to(most / 32);
    let travel = height - 1 - layers;
    let margin = 1 + dice.up_to(width - 2 - layers);
    let flipped = dice.coin();
    writer.map(|writer, row| {
        let row = if flipped { height - 1 - row } else { row };
        let Some(layer) = row.checked_sub(travel).filter(|&layer| layer < layers) else {
            return writer.repeated_tiles(&[(b'.', width)]);
        };
        let start = margin + layer / 2;
        let boxes = layers - layer;
        let beside = if layer == 0 { b'@' } else { b'.' };
        writer.repeated_tiles(&[
            (b'.', start - 1),
            (beside, 1),
            (b'O', boxes),
            (b'.', width - start - boxes),
        ])
    })?;
    let (down, up) = if flipped { (UP, DOWN) } else { (DOWN, UP) };
    (0..layers).try_for_each(|_| writer.moves(&[RIGHT, down]))?;
    writer.moves(&[RIGHT])?;
    writer.repeated_move(up, travel)
}

/// A column of boxes from the top wall down to the robot, which only ever moves up and down. The
/// one box to the side could be pushed but never is, so a solver cannot stop simulating early.
pub(super) fn shaft(writer: &mut Writer<'_>, dice: &mut Dice) -> io::Result<()> {
    let boxes = writer.height - 3;
    let width = writer.width;
    writer.map(|writer, row| {
        let start: &[u8] = match row.checked_sub(boxes) {
            None => b"O#.",
            Some(0) => b"@..",
            Some(1) => b"..O",
            Some(_) => b"...",
        };
        writer.tiles(start)?;
        writer.repeated_tiles(&[(b'.', width - 3)])
    })?;
    writer.finish(|moves| {
        dice.moves(moves);
        *moves = moves.map(|direction| if direction == DOWN { DOWN } else { UP });
    })
}

/// An open map, and *runs* of equal moves in random directions. Each run is up to a tenth of the
/// map's side.
pub(super) fn runs(writer: &mut Writer<'_>, dice: &mut Dice) -> io::Result<()> {
    random(writer, dice, 1.0, 5.0)?;
    let (height, width) = (writer.height, writer.width);
    let directions = [(UP, height), (DOWN, height), (LEFT, width), (RIGHT, width)];
    while writer.moves_left() > 0 {
        #[expect(clippy::cast_possible_truncation, reason = "the roll is at most 3")]
        let (direction, side) = directions[dice.up_to(3) as usize];
        let longest = (side / 10).max(8);
        writer.repeated_move(direction, 1 + dice.up_to(longest - 1))?;
    }
    Ok(())
}

/// A map with about five boxes in each column. The robot goes down one column and up the next, from
/// the top left corner to the far side of part 2's map, and then back.
pub(super) fn sweep(writer: &mut Writer<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (writer.height, writer.width);
    scattered(writer, dice, 0.0, (500.0 / height as f64).clamp(0.01, 20.0), (0, 0))?;
    let mut columns_done = 0;
    while writer.moves_left() > 0 {
        writer.repeated_move(if columns_done % 2 == 0 { DOWN } else { UP }, height)?;
        writer.moves(if columns_done / (2 * width) % 2 == 0 { &[RIGHT] } else { &[LEFT] })?;
        columns_done += 1;
    }
    Ok(())
}

/// The robot climbs the outside of each arm, and pushes every other box one tile inwards.
/// Then it pushes the tip up to the far wall. The seed may turn all this upside down.
///
/// ```text
/// .O...O.        ..[]......[]..        ...[]....[]...
/// ..O.O..        ....[]..[]....        ....[]..[]....
/// ..O.O..   ─▶   ....[]..[]....   ─▶   .....[][].....
/// ...O...        ......[]......        ......[]......
/// ...@...        ......@.......        ......@.......
/// ```
pub(super) fn hollow(writer: &mut Writer<'_>, dice: &mut Dice) -> io::Result<()> {
    let (height, width) = (writer.height, writer.width);
    let most = ((width - 3) / 2).min((height - 1) / 3);
    // `shifted` boxes of each arm get pushed aside, and the tip is in column `tip`.
    let shifted = most - dice.up_to(most / 32);
    let tip = shifted + 1 + dice.up_to(width - 3 - 2 * shifted);
    let layers = 2 * shifted;
    let flipped = dice.coin();
    writer.map(|writer, row| {
        let above_robot = if flipped { row } else { height - 1 - row };
        let tiles = match above_robot {
            0 | 1 => {
                let tile = if above_robot == 0 { b'@' } else { b'O' };
                &[(b'.', tip), (tile, 1), (b'.', width - 1 - tip)][..]
            }
            _ if above_robot <= layers => {
                let left = tip - above_robot / 2;
                let right = tip + above_robot / 2;
                let between = right - left - 1;
                let after = width - 1 - right;
                &[(b'.', left), (b'O', 1), (b'.', between), (b'O', 1), (b'.', after)]
            }
            _ => &[(b'.', width)],
        };
        writer.repeated_tiles(tiles)
    })?;
    let (down, up) = if flipped { (UP, DOWN) } else { (DOWN, UP) };
    for (out, back) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
        (0..shifted).try_for_each(|_| writer.moves(&[out, out, out, up, up, back]))?;
        writer.repeated_move(down, layers)?;
        // Walk to below the half of the tip that is farther from this arm.
        writer.repeated_move(back, layers + 1)?;
    }
    writer.repeated_move(up, height - 1 - layers)
}
