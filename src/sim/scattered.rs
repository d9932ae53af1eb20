//! The *move loop*, which takes one move at a time. It is for moves that keep changing direction.
//!
//! On a crowded map, four random moves in five are a step onto floor, and take a few CPU cycles.
//! The others meet a box or a wall. The branch predictor cannot foresee them, and its misses take
//! most of the time. So the loop is built to miss only once for each such move, and to find out
//! early:
//!
//! - A box and a wall each have a rare branch of their own, side by side. If the two were nested,
//!   the second would be a coin toss and so a second miss.
//! - Each move's [`Delta`] is looked up two moves ahead. After a miss the next deltas are already
//!   in registers.
//! - A blocked move cancels the next move if that is the same, and so blocked too. This takes no
//!   branch. It is left out if the robot is [cornered](Chooser::is_cornered).
//!
//! That is the loop's crowded form. Other inputs are quicker in another [`Form`].
//!
//! The loop sees only the *rows at hand*: the loaded [`Word`]s round the robot. It stops in front
//! of any move that needs more, which its bounds checks find for free. All it calls is inlined.

use std::hint::{black_box, cold_path, select_unpredictable};

use fearless_simd::{Level, dispatch};

use super::bumps::Bumps;
use super::form::{Chooser, Encounters, Form};
use super::ledger::LEAST_LOOP_BYTES;
use super::near::{self, MOST_ROWS, Outcome, UndoLog};
use super::push::Push;
use super::{Simulator, across, walled};
use crate::Move;
use crate::align::align_to_cache_line;
use crate::grid::{Delta, Ray, Word, is_floor};
use crate::tuning::count_event;

/// The loop may change this many rows above the one where the robot enters it, and as many below.
const ROWS_AT_HAND: usize = 256;
/// The moves in one iteration of the crowded form, and of the early and the lean form.
const CROWDED: usize = 2;
const UNROLLED: usize = 4;
/// Whether the loop first tries each move as a step onto floor, as the lean form does.
const FLOOR_FIRST: bool = true;
const BOX_FIRST: bool = false;
/// Whether the loop keeps the GPS sum up to date.
const WITH_SUM: bool = true;
const NO_SUM: bool = false;

/// A push through too many rows of boxes for the loop is likely to come again, and
/// [`Simulator::take_run`] repeats such a push cheaply. So the next few times that the loop is
/// entered, it searches only this many rows of boxes before it gives up.
const FEW_ROWS: usize = 8;
const CAUTIOUS_ENTRIES: u8 = 32;

/// What the loop has met so far, which decides how it is run next.
#[derive(Clone, Default)]
pub(super) struct LoopHistory {
    chooser: Chooser,
    /// The number of coming entries on which it searches only [`FEW_ROWS`].
    cautious_entries: u8,
}

