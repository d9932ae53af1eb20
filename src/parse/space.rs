//! White space.

use nom::Parser;
use nom::bytes::complete::take_while1;

use super::Parsed;

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// Spaces and tabs, as far as the window goes.
pub(super) fn blanks(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while1(is_blank).parse_complete(input)
}

/// Blanks and line ends, as far as the window goes.
pub(super) fn gap(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while1(|byte| is_blank(byte) || is_line_end(byte)).parse_complete(input)
}
