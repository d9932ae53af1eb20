//! Sixty-four bytes of text, asked about all at once. Every answer has one bit a byte.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>(u8x64<S>);

impl<S: Simd> Block<S> {
    /// The start of `text`. If that is short, NUL fills the block: no class of ours holds it.
    #[inline(always)]
    pub fn load(simd: S, text: &[u8]) -> Self {
        if let Some(bytes) = text.first_chunk() {
            return Self(u8x64::load_array_ref(simd, bytes));
        }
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
}

/// The lowest `count` bits, up to all 64.
#[inline(always)]
pub(super) fn first(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}
