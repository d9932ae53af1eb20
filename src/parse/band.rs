//! Parses many rows of a huge map at once, on all cores.
//!
//! A row's place in the grid depends on all rows before it, so this is a bet: that every row is
//! followed by the same gap as the first, and holds nothing new, such as the robot. Then row `n`
//! starts at a known byte. The rows before the first that loses the bet are kept, and that one is
//! left to the ordinary parser, which also explains faults.

use fearless_simd::{Simd, dispatch};
use nom::Parser;
use nom::bytes::complete::tag;
use rayon::prelude::*;

use super::Cursor;
use super::extent::Extent;
use super::space::gap;
use super::tiles::{Seen, tiles};
use crate::Result;
use crate::grid::{Builder, Words};

/// What every row of a band is expected to look like.
#[derive(Clone, Copy)]
struct Pattern<'a> {
    columns: usize,
    gap: &'a [u8],
    pitch: usize,
    seen: Seen,
}

/// Takes up to `most` rows from the window. Says how many, or `None` if it lost the bet.
pub(super) fn read(
    cursor: &mut Cursor<'_>,
    builder: &mut Builder,
    seen: Seen,
    most: usize,
) -> Result<Option<usize>> {
    let (columns, pitch) = (builder.grid().columns(), builder.grid().pitch());
    let window = cursor.window();
    let Some(Ok((_, gap))) = window.get(columns..).map(gap) else { return Ok(Some(0)) };
    let (between, period) = (Extent::of(gap), columns + gap.len());
    let rows = (window.len() / period).min(most);
    if between.lines == 0 || rows == 0 {
        return Ok(Some(0));
    }

    let (pattern, level) = (Pattern { columns, gap, pitch, seen }, cursor.level);
    let height = cursor.tuning.task.div_ceil(period);
    let Words { boxes, marks } = builder.room(rows * pitch)?;
    let tasks = boxes.par_chunks_mut(height * pitch).zip(marks.par_chunks_mut(height * pitch));
    let lost = tasks.enumerate().filter_map(|(task, (boxes, marks))| {
        let (top, out) = (task * height, Words { boxes, marks });
        let lost =
            dispatch!(level, simd => pattern.first_misfit(simd, &window[top * period..], out));
        Some(top + lost?)
    });
    let lost = lost.min();

    // The last good row is left as well: the ordinary parser notes where the map ends.
    let kept = lost.unwrap_or(rows).saturating_sub(1);
    if kept > 0 {
        builder.keep(kept);
        let lines = between.lines * kept as u64;
        cursor.advance(kept * period, Extent { lines, starts_with_lf: false, ..between });
    }
    Ok(lost.is_none().then_some(kept))
}

impl Pattern<'_> {
    /// Fills `out` with rows, or gives the number of the first that does not fit the pattern.
    #[inline(always)]
    fn first_misfit<S: Simd>(self, simd: S, mut input: &[u8], out: Words<'_>) -> Option<usize> {
        let rows = out.boxes.chunks_mut(self.pitch).zip(out.marks.chunks_mut(self.pitch));
        for (number, (boxes, marks)) in rows.enumerate() {
            let (mut row, mut seen) = (Words { boxes, marks }, self.seen);
            let parsed = tiles(simd, input, self.columns, &mut seen, row.from(0))
                .and_then(|(rest, run)| tag(self.gap).map(|_| run).parse_complete(rest));
            match parsed {
                Ok((rest, run)) if run.len == self.columns && seen == self.seen => input = rest,
                _ => return Some(number),
            }
            row.wall_off(self.columns);
        }
        None
    }
}
