//! Checks a list of moves, 64 bytes at a time, and counts its moves and its lines.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::parse::extent::Extent;
use crate::parse::refusal::{MISMATCH, Parsed};
use crate::vector::{Vector, first};

const VERTICAL_TAB: u8 = 0x0B;
const FORM_FEED: u8 = 0x0C;

/// The counts for a piece of [checked text](crate::Moves).
#[derive(Clone, Copy, Default)]
pub(in crate::parse) struct Tally {
    pub bytes: usize,
    pub moves: usize,
    pub extent: Extent,
}

impl Tally {
    /// The counts for this piece and for `next`, which follows it.
    pub fn then(self, next: Self) -> Self {
        let extent = self.extent.then(next.extent);
        Self { bytes: self.bytes + next.bytes, moves: self.moves + next.moves, extent }
    }

    /// Turns these counts, which are for the start of `input`, into a parser's result. If they
    /// cover no byte, the parser does not match.
    pub fn taken_from(self, input: &[u8]) -> Parsed<'_, Self> {
        if self.bytes == 0 { Err(MISMATCH) } else { Ok((&input[self.bytes..], self)) }
    }
}

/// Takes moves and line ends. With `ANY_SEPARATOR` it takes other white space and commas too.
pub(in crate::parse) fn moves<const ANY_SEPARATOR: bool>(
    level: Level,
    input: &[u8],
) -> Parsed<'_, Tally> {
    dispatch!(level, simd => tally::<_, ANY_SEPARATOR>(simd, input)).taken_from(input)
}

#[inline(always)]
fn tally<S: Simd, const ANY_SEPARATOR: bool>(simd: S, input: &[u8]) -> Tally {
    let mut bytes = 0;
    let mut count = 0;
    let mut lines = 0;
    let mut line_start = 0;
    let mut after_cr = 0;
    loop {
        let vector = Vector::load(simd, &input[bytes..]);
        let mut moves = vector.is_move().to_bitmask();
        let mut lf = vector.is(b'\n').to_bitmask();
        let mut cr = vector.is(b'\r').to_bitmask();
        let mut good = moves | lf | cr;
        if ANY_SEPARATOR {
            let blank = vector.is_either(b'\t', VERTICAL_TAB) | vector.is(b' ');
            good |= (blank | vector.is_either(FORM_FEED, b',')).to_bitmask();
        }
        let mut len = 64;
        if good != !0 {
            std::hint::cold_path();
            len = good.trailing_ones() as usize;
            moves &= first(len);
            lf &= first(len);
            cr &= first(len);
        }
        count += moves.count_ones() as usize;
        // Every CR ends a line, and so does every LF that does not follow a CR.
        lines += u64::from((cr | lf & !(cr << 1 | after_cr)).count_ones());
        after_cr = cr >> 63;
        let past_last_end = bytes + 64 - (lf | cr).leading_zeros() as usize;
        line_start = std::hint::select_unpredictable(lf | cr != 0, past_last_end, line_start);
        bytes += len;
        if len < 64 {
            break;
        }
    }
    let extent = Extent {
        lines,
        tail: (bytes - line_start) as u64,
        starts_with_lf: input.starts_with(b"\n"),
        ends_with_cr: input[..bytes].ends_with(b"\r"),
    };
    Tally { bytes, moves: count, extent }
}
