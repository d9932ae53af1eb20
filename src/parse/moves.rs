//! Checks and counts moves where they lie, 64 bytes at a time and on all cores.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use nom::Parser;
use nom::branch::alt;
use nom::multi::fold_many1;
use rayon::prelude::*;

use super::block::{Block, first};
use super::extent::Extent;
use super::{Cursor, Parsed};
use crate::tuning::Tuning;
use crate::{Error, ErrorKind, Input, Moves, Result};

/// The moves of an input, read a block at a time and never collected.
#[derive(Debug)]
pub struct MoveReader<'a>(Cursor<'a>, usize);

impl<'a> MoveReader<'a> {
    pub(super) fn new(cursor: Cursor<'a>) -> Self {
        Self(cursor, 0)
    }

    /// Lines of saved answers below the moves. It is known once the input has been read to its end.
    pub fn skipped_answers(&self) -> usize {
        self.1
    }

    /// The next block, which may be empty, or `None` at the end of the input.
    ///
    /// A fault is reported when it is reached: every move in front of it comes first.
    pub fn next_block(&mut self) -> Result<Option<Moves<'_>>> {
        let (level, task) = (self.0.level, self.0.tuning.task);
        if let Some((bytes, tally)) = self.0.look(|input| moves_in_parallel(level, task, input))? {
            return Ok(Some(Moves { text: self.0.advance(bytes, tally.extent), len: tally.moves }));
        }
        if self.0.window().is_empty() {
            return Ok(None);
        }
        let place = self.0.place()?;
        let found = place.character().unwrap_or(char::REPLACEMENT_CHARACTER);
        Err(Error::at(place, ErrorKind::NotAMove(found)))
    }
}

impl<'a> Moves<'a> {
    /// Checks that `text` holds only moves, white space and commas.
    ///
    /// ```
    /// assert_eq!(warehouse_woes::Moves::parse("<^\nv>")?.len(), 4);
    /// # Ok::<(), warehouse_woes::Error>(())
    /// ```
    pub fn parse(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Result<Self> {
        let text = text.as_ref();
        let mut reader = MoveReader::new(Cursor::new(Input::verbatim(text), Tuning::default()));
        let mut len = 0;
        while let Some(block) = reader.next_block()? {
            len += block.len();
        }
        Ok(Self { text, len })
    }
}

/// What a run of moves and separators amounts to.
#[derive(Clone, Copy, Default)]
struct Tally {
    bytes: usize,
    moves: usize,
    extent: Extent,
}

impl Tally {
    fn then(self, next: Self) -> Self {
        let extent = self.extent.then(next.extent);
        Self { bytes: self.bytes + next.bytes, moves: self.moves + next.moves, extent }
    }
}

/// [`moves`], with the window cut into tasks. What follows the first fault is thrown away.
fn moves_in_parallel(level: Level, task: usize, input: &[u8]) -> Parsed<'_, Tally> {
    if input.len() / 2 < task {
        return moves(level, input);
    }
    let check = |text| match moves(level, text) {
        Ok((rest, tally)) => (tally, rest.is_empty()),
        Err(_) => (Tally::default(), false),
    };
    let (tally, _) = input.par_chunks(task).map(check).reduce(
        || (Tally::default(), true),
        |(head, whole), next| if whole { (head.then(next.0), next.1) } else { (head, false) },
    );
    take(input, tally)
}

/// Moves and separators, up to the first other byte.
fn moves(level: Level, input: &[u8]) -> Parsed<'_, Tally> {
    let plain = |input| dispatch!(level, simd => blocks::<_, false>(simd, input));
    let spaced = |input| dispatch!(level, simd => blocks::<_, true>(simd, input));
    fold_many1(alt((plain, spaced)), Tally::default, Tally::then).parse_complete(input)
}

/// The leaf parser: moves and line ends, and if `SPACED` the rarer separators too.
#[inline(always)]
fn blocks<S: Simd, const SPACED: bool>(simd: S, input: &[u8]) -> Parsed<'_, Tally> {
    let (mut bytes, mut count, mut lines, mut line_start, mut after_cr) = (0, 0, 0, 0, 0);
    loop {
        let block = Block::load(simd, &input[bytes..]);
        let moves = block.is_either(b'<', b'>') | block.is_either(b'v', b'V') | block.is(b'^');
        let mut moves = moves.to_bitmask();
        let (mut lf, mut cr) = (block.is(b'\n').to_bitmask(), block.is(b'\r').to_bitmask());
        let mut good = moves | lf | cr;
        if SPACED {
            let blank = block.is_either(b'\t', VT) | block.is(b' ');
            good |= (blank | block.is_either(FF, b',')).to_bitmask();
        }
        let mut len = 64;
        if good != !0 {
            std::hint::cold_path();
            len = good.trailing_ones() as usize;
            (moves, lf, cr) = (moves & first(len), lf & first(len), cr & first(len));
        }
        count += moves.count_ones() as usize;
        lines += u64::from((cr | lf & !(cr << 1 | after_cr)).count_ones());
        after_cr = cr >> 63;
        let past_last_end = bytes + 64 - (lf | cr).leading_zeros() as usize;
        line_start = std::hint::select_unpredictable(lf | cr != 0, past_last_end, line_start);
        bytes += len;
        if len < 64 {
            break;
        }
    }
    let extent = Extent {
        lines,
        tail: (bytes - line_start) as u64,
        starts_with_lf: input.starts_with(b"\n"),
        ends_with_cr: input[..bytes].ends_with(b"\r"),
    };
    take(input, Tally { bytes, moves: count, extent })
}

const VT: u8 = 0x0B;
const FF: u8 = 0x0C;

/// Succeeds with what was tallied, unless that is nothing.
fn take(input: &[u8], tally: Tally) -> Parsed<'_, Tally> {
    if tally.bytes == 0 { Err(nom::Err::Error(())) } else { Ok((&input[tally.bytes..], tally)) }
}
