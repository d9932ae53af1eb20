//! Skips the lines above the map, such as a heading or a note of the expected answers. Here each
//! such line is called a *title*.
//!
//! A title that could be a damaged row, or a line of moves, is an error. Skipping the map's first
//! row would move every box up by one, and give a wrong sum with no sign of trouble.

use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{fence, gap, is_blank, only_tiles};
use super::leaves::is_tile;
use crate::compression::Compression;
use crate::{Error, ErrorKind, Moves, Place, Result};

/// The most titles that are skipped.
const MOST_LINES: usize = 10;
/// The length in bytes of the longest title that is skipped.
pub(super) const MOST_BYTES: usize = 1000;
/// Titles are searched for a row only above a map of at least this many columns. Ordinary text can
/// hold a shorter row by chance: `oo`, `...` and `###` are all tiles.
const LEAST_ROW_IN_TITLE: usize = 5;

/// Moves the cursor to the map's first tile, and returns the number of titles above it.
pub(super) fn skip(cursor: &mut Cursor<'_>) -> Result<usize> {
    // Whether a title may be skipped depends on the map's width, so all titles are judged once that
    // is known.
    let mut titles: Vec<Title> = Vec::new();
    let width = loop {
        if cursor.skip(gap)?.is_none() {
            let first = titles.first();
            break Err(first.map_or(ErrorKind::Empty.into(), |first| first.error(ErrorKind::NoMap)));
        }
        let (line, column) = cursor.line_and_column();
        let text = cursor.rest_of_line(MOST_BYTES + 1)?;
        if let Ok((_, tiles)) = only_tiles(text) {
            break Ok(tiles.len());
        }
        if let Some(compression) = Compression::of(text).filter(|_| (line, column) == (1, 1)) {
            break Err(Error::compressed(compression));
        }
        let bytes = text.len();
        let title = Title::new(line, column, text);
        if bytes > MOST_BYTES || titles.len() == MOST_LINES {
            let too_much = title.error(ErrorKind::TooMuchText);
            titles.push(title);
            break Err(too_much);
        }
        titles.push(title);
        cursor.advance(bytes, Extent::flat(bytes));
    };
    let columns = width.as_ref().ok().copied();
    let refused = titles.iter().find_map(|title| Some(title.error(title.objection(columns)?)));
    let Some(fault) = refused.or(width.err()) else { return Ok(titles.len()) };
    cursor.input.check_unchanged()?;
    Err(fault)
}

/// A line above the map. At least one of its characters is not a tile.
struct Title {
    /// The line, without the blanks around it.
    text: String,
    /// The place of its first character that is not a tile.
    place: Place,
}

impl Title {
    fn new(line: u64, column: u64, text: &[u8]) -> Self {
        let (tiles, rest) = text.split_at(text.iter().take_while(|&&byte| is_tile(byte)).count());
        Self {
            text: String::from_utf8_lossy(text).trim_end_matches([' ', '\t']).to_owned(),
            place: Place::new(line, column + tiles.len() as u64, tiles, rest),
        }
    }

    /// The reason, if any, why this line may not be skipped. `width` is that of the map below it,
    /// if one was found.
    fn objection(&self, width: Option<usize>) -> Option<ErrorKind> {
        let characters = self.text.chars().count();
        let mostly_tiles = 2 * self.text.bytes().filter(|&byte| is_tile(byte)).count() > characters;
        if fence(self.text.as_bytes()).is_ok() {
            // A fence may name a language, but it must not touch the map's first row.
            let last_tiles = self.text.bytes().rev().take_while(|&byte| is_tile(byte)).count();
            let touches_row = |width| last_tiles >= width || self.has_whole_row(width);
            width.is_some_and(touches_row).then_some(ErrorKind::DamagedRow('`'))
        } else if self.text.contains('\0') {
            Some(ErrorKind::NotText)
        } else if Moves::parse(&self.text).is_ok_and(|moves| !moves.is_empty()) {
            Some(ErrorKind::MovesBeforeMap)
        } else if mostly_tiles || width.is_some_and(|it| it == characters || self.hides_row(it)) {
            self.place.after.chars().next().map(ErrorKind::DamagedRow)
        } else {
            None
        }
    }

    /// Whether the line seems to hold a row of `width` tiles among its other text.
    fn hides_row(&self, width: usize) -> bool {
        let text = self.text.as_bytes();
        // As in `\#\#\#\#\#`, or `&#35;&#35;&#35;&#35;&#35;`.
        let is_escaped_wall = !text.iter().any(|&byte| is_blank(byte))
            && text.iter().filter(|&&byte| byte == b'#').count() == width;
        self.has_whole_row(width) || (width >= LEAST_ROW_IN_TITLE && is_escaped_wall)
    }

    /// Whether `width` tiles stand side by side, as in `INPUT = """#####`, or `#####  // the top`.
    fn has_whole_row(&self, width: usize) -> bool {
        let mut stretches = self.text.as_bytes().split(|&byte| !is_tile(byte));
        width >= LEAST_ROW_IN_TITLE && stretches.any(|tiles| tiles.len() >= width)
    }

    fn error(&self, kind: ErrorKind) -> Error {
        Error::at(self.place.clone(), kind)
    }
}
