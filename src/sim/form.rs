//! Chooses the [`Form`] of the [move loop](super::scattered) from what the robot has met lately.
//!
//! What takes the time depends on the input. A box or a wall that comes by surprise costs a
//! mispredicted branch, which takes as long as some fifteen steps onto floor. Where there are few
//! surprises, the number of instructions decides. No one loop is the best for both.
//!
//! So the text is cut into *samples*, and the [`Encounters`] in each pick the form for the next.

use crate::tuning::{Tuning, count_event};

/// The lean form pays if under one move in this many meets a box.
const MOVES_A_BOX_FOR_LEAN: usize = 12;
/// The walled form hands every box back to its caller, so boxes must be rarer still.
const MOVES_A_BOX_FOR_WALLED: usize = 100;
/// The walled form pays if over one move in this many meets a wall.
const MOVES_A_WALL_FOR_WALLED: usize = 4;
/// If blocked moves have called for the crowded form, it is kept for this many more samples.
const HELD_SAMPLES: u8 = 31;
/// To enter the loop takes about as long as this many moves in it.
const BYTES_AN_ENTRY: usize = 8;
/// Where blocked moves are not counted, we take one move in this many to be blocked.
const MOVES_A_BLOCK_WHEN_CROWDED: usize = 4;

/// A *form* is one way to compile the move loop. All forms make the same moves.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Form {
    /// For the first sample. A benchmark may solve one short input again and again, until the
    /// branch predictor has memorised it. So this is the crowded form with fewer instructions: it
    /// is unrolled further, and has one branch fewer.
    #[default]
    Early,
    /// For many boxes. Each kind of obstacle has a branch of its own, so it costs only one miss.
    Crowded,
    /// For few boxes. One test says whether the next tile is floor, and only if it is not does the
    /// loop ask what is there.
    Lean,
    /// For few boxes and many walls. [A wall takes no branch](super::walled).
    Walled,
}

/// What the move loop has met in some text. The early and the crowded form count only bytes and
/// pushes, since to count blocked moves would slow them down.
#[derive(Clone, Copy, Default)]
pub(super) struct Encounters {
    pub bytes: usize,
    pub pushes: usize,
    /// The moves that met a box, and did not push it.
    pub bumps: usize,
    /// The moves that met a wall.
    pub walls: usize,
}

impl Encounters {
    /// The bytes that one entry into the loop counts for. Even an entry that takes none counts for
    /// a few, so a form that hands every move back still comes to the end of its sample.
    #[inline(always)]
    pub fn effort(self) -> usize {
        self.bytes.max(BYTES_AN_ENTRY)
    }
}

impl Form {
    /// About how many moves were blocked in one entry into the loop. To leave the loop costs as
    /// much as a blocked move, and counts as one.
    #[inline(always)]
    pub fn blocked_moves(self, met: Encounters) -> usize {
        1 + match self {
            Self::Lean | Self::Walled => met.bumps + met.walls,
            Self::Early | Self::Crowded => met.bytes / MOVES_A_BLOCK_WHEN_CROWDED,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Chooser {
    form: Form,
    /// What the loop has met in the present sample so far.
    sample: Encounters,
    /// The number of coming samples that keep the present form, whatever they meet.
    held_samples: u8,
    is_cornered: bool,
}

impl Chooser {
    /// The form in which to take `text`.
    #[inline(always)]
    pub fn form_for(&mut self, text: &[u8], tuning: &Tuning) -> Form {
        if self.sample.bytes >= tuning.sample_bytes {
            self.choose(text, tuning);
        }
        self.form
    }

    /// The robot is *cornered* if over three moves in four of the last sample met a wall. The
    /// branch predictor then foresees each wall. Cancelling a move would make that a coin toss, and
    /// the walled form would wait for its loads. So the lean form is used, and it cancels no move.
    #[inline(always)]
    pub fn is_cornered(&self) -> bool {
        self.is_cornered
    }

    #[inline(always)]
    pub fn add(&mut self, met: Encounters) {
        self.sample.bytes += met.effort();
        self.sample.pushes += met.pushes;
        self.sample.bumps += met.bumps;
        self.sample.walls += met.walls;
    }

    #[cold]
    #[cfg_attr(not(feature = "counters"), expect(unused_variables))]
    fn choose(&mut self, text: &[u8], tuning: &Tuning) {
        let Encounters { bytes, pushes, bumps, walls } = std::mem::take(&mut self.sample);
        if self.held_samples > 0 {
            self.held_samples -= 1;
            return;
        }
        // A cancelled move is not counted as meeting a wall. In a corner, one move in three is
        // cancelled.
        let has_cancelled = self.form == Form::Lean && !self.is_cornered;
        let counted_moves = if has_cancelled { bytes * 2 / 3 } else { bytes };
        self.is_cornered = walls > counted_moves * 3 / 4;

        let boxes = pushes + bumps;
        let has_many_walls = walls * MOVES_A_WALL_FOR_WALLED > bytes;
        // Where boxes and walls are mixed, the lean form also mispredicts which of the two it has
        // met, about as often as the rarer one comes.
        let has_many_boxes = (boxes + boxes.min(walls)) * MOVES_A_BOX_FOR_LEAN >= bytes;
        let form = if self.is_cornered {
            Form::Lean
        } else if has_many_boxes || (has_many_walls && repeats_itself(text)) {
            Form::Crowded
        } else if has_many_walls && boxes * MOVES_A_BOX_FOR_WALLED < bytes {
            Form::Walled
        } else {
            Form::Lean
        };
        // The crowded form does not count blocked moves. If only those speak for it, its own counts
        // would lead straight back to the lean form.
        if form == Form::Crowded && pushes * MOVES_A_BOX_FOR_LEAN < bytes {
            self.held_samples = HELD_SAMPLES;
        }
        match form {
            _ if form == self.form => {}
            Form::Walled => count_event!(tuning, ChangedToWalled),
            Form::Lean => count_event!(tuning, ChangedToLean),
            _ => count_event!(tuning, ChangedToCrowded),
        }
        self.form = form;
    }
}

/// Whether the first few moves of `text` soon come again. The branch predictor learns where such
/// text meets walls, and a branch that is foreseen is quicker than none.
fn repeats_itself(text: &[u8]) -> bool {
    const PHRASE_BYTES: usize = 24;
    const SEARCHED_BYTES: usize = 8 << 10;
    let mut phrases = text.array_windows::<PHRASE_BYTES>().take(SEARCHED_BYTES);
    phrases.next().is_some_and(|first| phrases.any(|phrase| phrase == first))
}
