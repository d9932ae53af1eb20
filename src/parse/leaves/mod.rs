//! The grammar's leaves. A combinator for each byte would cost more than the move that it reads, so
//! these nom parsers take 64 bytes at a time, and turn SIMD comparisons into bit masks.

mod moves;
mod short_rows;
mod tiles;

pub(super) use moves::{Tally, moves};
pub(super) use short_rows::short_rows;
pub(super) use tiles::{Row, Seen, is_tile, tiles};
