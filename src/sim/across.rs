//! The second try at a push whose boxes reach the side of their [`Word`], where the
//! [first try](super::near) gives up.
//!
//! Each push gets the index of the first tile that holds a box, counted from the start of `words`.
//! One that does not answer [`Outcome::Moved`] has changed nothing.

use super::near::{Outcome, blocked_behind};
use crate::grid::{Word, flip_wide, is_floor};

/// Pushes left or right, through boxes that go on into the next few words.
#[inline(always)]
pub(super) fn push_sideways<const WIDE: bool>(
    words: &mut [Word],
    first: usize,
    right: bool,
) -> Outcome {
    const MOST_WORDS: usize = 3;
    let mut word = first / 64;
    for _ in 0..MOST_WORDS {
        word = if right { word + 1 } else { word.wrapping_sub(1) };
        let Some(&Word { boxes, marks }) = words.get(word) else { break };
        if boxes == !0 {
            continue;
        }
        let bit = if right { boxes.trailing_ones() } else { 63 - boxes.leading_ones() } as usize;
        if marks >> bit & 1 != 0 {
            return Outcome::Blocked;
        }
        let end = 64 * word + bit;
        let (low, high) = (first.min(end), first.max(end));
        // The boxes touch, so every tile between `first` and `end` holds a box before the push and
        // after it. Only those two tiles change: `first` loses its box, and `end` gains one.
        words[low / 64].boxes ^= 1 << (low % 64);
        words[high / 64].boxes ^= 1 << (high % 64);
        if WIDE {
            // Left halves stand on every other tile, so a step of one tile flips each of their
            // marks. That holds for `low..high`: `high` has a right half or floor, and so no mark.
            //
            //     tiles    [ ] [ ] .    to    . [ ] [ ]
            //     marks    1 0 1 0 0          0 1 0 1 0
            words[low / 64].marks ^= !0 << (low % 64);
            words[low / 64 + 1..high / 64].iter_mut().for_each(|word| word.marks = !word.marks);
            words[high / 64].marks ^= !(!0 << (high % 64));
        }
        return Outcome::Moved((high - low) >> usize::from(WIDE));
    }
    Outcome::OutOfReach
}

/// Pushes wide boxes up or down, with a frontier that is two words wide.
///
/// Unlike the first try, it looks for a wall before it moves any box. Few pushes come here, so a
/// second loop costs little, and a deep fan that is blocked is not written and undone once more.
#[inline(always)]
pub(super) fn push_fan(
    words: &mut [Word],
    first: usize,
    stride: isize,
    most_rows: usize,
) -> Outcome {
    const SIDES: u128 = 1 | 1 << 127;
    // An index before the start of `words` wraps round, and then fails the bounds checks below.
    let left = words[first / 64].left_half(first);

    // Most often the box is alone, with floor in front of it.
    let ahead = left.wrapping_add_signed(64 * stride);
    if is_floor(words, ahead)
        && is_floor(words, ahead + 1)
        && left.max(ahead) / 64 + 1 < words.len()
    {
        flip_wide(words, left / 64, 1 << (left % 64));
        flip_wide(words, ahead / 64, 1 << (left % 64));
        return Outcome::Moved(1);
    }

    // The two words are chosen so that the first box has at least 31 tiles on each side.
    let start = left.wrapping_sub(32) / 64;
    if two_words(words, start).is_none() {
        return Outcome::OutOfReach;
    }
    let first_box = 1 << (left - 64 * start);

    let mut word = start;
    let mut frontier = first_box;
    let mut rows = 0;
    let mut columns = 0;
    while frontier != 0 {
        if rows == most_rows {
            return Outcome::TooDeep;
        }
        word = word.wrapping_add_signed(stride);
        rows += 1;
        columns |= frontier;
        let Some((lefts, walls)) = two_words(words, word) else { return Outcome::OutOfReach };
        let covered = frontier | frontier << 1;
        if covered & walls != 0 {
            return blocked_behind(rows);
        }
        frontier = lefts & (covered | frontier >> 1);
    }
    // At a side the search may have missed boxes. A wall that it met was in the way all the same.
    if columns & SIDES != 0 {
        return Outcome::OutOfReach;
    }

    // In each row, the boxes that arrive from the row before replace those of the frontier.
    let mut word = start;
    let mut arriving = 0;
    let mut frontier = first_box;
    let mut boxes = 0;
    loop {
        let lefts: u128 = arriving ^ frontier;
        #[expect(clippy::cast_possible_truncation, reason = "each word gets its own half")]
        let [low, high] = [lefts as u64, (lefts >> 64) as u64];
        flip_wide(words, word, low);
        words[word + 1] ^= Word::wide(high);
        if frontier == 0 {
            return Outcome::Moved(boxes);
        }
        boxes += frontier.count_ones() as usize;
        word = word.wrapping_add_signed(stride);
        let (lefts, _) = two_words(words, word).expect("the search has read this row");
        arriving = frontier;
        frontier = lefts & (frontier | frontier << 1 | frontier >> 1);
    }
}

/// The left halves and the walls in `word` and the next one, if both are at hand.
#[inline(always)]
fn two_words(words: &[Word], word: usize) -> Option<(u128, u128)> {
    if word >= words.len().saturating_sub(1) {
        return None;
    }
    let join = |mask: fn(Word) -> u64| {
        u128::from(mask(words[word])) | u128::from(mask(words[word + 1])) << 64
    };
    Some((join(Word::lefts), join(Word::walls)))
}
