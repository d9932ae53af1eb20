//! Runs nom parsers over a sliding window, and knows the line and column that it has reached.

use fearless_simd::Level;

use super::extent::Extent;
use super::grammar;
use super::refusal::{Parsed, Refusal};
use crate::tuning::Tuning;
use crate::{Error, Input, Place, Result};

#[derive(Debug)]
pub(super) struct Cursor<'a> {
    pub input: Input<'a>,
    /// All that has been parsed.
    done: Extent,
    pub tuning: Tuning,
    pub level: Level,
}

impl<'a> Cursor<'a> {
    pub fn new(input: Input<'a>, tuning: Tuning) -> Result<Self> {
        Ok(Self {
            input: input.started()?,
            done: Extent::default(),
            tuning,
            level: tuning.isa.level(),
        })
    }

    /// Bytes from the start of the input.
    pub fn offset(&self) -> u64 {
        self.input.offset()
    }

    /// Lengthens the window, if there is more input and that takes no wait.
    pub fn read_ahead(&mut self) -> Result<()> {
        if self.input.has_more_at_hand() {
            self.input.refill(self.tuning.window)?;
        }
        Ok(())
    }

    pub fn window(&self) -> &[u8] {
        self.input.window()
    }

    /// Runs `parser` without moving, on a longer window for as long as it asks for one. Gives the
    /// bytes that it took and its output, or nothing if it does not match or the input has ended.
    /// A fault that it finds is an error with its place.
    pub fn look<T>(
        &mut self,
        mut parser: impl FnMut(&[u8]) -> Parsed<'_, T>,
    ) -> Result<Option<(usize, T)>> {
        loop {
            let window = self.input.window();
            if !window.is_empty() {
                match parser(window) {
                    Ok((rest, output)) => return Ok(Some((window.len() - rest.len(), output))),
                    Err(nom::Err::Incomplete(_)) => {}
                    Err(nom::Err::Failure(Refusal::Fault(kind))) => {
                        return Err(Error::at(self.place()?, kind));
                    }
                    Err(_) => return Ok(None),
                }
            }
            if !self.input.refill(self.tuning.window)? {
                return Ok(None);
            }
        }
    }

    /// Moves past `bytes` bytes, which reach as far as `extent`, and gives them.
    pub fn advance(&mut self, bytes: usize, extent: Extent) -> &[u8] {
        self.input.consume(bytes);
        self.done = self.done.then(extent);
        let behind = self.input.behind();
        &behind[behind.len() - bytes..]
    }

    /// Moves past all that `parser` takes, in any number of windows. Gives its extent, or nothing
    /// if the input ends there.
    pub fn skip(&mut self, parser: impl Fn(&[u8]) -> Parsed<'_, &[u8]>) -> Result<Option<Extent>> {
        let mut skipped = Extent::default();
        while let Some((bytes, extent)) =
            self.look(|input| parser(input).map(|(rest, text)| (rest, Extent::of(text))))?
        {
            let more = bytes == self.window().len();
            self.advance(bytes, extent);
            skipped = skipped.then(extent);
            if !more {
                break;
            }
        }
        Ok((!self.window().is_empty()).then_some(skipped))
    }

    /// The rest of the line, or its next `most` bytes.
    pub fn rest_of_line(&mut self, most: usize) -> Result<&[u8]> {
        let line = self.look(|input| grammar::line(most, input).map(|(rest, _)| (rest, ())))?;
        Ok(&self.window()[..line.map_or(0, |(bytes, ())| bytes)])
    }

    /// The line and the column, from 1. Only ASCII is ever parsed mid-line, so a byte is a column.
    pub fn line_and_column(&self) -> (u64, u64) {
        (self.done.lines + 1, self.done.tail + 1)
    }

    /// Where the cursor stands, with the text around it.
    #[cold]
    pub fn place(&mut self) -> Result<Place> {
        let after = self.rest_of_line(char::MAX_LEN_UTF8 * (Place::REACH + 1))?.len();
        // A fault in a file that has changed may be no more than the seam between old and new.
        self.input.check_unchanged()?;
        let behind = self.input.behind();
        let before = self.done.tail.min(behind.len() as u64) as usize;
        let (line, column) = self.line_and_column();
        Ok(Place::new(line, column, &behind[behind.len() - before..], &self.window()[..after]))
    }
}
