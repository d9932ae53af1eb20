//! Parses the tiles of a row. SIMD comparisons turn them straight into the masks of a [`Word`].
//!
//! ```text
//! text    # . O @ . O # \n
//! boxes   0 0 1 0 0 1 0
//! marks   1 0 0 0 0 0 1
//! stops   0 0 0 0 0 0 0 1      not a tile, or one that may not stand here; the first ends the row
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

/// Which tiles the map has had so far. That decides what may follow: no second robot, and not both
/// narrow boxes (`O`) and wide ones (`[]`).
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::parse) struct Seen {
    robot: bool,
    pub(super) narrow: bool,
    pub wide: bool,
    /// Whether the last tile was a `[`, so that the next must be a `]`.
    open: bool,
}

/// What has been parsed of one row so far.
#[derive(Clone, Copy, Default)]
pub(in crate::parse) struct Row {
    /// The number of tiles.
    pub len: usize,
    /// The robot's column, if the robot is among these tiles.
    pub robot: Option<usize>,
    pub seen: Seen,
    /// Whether the end of the row's tiles was found. If the text or the words to write to ran out
    /// first, this is false, and `len` is a multiple of 64.
    pub stopped: bool,
}

impl Row {
    /// A row with no tiles yet, below rows whose tiles are summed up in `seen`.
    #[inline]
    pub fn after(seen: Seen) -> Self {
        Self { seen, ..Self::default() }
    }
}

/// Masks of the bytes of a vector that are the most common tiles.
pub(super) struct Kinds {
    pub walls: u64,
    /// Narrow boxes.
    pub narrow: u64,
    /// Walls, narrow boxes and floor.
    pub common: u64,
}

impl Kinds {
    #[inline(always)]
    pub fn of<S: Simd>(vector: Vector<S>) -> Self {
        let walls = vector.is(b'#');
        let narrow = vector.is_either(b'O', b'o');
        let common = (walls | narrow | vector.is(b'.')).to_bitmask();
        Self { walls: walls.to_bitmask(), narrow: narrow.to_bitmask(), common }
    }

    /// The left and the right halves of wide boxes.
    #[inline(always)]
    pub fn halves<S: Simd>(vector: Vector<S>) -> (u64, u64) {
        (vector.is(b'[').to_bitmask(), vector.is(b']').to_bitmask())
    }
}

/// Adds tiles to `row`, and writes them to `out`, which holds the row's words. It stops when the
/// row has `most` tiles, or at a byte that cannot be its next tile.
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
        // The fast loop takes whole vectors of walls, floor and, once one has been seen, narrow
        // boxes. That is nearly all of a large map.
        let new_boxes = if row.seen.narrow { 0 } else { !0 };
        let vectors = text[..text.len().min(most - row.len)].as_chunks::<64>().0;
        let mut words = 0;
        for (bytes, word) in vectors.iter().zip(&mut *out) {
            let Kinds { walls, narrow, common } = Kinds::of(Vector::load(simd, bytes));
            // The word is stored before the test, since a mask that is used only after a branch
            // compiles to slow code.
            *word = Word { boxes: narrow, marks: walls };
            if common & !(narrow & new_boxes) != !0 {
                break;
            }
            words += 1;
        }
        row.len += 64 * words;
        text = &text[64 * words..];
        let Some((word, later)) = out[words..].split_first_mut() else { return row };

        // Any other vector gets every check.
        let vector = Vector::load(simd, text);
        let seen = &mut row.seen;
        let Kinds { walls, narrow, common } = Kinds::of(vector);
        let (lefts, rights) = Kinds::halves(vector);
        let robots = vector.is(b'@').to_bitmask();
        let wide = lefts | rights;
        let closed = rights >> 1 | u64::from(text.get(64) == Some(&b']')) << 63;
        let opened = lefts << 1 | u64::from(seen.open);
        // In order: not a tile, or one too many; a second robot; boxes of both kinds; half a box.
        let stops = !((common | robots | wide) & first(most - row.len))
            | robots & after(robots, seen.robot)
            | narrow & after(wide, seen.wide)
            | wide & after(narrow, seen.narrow)
            | lefts & !closed
            | rights & !opened;
        let len = stops.trailing_zeros() as usize;
        let taken = first(len);
        *word = Word { boxes: (narrow | wide) & taken, marks: (walls | lefts) & taken };
        // If the text ran out, perhaps within a wide box, this word is parsed again with more.
        if len < 64 && matches!(text[len..], [] | [b'[']) {
            return row;
        }

        if robots & taken != 0 {
            seen.robot = true;
            row.robot = Some(row.len + robots.trailing_zeros() as usize);
        }
        seen.narrow |= narrow & taken != 0;
        seen.wide |= wide & taken != 0;
        seen.open = (lefts & taken) >> 63 != 0;
        row.len += len;
        row.stopped = len < 64;
        if row.stopped {
            return row;
        }
        out = later;
        text = &text[64..];
    }
}

/// The bits above the lowest set bit of `mask`. It is all 64 bits if `earlier` says that an earlier
/// vector had such a bit.
#[inline(always)]
fn after(mask: u64, earlier: bool) -> u64 {
    if earlier { !0 } else { mask ^ mask.wrapping_neg() }
}
