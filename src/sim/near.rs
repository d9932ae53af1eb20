//! The everyday push: one move, of up to a few dozen boxes that lie near the robot.
//!
//! These pushes work straight on the [rows at hand](super::scattered), and are inlined into the
//! move loop. They look at one [`Word`] of each row. Each gets the number of the word that holds
//! the first box in the robot's way, and a mask with that box's bit. A push that does not answer
//! [`Outcome::Moved`] has changed nothing.

use std::hint::{cold_path, select_unpredictable};

use crate::grid::Word;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    /// The robot has moved, and so has the given number of boxes.
    Moved(usize),
    /// A wall is in the way.
    Blocked,
    /// A wall is in the way, and so far off that to remember it is quicker than to find it again.
    BlockedFarOff,
    /// Undecided, because the boxes reach the side of their word.
    AtSide,
    /// Undecided, because the boxes fill more rows than the push was allowed to search.
    TooDeep,
    /// Undecided, because the boxes reach past the words that were searched or are at hand.
    OutOfReach,
}

impl Outcome {
    /// Whether the robot has moved, or `None` if the move is undecided.
    #[inline(always)]
    pub fn moved(self) -> Option<bool> {
        match self {
            Self::Moved(_) => Some(true),
            Self::Blocked | Self::BlockedFarOff => Some(false),
            Self::AtSide | Self::TooDeep | Self::OutOfReach => None,
        }
    }
}

/// The most rows of boxes that a push up or down can be allowed to search.
pub(super) const MOST_ROWS: usize = 64;
/// Few pushes on a random map go through more rows of boxes than this.
const NEAR_ROWS: usize = 2;

/// Where a push of wide boxes up or down notes what it has flipped in each row, so as to undo it.
pub(super) type UndoLog = [u64; MOST_ROWS];

/// Pushes left or right. However many boxes there are, their first tile is cleared and the tile
/// past their end is set. The left and right halves of wide boxes also swap places, so every
/// mark between those two tiles flips.
///
/// ```text
///          @ [ ] [ ] .      . @ [ ] [ ]
/// boxes    0 1 1 1 1 0  ─▶  0 0 1 1 1 1
/// marks    0 1 0 1 0 0      0 0 1 0 1 0
/// ```
#[inline(always)]
pub(super) fn push_sideways<const WIDE: bool>(
    words: &mut [Word],
    word: usize,
    first: u64,
    right: bool,
) -> Outcome {
    let Some(&Word { boxes, marks }) = words.get(word) else { return Outcome::OutOfReach };
    // The boxes end at the highest bit of `gaps`. To the right it has only one bit, where the
    // carry of an addition lands after running through the boxes. To the left it has every tile
    // without a box. To compute both costs less than a branch on the direction.
    let gaps = !boxes & select_unpredictable(right, boxes.wrapping_add(first), first - 1);
    if gaps == 0 {
        cold_path();
        // A box that is stuck at the side of its word may be bumped for ever. To see its wall here
        // spares leaving the move loop each time. Each direction has its own branch, because to
        // select the word and the bit would take registers from the move loop.
        let is_wall = if right {
            words.get(word + 1).is_some_and(|next| next.walls() & 1 != 0)
        } else {
            words.get(word.wrapping_sub(1)).is_some_and(|next| next.walls() >> 63 != 0)
        };
        return if is_wall { Outcome::Blocked } else { Outcome::AtSide };
    }
    let end = 1 << gaps.ilog2();
    if marks & end != 0 {
        cold_path();
        return Outcome::Blocked;
    }
    let between = first.abs_diff(end);
    words[word] ^= Word { boxes: first | end, marks: if WIDE { between } else { 0 } };
    Outcome::Moved(between.count_ones() as usize >> usize::from(WIDE))
}

