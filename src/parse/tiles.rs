//! The leaf parser for rows: comparisons turn 64 tiles straight into a word of each plane.
//!
//! ```text
//! text    # . O @ . O # \n
//! boxes   0 0 1 0 0 1 0        written to the grid
//! marks   1 0 0 0 0 0 1
//! stops   0 0 0 0 0 0 0 1      the run ends at the first: no tile, or one that breaks a rule
//! ```

use fearless_simd::prelude::*;
use nom::Needed;

use super::Parsed;
use super::block::{Block, first};
use crate::grid::Words;

pub(super) fn is_tile(byte: u8) -> bool {
    matches!(byte, b'#' | b'.' | b'O' | b'o' | b'@' | b'[' | b']')
}

/// What the map has shown so far, which decides what may follow.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Seen {
    pub robot: bool,
    pub narrow: bool,
    pub wide: bool,
    /// The last tile was a `[`.
    open: bool,
}

/// Tiles that were taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub len: usize,
    /// The robot's offset, if it is among them.
    pub robot: Option<usize>,
    /// False if the window or the room ran out first. Then `len` is a whole number of words.
    pub ended: bool,
}

/// Takes up to `most` tiles into `out`, and stops in front of any that breaks a rule.
#[inline(always)]
pub(super) fn tiles<'a, S: Simd>(
    simd: S,
    input: &'a [u8],
    most: usize,
    seen: &mut Seen,
    out: Words<'_>,
) -> Parsed<'a, Run> {
    let mut run = Run::default();
    for (boxes, marks) in out.boxes.iter_mut().zip(out.marks) {
        let (text, left) = (&input[run.len..], most - run.len);
        let block = Block::load(simd, text);
        let walls = block.is(b'#').to_bitmask();
        let narrow = block.is_either(b'O', b'o').to_bitmask();
        let common = walls | narrow | block.is(b'.').to_bitmask();
        if common == !0 && left >= 64 && seen.narrow {
            (*boxes, *marks) = (narrow, walls);
            run.len += 64;
            continue;
        }

        let robots = block.is(b'@').to_bitmask();
        let (lefts, rights) = (block.is(b'[').to_bitmask(), block.is(b']').to_bitmask());
        let wide = lefts | rights;
        let closed = rights >> 1 | u64::from(text.get(64) == Some(&b']')) << 63;
        let opened = lefts << 1 | u64::from(seen.open);
        let stops = !((common | robots | wide) & first(left))
            | robots & after(robots, seen.robot)
            | narrow & after(wide, seen.wide)
            | wide & after(narrow, seen.narrow)
            | lefts & !closed
            | rights & !opened;
        let len = stops.trailing_zeros() as usize;
        if len < 64 && matches!(text[len..], [] | [b'[']) {
            break;
        }

        let taken = first(len);
        (*boxes, *marks) = ((narrow | wide) & taken, (walls | lefts) & taken);
        if robots & taken != 0 {
            (seen.robot, run.robot) = (true, Some(run.len + robots.trailing_zeros() as usize));
        }
        seen.narrow |= narrow & taken != 0;
        seen.wide |= wide & taken != 0;
        seen.open = (lefts & taken) >> 63 != 0;
        run.len += len;
        run.ended = len < 64;
        if run.ended {
            break;
        }
    }
    if run.len == 0 && !run.ended {
        return Err(nom::Err::Incomplete(Needed::Unknown));
    }
    Ok((&input[run.len..], run))
}

/// The bits after the first one of `mask`; all of them if there was one `earlier`.
#[inline(always)]
fn after(mask: u64, earlier: bool) -> u64 {
    if earlier { !0 } else { mask ^ mask.wrapping_neg() }
}
