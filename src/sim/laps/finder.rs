//! Watches the text of the moves go by, and cuts it into pieces that repeat a [lap](super) and
//! pieces that do not.
//!
//! Most text never repeats, and must pay next to nothing. So the finder makes an attempt only now
//! and then, and rests for much longer than the attempt took:
//!
//! ```text
//!   resting ─▶ scanning ─────────▶ sampling ──────────▶ repeating
//!      ▲       do a few bytes      what is the period   is each byte still
//!      │       come again?         of the next bytes?   that of the lap?
//!      └───────┴─ no ──────────────┴─ none ─────────────┴─ no
//! ```
//!
//! To scan, it takes a few bytes of the text, the *needle*, and looks for them further on. If they
//! come again, it copies a *sample* of the text and finds its [period](mod@super::period).
//!
//! Each attempt looks for a lap up to some length, its *reach*. That doubles from one attempt to
//! the next, up to 4 MiB, and then starts small again. Text that never repeats pays under 1% of its
//! instructions for all this. The price is that laps which begin late in the input may go unnoticed
//! for as long as the text before them.

use fearless_simd::Level;

use super::period::{NEEDLE, common_prefix, find, period};
use crate::count::at_most;
use crate::tuning::Tuning;
use crate::{Move, Moves};

/// After an attempt, the finder rests for this many bytes for each that it has scanned or sampled.
const REST: u64 = 8;
/// After a sample that showed no lap, the finder rests for this many more bytes for each byte of
/// the sample. In text made of long runs of one move, every needle is found, and every sample is
/// taken in vain.
const REST_AFTER_NO_LAP: u64 = 56;

/// The next piece of the moves.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    /// Moves that are not known to repeat.
    Plain(Moves<'a>),
    /// Text that goes on repeating `lap` from where the last piece left off; the first such piece
    /// begins where the lap does. If `last` is set, the next byte of the input breaks the pattern.
    Repeated { text: &'a [u8], lap: &'a [u8], last: bool },
}

pub(crate) struct LapFinder {
    activity: Activity,
    /// While scanning this is the needle. While sampling it is the sample, and while repeating it
    /// is the lap.
    kept: Vec<u8>,
    /// The longest lap that this attempt looks for, in bytes.
    reach: usize,
    /// The bytes for which the finder will rest after this attempt. Each byte that repeats the lap
    /// takes one off.
    rest: u64,
    tuning: Tuning,
    level: Level,
}

#[derive(Clone, Copy)]
enum Activity {
    Resting {
        bytes_left: u64,
    },
    Scanning {
        bytes_left: usize,
    },
    Sampling,
    /// The next byte should be the lap's byte number `phase`.
    Repeating {
        phase: usize,
    },
}

impl LapFinder {
    /// A finder that is not `enabled` never finds a lap.
    pub fn new(enabled: bool, tuning: Tuning) -> Self {
        let reach = tuning.first_reach;
        let bytes_left = if enabled { REST * reach as u64 } else { u64::MAX };
        let activity = Activity::Resting { bytes_left };
        Self { activity, kept: Vec::new(), reach, rest: 0, tuning, level: tuning.isa.level() }
    }

    /// The lap that the text is repeating, if it is.
    pub fn lap(&self) -> Option<&[u8]> {
        matches!(self.activity, Activity::Repeating { .. }).then_some(&self.kept)
    }

    /// Takes the next piece off the front of `moves`.
    pub fn next_piece<'a, 'm: 'a>(&'a mut self, moves: &mut Moves<'m>) -> Piece<'a> {
        if let Activity::Repeating { phase } = self.activity {
            let bytes = self.follow_lap(phase, moves.text);
            let text = moves.take_bytes(bytes).text;
            return Piece::Repeated { text, lap: &self.kept, last: !moves.text.is_empty() };
        }
        let mut bytes = 0;
        while bytes < moves.text.len() && self.lap().is_none() {
            bytes += self.look_for_lap(&moves.text[bytes..]);
        }
        Piece::Plain(moves.take_bytes(bytes))
    }