impl Simulator<'_> {
    /// Makes moves from the start of `text`, and says how many bytes it took. It always leaves the
    /// last few moves, and stops sooner at a push that is too large for it.
    #[inline(always)]
    pub(super) fn run_scattered(&mut self, text: &[u8]) -> usize {
        let form = self.history.chooser.form_for(text, &self.grid.tuning);
        // The ledger looks for a piece of text with no push in it. Between a cornered robot's
        // pushes, it finds one only if the pieces are short.
        let most_bytes =
            if self.history.chooser.is_cornered() { LEAST_LOOP_BYTES } else { usize::MAX };
        let text = &text[..text.len().min(most_bytes)];
        let level = self.grid.level;
        let is_wide = self.grid.layout.wide;
        let is_summing = self.sum.is_wanted();
        let (met, outcome) = self.with_robot(|robot, deltas| {
            if is_wide {
                robot.run_in_form::<true>(form, is_summing, level, deltas, text)
            } else {
                robot.run_in_form::<false>(form, is_summing, level, deltas, text)
            }
        });
        self.history.chooser.add(met);
        let blocked = form.blocked_moves(met);
        self.ledger.note_the_loop(met.effort(), blocked, self.pushes, &self.grid.tuning);
        self.history.cautious_entries = match self.history.cautious_entries {
            0 if outcome == Outcome::TooDeep => CAUTIOUS_ENTRIES,
            entries => entries.saturating_sub(1),
        };
        met.bytes
    }

    /// Tries one move, and says whether the robot moved.
    pub fn step(&mut self, direction: Move) -> bool {
        let delta = self.grid.layout.delta(direction);
        let wide = self.grid.layout.wide;
        let outcome = self.with_robot(|robot, _| {
            robot.most_rows = FEW_ROWS;
            if wide {
                robot.try_move::<true>(delta, false)
            } else {
                robot.try_move::<false>(delta, false)
            }
        });
        // A clone that only takes everyday steps needs no memory for bumps.
        if !matches!(outcome, Outcome::Moved(_) | Outcome::Blocked) {
            self.bumps.make_slots(&self.grid);
        }
        let as_a_run = || dispatch!(self.grid.level, _ => self.take_run(delta, 1)) == 1;
        outcome.moved().unwrap_or_else(as_a_run)
    }

    /// Runs `work` on the robot and the rows round it, and then copies its results back.
    #[inline(always)]
    fn with_robot<T>(&mut self, work: impl FnOnce(&mut Robot<'_>, &[Delta; 256]) -> T) -> T {
        let at_hand = self.grid.loaded_round(self.robot / 64, ROWS_AT_HAND);
        let start = 64 * at_hand.start;
        let mut robot = Robot {
            words: self.grid.edit(at_hand),
            start,
            index: self.robot - start,
            pushes: self.pushes,
            sum_change: 0,
            met: Encounters::default(),
            most_rows: if self.history.cautious_entries > 0 { FEW_ROWS } else { MOST_ROWS },
            is_cornered: self.history.chooser.is_cornered(),
            bumps: &mut self.bumps,
            undo_log: &mut self.undo_log,
        };
        let output = work(&mut robot, &self.deltas);
        self.robot = start + robot.index;
        self.pushes = robot.pushes;
        self.sum.add(robot.sum_change.into());
        output
    }
}

/// The fields of a simulator that the loop needs, in a form that can live in registers.
struct Robot<'a> {
    /// The rows at hand.
    words: &'a mut [Word],
    /// The index in the grid of the first tile of `words`.
    start: usize,
    /// The robot's index, counted from `start`.
    index: usize,
    pushes: u64,
    /// What the pushes so far have added to the GPS sum.
    sum_change: i64,
    /// The blocked moves so far. Its other counts are filled in when the loop ends.
    met: Encounters,
    /// The rows of boxes that a push up or down may search.
    most_rows: usize,
    /// See [`Chooser::is_cornered`].
    is_cornered: bool,
    bumps: &'a mut Bumps,
    undo_log: &'a mut UndoLog,
}

