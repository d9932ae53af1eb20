//! Counts walls, boxes and changed tiles in each region of a map, as a scaled-down picture needs
//! them. All three counts are popcounts of [`Word`]s.

use std::ops::Range;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::demand::RowReader;
use super::{Grid, Watcher, Word};
use crate::vector::first;
use crate::{ErrorKind, Result};

/// What one *region* of a map holds: one of the equal rectangles into which
/// [`Simulation::counts`](crate::Simulation::counts) cuts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileCounts {
    /// All tiles of the region.
    pub tiles: u64,
    /// The tiles that are walls.
    pub walls: u64,
    /// The tiles under a box. A wide box covers two.
    pub boxes: u64,
    /// The tiles that are not what they were before the first move. The robot counts as floor.
    pub changed: u64,
}

/// A *census* is the counts of one grid. They are kept, so that the next call recounts only what
/// may have changed.
pub(crate) struct Census<'s> {
    /// The grid as it was before the first move.
    start: Grid<'s>,
    /// The cuts down and across that `counts` are for. It is `None` if they are not complete.
    shape: Option<[Cut; 2]>,
    counts: Vec<TileCounts>,
}

/// Some rows, or some columns, that are cut into equal regions.
#[derive(Clone, PartialEq)]
pub(crate) struct Cut {
    pub tiles: Range<usize>,
    pub regions: usize,
}

impl Cut {
    /// Where region `number` begins.
    fn edge(&self, number: usize) -> usize {
        let offset = number as u128 * self.tiles.len() as u128 / self.regions as u128;
        self.tiles.start + offset as usize
    }
}

impl<'s> Census<'s> {
    /// `grid` must not have been edited yet.
    pub fn new(grid: &Grid<'s>) -> Result<Self> {
        Ok(Self { start: grid.copied()?, shape: None, counts: Vec::new() })
    }

    /// The counts of the regions of `grid` that the cuts down and across make, row by row.
    pub fn take(&mut self, grid: &mut Grid<'_>, shape: [Cut; 2]) -> Result<&[TileCounts]> {
        let layout = grid.layout;
        let [down, across] = &shape;
        let mut stale_words = grid.take_edited(Watcher::Census);
        if self.shape.take().as_ref() != Some(&shape) {
            let len = down.regions.saturating_mul(across.regions);
            self.counts.clear();
            self.counts.try_reserve_exact(len).map_err(|_| ErrorKind::OutOfMemory)?;
            self.counts.resize(len, TileCounts::default());
            stale_words = 0..layout.words();
        }
        if self.counts.is_empty() {
            return Ok(&[]);
        }

        let edges: Vec<_> = (0..=across.regions).map(|number| across.edge(number)).collect();
        let grid = &*grid;
        let start = &self.start;
        self.counts.par_chunks_mut(across.regions).enumerate().try_for_each_init(
            || RowReader::new(start),
            |start, (number, regions)| {
                let rows = down.edge(number)..down.edge(number + 1);
                let words = layout.words_of(rows.clone());
                if words.end <= stale_words.start || stale_words.end <= words.start {
                    return Ok(());
                }
                dispatch!(grid.level, _ => count(grid, start, rows, &edges, regions))
            },
        )?;
        self.shape = Some(shape);
        Ok(&self.counts)
    }
}

/// Counts `regions` that lie side by side between `edges`, and all cover the same `rows`.
#[inline(always)]
fn count(
    grid: &Grid<'_>,
    start: &mut RowReader<'_, '_>,
    rows: Range<usize>,
    edges: &[usize],
    regions: &mut [TileCounts],
) -> Result<()> {
    // At first each region counts everything from the start of the first edge's word up to its own
    // right edge. `left` counts the same up to the first edge.
    let mut left_edge = edges[0];
    let right_edges = &edges[1..];
    let mut left = TileCounts::default();
    regions.fill(TileCounts::default());
    for row in rows.clone() {
        let before = start.row(row)?;
        let now = grid.loaded_row(row)?.unwrap_or(before);
        let mut whole_words = TileCounts::default();
        let mut word = left_edge / 64;
        left.add_word(now[word], before[word], first(left_edge % 64));
        for (region, &edge) in regions.iter_mut().zip(right_edges) {
            while word < edge / 64 {
                whole_words.add_word(now[word], before[word], !0);
                word += 1;
            }
            region.walls += whole_words.walls;
            region.boxes += whole_words.boxes;
            region.changed += whole_words.changed;
            region.add_word(now[word], before[word], first(edge % 64));
        }
    }

    // Then the counts of each region's left neighbour are subtracted from its own.
    for (region, &edge) in regions.iter_mut().zip(right_edges) {
        let own = TileCounts {
            tiles: rows.len() as u64 * (edge - left_edge) as u64,
            walls: region.walls - left.walls,
            boxes: region.boxes - left.boxes,
            changed: region.changed - left.changed,
        };
        left = std::mem::replace(region, own);
        left_edge = edge;
    }
    Ok(())
}

impl TileCounts {
    /// Adds the tiles that `mask` selects in the word `now`. `before` is the same word as it was
    /// before the first move.
    #[inline(always)]
    fn add_word(&mut self, now: Word, before: Word, mask: u64) {
        let ones = |bits: u64| u64::from((bits & mask).count_ones());
        self.walls += ones(now.walls());
        self.boxes += ones(now.boxes);
        self.changed += ones((now.boxes ^ before.boxes) | (now.marks ^ before.marks));
    }
}
