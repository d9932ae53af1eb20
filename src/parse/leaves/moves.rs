//! Checks and counts moves where they lie, and the lines that they cover.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::parse::extent::Extent;
use crate::parse::refusal::{MISMATCH, Parsed};
use crate::vector::{Vector, first};

const VT: u8 = 0x0B;
const FF: u8 = 0x0C;

/// What a piece of moves and separators amounts to.
#[derive(Clone, Copy, Default)]
pub(in crate::parse) struct Tally {
    pub bytes: usize,
    pub moves: usize,
    pub extent: Extent,
}

impl Tally {
    /// This piece followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let extent = self.extent.then(next.extent);
        Self { bytes: self.bytes + next.bytes, moves: self.moves + next.moves, extent }
    }

    /// Succeeds with what was tallied at the start of `input`, unless that is nothing.
    pub fn taken_from(self, input: &[u8]) -> Parsed<'_, Self> {
        if self.bytes == 0 { Err(MISMATCH) } else { Ok((&input[self.bytes..], self)) }
    }
}

/// Moves and line ends, and if `SPACED` the rarer separators too.
pub(in crate::parse) fn moves<const SPACED: bool>(level: Level, input: &[u8]) -> Parsed<'_, Tally> {
    dispatch!(level, simd => tally::<_, SPACED>(simd, input)).taken_from(input)
}

#[inline(always)]
fn tally<S: Simd, const SPACED: bool>(simd: S, input: &[u8]) -> Tally {
    let (mut bytes, mut count, mut lines, mut line_start, mut after_cr) = (0, 0, 0, 0, 0);
    loop {
        let vector = Vector::load(simd, &input[bytes..]);
        let mut moves = vector.is_move().to_bitmask();
        let (mut lf, mut cr) = (vector.is(b'\n').to_bitmask(), vector.is(b'\r').to_bitmask());
        let mut good = moves | lf | cr;
        if SPACED {
            let blank = vector.is_either(b'\t', VT) | vector.is(b' ');
            good |= (blank | vector.is_either(FF, b',')).to_bitmask();
        }
        let mut len = 64;
        if good != !0 {
            std::hint::cold_path();
            len = good.trailing_ones() as usize;
            (moves, lf, cr) = (moves & first(len), lf & first(len), cr & first(len));
        }
        count += moves.count_ones() as usize;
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
