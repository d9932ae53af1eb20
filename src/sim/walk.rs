//! The move loop.
//!
//! Four moves in five are free steps, and take a few cycles. The others cannot be predicted, and
//! their mispredicted branches are most of the run time. So the loop is built to miss once per
//! event, and to find out early:
//!
//! - Sideways push, vertical push and wall each have a rare branch of their own, side by side.
//!   Nested, the second question would be a coin toss and a second miss.
//! - Steps are looked up two moves ahead. After a miss they are already in registers.
//! - A blocked move cancels an equal move behind it without a branch, since that is blocked too.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::dispatch;

use super::far::Far;
use super::near::{self, Outcome};
use super::{Warehouse, is_sideways};
use crate::Move;
use crate::grid::Words;

/// Runs the moves in `text`. Any other byte is a step of 0, onto the robot's own floor.
pub(super) fn text(warehouse: &mut Warehouse, text: &[u8]) {
    let mut steps = [0; 256];
    for direction in Move::ALL {
        steps[direction.symbol() as usize] = warehouse.step_of(direction);
    }
    steps[usize::from(b'V')] = warehouse.step_of(Move::Down);

    let (pairs, odd) = text.as_chunks();
    let level = warehouse.tuning.isa.level();
    let pending = if warehouse.is_wide() {
        dispatch!(level, _ => run::<true>(warehouse, &steps, pairs))
    } else {
        dispatch!(level, _ => run::<false>(warehouse, &steps, pairs))
    };
    for step in pending.into_iter().chain(odd.iter().map(|&byte| steps[usize::from(byte)])) {
        one(warehouse, step);
    }
}

/// Tries one step, and says whether it succeeded.
pub(super) fn one(warehouse: &mut Warehouse, step: isize) -> bool {
    let wide = warehouse.is_wide();
    let mut walker = Walker::new(warehouse);
    let moved = if wide { walker.go::<true>(step) } else { walker.go::<false>(step) };
    (warehouse.robot, warehouse.pushes) = (walker.robot, walker.pushes);
    moved
}

/// Runs all but the last pair, whose steps it gives back.
#[inline(always)]
fn run<const WIDE: bool>(
    warehouse: &mut Warehouse,
    steps: &[isize; 256],
    pairs: &[[u8; 2]],
) -> [isize; 2] {
    let mut walker = Walker::new(warehouse);
    let (mut even, mut odd) = (0, 0);
    for pair in pairs {
        if !walker.go::<WIDE>(even) {
            odd = select_unpredictable(odd == even, 0, odd);
        }
        even = steps[usize::from(pair[0])];
        if !walker.go::<WIDE>(odd) {
            even = select_unpredictable(even == odd, 0, even);
        }
        odd = steps[usize::from(pair[1])];
    }
    (warehouse.robot, warehouse.pushes) = (walker.robot, walker.pushes);
    [even, odd]
}

/// The parts of a warehouse that the loop keeps in registers.
struct Walker<'a> {
    words: Words<'a>,
    robot: usize,
    pushes: u64,
    far: &'a mut Far,
}

impl<'a> Walker<'a> {
    #[inline(always)]
    fn new(warehouse: &'a mut Warehouse) -> Self {
        let Warehouse { grid, robot, pushes, far, .. } = warehouse;
        Self { words: grid.words(), robot: *robot, pushes: *pushes, far }
    }

    #[inline(always)]
    fn go<const WIDE: bool>(&mut self, step: isize) -> bool {
        let next = self.robot.wrapping_add_signed(step);
        let (word, bit) = (next / 64, next % 64);
        let (boxes, marks) = self.words.get(word);
        let is_box = boxes >> bit & 1;

        let outcome = if is_box & u64::from(is_sideways(step)) != 0 {
            cold_path();
            near::sideways::<WIDE>(&mut self.words, word, 1 << bit, step)
        } else if is_box != 0 {
            cold_path();
            if WIDE {
                near::fan(&mut self.words, word, 1 << bit, step >> 6)
            } else {
                near::column(&mut self.words, word, 1 << bit, step >> 6)
            }
        } else if marks >> bit & 1 != 0 {
            cold_path();
            return false;
        } else {
            self.robot = next;
            return true;
        };

        let moved = match outcome {
            Outcome::Moved => true,
            Outcome::Blocked => false,
            Outcome::TooFar => self.far.push(self.words.from(0), next, step, self.pushes),
        };
        if moved {
            self.robot = next;
            self.pushes += 1;
        }
        moved
    }
}
