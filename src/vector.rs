//! Sixty-four bytes of text, asked about all at once. Every answer has one bit a byte.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::moves::{CAPITAL_DOWN, DOWN, LEFT, LOWEST_MOVE, RIGHT, UP};

#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(u8x64<S>);

impl<S: Simd> Vector<S> {
    /// The start of `text`. If that is short, NUL fills the vector: no class of ours holds it.
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        if let Some(bytes) = text.first_chunk() {
            return Self(u8x64::load_array_ref(simd, bytes));
        }
        std::hint::cold_path();
        let mut bytes = [0; 64];
        bytes[..text.len()].copy_from_slice(text);
        Self(u8x64::load_array_ref(simd, &bytes))
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> mask8x64<S> {
        self.0.simd_eq(byte)
    }

    /// Matches two bytes that differ in a single bit, with one comparison.
    #[inline(always)]
    pub fn is_either(self, a: u8, b: u8) -> mask8x64<S> {
        debug_assert!((a ^ b).is_power_of_two());
        (self.0 | (a ^ b)).simd_eq(a | b)
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> mask8x64<S> {
        self.0.simd_eq(other.0)
    }

    #[inline(always)]
    pub fn is_move(self) -> mask8x64<S> {
        self.is(UP) | self.is_either(DOWN, CAPITAL_DOWN) | self.is_either(LEFT, RIGHT)
    }

    /// The same in checked text, with one comparison.
    #[inline(always)]
    pub fn is_checked_move(self) -> mask8x64<S> {
        self.0.simd_ge(LOWEST_MOVE)
    }

    /// In checked text, matches the move `byte` however it is written. No two moves, and no move
    /// and a separator, differ only in the bit that tells a capital.
    #[inline(always)]
    pub fn is_same_move(self, byte: u8) -> mask8x64<S> {
        (self.0 | 0x20).simd_eq(byte | 0x20)
    }
}

/// The lowest `count` bits, up to all 64.
#[inline(always)]
pub(crate) fn first(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}
