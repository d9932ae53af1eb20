//! What an input is, from its top to its bottom.
//!
//! Rows, gaps and lines may be longer than a window. So a rule that repeats without bound takes
//! what the window has, and is run again for the rest.

use fearless_simd::Level;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::bytes::streaming::{tag, take_while_m_n};
use nom::character::complete::space0;
use nom::combinator::{all_consuming, cond, consumed, peek, success, value, verify};
use nom::multi::fold_many1;
use nom::sequence::terminated;

use super::extent::Extent;
use super::leaves::{self, Row, Seen, Tally, is_tile};
use super::refusal::{MISMATCH, Parsed, Refusal};
use crate::grid::{Frame, Word};
use crate::{ErrorKind, Move, Place};

// White space

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_space(byte: u8) -> bool {
    is_blank(byte) || is_line_end(byte)
}

/// Blanks and line ends.
#[inline]
pub(super) fn gap(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while1(is_space).parse_complete(input)
}

/// The rest of a line, or its next `most` bytes.
pub(super) fn line(most: usize, input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while_m_n(0, most, |byte| !is_line_end(byte)).parse(input)
}

// Above the map

/// A whole line that is only tiles. The first of these starts the map; lines above it are titles.
pub(super) fn only_tiles(line: &[u8]) -> Parsed<'_, &[u8]> {
    all_consuming(terminated(take_while1(is_tile), space0)).parse_complete(line)
}

// The map

/// What the rows so far ask of the next.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// It has no columns yet while the first row is read.
    pub frame: Frame,
    /// The tiles that the row may have, by the map's width and by its limit.
    pub most: usize,
    pub limit: Limit,
    pub level: Level,
}

/// The limit that the map would reach first.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Tiles(u64),
    Rows(u64),
}

/// What comes after a row and its gap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Row,
    Moves,
}

/// A row's tiles, from those of `row` on, up to the first byte that cannot be one of them.
#[inline]
pub(super) fn tiles<'a>(
    expected: Expected,
    row: Row,
    out: &mut [Word],
    input: &'a [u8],
) -> Parsed<'a, Row> {
    leaves::tiles(expected.level, expected.most, row, out, input)
}

/// Where the tiles stop, the row must be full. If it is not, the byte there says why.
#[inline]
pub(super) fn row_end(expected: Expected, row: Row, input: &[u8]) -> Parsed<'_, ()> {
    let (width, len) = (expected.frame.columns, row.len);
    let blank_to_end = alt((
        take_while_m_n(Place::REACH, Place::REACH, is_blank),
        terminated(take_while_m_n(0, Place::REACH, is_blank), byte(is_line_end)),
    ));
    let too_large = move |_| match expected.limit {
        Limit::Tiles(tiles) => ErrorKind::TooManyTiles(tiles),
        Limit::Rows(rows) => ErrorKind::TooManyRows(rows),
    };
    alt((
        when(len > 0 && len == width, success(())),
        when(len > 0 && width == 0, value((), peek(byte(|byte| !is_tile(byte))))),
        fault(when(len == expected.most, byte(is_tile)), too_large),
        fault(tag("@"), |_| ErrorKind::SecondRobot),
        fault(alt((tag("O"), tag("o"), tag("[]"))), |_| ErrorKind::MixedBoxes),
        fault(alt((tag("["), tag("]"))), |_| ErrorKind::HalfBox),
        fault(blank_to_end, move |_| ErrorKind::ShortRow(width)),
        fault(character, ErrorKind::NotATile),
    ))
    .parse(input)
}

/// What may follow the `gap` after the last of the rows in `frame`.
#[inline]
pub(super) fn after_row(frame: Frame, gap: Extent, input: &[u8]) -> Parsed<'_, Next> {
    let new_line = gap.lines > 0;
    // As `cat map moves` leaves them. In the first row they could be a damaged tile.
    let joined = gap.is_empty() && frame.rows > 1;
    peek(alt((
        value(Next::Row, when(new_line, byte(is_tile))),
        value(Next::Moves, when(new_line || joined, byte(|byte| Move::from_byte(byte).is_some()))),
        value(Next::Moves, when(new_line, tag(","))),
        fault(byte(is_tile), move |_| ErrorKind::LongRow(frame.columns)),
        fault(character, ErrorKind::NotATile),
    )))
    .parse(input)
}

