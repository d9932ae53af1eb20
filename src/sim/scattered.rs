//! Rules 1 and 2 for moves that keep changing direction: the move loop.
//!
//! Four random moves in five are free, and take a few cycles. The others cannot be predicted, and
//! their mispredicted branches are most of the time. So the loop is built to miss once for each,
//! and to find out early:
//!
//! - A box and a wall each have a rare branch of their own, side by side. Nested, the second
//!   question would be a coin toss and a second miss.
//! - Offsets are looked up two moves ahead. After a miss they are already in registers.
//! - A blocked move cancels an equal move behind it without a branch, since that is blocked too.
//!
//! A CPU learns a short input by heart if it is solved again and again, and then misses little. So
//! the first moves take a *lean* form of the same loop, with longer turns and one branch fewer.
//!
//! The loop sees only the loaded rows round the robot, and calls nothing. It stops in front of any
//! move that needs more, which its bounds checks find at no extra cost.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::{Level, dispatch};

use super::Simulator;
use super::bumps::Bumps;
use super::near::{Outcome, Strips};
use super::push::Push;
use crate::Move;
use crate::grid::{Offset, Ray, Word};
use crate::tuning::Event;

/// Rows above and below the robot that the loop may change.
const ROWS_AT_HAND: usize = 256;
/// Moves in one turn of the usual loop, and of the lean one.
const USUAL: usize = 2;
const LEAN: usize = 4;

impl Simulator<'_> {
    /// Runs moves from the start of `text`, and says how many bytes that took. It leaves the last
    /// few, or stops sooner.
    #[inline(always)]
    pub(super) fn run_scattered(&mut self, text: &[u8]) -> usize {
        let (level, wide) = (self.grid.level, self.grid.frame.wide);
        let lean = self.scattered < self.grid.tuning.learnable as u64;
        let done = self.with_robot(|robot, offsets| match (wide, lean) {
            (false, false) => robot.run::<false, USUAL>(level, offsets, text),
            (false, true) => robot.run::<false, LEAN>(level, offsets, text),
            (true, false) => robot.run::<true, USUAL>(level, offsets, text),
            (true, true) => robot.run::<true, LEAN>(level, offsets, text),
        });
        self.scattered += done as u64;
        done
    }

    /// Tries one move, and says whether the robot moved.
    pub fn step(&mut self, direction: Move) -> bool {
        let (offset, wide) = (self.grid.frame.offset(direction), self.grid.frame.wide);
        self.with_robot(|robot, _| {
            if wide {
                robot.go::<true, false>(offset, false)
            } else {
                robot.go::<false, false>(offset, false)
            }
        })
        .moved()
        .unwrap_or_else(|_| dispatch!(self.grid.level, _ => self.sweep(offset, 1)) == 1)
    }

    #[inline(always)]
    fn with_robot<T>(&mut self, work: impl FnOnce(&mut Robot<'_>, &[Offset; 256]) -> T) -> T {
        let at_hand = self.grid.loaded_round(self.robot / 64, ROWS_AT_HAND);
        let start = 64 * at_hand.start;
        let mut robot = Robot {
            words: self.grid.edit(at_hand),
            start,
            index: self.robot - start,
            pushes: self.pushes,
            bumps: &mut self.bumps,
        };
        let output = work(&mut robot, &self.offsets);
        (self.robot, self.pushes) = (start + robot.index, robot.pushes);
        output
    }
}

/// The parts of a simulator that the loop keeps in registers.
struct Robot<'a> {
    words: &'a mut [Word],
    /// The index in the grid at which `words` start.
    start: usize,
    /// Counted from `start`.
    index: usize,
    pushes: u64,
    bumps: &'a mut Bumps,
}

