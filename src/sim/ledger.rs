//! Decides between the [table](super::table) and the [move loop](super::scattered).
//!
//! The table spares the loop's mispredicted branches, but its rows must be filled first, and a push
//! throws them away. Whether that pays cannot be known in advance. So we try it, and keep accounts:
//!
//! - The table earns the time that its moves would have lost in the loop, and pays for its rows.
//! - It gives way to the loop at a push, when it is full, or once its debt has reached a limit.
//! - The loop repays that debt with a small share of the time that it loses on blocked moves.
//! - The table is tried again when the debt is gone, and no box has moved for a while.
//!
//! So a table that never pays costs only that small share. The times are estimates in picoseconds.
//! They choose a speed, and never change an answer.

use crate::tuning::Tuning;

const NANOSECOND: i64 = 1000;
/// What a blocked move costs the loop.
const BLOCKED_MOVE: i64 = 8 * NANOSECOND;
/// What each blocked move in the loop takes off the debt.
const REPAYMENT: i64 = BLOCKED_MOVE / 128;
const MOST_DEBT: i64 = 20_000 * NANOSECOND;
/// Without this limit, a table that has paid for a long time could then lose for as long.
const MOST_CREDIT: i64 = 10 * MOST_DEBT;
/// The ledger opens with a debt of this many tasks, so that an input of a real puzzle's size ends
/// before a table has been made.
const OPENING_TASKS: usize = 12;
/// The loop may always take this many bytes before it reports back.
pub(super) const LEAST_LOOP_BYTES: usize = 512;

#[derive(Clone)]
pub(super) struct Ledger {
    /// What the table has saved. It is negative if the table is in debt.
    credit: i64,
    /// What the table pays for a *task*: to fill a row, to explore a tile, or to search a few
    /// boxes.
    task_price: i64,
    /// `None` while it is the table's turn.
    loop_turn: Option<LoopTurn>,
}

/// What the loop has done since it took over.
#[derive(Clone)]
struct LoopTurn {
    bytes: usize,
    /// The count of pushes, and the number of bytes for which it has not changed.
    pushes: u64,
    quiet_bytes: usize,
}

/// The moves that lead out of the tiles in the table, and how many of those are blocked. We take
/// the robot to be blocked about as often.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub exits: u32,
    pub blocked_exits: u32,
}

impl Ledger {
    pub fn new(tuning: &Tuning) -> Self {
        let task_price = tuning.table_price as i64 * NANOSECOND;
        let mut ledger = Self { credit: 0, task_price, loop_turn: None };
        ledger.pay(OPENING_TASKS);
        ledger.turn_to_the_loop(0);
        ledger
    }

    /// How many bytes the loop may take next, or `None` if it is the table's turn.
    ///
    /// Pushes come in bursts, so just after one the loop reports back often. The longer they go on,
    /// the less likely it is that they are about to end.
    #[inline(always)]
    pub fn bytes_for_the_loop(&self) -> Option<usize> {
        let turn = self.loop_turn.as_ref()?;
        Some(if self.credit < 0 { usize::MAX } else { LEAST_LOOP_BYTES + turn.bytes / 4 })
    }

    /// Records that the loop has taken some more `bytes`, of which so many were `blocked` moves.
    /// `pushes` is the count of all pushes so far.
    #[inline(always)]
    pub fn note_the_loop(&mut self, bytes: usize, blocked: usize, pushes: u64, tuning: &Tuning) {
        let Some(turn) = &mut self.loop_turn else { return };
        turn.bytes = turn.bytes.saturating_add(bytes);
        turn.quiet_bytes =
            if pushes == turn.pushes { turn.quiet_bytes.saturating_add(bytes) } else { 0 };
        turn.pushes = pushes;
        if self.credit < 0 {
            self.credit += blocked as i64 * REPAYMENT;
        }
        if self.credit >= 0 && turn.quiet_bytes >= tuning.quiet_bytes {
            self.loop_turn = None;
        }
    }

    pub fn turn_to_the_loop(&mut self, pushes: u64) {
        self.loop_turn = Some(LoopTurn { bytes: 0, pushes, quiet_bytes: 0 });
    }

    /// Records that the table has taken some `bytes`.
    pub fn earn(&mut self, bytes: usize, surroundings: Surroundings) {
        let Surroundings { exits, blocked_exits } = surroundings;
        let saved = bytes as i64 * BLOCKED_MOVE * i64::from(blocked_exits) / i64::from(exits);
        self.credit = MOST_CREDIT.min(self.credit + saved);
    }

    pub fn pay(&mut self, tasks: usize) {
        self.credit -= tasks as i64 * self.task_price;
    }

    pub fn has_credit(&self) -> bool {
        self.credit > -MOST_DEBT
    }
}
