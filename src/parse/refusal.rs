//! The error type of our nom parsers.

use nom::error::ParseError;

use crate::ErrorKind;

/// The result of a parser: the text that is left and its output, or a [`Refusal`].
pub(super) type Parsed<'a, T> = nom::IResult<&'a [u8], T, Refusal>;

/// Why a parser did not accept the text.
pub(super) enum Refusal {
    /// The text is something else, so another parser may be tried.
    Mismatch,
    /// The input is wrong at the byte where the parser began, for the given reason. No other parser
    /// is tried.
    Fault(ErrorKind),
}

impl ParseError<&[u8]> for Refusal {
    #[inline]
    fn from_error_kind(_: &[u8], _: nom::error::ErrorKind) -> Self {
        Self::Mismatch
    }

    #[inline]
    fn append(_: &[u8], _: nom::error::ErrorKind, refusal: Self) -> Self {
        refusal
    }
}

pub(super) const MISMATCH: nom::Err<Refusal> = nom::Err::Error(Refusal::Mismatch);
