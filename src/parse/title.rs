//! Text above the map: a title or saved answers are skipped, but never a damaged part of the input.

use super::cursor::Cursor;
use super::extent::Extent;
use super::grammar::{gap, only_tiles};
use super::leaves::is_tile;
use crate::{Error, ErrorKind, Moves, Place, Result};

const MOST_LINES: usize = 10;
const MOST_BYTES: usize = 1000;

/// Moves to the map's first tile, and says how many lines of text lay above it.
pub(super) fn skip(cursor: &mut Cursor<'_>) -> Result<usize> {
    // A line may be refused for being as wide as the map, so each waits until the map is found.
    let mut titles: Vec<Title> = Vec::new();
    let (width, no_map) = loop {
        if cursor.skip(gap)?.is_none() {
            let no_map = titles.first().map(|title| title.error(ErrorKind::NoMap));
            break (None, no_map.or(Some(ErrorKind::Empty.into())));
        }
        let (line, column) = cursor.line_and_column();
        let text = cursor.rest_of_line(MOST_BYTES + 1)?;
        if let Ok((_, tiles)) = only_tiles(text) {
            break (Some(tiles.len()), None);
        }
        let (bytes, title) = (text.len(), Title::new(line, column, text));
        let too_much = bytes > MOST_BYTES || titles.len() == MOST_LINES;
        let no_map = too_much.then(|| title.error(ErrorKind::TooMuchText));
        titles.push(title);
        if too_much {
            break (None, no_map);
        }
        cursor.advance(bytes, Extent::flat(bytes));
    };
    let fault = titles.iter().find_map(|title| Some(title.error(title.objection(width)?)));
    fault.or(no_map).map_or(Ok(titles.len()), Err)
}

/// A line that is not made only of tiles.
struct Title {
    /// Without the blanks around it.
    text: String,
    /// Its first character that is not a tile.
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

    /// Why this line may not be skipped, above a map of `width` tiles.
    fn objection(&self, width: Option<usize>) -> Option<ErrorKind> {
        let characters = self.text.chars().count();
        let tiles = self.text.bytes().filter(|&byte| is_tile(byte)).count();
        if self.text.contains('\0') {
            Some(ErrorKind::NotText)
        } else if Moves::parse(&self.text).is_ok_and(|moves| !moves.is_empty()) {
            Some(ErrorKind::MovesBeforeMap)
        } else if 2 * tiles > characters || width == Some(characters) {
            self.place.after.chars().next().map(ErrorKind::DamagedRow)
        } else {
            None
        }
    }

    fn error(&self, kind: ErrorKind) -> Error {
        Error::at(self.place.clone(), kind)
    }
}