impl Robot<'_> {
    /// Runs the loop, and gives a push at the side of its strip a second try, in the middle of one.
    #[inline(never)]
    fn run<const WIDE: bool, const TURN: usize>(
        &mut self,
        level: Level,
        offsets: &[Offset; 256],
        text: &[u8],
    ) -> usize {
        dispatch!(level, _ => {
            let (mut robot, mut done) = (Robot { words: self.words, bumps: self.bumps, ..*self }, 0);
            loop {
                let (bytes, outcome) = robot.turns::<WIDE, TURN>(offsets, &text[done..]);
                done += bytes;
                if outcome != Outcome::AtSide
                    || robot.go::<WIDE, true>(offsets[usize::from(text[done])], false).moved().is_err()
                {
                    break;
                }
                robot.bumps.tuning.note(Event::PushStraddled);
                done += 1;
            }
            (self.index, self.pushes) = (robot.index, robot.pushes);
            done
        })
    }

    /// The loop, with `TURN` moves in each turn. Says how many bytes it took, and why it stopped.
    #[inline(always)]
    fn turns<const WIDE: bool, const TURN: usize>(
        &mut self,
        offsets: &[Offset; 256],
        text: &[u8],
    ) -> (usize, Outcome) {
        let Some((head, later)) = text.split_first_chunk() else { return (0, Outcome::TooFar) };
        let [mut now, mut next] = head.map(|byte| offsets[usize::from(byte)]);
        let turns = later.as_chunks::<TURN>().0;
        let mut rest = turns.iter();
        // Narrow boxes are met most often, and even their direction is worth a branch of its own.
        let side_branch = !WIDE && TURN == USUAL;
        let (extra, outcome) = loop {
            let Some(bytes) = rest.as_slice().first() else { break (0, Outcome::TooFar) };
            // Written out, since the compiler unrolls no loop of this size.
            macro_rules! moves {
                ($($number:literal)*) => {$(
                    if let Some(&byte) = bytes.get($number) {
                        match self.go::<WIDE, false>(now, side_branch).moved() {
                            Ok(true) => {}
                            Ok(false) => next = select_unpredictable(next == now, Offset(0), next),
                            Err(outcome) => break ($number, outcome),
                        }
                        (now, next) = (next, offsets[usize::from(byte)]);
                    }
                )*};
            }
            moves!(0 1 2 3);
            rest.next();
        };
        (TURN * (turns.len() - rest.len()) + extra, outcome)
    }

    /// Tries one move. That of a separator leads onto the robot's own floor. With `side_branch`, a
    /// sideways push is told from a vertical one before the test for a box, and not after it.
    #[inline(always)]
    fn go<const WIDE: bool, const STRADDLING: bool>(
        &mut self,
        offset: Offset,
        side_branch: bool,
    ) -> Outcome {
        let index = self.index.wrapping_add_signed(offset.0);
        let in_strips = index.wrapping_sub(if STRADDLING { 32 } else { 0 });
        let (word, bit) = (in_strips / 64, in_strips % 64);
        let mut strips = Strips::<STRADDLING>(self.words);
        let Some(Word { boxes, marks }) = strips.get(word) else {
            cold_path();
            return Outcome::TooFar;
        };
        let is_box = boxes >> bit & 1;
        let way = Ray { first: self.start.wrapping_add(index), offset };
        let push = Push { way, earlier: self.pushes };

        let outcome = if side_branch && is_box & u64::from(offset.is_sideways()) != 0 {
            cold_path();
            strips.push_sideways::<WIDE>(word, 1 << bit, offset.0 > 0)
        } else if is_box != 0 {
            cold_path();
            let sideways = !side_branch && offset.is_sideways();
            if (STRADDLING || !sideways) && self.bumps.recall(push) {
                Outcome::Blocked
            } else if sideways {
                strips.push_sideways::<WIDE>(word, 1 << bit, offset.0 > 0)
            } else if WIDE {
                strips.push_fan(word, 1 << bit, offset.stride())
            } else {
                strips.push_column(word, 1 << bit, offset.stride())
            }
        } else if marks >> bit & 1 != 0 {
            cold_path();
            return Outcome::Blocked;
        } else {
            self.index = index;
            return Outcome::Moved;
        };
        if outcome == Outcome::Moved {
            (self.index, self.pushes) = (index, self.pushes + 1);
        } else if outcome == Outcome::BlockedDeep {
            self.bumps.note(push);
        }
        outcome
    }
}
