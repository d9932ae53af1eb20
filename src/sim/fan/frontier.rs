//! The boxes that one push moves in one row, carried from row to row.
//!
//! The *frontier* has a bit for the left half of each such box. The next row's frontier is every
//! left half within one tile of one of those bits. No queue, no recursion, no box seen twice.
//!
//! ```text
//!   [ ] [ ] . [ ]      1 0 1 0 0 0 0    lefts & (f | f << 1 | f >> 1)
//!   . [ ] . . . .      0 1 0 0 0 0 0    f
//!   . @ . . . . .
//! ```
//!
//! It spreads by at most one tile a row. So once for each *leg* of rows it is cut into *spans* of
//! words that cannot meet within the leg, and the words between them cost nothing.

use std::ops::Range;

use crate::grid::{Frame, Grid, Word, advance};
use crate::tuning::Event;
use crate::{ErrorKind, Result};

/// Rows in a leg.
pub(super) const LEG: usize = 16;

pub(super) struct Frontier {
    /// The first word of the grid's row that has been reached.
    pub row: usize,
    /// A mask for each word of that row, all zero outside `spans`.
    lefts: Vec<u64>,
    spans: Vec<Range<usize>>,
    /// Where the next leg's spans are made.
    spare: Vec<Range<usize>>,
}

/// A copy holds no boxes, but has the room for spans that keeps a push from allocating.
impl Clone for Frontier {
    fn clone(&self) -> Self {
        let room = || Vec::with_capacity(self.spans.capacity());
        Self { row: 0, lefts: vec![0; self.lefts.len()], spans: room(), spare: room() }
    }
}

/// What a frontier met in one leg. Where its spans differ, the last in this order counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Met {
    /// A row with room for all of it.
    Floor,
    /// Only boxes exactly in line with its own.
    SameBoxes,
    OtherBoxes,
    Wall,
}

impl Frontier {
    pub fn new(frame: Frame) -> Result<Self> {
        let words = if frame.wide { frame.pitch } else { 0 };
        let lefts = bytemuck::try_zeroed_vec(words).map_err(|()| ErrorKind::OutOfMemory)?;
        let (mut spans, mut spare) = (Vec::new(), Vec::new());
        // A fan is at most twice as wide as it is high.
        let most = words.min(frame.rows / 32 + 4);
        spans.try_reserve(most).and(spare.try_reserve(most)).map_err(|_| ErrorKind::OutOfMemory)?;
        Ok(Self { row: 0, lefts, spans, spare })
    }

    /// The words of all spans.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.spans.iter().map(Range::len).sum()
    }

    /// Each word of the spans, by its number in the row.
    #[inline(always)]
    pub fn lefts(&self) -> impl Iterator<Item = (usize, u64)> {
        self.spans.iter().cloned().flatten().map(|word| (word, self.lefts[word]))
    }

    /// Becomes the box at the index `first`, and gives the index of its left half.
    #[inline(always)]
    pub fn start(&mut self, grid: &mut Grid<'_>, first: usize) -> usize {
        let left = first - usize::from(grid.get(first / 64).marks >> (first % 64) & 1 == 0);
        let word = left / 64 % self.lefts.len();
        for word in self.spans.drain(..).flatten() {
            self.lefts[word] = 0;
        }
        (self.lefts[word], self.row) = (1 << (left % 64), left / 64 - word);
        self.spans.push(self.reach(word));
        left
    }

    /// Goes one leg on. With `SHIFT`, the boxes of each row replace those of the next.
    #[inline(always)]
    pub fn advance<const SHIFT: bool>(&mut self, grid: &mut Grid<'_>, stride: isize) -> Met {
        let pitch = self.lefts.len();
        let rows = if stride > 0 {
            self.row..grid.frame.words().min(self.row + (LEG + 1) * pitch)
        } else {
            self.row.saturating_sub(LEG * pitch)..self.row + pitch
        };
        let (row, words) = (self.row - rows.start, grid.edit(rows));
        let (mut least, mut most) = (Met::Wall, Met::Floor);
        for span in &self.spans {
            let word = row + span.start;
            // Most spans are short, and a copy of known length stays in registers.
            let met = match &mut self.lefts[span.clone()] {
                [a] => {
                    let mut copy = [*a];
                    let met = leg::<SHIFT>(&mut copy, words, word, stride);
                    [*a] = copy;
                    met
                }
                [a, b] => {
                    let mut copy = [*a, *b];
                    let met = leg::<SHIFT>(&mut copy, words, word, stride);
                    [*a, *b] = copy;
                    met
                }
                lefts => leg::<SHIFT>(lefts, words, word, stride),
            };
            (least, most) = (least.min(met), most.max(met));
        }
        if matches!(most, Met::Floor | Met::Wall) {
            return most;
        }
        self.row = advance(self.row, stride, LEG);
        if least == Met::SameBoxes && most == Met::SameBoxes {
            return most;
        }
        match &self.spans[..] {
            [span] if span.len() == 1 && self.reach(span.start) == *span => {}
            [_] => self.fit(),
            _ => {
                grid.tuning.note(Event::FrontierSplit);
                self.fit();
            }
        }
        Met::OtherBoxes
    }

    /// Makes the spans just wide enough for the next leg.
    #[inline(always)]
    fn fit(&mut self) {
        self.spare.clear();
        for word in self.spans.iter().cloned().flatten().filter(|&word| self.lefts[word] != 0) {
            let reach = self.reach(word);
            match self.spare.last_mut() {
                Some(last) if reach.start < last.end => last.end = reach.end,
                _ => self.spare.push(reach),
            }
        }
        std::mem::swap(&mut self.spans, &mut self.spare);
    }

    /// The words that the boxes of `word` can spread to in one leg.
    #[inline(always)]
    fn reach(&self, word: usize) -> Range<usize> {
        let lefts = self.lefts[word];
        let before = word > 0 && lefts.trailing_zeros() as usize <= LEG;
        let after = word + 1 < self.lefts.len() && lefts.leading_zeros() as usize <= LEG;
        word - usize::from(before)..word + 1 + usize::from(after)
    }
}

/// Takes one span through a leg. It starts at `word`.
#[inline(always)]
fn leg<const SHIFT: bool>(
    span: &mut [u64],
    words: &mut [Word],
    mut word: usize,
    stride: isize,
) -> Met {
    let mut changes = 0;
    for _ in 0..LEG {
        word = word.wrapping_add_signed(stride);
        let row = &mut words[word..word + span.len()];
        let (mut walls, mut onward, mut before, mut carry) = (0, 0, 0, 0);
        for i in 0..span.len() {
            let (old, after) = (span[i], span.get(i + 1).copied().unwrap_or(0));
            let covered = old | old << 1 | before >> 63;
            let new = row[i].lefts() & (covered | old >> 1 | after << 63);
            walls |= covered & row[i].walls();
            let change = old ^ new;
            if SHIFT {
                row[i] ^= Word::wide(change);
                row[i] ^= Word::narrow(carry);
            }
            (span[i], before, carry) = (new, old, change >> 63);
            (changes, onward) = (changes | change, onward | new);
        }
        if !SHIFT && walls != 0 {
            return Met::Wall;
        } else if onward == 0 {
            return Met::Floor;
        }
    }
    if changes == 0 { Met::SameBoxes } else { Met::OtherBoxes }
}
