//! Searches and compares text, 64 bytes at a time, to find its *period*: the least distance at
//! which it repeats itself.
//!
//! A general substring search tests two bytes of its needle before it compares the rest. Moves have
//! only four letters, so one place in sixteen would pass that test. This search tests six bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::grid::ones;
use crate::vector::Vector;

/// The longest needle that [`find`] takes. Random moves do not repeat so many bytes by chance.
pub(super) const NEEDLE: usize = 32;

/// The period of `sample`, if it is at most half of its length. To keep the time linear, the search
/// gives up on a sample that almost repeats at very many distances.
pub(super) fn period(level: Level, sample: &[u8]) -> Option<usize> {
    let half = sample.len() / 2;
    // A distance is worth a full comparison only if the bytes in `clue` recur at that distance.
    let mut clue = 0..NEEDLE.min(half);
    let mut distance = 1;
    let mut compared = 0;
    while distance <= half && compared < 8 * sample.len() {
        let later = &sample[clue.start + distance..clue.end + half];
        distance += find(level, later, &sample[clue.clone()])?;
        let same = common_prefix(level, sample, &sample[distance..]);
        if distance + same == sample.len() {
            return Some(distance);
        }
        // The period must be longer than the bytes that matched. A shorter one would have made the
        // match go on.
        distance = distance.max(same) + 1;
        // The bytes round the mismatch are likely to rule out other distances too.
        let start = (same + 1).saturating_sub(clue.len());
        clue = start..start + clue.len();
        compared += same + NEEDLE;
    }
    None
}

/// The first place in `text` at which `needle` stands. The needle has 1 to [`NEEDLE`] bytes.
pub(super) fn find(level: Level, text: &[u8], needle: &[u8]) -> Option<usize> {
    dispatch!(level, simd => find_with(simd, text, needle))
}

#[inline(always)]
fn find_with<S: Simd>(simd: S, text: &[u8], needle: &[u8]) -> Option<usize> {
    let tested = [0, 1, 2, 3, 4, 5].map(|fifths| fifths * (needle.len() - 1) / 5 % NEEDLE);
    let wanted = tested.map(|at| needle[at]);
    let mut start = 0;
    while let Some(bytes) = text[start..].first_chunk::<{ 64 + NEEDLE }>() {
        let mut likely = Vector::load(simd, bytes).is(wanted[0]);
        for number in 1..tested.len() {
            likely &= Vector::load(simd, &bytes[tested[number]..]).is(wanted[number]);
        }
        if let Some(at) = ones(likely.to_bitmask()).find(|&at| bytes[at..].starts_with(needle)) {
            return Some(start + at);
        }
        start += 64;
    }
    text[start..].windows(needle.len()).position(|bytes| bytes == needle).map(|at| start + at)
}

/// The number of bytes at the start of `a` and `b` that are the same in both.
pub(super) fn common_prefix(level: Level, a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    dispatch!(level, simd => for (a, b) in a.as_chunks::<64>().0.iter().zip(b.as_chunks::<64>().0) {
        if !Vector::load(simd, a).equals(Vector::load(simd, b)).all_true() {
            break;
        }
        same += 64;
    });
    same + a[same..].iter().zip(&b[same..]).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::period;

    #[test]
    fn the_period_of_every_short_text_of_two_letters() {
        let level = fearless_simd::Level::new();
        for letters in 0..1 << 12 {
            // With each letter written many times, the needle matches at many distances that are
            // not the period.
            for width in [1, 13, 40] {
                let letter = |at: usize| b"<>"[letters >> (at / width) & 1];
                let text: Vec<u8> = (0..12 * width).map(letter).collect();
                let is_period = |&distance: &usize| text.starts_with(&text[distance..]);
                assert_eq!(period(level, &text), (1..=6 * width).find(is_period), "{letters:b}");
            }
        }
    }
}
