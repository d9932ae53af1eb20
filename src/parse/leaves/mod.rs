//! The *leaves* of the grammar: the innermost nom parsers, which read nearly all of the bytes.
//!
//! Calling a combinator for each byte would take longer than simulating the move that it reads. So
//! these parsers take 64 bytes at a time, and turn SIMD comparisons into masks with one bit a byte.

mod moves;
mod short_rows;
mod tiles;

pub(super) use moves::{Tally, moves};
pub(super) use short_rows::short_rows;
pub(super) use tiles::{Row, Seen, is_tile, tiles};
