//! The grammar of an input, from its top to its bottom. Each *rule* is a nom parser.
//!
//! A rule sees only the input's [window](crate::input). A row, or the white space after it, may be
//! longer than that. So a rule that repeats without bound takes what the window has, and its caller
//! runs it again for the rest.
//!
//! The rules for rows write their tiles to `out` as they go.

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
use super::leaves::{self, Row, Seen, Tally, is_tile, tiles};
use super::refusal::{MISMATCH, Parsed, Refusal};
use crate::grid::{Layout, Word};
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

/// A *gap*: one or more spaces, tabs and line ends.
#[inline]
pub(super) fn gap(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while1(is_space).parse_complete(input)
}

/// The rest of a line, cut to at most `most` bytes.
pub(super) fn line(most: usize, input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while_m_n(0, most, |byte| !is_line_end(byte)).parse(input)
}

// Above the map

/// A whole line that holds only tiles. The first such line is the first row of the map.
pub(super) fn only_tiles(line: &[u8]) -> Parsed<'_, &[u8]> {
    all_consuming(terminated(take_while1(is_tile), space0)).parse_complete(line)
}

// The map

/// What the next row must be like, given the rows so far.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// The size of the map so far. It has 0 columns until the first row has been read.
    pub layout: Layout,
    /// The most tiles that the row may have: the map's width, or fewer if `limit` is near.
    pub most: usize,
    pub limit: Limit,
    /// The SIMD instruction set to parse with.
    pub level: Level,
}

/// The limit on the map's size that a tile past [`Expected::most`] would break.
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

/// Runs where [`tiles`](fn@tiles) stopped. It succeeds if the row is complete, and otherwise names
/// the fault by the text that stopped it.
#[inline]
pub(super) fn row_end(expected: Expected, row: Row, input: &[u8]) -> Parsed<'_, ()> {
    let width = expected.layout.columns;
    let len = row.len;
    // A row that stops at a blank is reported as too short if the error's excerpt of the line would
    // show only blanks after it. Otherwise the blank is reported as no tile.
    let blank_to_end = alt((
        take_while_m_n(Place::CONTEXT, Place::CONTEXT, is_blank),
        terminated(take_while_m_n(0, Place::CONTEXT, is_blank), byte(is_line_end)),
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

/// Decides what follows a row and its `gap`, without taking it. `layout` includes that row.
#[inline]
pub(super) fn after_row(layout: Layout, gap: Extent, input: &[u8]) -> Parsed<'_, Next> {
    let new_line = gap.lines > 0;
    // Moves may follow a row directly, as after `cat map moves`. But not the first row: the width
    // is not known there, so what looks like a move could be a damaged tile.
    let joined = gap.is_empty() && layout.rows > 1;
    peek(alt((
        value(Next::Row, when(new_line, byte(is_tile))),
        value(Next::Moves, when(new_line || joined, byte(|byte| Move::from_byte(byte).is_some()))),
        value(Next::Moves, when(new_line, tag(","))),
        fault(byte(is_tile), move |_| ErrorKind::LongRow(layout.columns)),
        fault(character, ErrorKind::NotATile),
    )))
    .parse(input)
}

/// One [plain](plain_rows) row and its gap. The output is the gap's text and its extent.
#[inline]
fn plain_row<'a>(
    expected: Expected,
    seen: Seen,
    out: &mut [Word],
    input: &'a [u8],
) -> Parsed<'a, (&'a [u8], Extent)> {
    let is_plain = |row: &Row| row.stopped && row.seen == seen;
    let Expected { level, most, .. } = expected;
    let row = verify(|input| tiles(level, most, Row::after(seen), out, input), is_plain)
        .flat_map(|row| move |input| row_end(expected, row, input));
    let gap = consumed(gap.map(Extent::of));
    let (rest, ((), (text, gap))) = (row, gap).parse(input)?;
    verify(|input| after_row(expected.layout, gap, input), |&next| next == Next::Row)
        .map(|_| (text, gap))
        .parse(rest)
}

