//! Runs nom parsers over an input of any length, and keeps track of the line and the column.
//!
//! A parser sees only the input's [window](crate::input). If it answers `Incomplete`, the window is
//! lengthened and the parser is run again.

use fearless_simd::Level;

use super::extent::Extent;
use super::grammar;
use super::refusal::{Parsed, Refusal};
use crate::count::at_most;
use crate::tuning::Tuning;
use crate::{Error, Input, Place, Result};

/// A position in an input.
#[derive(Debug)]
pub(super) struct Cursor<'a> {
    pub input: Input<'a>,
    /// The lines and columns of all the text before the cursor.
    done: Extent,
    pub tuning: Tuning,
    /// The SIMD instruction set to parse with.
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

    pub fn window(&self) -> &[u8] {
        self.input.window()
    }

    /// Runs `parser` at the cursor, and does not move the cursor.
    ///
    /// Returns the number of bytes that the parser took, and its output. Returns `None` if it does
    /// not match, or if the input ends first. A fault that it finds is an error at the cursor.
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

    /// Moves past `bytes` bytes, and returns them. `extent` must be their lines and columns.
    pub fn advance(&mut self, bytes: usize, extent: Extent) -> &[u8] {
        self.input.consume(bytes);
        self.done = self.done.then(extent);
        let behind = self.input.behind();
        &behind[behind.len() - bytes..]
    }

    /// Moves past all the text that `parser` takes, even if that fills many windows. Returns the
    /// lines and columns that this text covers, or `None` if the input ends with it.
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

    /// The rest of the current line, cut to at most `most` bytes. The cursor does not move.
    pub fn rest_of_line(&mut self, most: usize) -> Result<&[u8]> {
        let line = self.look(|input| grammar::line(most, input).map(|(rest, _)| (rest, ())))?;
        Ok(&self.window()[..line.map_or(0, |(bytes, ())| bytes)])
    }

    /// The cursor's line and column, counted from 1. Columns can be counted in bytes, since the
    /// cursor never stops in a line after anything but ASCII.
    pub fn line_and_column(&self) -> (u64, u64) {
        (self.done.lines + 1, self.done.tail + 1)
    }

    /// The place of a fault at the cursor, with the text around it.
    #[cold]
    pub fn place(&mut self) -> Result<Place> {
        let after = self.rest_of_line(char::MAX_LEN_UTF8 * (Place::CONTEXT + 1))?.len();
        // If the file changed while it was read, that is the cause to report, and not the fault.
        self.input.check_unchanged()?;
        let behind = self.input.behind();
        let before = at_most(self.done.tail, behind.len());
        let (line, column) = self.line_and_column();
        Ok(Place::new(line, column, &behind[behind.len() - before..], &self.window()[..after]))
    }
}
