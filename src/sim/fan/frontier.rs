//! Follows one push of a [fan](super), from row to row.
//!
//! The *frontier* is the boxes that the push moves in one row, as a bit for the left half of each.
//! The next row's frontier is every left half within one tile of one of those bits. So there is no
//! queue and no recursion, and no box is seen twice.
//!
//! ```text
//!   [ ] [ ] . [ ]      1 0 1 0 0 0 0    lefts & (f | f << 1 | f >> 1)
//!   . [ ] . . . .      0 1 0 0 0 0 0    f
//!   . @ . . . . .
//! ```
//!
//! A frontier can be thousands of tiles wide and yet hold few boxes, as the two arms of a V do. But
//! it widens by at most one tile a row. So it advances [`ROWS_AT_ONCE`] rows at a time, and works
//! only on the ranges of [`Word`]s that its boxes can reach within those rows.

use std::ops::Range;

use crate::align::align_to_cache_line;
use crate::grid::{Grid, Layout, Word, advance};
use crate::tuning::count_event;
use crate::{ErrorKind, Result};

/// The number of rows that a frontier goes in one call of [`Frontier::advance`].
pub(super) const ROWS_AT_ONCE: usize = 16;

#[derive(Clone)]
pub(super) struct Frontier {
    /// The row that has been reached, as the number of its first word.
    pub row: usize,
    /// The number of boxes that [`Self::advance`] has moved since [`Self::start`].
    pub boxes_shifted: usize,
    /// A mask of left halves for each word of the row. All are zero outside `ranges`.
    lefts: Vec<u64>,
    /// The words of the row that the next advance works on, from left to right.
    ranges: Vec<Range<usize>>,
    /// Scratch memory, in which the next `ranges` are made.
    spare: Vec<Range<usize>>,
}

/// What a frontier met in one advance. If its ranges met different things, the one that comes last
/// in this list decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Met {
    /// A row with floor in front of every box.
    Floor,
    /// In every row, only boxes exactly in line with the frontier's own.
    SameBoxes,
    /// Boxes in every row, but not all in line with the frontier's own.
    OtherBoxes,
    Wall,
}

impl Frontier {
    /// The masks take half as much memory as a row of the map, which the system may refuse.
    pub fn new(layout: Layout) -> Result<Self> {
        let words = if layout.wide { layout.pitch } else { 0 };
        let lefts = bytemuck::try_zeroed_vec(words).map_err(|()| ErrorKind::OutOfMemory)?;
        Ok(Self { row: 0, boxes_shifted: 0, lefts, ranges: Vec::new(), spare: Vec::new() })
    }

    /// The number of words in all ranges.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    /// For each word of the ranges, its place in the row and its mask of left halves.
    #[inline(always)]
    pub fn lefts(&self) -> impl Iterator<Item = (usize, u64)> {
        self.ranges.iter().cloned().flatten().map(|word| (word, self.lefts[word]))
    }

    /// Starts again from the one box that covers the tile with the index `first`, and gives the
    /// index of its left half.
    #[inline(always)]
    pub fn start(&mut self, grid: &mut Grid<'_>, first: usize) -> usize {
        let left = grid.get(first / 64).left_half(first);
        let word = left / 64 % self.lefts.len();
        for word in self.ranges.drain(..).flatten() {
            self.lefts[word] = 0;
        }
        self.lefts[word] = 1 << (left % 64);
        self.row = left / 64 - word;
        self.boxes_shifted = 0;
        self.ranges.push(self.reach(word));
        left
    }