/// As many plain rows as `out` has room for, perhaps none, each with its gap.
///
/// A row is *plain* if it has no fault, another row follows it in the window, and it adds nothing
/// to `seen`: it holds neither the robot nor the map's first box. This rule never fails. It stops
/// in front of any other row, which the caller then reads with the rules above.
pub(super) fn plain_rows<'a>(
    expected: Expected,
    seen: Seen,
    out: &mut [Word],
    mut input: &'a [u8],
) -> Parsed<'a, PlainRows> {
    let layout = expected.layout;
    let mut taken = PlainRows::default();
    while let Some(row) = out[taken.rows * layout.pitch..].get_mut(..layout.pitch)
        && let Ok((rest, (text, gap))) = plain_row(expected, seen, row, input)
    {
        crate::grid::wall_off(row, layout.columns);
        // If the row is short, those after it that are laid out alike are read several at a time.
        let room = &mut out[(taken.rows + 1) * layout.pitch..];
        let (rest, alike) =
            leaves::short_rows(expected.level, layout.columns, text, seen, room, rest)?;
        let lines = taken.extent.lines + (1 + alike) as u64 * gap.lines;
        #[expect(clippy::cast_possible_truncation, reason = "the gap lies within `input`")]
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

/// What [`plain_rows`] took.
#[derive(Clone, Copy, Default)]
pub(super) struct PlainRows {
    pub rows: usize,
    /// Whether some rows were short enough to be taken several at a time.
    pub together: bool,
    pub extent: Extent,
}

// The moves

/// Moves, white space and commas.
pub(super) fn moves(level: Level, input: &[u8]) -> Parsed<'_, Tally> {
    // Most inputs separate moves only by line ends, and the parser for just those is faster.
    let in_lines = |input| leaves::moves::<false>(level, input);
    let with_any_separator = |input| leaves::moves::<true>(level, input);
    fold_many1(alt((in_lines, with_any_separator)), Tally::default, Tally::then)
        .parse_complete(input)
}

/// Runs where [`moves`] stopped, and reports the character there as a fault.
pub(super) fn not_a_move(input: &[u8]) -> Parsed<'_, ()> {
    fault(character, ErrorKind::NotAMove).parse(input)
}

// Below the moves

/// An answer that someone has saved below the moves: a number, or a dash for none.
pub(super) fn answer(input: &[u8]) -> Parsed<'_, ()> {
    let number = take_while_m_n(1, 40, |byte: u8| byte.is_ascii_digit());
    value((), terminated(alt((number, tag("-"))), peek(byte(is_space)))).parse(input)
}

/// The start of a Markdown code fence.
pub(super) fn fence(input: &[u8]) -> Parsed<'_, ()> {
    value((), tag("```")).parse(input)
}

/// A fence's backticks, of which there may be up to `most`.
pub(super) fn backticks(most: usize, input: &[u8]) -> Parsed<'_, ()> {
    let backticks = take_while_m_n(3, most, |byte| byte == b'`');
    value((), terminated(backticks, peek(byte(is_space)))).parse(input)
}

// Helpers for the rules above

/// One byte for which `class` is true.
#[inline]
fn byte<'a>(class: impl Fn(u8) -> bool) -> impl Fn(&'a [u8]) -> Parsed<'a, ()> {
    move |input| match input.split_first() {
        Some((&byte, rest)) if class(byte) => Ok((rest, ())),
        Some(_) => Err(MISMATCH),
        None => Err(nom::Err::Incomplete(nom::Needed::new(1))),
    }
}

/// The next character, without taking it. It is U+FFFD if the bytes are not UTF-8.
fn character(input: &[u8]) -> Parsed<'_, char> {
    let first = |bytes| String::from_utf8_lossy(bytes).chars().next();
    peek(|input| line(char::MAX_LEN_UTF8, input)).map_opt(first).parse(input)
}

/// Runs `rule` if `condition` holds, and otherwise does not match.
#[inline]
fn when<'a, T>(
    condition: bool,
    rule: impl Parser<&'a [u8], Output = T, Error = Refusal>,
) -> impl Parser<&'a [u8], Output = T, Error = Refusal> {
    cond(condition, rule).map_opt(|output| output)
}

/// If `rule` matches, ends the parse with the fault that `cause` makes of its output.
#[inline]
fn fault<'a, T, Never>(
    mut rule: impl Parser<&'a [u8], Output = T, Error = Refusal>,
    cause: impl Fn(T) -> ErrorKind,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, Never> {
    move |input| Err(nom::Err::Failure(Refusal::Fault(cause(rule.parse(input)?.1))))
}
