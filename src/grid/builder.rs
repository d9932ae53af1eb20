//! A grid that grows as its rows arrive. Neither width nor height is known in advance.

use super::{Grid, Plane, Words};
use crate::Result;

pub(crate) struct Builder(Grid);

impl Builder {
    pub fn new() -> Self {
        let (boxes, marks) = (Plane::Heap(Vec::new()), Plane::Heap(Vec::new()));
        Self(Grid { boxes, marks, rows: 0, columns: 0, pitch: 0, wide: false })
    }

    /// The grid so far. Its width is 0 until the first row is done.
    pub fn grid(&self) -> &Grid {
        &self.0
    }

    /// Room for `words` words, from the start of the next row on.
    #[inline]
    pub fn room(&mut self, words: usize) -> Result<Words<'_>> {
        let Grid { boxes, marks, rows, pitch, .. } = &mut self.0;
        let span = (*rows + 1) * *pitch..(*rows + 1) * *pitch + words;
        boxes.reserve(span.end)?;
        marks.reserve(span.end)?;
        Ok(Words { boxes: &mut boxes[span.clone()], marks: &mut marks[span] })
    }

    /// Fixes the width, once the first row is written, and slides that row below the rim.
    pub fn set_width(&mut self, columns: usize) -> Result<()> {
        let words = columns / 64 + 1;
        // With an even pitch, the tiles of a column would crowd into few cache sets.
        let pitch = if words < 16 { words } else { words | 1 };
        let Words { boxes, marks } = self.room(2 * pitch)?;
        boxes.copy_within(..pitch, pitch);
        marks.copy_within(..pitch, pitch);
        self.room(pitch)?.wall_off(0);
        (self.0.columns, self.0.pitch) = (columns, pitch);
        Ok(())
    }

    /// Keeps the next `count` rows, which are written and walled off at the map's width.
    pub fn keep(&mut self, count: usize) {
        self.0.rows += count;
    }

    /// Closes the rim.
    pub fn finish(mut self, wide: bool) -> Result<Grid> {
        self.room(self.0.pitch)?.wall_off(0);
        Ok(Grid { wide, ..self.0 })
    }
}