    /// Carries on the present activity with `text`, and says how many of its bytes that has used.
    fn look_for_lap(&mut self, text: &[u8]) -> usize {
        match self.activity {
            Activity::Resting { bytes_left: 0 } => {
                // A match that is split between two calls is missed, so a short `text` gets a short
                // needle.
                let needle = &text[..text.len().div_ceil(4).min(self.reach).min(NEEDLE)];
                self.rest = REST * self.reach as u64;
                if self.make_room(needle.len()) {
                    self.kept.extend(needle);
                    self.activity = Activity::Scanning { bytes_left: self.reach + needle.len() };
                }
                1
            }
            Activity::Resting { bytes_left } => {
                let bytes = at_most(bytes_left, text.len());
                self.activity = Activity::Resting { bytes_left: bytes_left - bytes as u64 };
                bytes
            }
            Activity::Scanning { bytes_left } => {
                let bytes = bytes_left.min(text.len());
                if let Some(at) = find(self.level, &text[..bytes], &self.kept) {
                    self.rest += REST * 2 * self.reach as u64;
                    if self.make_room(2 * self.reach) {
                        self.activity = Activity::Sampling;
                    }
                    return at;
                }
                match bytes_left - bytes {
                    0 => self.end_attempt(),
                    bytes_left => self.activity = Activity::Scanning { bytes_left },
                }
                bytes
            }
            Activity::Sampling => {
                let bytes = (2 * self.reach - self.kept.len()).min(text.len());
                self.kept.extend(&text[..bytes]);
                if self.kept.len() == 2 * self.reach {
                    self.study_sample();
                }
                bytes
            }
            Activity::Repeating { .. } => 0,
        }
    }

    /// Empties `kept` and makes room in it. If the system refuses the memory, the attempt ends.
    fn make_room(&mut self, bytes: usize) -> bool {
        self.kept.clear();
        self.kept.try_reserve_exact(bytes).inspect_err(|_| self.end_attempt()).is_ok()
    }

    /// Cuts the sample down to its last lap, which the text should repeat next.
    fn study_sample(&mut self) {
        // A lap whose moves are all equal is ignored: the simulator takes any number of equal moves
        // at once, and is quicker if they are not cut up.
        let mut moves = self.kept.iter().filter_map(|&byte| Move::from_byte(byte));
        let first = moves.next();
        match period(self.level, &self.kept) {
            Some(period) if moves.take(period).any(|other| Some(other) != first) => {
                // Each lap has some overhead, so several short laps are taken as one long one.
                let lap = self.tuning.first_reach.next_multiple_of(period);
                self.kept.drain(..self.kept.len() - lap);
                self.activity = Activity::Repeating { phase: 0 };
            }
            _ => {
                self.rest += REST_AFTER_NO_LAP * self.kept.len() as u64;
                self.end_attempt();
            }
        }
    }

    /// Says how many bytes at the start of `text` repeat the lap, from its byte number `phase` on.
    fn follow_lap(&mut self, mut phase: usize, text: &[u8]) -> usize {
        let mut bytes = 0;
        loop {
            let same = common_prefix(self.level, &text[bytes..], &self.kept[phase..]);
            bytes += same;
            phase += same;
            if phase < self.kept.len() {
                break;
            }
            phase = 0;
        }
        self.activity = Activity::Repeating { phase };
        self.rest = self.rest.saturating_sub(bytes as u64);
        if bytes < text.len() {
            self.end_attempt();
        }
        bytes
    }

    fn end_attempt(&mut self) {
        // If the text repeated for longer than the rest that was due, a similar lap may come next.
        // It is found soonest by starting again with the smallest reach.
        let start_small = self.rest == 0 || self.reach >= self.tuning.longest_lap;
        self.reach = if start_small { self.tuning.first_reach } else { 2 * self.reach };
        // The finder always rests a little, so that its next needle does not hold the very bytes
        // that broke the pattern.
        self.activity =
            Activity::Resting { bytes_left: self.rest.max(self.tuning.first_reach as u64) };
    }
}