/// A row with its gap, if it shows nothing new, such as the robot, and another row follows.
#[inline]
fn plain_row<'a>(
    expected: Expected,
    seen: Seen,
    out: &mut [Word],
    input: &'a [u8],
) -> Parsed<'a, (&'a [u8], Extent)> {
    let is_plain = |row: &Row| row.stopped && row.seen == seen;
    let row = verify(|input| tiles(expected, Row::after(seen), out, input), is_plain)
        .flat_map(|row| move |input| row_end(expected, row, input));
    let gap = consumed(gap.map(Extent::of));
    let (rest, ((), (text, gap))) = (row, gap).parse(input)?;
    verify(|input| after_row(expected.frame, gap, input), |&next| next == Next::Row)
        .map(|_| (text, gap))
        .parse(rest)
}

/// As many plain rows as `out` has room for, perhaps none. Whatever stops them is left in place.
pub(super) fn plain_rows<'a>(
    expected: Expected,
    seen: Seen,
    out: &mut [Word],
    mut input: &'a [u8],
) -> Parsed<'a, PlainRows> {
    let (frame, mut taken) = (expected.frame, PlainRows::default());
    while let Some(row) = out[taken.rows * frame.pitch..].get_mut(..frame.pitch)
        && let Ok((rest, (text, gap))) = plain_row(expected, seen, row, input)
    {
        crate::grid::wall_off(row, frame.columns);
        let room = &mut out[(taken.rows + 1) * frame.pitch..];
        let (rest, alike) =
            leaves::short_rows(expected.level, frame.columns, text, seen, room, rest)?;
        let lines = taken.extent.lines + (1 + alike) as u64 * gap.lines;
        let extent = Extent { lines, ..Extent::flat(gap.tail as usize) };
        taken = PlainRows {
            rows: taken.rows + 1 + alike,
            together: taken.together || alike > 0,
            extent,
        };
        input = rest;
    }
    Ok((input, taken))
}

#[derive(Clone, Copy, Default)]
pub(super) struct PlainRows {
    pub rows: usize,
    /// Whether some were short enough to be taken several at a time.
    pub together: bool,
    pub extent: Extent,
}

// The moves

/// Moves, white space and commas.
pub(super) fn moves(level: Level, input: &[u8]) -> Parsed<'_, Tally> {
    let plain = |input| leaves::moves::<false>(level, input);
    let spaced = |input| leaves::moves::<true>(level, input);
    fold_many1(alt((plain, spaced)), Tally::default, Tally::then).parse_complete(input)
}

/// Anything else among the moves.
pub(super) fn not_a_move(input: &[u8]) -> Parsed<'_, ()> {
    fault(character, ErrorKind::NotAMove).parse(input)
}

// Below the moves

/// A saved answer: a number, or a dash for none.
pub(super) fn answer(input: &[u8]) -> Parsed<'_, ()> {
    let number = take_while_m_n(1, 40, |byte: u8| byte.is_ascii_digit());
    value((), terminated(alt((number, tag("-"))), peek(byte(is_space)))).parse(input)
}

// Building blocks

/// One byte of a class.
#[inline]
fn byte<'a>(class: impl Fn(u8) -> bool) -> impl Fn(&'a [u8]) -> Parsed<'a, ()> {
    move |input| match input.split_first() {
        Some((&byte, rest)) if class(byte) => Ok((rest, ())),
        Some(_) => Err(MISMATCH),
        None => Err(nom::Err::Incomplete(nom::Needed::new(1))),
    }
}

/// The character here; U+FFFD if the bytes are not UTF-8.
fn character(input: &[u8]) -> Parsed<'_, char> {
    let first = |bytes| String::from_utf8_lossy(bytes).chars().next();
    peek(|input| line(char::MAX_LEN_UTF8, input)).map_opt(first).parse(input)
}

/// `rule`, but only if `condition` holds.
#[inline]
fn when<'a, T>(
    condition: bool,
    rule: impl Parser<&'a [u8], Output = T, Error = Refusal>,
) -> impl Parser<&'a [u8], Output = T, Error = Refusal> {
    cond(condition, rule).map_opt(|output| output)
}

/// Where `rule` matches, the input has the fault `cause`.
#[inline]
fn fault<'a, T, Never>(
    mut rule: impl Parser<&'a [u8], Output = T, Error = Refusal>,
    cause: impl Fn(T) -> ErrorKind,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, Never> {
    move |input| Err(nom::Err::Failure(Refusal::Fault(cause(rule.parse(input)?.1))))
}
