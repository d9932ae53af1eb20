//! Parses the bands of a large map on all cores.
//!
//! Where a band starts depends on all the rows before it. So each task works on a guess: that every
//! row has the same gap after it as the first. A band counts if the one before it ended there.

use rayon::prelude::*;

use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{self, Expected};
use super::leaves::Seen;
use crate::Result;
use crate::grid::{Digest, Frame, Word};
use crate::tuning::Tuning;

/// The bytes from one band to the next, if rows are spaced like the one at the cursor. The window
/// then holds at least one such band, where the input can give it without a wait.
pub(super) fn spacing(
    cursor: &mut Cursor<'_>,
    frame: Frame,
    height: usize,
) -> Result<Option<usize>> {
    let least = height * (frame.columns + 1);
    if cursor.window().len() < 2 * least.min(cursor.tuning.window / 2) {
        cursor.read_ahead()?;
    }
    let gap = cursor.window().get(frame.columns..).and_then(|text| grammar::gap(text).ok());
    Ok(gap.and_then(|(_, gap)| (frame.columns + gap.len()).checked_mul(height)))
}

pub(super) struct Guess {
    pub expected: Expected,
    pub seen: Seen,
    /// Rows in a band.
    pub height: usize,
    pub spacing: usize,
    /// Whether each band is to be digested too, while it is in the cache.
    pub digested: bool,
    pub tuning: Tuning,
}

impl Guess {
    /// Fills `out` with bands of plain rows. Gives the bytes and the extent of each that counts,
    /// and its digest.
    pub fn read(&self, window: &[u8], out: &mut [Word]) -> (Vec<(usize, Extent)>, Vec<Digest>) {
        let Self { expected, seen, height, spacing, .. } = *self;
        let band = |(number, out): (usize, &mut [Word])| {
            let text = &window[number * spacing..];
            let (rest, plain) = grammar::plain_rows(expected, seen, out, text).ok()?;
            let top = expected.frame.rows + number * height;
            let digest = |out| Digest::of(out, expected.frame, top, expected.level, &self.tuning);
            (plain.rows == height).then(|| {
                let digest = if self.digested { digest(out) } else { Digest::default() };
                ((text.len() - rest.len(), plain.extent), digest)
            })
        };
        let bands: Vec<_> =
            out.par_chunks_mut(height * expected.frame.pitch).enumerate().map(band).collect();
        let mut on_course = true;
        let counts = |band: Option<((usize, Extent), Digest)>| {
            let band = band.filter(|_| on_course)?;
            on_course = band.0.0 == spacing;
            Some(band)
        };
        bands.into_iter().map_while(counts).unzip()
    }
}
