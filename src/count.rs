//! Counts of moves and bytes are `u64` on every target, while a length in memory is a `usize`.

/// The smaller of `count` and `limit`.
#[inline(always)]
pub(crate) fn at_most(count: u64, limit: usize) -> usize {
    usize::try_from(count).map_or(limit, |count| count.min(limit))
}
