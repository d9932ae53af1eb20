//! Finds straight lines of walls or boxes that are much thinner than a pixel.
//!
//! If a [region](Scale) is 100 tiles high, a line of boxes through it adds only 1% to its share of
//! boxes. On a random map, that share varies by nearly as much by chance, so more contrast would
//! only show noise.
//!
//! But a line adds its 1% to many regions in a row, and chance does not. So we work out each
//! region's *excess*, which is how far its share lies above that of the regions above and below it,
//! and average the excess along the row. The same is done for columns.

use super::scale::{Axis, Scale};

/// A region is compared with this many regions on each side of the line.
const BESIDE: usize = 3;
/// A region's excess is averaged with that of this many regions in each direction along the line.
const ALONG: usize = 16;
/// The average excess at which a region counts as part of a line. An unbroken line gives 1, and no
/// line gives 0. If a quarter of the tiles are boxes, this is over four standard deviations from
/// both.
const THRESHOLD: f32 = 0.45;

/// Says for each region whether a horizontal or vertical line runs through it. `shares` has, row by
/// row, the share of each region's tiles that are walls, or the share that are boxes.
pub fn find(shares: &[f32], Scale { down, across }: Scale) -> Vec<bool> {
    let mut on_a_line = vec![false; shares.len()];
    mark(shares, down, across, |row, column| row * across.regions + column, &mut on_a_line);
    mark(shares, across, down, |column, row| row * across.regions + column, &mut on_a_line);
    on_a_line
}

/// Marks the lines that run parallel to `lengthwise`. `index` takes a position along `crosswise`
/// and one along `lengthwise`, and gives that region's index.
fn mark(
    shares: &[f32],
    crosswise: Axis,
    lengthwise: Axis,
    index: impl Fn(usize, usize) -> usize,
    on_a_line: &mut [bool],
) {
    let length = lengthwise.regions;
    for line in 0..crosswise.regions {
        let nearby = line.saturating_sub(BESIDE)..crosswise.regions.min(line + BESIDE + 1);
        let neighbours: Vec<_> = nearby.filter(|&other| other != line).collect();
        let thickness = crosswise.thickness(line) as f32;

        // `totals[n]` is the sum of the first `n` regions' excesses.
        let mut totals = vec![0.0; length + 1];
        for at in 0..length {
            let beside: f32 = neighbours.iter().map(|&other| shares[index(other, at)]).sum();
            let usual = beside / neighbours.len().max(1) as f32;
            totals[at + 1] = totals[at] + excess(shares[index(line, at)], usual, thickness);
        }
        for at in 0..length {
            let total = totals[length.min(at + ALONG + 1)] - totals[at.saturating_sub(ALONG)];
            on_a_line[index(line, at)] |= total / (2 * ALONG + 1) as f32 >= THRESHOLD;
        }
    }
}

/// How far `share` is above the `usual` one, as a multiple of what a line adds to a region of this
/// thickness. It is at most 1, so that a small solid patch does not pass for a long line.
fn excess(share: f32, usual: f32, thickness: f32) -> f32 {
    // A line adds only the tiles that were not of its kind already. The minimum keeps the divisor
    // from being zero in a solid area.
    let added_by_a_line = (1.0 - usual).max(0.1) / thickness;
    ((share - usual) / added_by_a_line).clamp(-1.0, 1.0)
}
