//! Counts the boxes and adds up their GPS coordinates by popcount, never a box at a time.

use std::ops::Range;

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::Grid;
use crate::tuning::Tuning;

#[derive(Clone, Copy, Default)]
pub(crate) struct Totals {
    pub boxes: u64,
    pub gps: u128,
}

/// Mask `k` has the bits whose number has bit `k` set.
const DIGITS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// Words summed in a `u64` at a time: their 2²⁶ columns add up to less than 2⁵².
const SPAN: usize = 1 << 20;

impl Grid {
    pub fn totals(&self, tuning: &Tuning) -> Totals {
        let level = tuning.isa.level();
        let height = tuning.task.div_ceil(self.pitch);
        let band =
            |top: usize| dispatch!(level, _ => self.totals_of(top..self.rows.min(top + height)));
        if self.rows <= height {
            return band(0);
        }
        let add = |a: Totals, b: Totals| Totals { boxes: a.boxes + b.boxes, gps: a.gps + b.gps };
        (0..self.rows).into_par_iter().step_by(height).map(band).reduce(Totals::default, add)
    }

    #[inline(always)]
    fn totals_of(&self, rows: Range<usize>) -> Totals {
        let (boxes, anchors) = (&*self.boxes, self.anchors());
        let mut totals = Totals::default();
        for row in rows {
            let words = (row + 1) * self.pitch..(row + 2) * self.pitch;
            let spans = boxes[words.clone()].chunks(SPAN).zip(anchors[words].chunks(SPAN));
            for (span, (boxes, anchors)) in spans.enumerate() {
                let (count, columns) = weigh(boxes, anchors);
                let corner = 100 * row as u128 + (64 * SPAN * span) as u128;
                totals.boxes += count;
                totals.gps += corner * u128::from(count) + u128::from(columns);
            }
        }
        totals
    }
}

/// How many bits are set in both slices, and the sum of their numbers.
#[inline(always)]
fn weigh(boxes: &[u64], anchors: &[u64]) -> (u64, u64) {
    let (mut count, mut columns) = (0, 0);
    for (i, (boxes, anchors)) in (0_u32..).zip(boxes.iter().zip(anchors)) {
        let ones = |mask: u64| u64::from((boxes & anchors & mask).count_ones());
        count += ones(!0);
        columns += u64::from(64 * i) * ones(!0);
        for (k, digit) in DIGITS.into_iter().enumerate() {
            columns += ones(digit) << k;
        }
    }
    (count, columns)
}
