//! How a rule of the grammar says no.

use nom::error::ParseError;

use crate::ErrorKind;

pub(super) type Parsed<'a, T> = nom::IResult<&'a [u8], T, Refusal>;

pub(super) enum Refusal {
    /// The text is something else, so another rule may be tried.
    Mismatch,
    /// The input has this fault at the byte where the rule began.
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