    /// Goes [`ROWS_AT_ONCE`] rows on, by [`stride`](crate::grid::Delta::stride) each. With `SHIFT`
    /// it also moves the boxes: those of each row replace those of the next.
    #[inline(always)]
    pub fn advance<const SHIFT: bool>(&mut self, grid: &mut Grid<'_>, stride: isize) -> Met {
        let pitch = self.lefts.len();
        let rows = if stride > 0 {
            self.row..grid.layout.words().min(self.row + (ROWS_AT_ONCE + 1) * pitch)
        } else {
            self.row.saturating_sub(ROWS_AT_ONCE * pitch)..self.row + pitch
        };
        let row = self.row - rows.start;
        let words = grid.edit(rows);
        let mut least = Met::Wall;
        let mut most = Met::Floor;
        for range in &self.ranges {
            let word = row + range.start;
            // Most ranges are short, and a copy whose length is known stays in registers.
            let (met, boxes) = match &mut self.lefts[range.clone()] {
                [a] => {
                    let mut copy = [*a];
                    let result = advance_range::<SHIFT>(&mut copy, words, word, stride);
                    [*a] = copy;
                    result
                }
                [a, b] => {
                    let mut copy = [*a, *b];
                    let result = advance_range::<SHIFT>(&mut copy, words, word, stride);
                    [*a, *b] = copy;
                    result
                }
                lefts => advance_range::<SHIFT>(lefts, words, word, stride),
            };
            least = least.min(met);
            most = most.max(met);
            self.boxes_shifted += boxes;
        }
        if matches!(most, Met::Floor | Met::Wall) {
            return most;
        }
        self.row = advance(self.row, stride, ROWS_AT_ONCE);
        if least == Met::SameBoxes && most == Met::SameBoxes {
            return most;
        }
        match &self.ranges[..] {
            [range] if range.len() == 1 && self.reach(range.start) == *range => {}
            [_] => self.fit_ranges(),
            _ => {
                count_event!(grid.tuning, FrontierSplit);
                self.fit_ranges();
            }
        }
        Met::OtherBoxes
    }

    /// Makes the ranges just wide enough for the next advance.
    #[inline(always)]
    fn fit_ranges(&mut self) {
        self.spare.clear();
        for word in self.ranges.iter().cloned().flatten().filter(|&word| self.lefts[word] != 0) {
            let reach = self.reach(word);
            match self.spare.last_mut() {
                Some(last) if reach.start < last.end => last.end = reach.end,
                _ => self.spare.push(reach),
            }
        }
        std::mem::swap(&mut self.ranges, &mut self.spare);
    }

    /// The words of a row that a push from the boxes of `word` can reach in one advance.
    #[inline(always)]
    fn reach(&self, word: usize) -> Range<usize> {
        let lefts = self.lefts[word];
        let before = word > 0 && lefts.trailing_zeros() as usize <= ROWS_AT_ONCE;
        let after = word + 1 < self.lefts.len() && lefts.leading_zeros() as usize <= ROWS_AT_ONCE;
        word - usize::from(before)..word + 1 + usize::from(after)
    }
}

/// Advances one range of a frontier, whose masks are `lefts` and whose first word is `words[word]`.
/// Says what it met and, with `SHIFT`, how many boxes it moved.
#[inline(always)]
fn advance_range<const SHIFT: bool>(
    lefts: &mut [u64],
    words: &mut [Word],
    mut word: usize,
    stride: isize,
) -> (Met, usize) {
    let mut any_change = 0;
    let mut boxes = 0;
    align_to_cache_line();
    for _ in 0..ROWS_AT_ONCE {
        word = word.wrapping_add_signed(stride);
        let row = &mut words[word..word + lefts.len()];
        // A box at the last bit of a word has its right half in the next word. So each word needs
        // the old masks `before` and `after` it, and the `carry` of the previous word's change.
        let mut any_wall = 0;
        let mut any_box = 0;
        let mut before = 0;
        let mut carry = 0;
        for i in 0..lefts.len() {
            let old = lefts[i];
            let after = lefts.get(i + 1).copied().unwrap_or(0);
            let covered = old | old << 1 | before >> 63;
            let new = row[i].lefts() & (covered | old >> 1 | after << 63);
            any_wall |= covered & row[i].walls();
            let change = old ^ new;
            if SHIFT {
                row[i] ^= Word::wide(change);
                row[i] ^= Word::narrow(carry);
                boxes += old.count_ones() as usize;
            }
            lefts[i] = new;
            before = old;
            carry = change >> 63;
            any_change |= change;
            any_box |= new;
        }
        if !SHIFT && any_wall != 0 {
            return (Met::Wall, boxes);
        } else if any_box == 0 {
            return (Met::Floor, boxes);
        }
    }
    (if any_change == 0 { Met::SameBoxes } else { Met::OtherBoxes }, boxes)
}
