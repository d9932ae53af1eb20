//! Makes part 2's grid from part 1's by doubling every bit, rim and all.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::{Grid, Plane};
use crate::Result;
use crate::tuning::Tuning;

/// Words in a huge page. Two threads that fault on the same page would both zero it.
const PAGE: usize = (2 << 20) / 8;

impl Grid {
    pub fn widened(&self, tuning: &Tuning) -> Result<Self> {
        let len = (self.rows + 2) * self.pitch;
        let (mut boxes, mut marks) = (Plane::zeroed(2 * len)?, Plane::zeroed(2 * len)?);
        let level = tuning.isa.level();
        let band = |start: usize, boxes: &mut [u64], marks: &mut [u64]| {
            let narrow = (&self.boxes[start / 2..], &self.marks[start / 2..]);
            dispatch!(level, _ => double(narrow, (boxes, marks)));
        };
        let wide = (&mut boxes[..2 * len], &mut marks[..2 * len]);
        let size = (2 * tuning.task).min(PAGE);
        if 2 * len <= size {
            band(0, wide.0, wide.1);
        } else {
            let bands = wide.0.par_chunks_mut(size).zip(wide.1.par_chunks_mut(size));
            bands.enumerate().for_each(|(i, (boxes, marks))| band(i * size, boxes, marks));
        }
        let (columns, pitch) = (2 * self.columns, 2 * self.pitch);
        Ok(Self { boxes, marks, rows: self.rows, columns, pitch, wide: true })
    }
}

#[inline(always)]
fn double(narrow: (&[u64], &[u64]), wide: (&mut [u64], &mut [u64])) {
    let narrow = narrow.0.iter().zip(narrow.1);
    let wide = wide.0.as_chunks_mut().0.iter_mut().zip(wide.1.as_chunks_mut().0);
    for ((&boxes, &walls), (wide_boxes, wide_marks)) in narrow.zip(wide) {
        let lefts = [spread(boxes as u32), spread((boxes >> 32) as u32)];
        let walls = [spread(walls as u32), spread((walls >> 32) as u32)];
        *wide_boxes = [lefts[0] | lefts[0] << 1, lefts[1] | lefts[1] << 1];
        *wide_marks = [lefts[0] | walls[0] | walls[0] << 1, lefts[1] | walls[1] | walls[1] << 1];
    }
}

/// Moves bit `n` to bit `2n`.
#[inline(always)]
fn spread(half: u32) -> u64 {
    let bits = u64::from(half);
    let bits = (bits | bits << 16) & 0x0000_FFFF_0000_FFFF;
    let bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
    let bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
    let bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}
