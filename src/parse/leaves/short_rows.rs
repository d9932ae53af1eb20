//! Parses short rows of a map, as many at once as fit in a SIMD vector of 64 bytes.
//!
//! They must be laid out exactly like the row that the grammar has just accepted: as many tiles,
//! and then the same [gap](crate::parse::grammar::gap), byte for byte. The mask `tiles` says which
//! bytes must be tiles, and the vector `model` what all the others must be.
//!
//! ```text
//! text     # . # \n # O # \n # . # \n
//! tiles    1 1 1 0  1 1 1 0  1 1 1 0
//! model    . . . \n . . . \n . . . \n
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::tiles::{Kinds, Seen};
use crate::align::align_to_cache_line;
use crate::grid::Word;
use crate::parse::refusal::Parsed;
use crate::vector::{Vector, first};

/// Parses rows of `columns` tiles, each followed by `gap`, into one [`Word`] of `out` each. The
/// output is their number, which may be 0. A row with the robot or the map's first box stops them.
#[inline]
pub(in crate::parse) fn short_rows<'a>(
    level: Level,
    columns: usize,
    gap: &[u8],
    seen: Seen,
    out: &mut [Word],
    input: &'a [u8],
) -> Parsed<'a, usize> {
    let period = columns + gap.len();
    // If the next two gaps are not like `gap`, it does not pay to set up the masks.
    let repeats =
        |row: usize| input.get(row * period + columns..).is_some_and(|text| text.starts_with(gap));
    if period > 64 || !repeats(0) || !repeats(1) {
        return Ok((input, 0));
    }
    // The last of the rows is left to the grammar, since it may be the last of the map.
    let rows =
        dispatch!(level, simd => alike(simd, columns, gap, seen, out, input)).saturating_sub(1);
    Ok((&input[rows * period..], rows))
}

/// Parses whole vectors of rows until one is laid out otherwise, and returns the number of rows.
#[inline(always)]
fn alike<S: Simd>(
    simd: S,
    columns: usize,
    gap: &[u8],
    seen: Seen,
    out: &mut [Word],
    text: &[u8],
) -> usize {
    let period = columns + gap.len();
    let together = 64 / period;
    let mut model = [0; 64];
    let mut tiles = 0;
    for row in 0..together {
        model[row * period + columns..][..gap.len()].copy_from_slice(gap);
        tiles |= first(columns) << (row * period);
    }
    let model = Vector::load(simd, &model);
    let gaps = first(together * period) & !tiles;
    // The map's first narrow box (`O`) is left to the grammar, which notes it in `seen`.
    let new_boxes = if seen.narrow { 0 } else { !0 };

    let mut rows = 0;
    align_to_cache_line();
    for words in out.chunks_exact_mut(together) {
        let vector = Vector::load(simd, text.get(rows * period..).unwrap_or_default());
        let Kinds { walls, narrow, common } = Kinds::of(vector);
        let (lefts, rights) = if seen.wide { Kinds::halves(vector) } else { (0, 0) };
        // Each `[` needs a `]` in the next byte. The gaps keep two rows from sharing a box.
        let unpaired = (lefts & tiles) << 1 ^ rights & tiles;
        let known = common & !(narrow & new_boxes) | lefts | rights;
        let mut all = Word { boxes: narrow | lefts | rights, marks: walls | lefts };
        let misfits = tiles & !known | gaps & !vector.equals(model).to_bitmask() | unpaired;
        // The word is stored before the test, since a mask that is used only after a branch
        // compiles to slow code.
        words[0] = all;
        if misfits != 0 {
            break;
        }
        #[expect(
            clippy::cast_possible_truncation,
            reason = "`short_rows` allows a period of up to 64"
        )]
        for word in words {
            *word = all.walled_after(columns);
            all = all.map(|mask| mask.wrapping_shr(period as u32));
        }
        rows += together;
    }
    rows
}
