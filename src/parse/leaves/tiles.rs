//! The tiles of a row: comparisons turn 64 of them straight into a word of the grid.
//!
//! ```text
//! text    # . O @ . O # \n
//! boxes   0 0 1 0 0 1 0        written to the grid
//! marks   1 0 0 0 0 0 1
//! stops   0 0 0 0 0 0 0 1      the first ends the row: no tile, or one that breaks a rule
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use nom::Needed;

use crate::grid::Word;
use crate::parse::refusal::Parsed;
use crate::vector::{Vector, first};

#[inline]
pub(in crate::parse) fn is_tile(byte: u8) -> bool {
    matches!(byte, b'#' | b'.' | b'O' | b'o' | b'@' | b'[' | b']')
}

/// What the map has shown so far, which decides what may follow.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::parse) struct Seen {
    robot: bool,
    pub(super) narrow: bool,
    pub wide: bool,
    /// The last tile was a `[`.
    open: bool,
}

/// The tiles of one row so far.
#[derive(Clone, Copy, Default)]
pub(in crate::parse) struct Row {
    pub len: usize,
    /// The robot's column, if it is among them.
    pub robot: Option<usize>,
    pub seen: Seen,
    /// False if the window or the room ran out first. Then `len` is a whole number of words.
    pub stopped: bool,
}

impl Row {
    #[inline]
    pub fn after(seen: Seen) -> Self {
        Self { seen, ..Self::default() }
    }
}

/// Which bytes of a vector are which tile. The robot is left to the one row that has it.
pub(super) struct Kinds {
    pub walls: u64,
    pub narrow: u64,
    /// Those two and floor.
    pub common: u64,
}

impl Kinds {
    #[inline(always)]
    pub fn of<S: Simd>(vector: Vector<S>) -> Self {
        let (walls, narrow) = (vector.is(b'#'), vector.is_either(b'O', b'o'));
        let common = (walls | narrow | vector.is(b'.')).to_bitmask();
        Self { walls: walls.to_bitmask(), narrow: narrow.to_bitmask(), common }
    }

    /// The left and the right halves of wide boxes.
    #[inline(always)]
    pub fn halves<S: Simd>(vector: Vector<S>) -> (u64, u64) {
        (vector.is(b'[').to_bitmask(), vector.is(b']').to_bitmask())
    }
}

/// Adds tiles to `row`, whose words are `out`, until it has `most` or one breaks a rule.
#[inline]
pub(in crate::parse) fn tiles<'a>(
    level: Level,
    most: usize,
    row: Row,
    out: &mut [Word],
    input: &'a [u8],
) -> Parsed<'a, Row> {
    let longer = dispatch!(level, simd => extend(simd, most, row, &mut out[row.len / 64..], input));
    if longer.len == row.len && !longer.stopped {
        return Err(nom::Err::Incomplete(Needed::Unknown));
    }
    Ok((&input[longer.len - row.len..], longer))
}

#[inline(always)]
fn extend<S: Simd>(
    simd: S,
    most: usize,
    mut row: Row,
    mut out: &mut [Word],
    mut text: &[u8],
) -> Row {
    loop {
        // Nearly all of a large map is walls, floor, and boxes of a kind that it has shown.
        let new_boxes = if row.seen.narrow { 0 } else { !0 };
        let (vectors, mut words) = (text[..text.len().min(most - row.len)].as_chunks::<64>().0, 0);
        for (bytes, word) in vectors.iter().zip(&mut *out) {
            let Kinds { walls, narrow, common } = Kinds::of(Vector::load(simd, bytes));
            // Stored before the test: a mask whose only use lies past a branch compiles to slow code.
            *word = Word { boxes: narrow, marks: walls };
            if common & !(narrow & new_boxes) != !0 {
                break;
            }
            words += 1;
        }
        (row.len, text) = (row.len + 64 * words, &text[64 * words..]);
        let Some((word, later)) = out[words..].split_first_mut() else { return row };

        let (vector, seen) = (Vector::load(simd, text), &mut row.seen);
        let (Kinds { walls, narrow, common }, (lefts, rights)) =
            (Kinds::of(vector), Kinds::halves(vector));
        let (robots, wide) = (vector.is(b'@').to_bitmask(), lefts | rights);
        let closed = rights >> 1 | u64::from(text.get(64) == Some(&b']')) << 63;
        let opened = lefts << 1 | u64::from(seen.open);
        let stops = !((common | robots | wide) & first(most - row.len))
            | robots & after(robots, seen.robot)
            | narrow & after(wide, seen.wide)
            | wide & after(narrow, seen.narrow)
            | lefts & !closed
            | rights & !opened;
        let len = stops.trailing_zeros() as usize;
        let taken = first(len);
        *word = Word { boxes: (narrow | wide) & taken, marks: (walls | lefts) & taken };
        if len < 64 && matches!(text[len..], [] | [b'[']) {
            return row;
        }

        if robots & taken != 0 {
            (seen.robot, row.robot) = (true, Some(row.len + robots.trailing_zeros() as usize));
        }
        seen.narrow |= narrow & taken != 0;
        seen.wide |= wide & taken != 0;
        seen.open = (lefts & taken) >> 63 != 0;
        (row.len, row.stopped) = (row.len + len, len < 64);
        if row.stopped {
            return row;
        }
        (out, text) = (later, &text[64..]);
    }
}

/// The bits after the first one of `mask`; all of them if there was one `earlier`.
#[inline(always)]
fn after(mask: u64, earlier: bool) -> u64 {
    if earlier { !0 } else { mask ^ mask.wrapping_neg() }
}
