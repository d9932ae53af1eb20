//! The everyday push: one move, of up to a few dozen boxes that lie near the robot.
//!
//! The grid stores each row as *words* of 64 tiles, in two masks: `boxes`, and `marks` for walls
//! and for the left halves of wide boxes. These pushes work straight on a slice of those words, the
//! *rows at hand*, and are inlined into their caller.
//!
//! Most pushes look at just one *strip*: the same 64
//! columns of every row, so one word a row. Each push gets the index of the word that holds the
//! first box in the robot's way, and a mask with that box's bit. A push that does not answer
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
    /// Undecided, because the boxes reach the side of the strip.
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

/// The rows at hand, seen as strips. Those are the grid's own words or, with `STRADDLING`, the last
/// 32 tiles of each word and the first 32 of the next. What lies at the side of one kind of strip
/// lies in the middle of the other kind.
pub(super) struct Strips<'a, const STRADDLING: bool>(pub &'a mut [Word]);

impl<const STRADDLING: bool> Strips<'_, STRADDLING> {
    /// One row of a strip, or `None` if it lies past the rows at hand.
    #[inline(always)]
    pub fn get(&self, word: usize) -> Option<Word> {
        let mut found = *self.0.get(word)?;
        if STRADDLING {
            found = found.map(|mask| mask >> 32);
            found ^= self.0.get(word + 1)?.map(|mask| mask << 32);
        }
        Some(found)
    }

    #[inline(always)]
    fn flip(&mut self, word: usize, flips: Word) {
        if STRADDLING {
            self.0[word] ^= flips.map(|mask| mask << 32);
            self.0[word + 1] ^= flips.map(|mask| mask >> 32);
        } else {
            self.0[word] ^= flips;
        }
    }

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
    pub fn push_sideways<const WIDE: bool>(
        &mut self,
        word: usize,
        first: u64,
        right: bool,
    ) -> Outcome {
        let Some(Word { boxes, marks }) = self.get(word) else { return Outcome::OutOfReach };
        // The boxes end at the highest bit of `gaps`. To the right it has only one bit, where the
        // carry of an addition lands after running through the boxes. To the left it has every tile
        // without a box. To compute both costs less than a branch on the direction.
        let gaps = !boxes & select_unpredictable(right, boxes.wrapping_add(first), first - 1);
        if gaps == 0 {
            cold_path();
            return Outcome::AtSide;
        }
        let end = 1 << gaps.ilog2();
        if marks & end != 0 {
            cold_path();
            return Outcome::Blocked;
        }
        let between = first.abs_diff(end);
        self.flip(word, Word { boxes: first | end, marks: if WIDE { between } else { 0 } });
        Outcome::Moved(between.count_ones() as usize >> usize::from(WIDE))
    }

    /// Pushes narrow boxes (`O`) up or down; each row adds `stride` to the index of a word. The
    /// boxes are all alike, so the first one simply jumps to the tile past the last.
    #[inline(always)]
    pub fn push_column(
        &mut self,
        word: usize,
        first: u64,
        stride: isize,
        most_rows: usize,
    ) -> Outcome {
        // A second box is too common to be predicted, so it is passed without a branch.
        let second = word.wrapping_add_signed(stride);
        let Some(Word { boxes, .. }) = self.get(second) else { return Outcome::OutOfReach };
        let has_second = boxes & first != 0;
        let mut end = select_unpredictable(has_second, second.wrapping_add_signed(stride), second);
        let Some(mut met) = self.get(end) else { return Outcome::OutOfReach };
        // The count of rows leaves out that second box.
        let mut rows = 1;
        while met.boxes & first != 0 {
            cold_path();
            if rows == most_rows {
                return Outcome::TooDeep;
            }
            (end, rows) = (end.wrapping_add_signed(stride), rows + 1);
            let Some(next) = self.get(end) else { return Outcome::OutOfReach };
            met = next;
        }
        if met.marks & first != 0 {
            cold_path();
            return blocked_behind(rows);
        }
        self.flip(word, Word::narrow(first));
        self.flip(end, Word::narrow(first));
        Outcome::Moved(rows + usize::from(has_second))
    }

    /// Pushes wide boxes up or down, `stride` words to a row. One such box can push two, so the
    /// push is carried from row to row as a *frontier*: a mask of the left halves that move in that
    /// row.
    ///
    /// Most pushes succeed, so boxes are moved as they are found, and put back if that was wrong. A
    /// second loop to move them would end in a second mispredicted branch.
    #[inline(always)]
    pub fn push_fan(
        &mut self,
        mut word: usize,
        first: u64,
        stride: isize,
        most_rows: usize,
        flipped: &mut UndoLog,
    ) -> Outcome {
        const SIDES: u64 = 1 | 1 << 63;
        let Some(Word { marks, .. }) = self.get(word) else { return Outcome::OutOfReach };
        let mut frontier = select_unpredictable(marks & first != 0, first, first.rotate_right(1));
        // `arriving` is the frontier of the row before, whose boxes move into the row of `word`.
        let (mut arriving, mut rows, mut boxes) = (0, 0, 0);
        let outcome = loop {
            if frontier & SIDES != 0 {
                cold_path();
                break Outcome::AtSide;
            }
            let ahead = word.wrapping_add_signed(stride);
            let Some(met) = self.get(ahead) else {
                cold_path();
                break Outcome::OutOfReach;
            };
            let covered = frontier | frontier << 1;
            if covered & met.walls() != 0 {
                cold_path();
                break blocked_behind(rows + 1);
            }
            self.flip(word, Word::wide(arriving ^ frontier));
            boxes += frontier.count_ones() as usize;
            if covered & met.boxes == 0 {
                self.flip(ahead, Word { boxes: covered, marks: frontier });
                return Outcome::Moved(boxes);
            }
            flipped[rows % MOST_ROWS] = arriving ^ frontier;
            (arriving, frontier) = (frontier, met.lefts() & (covered | frontier >> 1));
            (word, rows) = (ahead, rows + 1);
            if rows > NEAR_ROWS {
                cold_path();
                // Where boxes stand exactly in line, each box lands where the next one was: nothing
                // changes.
                while arriving == frontier
                    && rows < most_rows
                    && let ahead = word.wrapping_add_signed(stride)
                    && self.get(ahead).is_some_and(|met| met.lefts() & frontier == frontier)
                {
                    flipped[rows % MOST_ROWS] = 0;
                    boxes += frontier.count_ones() as usize;
                    (word, rows) = (ahead, rows + 1);
                }
                if rows == most_rows {
                    break Outcome::TooDeep;
                }
            }
        };
        for &lefts in flipped[..rows].iter().rev() {
            word = word.wrapping_add_signed(-stride);
            self.flip(word, Word::wide(lefts));
        }
        outcome
    }
}

/// Pushes left or right as [`Strips::push_sideways`] does, but through boxes that go on into the
/// next few words. `first` is the first tile that holds a box, counted in tiles from the start of
/// `words`.
#[inline(always)]
pub(super) fn push_across_words<const WIDE: bool>(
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
        words[low / 64].boxes ^= 1 << (low % 64);
        words[high / 64].boxes ^= 1 << (high % 64);
        if WIDE {
            words[low / 64].marks ^= !0 << (low % 64);
            words[low / 64 + 1..high / 64].iter_mut().for_each(|word| word.marks = !word.marks);
            words[high / 64].marks ^= !(!0 << (high % 64));
        }
        return Outcome::Moved((high - low) >> usize::from(WIDE));
    }
    Outcome::OutOfReach
}

#[inline(always)]
fn blocked_behind(rows: usize) -> Outcome {
    if rows > NEAR_ROWS { Outcome::BlockedFarOff } else { Outcome::Blocked }
}
