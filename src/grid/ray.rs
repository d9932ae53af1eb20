//! Counts and overwrites (*paints*) the tiles of a [`Ray`]. Sideways it takes a [`Word`] at a time.
//! Up or down it takes a row at a time or, over long distances, a [patch](super::patches).

use super::Grid;
use super::layout::{Ray, advance};
use super::word::Word;
use crate::tuning::count_event;

impl Grid<'_> {
    /// How many tiles at the start of `ray` are floor, up to `most`.
    #[inline(always)]
    pub fn count_floor(&mut self, ray: Ray, most: usize) -> usize {
        if ray.delta.is_sideways() {
            return self.count_in_row(ray, most, Word::floor);
        }
        self.count_clear_rows(ray.first / 64, ray.delta.stride(), 1 << (ray.first % 64), most)
    }

    /// How many tiles at the start of `ray` hold a box, or half of one.
    #[inline(always)]
    pub fn count_boxes(&mut self, ray: Ray) -> usize {
        if ray.delta.is_sideways() {
            return self.count_in_row(ray, usize::MAX, |word| word.boxes);
        }
        let bit = 1 << (ray.first % 64);
        self.count_words(ray.first / 64, ray.delta.stride(), usize::MAX, |word| {
            word.boxes & bit != 0
        })
    }

    /// Counts up to `most` rows in which all of `columns` are floor. It starts with the word
    /// numbered `word`, and adds `stride` to that number for each row.
    #[inline(always)]
    pub fn count_clear_rows(
        &mut self,
        word: usize,
        stride: isize,
        columns: u64,
        most: usize,
    ) -> usize {
        let is_clear = |word: Word| columns & !word.floor() == 0;
        // Most rays meet something soon, and are not worth making a patch's mask for.
        let near = most.min(self.patches.least_rows);
        let rows = self.count_words(word, stride, near, is_clear);
        if rows < near || rows == most {
            return rows;
        }
        rows + self.count_clear_patches(advance(word, stride, rows), stride, columns, most - rows)
    }

    /// Does what [`Self::count_clear_rows`] does, a patch at a time.
    #[inline(never)]
    fn count_clear_patches(
        &mut self,
        from: usize,
        stride: isize,
        columns: u64,
        most: usize,
    ) -> usize {
        let pitch = self.layout.pitch;
        let mut rows = 0;
        let column = from % pitch;
        while rows < most {
            let word = advance(from, stride, rows);
            let layer = self.patches.layer(word);
            let ahead = if stride > 0 { layer.end - 1 - word } else { word - layer.start };
            let height = (ahead / pitch + 1).min(most - rows);
            if columns & !self.patch_floor(word, column) == 0 {
                count_event!(self.tuning, PatchSkipped);
                rows += height;
                continue;
            }
            let clear = self.count_words(word, stride, height, |word| columns & !word.floor() == 0);
            rows += clear;
            if clear < height {
                break;
            }
        }
        rows
    }

    /// The columns that are all floor in the patch that holds `word`. The mask is made now if it is
    /// not known.
    #[inline(always)]
    fn patch_floor(&mut self, word: usize, column: usize) -> u64 {
        self.patches.floor(word, column).unwrap_or_else(|| {
            let pitch = self.layout.pitch;
            let layer = self.patches.layer(word);
            let top = layer.start + (word - layer.start) % pitch;
            let words = self.read(top..layer.end.min(self.layout.words()));
            let floor = words.iter().step_by(pitch).fold(!0, |floor, word| floor & word.floor());
            self.patches.note(word, column, floor);
            floor
        })
    }

    /// Counts up to `most` words that pass `test`, starting with `from` and going on by `stride`. A
    /// word of walls must fail the test, so that the count ends within the grid.
    #[inline(always)]
    fn count_words(
        &mut self,
        from: usize,
        stride: isize,
        most: usize,
        test: impl Fn(Word) -> bool,
    ) -> usize {
        let mut count = 0;
        while count < most {
            // The inner loop goes through the rows that are in memory, and the outer one loads
            // more.
            let word = advance(from, stride, count);
            self.need(&(word..word + 1));
            let loaded = &self.words[self.loaded.clone()];
            let mut at = word - self.loaded.start;
            while let Some(&word) = loaded.get(at) {
                if !test(word) {
                    return count;
                }
                count += 1;
                at = at.wrapping_add_signed(stride);
                if count == most {
                    break;
                }
            }
        }
        count
    }

    /// Counts up to `most` tiles at the start of a sideways `ray`, as long as they are in the mask
    /// that `kind` gives for their word. That mask must leave out walls.
    #[inline(always)]
    fn count_in_row(&mut self, ray: Ray, most: usize, kind: impl Fn(Word) -> u64) -> usize {
        let (word, bit) = (ray.first / 64, ray.first % 64);
        let right = ray.delta.0 > 0;
        let ones_ahead =
            |mask: u64| if right { mask.trailing_ones() } else { mask.leading_ones() } as usize;
        let mask = kind(self.get(word));
        let mut tiles = ones_ahead(if right { mask >> bit } else { mask << (63 - bit) });
        let tiles_in_word = if right { 64 - bit } else { bit + 1 };
        if tiles == tiles_in_word && tiles < most {
            // The count goes on through any whole words, and ends in the word after them.
            let next = advance(word, ray.delta.0, 1);
            let most_words = (most - tiles) / 64;
            let words = self.count_words(next, ray.delta.0, most_words, |word| kind(word) == !0);
            tiles += 64 * words + ones_ahead(kind(self.get(advance(next, ray.delta.0, words))));
        }
        tiles.min(most)
    }

    /// Turns the first `tiles` tiles of `ray` into floor. None may be a wall.
    #[inline(always)]
    pub fn paint_floor(&mut self, ray: Ray, tiles: usize) {
        self.paint(ray, tiles, |_| Word::default());
    }

    /// Fills the first `tiles` tiles of `ray` with boxes. Wide ones can only be laid sideways.
    #[inline(always)]
    pub fn paint_boxes(&mut self, ray: Ray, tiles: usize) {
        let lefts = if self.layout.wide { 0x5555_5555_5555_5555 } else { 0 };
        self.paint(ray, tiles, |start| Word { boxes: !0, marks: lefts << (start % 2) });
    }

    /// Overwrites the first `tiles` tiles of `ray` with the same columns of a word that `pattern`
    /// makes. `pattern` is given the tile index of the leftmost or topmost of them.
    #[inline(always)]
    fn paint(&mut self, ray: Ray, tiles: usize, pattern: impl Fn(usize) -> Word) {
        let Some(last) = tiles.checked_sub(1).map(|tiles| ray.skip(tiles).first) else { return };
        let start = ray.first.min(last);
        let last = ray.first.max(last);
        let pattern = pattern(start);
        let pitch = self.layout.pitch;
        let blend = |word: &mut Word, mask: u64| {
            word.boxes = word.boxes & !mask | pattern.boxes & mask;
            word.marks = word.marks & !mask | pattern.marks & mask;
        };
        let from_start = !0 << (start % 64);
        let to_last = !0 >> (63 - last % 64);
        match self.edit(start / 64..last / 64 + 1) {
            [only] => blend(only, from_start & to_last),
            [head, middle @ .., tail] if ray.delta.is_sideways() => {
                blend(head, from_start);
                middle.fill(pattern);
                blend(tail, to_last);
            }
            rows => (0..tiles).for_each(|row| blend(&mut rows[row * pitch], from_start & to_last)),
        }
    }
}
