//! Runs nom parsers over a sliding window, and knows the line and column that it has reached.

use fearless_simd::Level;
use nom::Parser;
use nom::bytes::streaming::take_while_m_n;

use super::Parsed;
use super::extent::Extent;
use super::space::is_line_end;
use crate::tuning::Tuning;
use crate::{Input, Place, Result};

#[derive(Debug)]
pub(super) struct Cursor<'a> {
    input: Input<'a>,
    /// All that has been parsed.
    done: Extent,
    pub tuning: Tuning,
    pub level: Level,
}

impl<'a> Cursor<'a> {
    pub fn new(input: Input<'a>, tuning: Tuning) -> Self {
        Self { input, done: Extent::default(), tuning, level: tuning.isa.level() }
    }

    pub fn window(&self) -> &[u8] {
        self.input.window()
    }

    /// Runs `parser` without moving, on a longer window for as long as it asks for one. Gives the
    /// bytes that it took and its output, or nothing if it failed or the input has ended.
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

    /// Moves past all that `parser` takes, in any number of windows, and gives the next byte.
    pub fn skip(&mut self, parser: impl Fn(&[u8]) -> Parsed<'_, &[u8]>) -> Result<Option<u8>> {
        while let Some((bytes, extent)) =
            self.look(|input| (&parser).map(Extent::of).parse(input))?
        {
            let more = bytes == self.window().len();
            self.advance(bytes, extent);
            if !more {
                break;
            }
        }
        Ok(self.window().first().copied())
    }

    /// The rest of the line, or its next `most` bytes.
    pub fn rest_of_line(&mut self, most: usize) -> Result<&[u8]> {
        let line = self.look(|input| {
            take_while_m_n(0, most, |byte| !is_line_end(byte)).map(drop).parse(input)
        })?;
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
        let behind = self.input.behind();
        let before = self.done.tail.min(behind.len() as u64) as usize;
        let (line, column) = self.line_and_column();
        Ok(Place::new(line, column, &behind[behind.len() - before..], &self.window()[..after]))
    }
}