/// Pushes narrow boxes (`O`) up or down, by [`stride`](crate::grid::Delta::stride). The boxes are
/// all alike, so the first one simply jumps to the tile past the last.
#[inline(always)]
pub(super) fn push_column(
    words: &mut [Word],
    word: usize,
    first: u64,
    stride: isize,
    most_rows: usize,
) -> Outcome {
    // A second box is too common to be predicted, so it is passed without a branch.
    let second = word.wrapping_add_signed(stride);
    let Some(&Word { boxes, .. }) = words.get(second) else { return Outcome::OutOfReach };
    let has_second = boxes & first != 0;
    let mut end = select_unpredictable(has_second, second.wrapping_add_signed(stride), second);
    let Some(mut met) = words.get(end).copied() else { return Outcome::OutOfReach };
    // The count of rows leaves out that second box.
    let mut rows = 1;
    while met.boxes & first != 0 {
        cold_path();
        if rows == most_rows {
            return Outcome::TooDeep;
        }
        end = end.wrapping_add_signed(stride);
        rows += 1;
        let Some(&next) = words.get(end) else { return Outcome::OutOfReach };
        met = next;
    }
    if met.marks & first != 0 {
        cold_path();
        return blocked_behind(rows);
    }
    words[word] ^= Word::narrow(first);
    words[end] ^= Word::narrow(first);
    Outcome::Moved(rows + usize::from(has_second))
}

/// Pushes wide boxes up or down. The push is carried from row to row as a
/// [frontier](super::fan::frontier) that is one word wide.
///
/// Most pushes succeed, so boxes are moved as they are found, and put back if that was wrong. A
/// second loop to move them would end in a second mispredicted branch.
#[inline(always)]
pub(super) fn push_fan(
    words: &mut [Word],
    mut word: usize,
    first: u64,
    stride: isize,
    most_rows: usize,
    flipped: &mut UndoLog,
) -> Outcome {
    const SIDES: u64 = 1 | 1 << 63;
    let Some(&Word { marks, .. }) = words.get(word) else { return Outcome::OutOfReach };
    let mut frontier = select_unpredictable(marks & first != 0, first, first.rotate_right(1));
    // `arriving` is the frontier of the row before, whose boxes move into the row of `word`.
    let mut arriving = 0;
    let mut rows = 0;
    let mut boxes = 0;
    let outcome = loop {
        if frontier & SIDES != 0 {
            cold_path();
            break Outcome::AtSide;
        }
        let ahead = word.wrapping_add_signed(stride);
        let Some(&met) = words.get(ahead) else {
            cold_path();
            break Outcome::OutOfReach;
        };
        let covered = frontier | frontier << 1;
        if covered & met.walls() != 0 {
            cold_path();
            break blocked_behind(rows + 1);
        }
        words[word] ^= Word::wide(arriving ^ frontier);
        boxes += frontier.count_ones() as usize;
        if covered & met.boxes == 0 {
            words[ahead] ^= Word { boxes: covered, marks: frontier };
            return Outcome::Moved(boxes);
        }
        flipped[rows % MOST_ROWS] = arriving ^ frontier;
        arriving = frontier;
        frontier = met.lefts() & (covered | frontier >> 1);
        word = ahead;
        rows += 1;
        if rows > NEAR_ROWS {
            cold_path();
            // Where boxes stand exactly in line, each lands where the next was: nothing changes.
            while arriving == frontier
                && rows < most_rows
                && let ahead = word.wrapping_add_signed(stride)
                && words.get(ahead).is_some_and(|met| met.lefts() & frontier == frontier)
            {
                flipped[rows % MOST_ROWS] = 0;
                boxes += frontier.count_ones() as usize;
                word = ahead;
                rows += 1;
            }
            if rows == most_rows {
                break Outcome::TooDeep;
            }
        }
    };
    for &lefts in flipped[..rows].iter().rev() {
        word = word.wrapping_add_signed(-stride);
        words[word] ^= Word::wide(lefts);
    }
    outcome
}

/// The outcome of a push that meets a wall behind this many rows of boxes.
#[inline(always)]
pub(super) fn blocked_behind(rows: usize) -> Outcome {
    if rows > NEAR_ROWS { Outcome::BlockedFarOff } else { Outcome::Blocked }
}