impl Robot<'_> {
    /// Runs the code that was compiled for this `form`. With `is_summing`, it must keep
    /// `sum_change` up to date.
    #[inline(always)]
    fn run_in_form<const WIDE: bool>(
        &mut self,
        form: Form,
        is_summing: bool,
        level: Level,
        deltas: &[Delta; 256],
        text: &[u8],
    ) -> (Encounters, Outcome) {
        match form {
            Form::Walled => (self.walk(level, deltas, text), Outcome::OutOfReach),
            // Pushes are so rare here that summing them costs nothing.
            Form::Lean => self.run::<WIDE, UNROLLED, FLOOR_FIRST, WITH_SUM>(level, deltas, text),
            _ if is_summing => self.run::<WIDE, CROWDED, BOX_FIRST, WITH_SUM>(level, deltas, text),
            Form::Crowded => self.run::<WIDE, CROWDED, BOX_FIRST, NO_SUM>(level, deltas, text),
            Form::Early => self.run::<WIDE, UNROLLED, BOX_FIRST, NO_SUM>(level, deltas, text),
        }
    }

    /// Runs the walled form.
    #[inline(never)]
    fn walk(&mut self, level: Level, deltas: &[Delta; 256], text: &[u8]) -> Encounters {
        dispatch!(level, _ => {
            let mut index = self.index;
            let met = walled::walk(self.words, &mut index, deltas, text);
            self.index = index;
            met
        })
    }

    /// Runs the loop, and gives a second try to each push whose boxes reach the side of their word.
    /// Says what it has met, and why it stopped.
    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "each push has taken a byte of `text`")]
    fn run<const WIDE: bool, const UNROLL: usize, const LEAN: bool, const SUMMING: bool>(
        &mut self,
        level: Level,
        deltas: &[Delta; 256],
        text: &[u8],
    ) -> (Encounters, Outcome) {
        dispatch!(level, _ => {
            // The compiler keeps a local copy in registers, which it cannot do with `self`.
            let mut robot = Robot {
                words: &mut *self.words,
                bumps: &mut *self.bumps,
                undo_log: &mut *self.undo_log,
                ..*self
            };
            let mut done = 0;
            let outcome = loop {
                let rest = &text[done..];
                let (bytes, delta, mut outcome) =
                    robot.move_loop::<WIDE, UNROLL, LEAN>(deltas, rest);
                done += bytes;
                if outcome == Outcome::AtSide {
                    outcome = robot.try_again::<WIDE>(delta);
                    if outcome.moved().is_some() {
                        count_event!(robot.bumps.tuning, PushTriedAgain);
                    }
                }
                if outcome.moved().is_none() {
                    break outcome;
                }
                done += 1;
                if LEAN && robot.is_cornered {
                    done += robot.stay_in_the_corner(deltas, &text[done..]);
                }
            };
            let pushes = (robot.pushes - self.pushes) as usize;
            self.index = robot.index;
            self.pushes = robot.pushes;
            // The compiler drops from the loop all counting whose result is not used.
            if SUMMING {
                self.sum_change = robot.sum_change;
            }
            let blocked = if LEAN { robot.met } else { Encounters::default() };
            (Encounters { bytes: done, pushes, ..blocked }, outcome)
        })
    }

    /// The loop itself, with `UNROLL` moves in each iteration. If it is `LEAN`, it first tries each
    /// move as a step onto floor. Says how many bytes it took, which move comes next, and why it
    /// stopped at that: the move is undecided, or the robot is cornered and the move is blocked.
    #[inline(always)]
    fn move_loop<const WIDE: bool, const UNROLL: usize, const LEAN: bool>(
        &mut self,
        deltas: &[Delta; 256],
        text: &[u8],
    ) -> (usize, Delta, Outcome) {
        let Some((head, later)) = text.split_first_chunk() else {
            return (0, Delta(0), Outcome::OutOfReach);
        };
        let [mut now, mut next] = head.map(|byte| deltas[usize::from(byte)]);
        let iterations = later.as_chunks::<UNROLL>().0;
        let mut rest = iterations.iter();
        // Part 1's boxes are met most often, and even their direction is worth a branch of its own.
        let side_branch = !WIDE && UNROLL == CROWDED;
        align_to_cache_line();
        let (extra, outcome) = loop {
            let Some(bytes) = rest.as_slice().first() else { break (0, Outcome::OutOfReach) };
            // A macro repeats the body, since the compiler does not unroll a loop of this size.
            macro_rules! moves {
                ($($number:literal)*) => {$(
                    if let Some(&byte) = bytes.get($number) {
                        if !(LEAN && self.step_onto_floor(now)) {
                            let outcome = self.try_move::<WIDE>(now, side_branch);
                            match outcome.moved() {
                                Some(true) => {}
                                Some(false) if LEAN && self.is_cornered => {
                                    break ($number, Outcome::Blocked);
                                }
                                Some(false) => {
                                    next = select_unpredictable(next == now, Delta(0), next);
                                }
                                None => break ($number, outcome),
                            }
                        }
                        (now, next) = (next, deltas[usize::from(byte)]);
                    }
                )*};
            }
            moves!(0 1 2 3);
            rest.next();
        };
        (UNROLL * (iterations.len() - rest.len()) + extra, now, outcome)
    }

    /// Makes a move if it leads onto floor, and says whether it did.
    #[inline(always)]
    fn step_onto_floor(&mut self, delta: Delta) -> bool {
        let index = self.index.wrapping_add_signed(delta.0);
        if is_floor(self.words, index) {
            self.index = index;
            return true;
        }
        cold_path();
        // The caller now looks at the same tile again. If the compiler could tell, it would keep
        // copies of the values above for that, which would cost instructions in every step.
        self.index = black_box(self.index);
        false
    }

    /// Takes the moves at the start of `text` that meet a wall, and says how many they are. The
    /// move loop is laid out for steps onto floor, and would need three jumps for each of these.
    #[inline(always)]
    fn stay_in_the_corner(&mut self, deltas: &[Delta; 256], text: &[u8]) -> usize {
        let meets_a_wall = |byte: u8| {
            let index = self.index.wrapping_add_signed(deltas[usize::from(byte)].0);
            self.words.get(index / 64).is_some_and(|word| word.walls() >> (index % 64) & 1 != 0)
        };
        let walls = text.iter().take_while(|&&byte| meets_a_wall(byte)).count();
        self.met.walls += walls;
        count_event!(self.bumps.tuning, StayedInACorner);
        walls
    }

    /// Tries one move. A separator has the delta 0, and so is a step onto the robot's own
    /// floor. With `side_branch`, sideways pushes and pushes up or down each have a branch of
    /// their own, instead of sharing one that then tests the direction.
    #[inline(always)]
    fn try_move<const WIDE: bool>(&mut self, delta: Delta, side_branch: bool) -> Outcome {
        let index = self.index.wrapping_add_signed(delta.0);
        let (word, bit) = (index / 64, index % 64);
        // The marks are read only where they are needed, which leaves a register free for a push.
        let Some(&Word { boxes, .. }) = self.words.get(word) else {
            cold_path();
            return Outcome::OutOfReach;
        };
        let is_box = boxes >> bit & 1;

        let outcome = if side_branch && is_box & u64::from(delta.is_sideways()) != 0 {
            cold_path();
            near::push_sideways::<WIDE>(self.words, word, 1 << bit, delta.0 > 0)
        } else if is_box != 0 {
            cold_path();
            if !side_branch && delta.is_sideways() {
                near::push_sideways::<WIDE>(self.words, word, 1 << bit, delta.0 > 0)
            } else if self.bumps.recall(self.push(delta)) {
                Outcome::Blocked
            } else if WIDE {
                near::push_fan(
                    self.words,
                    word,
                    1 << bit,
                    delta.stride(),
                    self.most_rows,
                    self.undo_log,
                )
            } else {
                near::push_column(self.words, word, 1 << bit, delta.stride(), self.most_rows)
            }
        } else if self.words[word].marks >> bit & 1 != 0 {
            cold_path();
            self.met.walls += 1;
            return Outcome::Blocked;
        } else {
            self.index = index;
            return Outcome::Moved(0);
        };
        self.conclude(delta, outcome)
    }

    /// Makes the second try of a push whose boxes reach the side of their word.
    #[inline(always)]
    fn try_again<const WIDE: bool>(&mut self, delta: Delta) -> Outcome {
        let first = self.index.wrapping_add_signed(delta.0);
        let outcome = if WIDE && !delta.is_sideways() {
            across::push_fan(self.words, first, delta.stride(), self.most_rows)
        } else if self.bumps.recall(self.push(delta)) {
            Outcome::Blocked
        } else {
            across::push_sideways::<WIDE>(self.words, first, delta.0 > 0)
        };
        self.conclude(delta, outcome)
    }

    /// The push that the robot tries with this move.
    #[inline(always)]
    fn push(&self, delta: Delta) -> Push {
        Push { way: Ray::ahead_of(self.start + self.index, delta), earlier: self.pushes }
    }

    /// Moves the robot after a push that has succeeded, or remembers one that a far wall blocked.
    #[inline(always)]
    fn conclude(&mut self, delta: Delta, outcome: Outcome) -> Outcome {
        match outcome {
            Outcome::Moved(boxes) => {
                self.index = self.index.wrapping_add_signed(delta.0);
                self.pushes += 1;
                self.sum_change += boxes as i64 * delta.gps();
            }
            Outcome::Blocked => self.met.bumps += 1,
            Outcome::BlockedFarOff => {
                self.met.bumps += 1;
                self.bumps.note(self.push(delta));
            }
            _ => {}
        }
        outcome
    }
}
