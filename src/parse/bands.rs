//! Parses the rows of a large map on all cores, one [band](crate::grid::Bands) to a task.
//!
//! Where a band starts in the text depends on all the rows before it. So the tasks work on a guess:
//! that every row is followed by as much white space as the first. A band's result is kept only if
//! the band before it really ended where this one was guessed to start.

use rayon::prelude::*;

use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{self, Expected};
use super::leaves::Seen;
use crate::Result;
use crate::grid::{Digest, Layout, Word};
use crate::tuning::Tuning;

/// Guesses the length in bytes of a band of `height` rows, from the row at the cursor and the white
/// space after it. Returns `None` if the window does not show that much.
///
/// A window that is too short for two bands is lengthened first, unless that would mean waiting for
/// a pipe.
pub(super) fn guess_band_bytes(
    cursor: &mut Cursor<'_>,
    layout: Layout,
    height: usize,
) -> Result<Option<usize>> {
    let shortest_band = height * (layout.columns + 1);
    let is_short = cursor.window().len() < 2 * shortest_band.min(cursor.tuning.window / 2);
    if is_short && cursor.input.has_more_at_hand() {
        cursor.input.refill(cursor.tuning.window)?;
    }
    let gap = cursor.window().get(layout.columns..).and_then(|text| grammar::gap(text).ok());
    Ok(gap.and_then(|(_, gap)| (layout.columns + gap.len()).checked_mul(height)))
}

/// What the tasks need to know to parse their bands.
pub(super) struct BandParser {
    pub expected: Expected,
    pub seen: Seen,
    /// The number of rows in a band.
    pub height: usize,
    /// The guessed length of a band's text.
    pub band_bytes: usize,
    /// Whether to make each band's [`Digest`] too, while its tiles are still in the CPU's cache.
    pub needs_digests: bool,
    pub tuning: Tuning,
}

/// A band that has been parsed.
pub(super) struct ParsedBand {
    /// The real length of its text.
    pub bytes: usize,
    pub extent: Extent,
    pub digest: Digest,
}

impl BandParser {
    /// Parses as many bands from `window` as `out` has room for. Returns the longest prefix of them
    /// that can be kept, which may be empty. What the others wrote to `out` is to be ignored.
    pub fn parse(&self, window: &[u8], out: &mut [Word]) -> Vec<ParsedBand> {
        let bands: Vec<_> = out
            .par_chunks_mut(self.height * self.expected.layout.pitch)
            .enumerate()
            .map(|(number, out)| self.parse_one(number, &window[number * self.band_bytes..], out))
            .collect();
        let mut kept: Vec<_> = bands.into_iter().map_while(|band| band).collect();
        // A band of another length is good itself, but the next one began at the wrong byte.
        if let Some(last) = kept.iter().position(|band| band.bytes != self.band_bytes) {
            kept.truncate(last + 1);
        }
        kept
    }

    /// Parses the band at the start of `text`. Returns `None` unless all its rows are
    /// [plain](grammar::plain_rows).
    fn parse_one(&self, number: usize, text: &[u8], out: &mut [Word]) -> Option<ParsedBand> {
        let Expected { layout, level, .. } = self.expected;
        let (rest, plain) = grammar::plain_rows(self.expected, self.seen, out, text).ok()?;
        if plain.rows < self.height {
            return None;
        }
        let top = layout.rows + number * self.height;
        let digest = if self.needs_digests {
            Digest::of(out, layout, top, level, &self.tuning)
        } else {
            Digest::default()
        };
        Some(ParsedBand { bytes: text.len() - rest.len(), extent: plain.extent, digest })
    }
}
