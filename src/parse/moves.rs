//! Reads the list of moves, and skips any *saved answers* below it: lines with one number each, as
//! people keep the expected results at the end of an input.
//!
//! Moves are never copied: each block of [`Moves`] is a slice of the input's text. A long block is
//! checked on all cores.

use fearless_simd::Level;
use rayon::prelude::*;

use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{self, is_blank, is_line_end};
use super::leaves::Tally;
use super::refusal::Parsed;
use super::title;
use crate::tuning::Tuning;
use crate::{Error, ErrorKind, Input, Moves, Place, Result};

/// The most lines of saved answers that are skipped.
const MOST_ANSWERS: usize = 10;

/// The moves of an input, never collected. Each [block](Moves) is as much of the text as is mapped
/// or buffered at that moment.
#[derive(Debug)]
pub struct MoveReader<'a> {
    cursor: Cursor<'a>,
    /// Whether a move has been read. Saved answers are skipped only below a move.
    below_a_move: bool,
    /// Whether the current line has only spaces and tabs before the cursor.
    at_line_start: bool,
    skipped_answers: usize,
    /// The first character that is not a move, and its place. Every later call reports it again.
    fault: Option<(char, Place)>,
}

impl<'a> MoveReader<'a> {
    pub(super) fn new(cursor: Cursor<'a>) -> Self {
        Self { cursor, below_a_move: false, at_line_start: false, skipped_answers: 0, fault: None }
    }

    /// The next block, which may be empty, or `None` at the end of the input.
    ///
    /// A character that is not a move is reported when it is reached: every move in front of it
    /// comes first.
    pub fn next_block(&mut self) -> Result<Option<Moves<'_>>> {
        let level = self.cursor.level;
        let task = self.cursor.tuning.task;
        if self.fault.is_none() {
            if let Some((bytes, tally)) =
                self.cursor.look(|input| in_parallel(level, task, input))?
            {
                let text = self.cursor.advance(bytes, tally.extent);
                let last = text.iter().rfind(|&&byte| !is_blank(byte));
                self.at_line_start = last.map_or(self.at_line_start, |&byte| is_line_end(byte));
                self.below_a_move |= tally.moves > 0;
                return Ok(Some(Moves { text, len: tally.moves }));
            }
            self.read_past_moves()?;
        }
        match self.fault.clone() {
            Some((found, place)) => Err(Error::at(place, ErrorKind::NotAMove(found))),
            // If the text changed under the rules above, they may have stopped before its end.
            None => self.check_unchanged().map(|()| None),
        }
    }

    /// The number of [saved answers](crate::Solution::skipped_answers), or 0 until the input ends.
    pub fn skipped_answers(&self) -> usize {
        self.skipped_answers
    }

    /// Fails if the input is a file that has [changed](Input::open) since it was opened. The reader
    /// checks this at the end of the input; call it if you stop sooner.
    pub fn check_unchanged(&self) -> Result<()> {
        self.cursor.input.check_unchanged()
    }

    /// Looks at what follows the moves. Any text there is a fault, unless it is only saved answers
    /// and a closing code fence.
    #[cold]
    fn read_past_moves(&mut self) -> Result<()> {
        let Err(error) = self.cursor.look(grammar::not_a_move) else { return Ok(()) };
        let (&ErrorKind::NotAMove(found), Some(place)) = (error.kind(), error.place()) else {
            return Err(error);
        };
        let skipped = self.skip_saved_answers();
        match skipped {
            Ok(Some(answers)) => self.skipped_answers = answers,
            _ => self.fault = Some((found, place.clone())),
        }
        skipped.map(drop)
    }

    /// Skips saved answers and one code fence, each on a line of its own. If the input ends there,
    /// this returns the number of answers.
    fn skip_saved_answers(&mut self) -> Result<Option<usize>> {
        let mut answers = 0;
        let mut has_fence = false;
        while self.below_a_move && self.at_line_start {
            if answers < MOST_ANSWERS
                && let Some((bytes, ())) = self.cursor.look(grammar::answer)?
            {
                self.cursor.advance(bytes, Extent::flat(bytes));
                answers += 1;
            } else if !has_fence
                && let Some((bytes, ())) =
                    self.cursor.look(|input| grammar::backticks(title::MOST_BYTES, input))?
            {
                self.cursor.advance(bytes, Extent::flat(bytes));
                has_fence = true;
            } else {
                return Ok(None);
            }
            let Some(gap) = self.cursor.skip(grammar::gap)? else { return Ok(Some(answers)) };
            self.at_line_start = gap.lines > 0;
        }
        Ok(None)
    }

    /// The last `bytes` bytes of the block that was given last.
    pub(crate) fn end_of_block(&self, bytes: usize) -> &[u8] {
        let behind = self.cursor.input.behind();
        &behind[behind.len() - bytes..]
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
        let mut len = 0;
        let mut cursor = Cursor::new(Input::verbatim(text), Tuning::default())?;
        let level = cursor.level;
        let task = cursor.tuning.task;
        while let Some((bytes, tally)) = cursor.look(|input| in_parallel(level, task, input))? {
            cursor.advance(bytes, tally.extent);
            len += tally.moves;
        }
        cursor.look(grammar::not_a_move)?;
        Ok(Self { text, len })
    }
}

/// Does what [`grammar::moves`] does, on pieces of `task` bytes in parallel.
fn in_parallel(level: Level, task: usize, input: &[u8]) -> Parsed<'_, Tally> {
    if input.len() / 2 < task {
        return grammar::moves(level, input);
    }
    // Each piece gives its counts, and whether all of it was accepted. The total ends with the
    // accepted part of the first piece that was not accepted whole.
    let check = |text| match grammar::moves(level, text) {
        Ok((rest, tally)) => (tally, rest.is_empty()),
        Err(_) => (Tally::default(), false),
    };
    let (tally, _) = input.par_chunks(task).map(check).reduce(
        || (Tally::default(), true),
        |(head, whole), next| if whole { (head.then(next.0), next.1) } else { (head, false) },
    );
    tally.taken_from(input)
}
