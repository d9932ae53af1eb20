//! The input format, one line at a time and with the whole text in memory.

use encoding_rs::{Encoding, UTF_8};
use warehouse_woes::ErrorKind;

use super::simulator::Map;

pub struct Puzzle {
    pub map: Map,
    /// Only `^v<>`.
    pub moves: Vec<u8>,
    pub skipped_lines: usize,
    pub skipped_answers: usize,
}

/// The first fault: its kind as `Debug` shows it, and its line and column if it has a place.
pub type Fault = (String, Option<(u64, u64)>);

/// A line that is not blank, without its indent.
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a [u8],
}

impl Line<'_> {
    fn at(&self, offset: usize, kind: ErrorKind) -> Fault {
        (format!("{kind:?}"), Some((self.number as u64, (self.indent + offset + 1) as u64)))
    }

    fn character(&self, offset: usize) -> char {
        let bytes = &self.text[offset..self.text.len().min(offset + 4)];
        String::from_utf8_lossy(bytes).chars().next().expect("the line goes on")
    }

    /// The start of the line: one byte more than a title may have.
    fn head(&self) -> &[u8] {
        &self.text[..self.text.len().min(1001)]
    }
}

const TILES: &[u8] = b"#.Oo@[]";
const MOVES: &[u8] = b"^vV<>";
const BLANKS: &[u8] = b" \t";
const SEPARATORS: &[u8] = b" \t,\x0B\x0C";

/// How many bytes at the start of `text` are in `set`.
fn leading(text: &[u8], set: &[u8]) -> usize {
    text.iter().take_while(|byte| set.contains(byte)).count()
}

pub fn parse(bytes: &[u8], max_tiles: u64) -> Result<Puzzle, Fault> {
    // As in `encoding_rs_io`, a UTF-16 mark may be doubled.
    let text = match Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)) {
        (encoding, mark) if encoding == UTF_8 => bytes[mark..].to_vec(),
        (encoding, mark) => encoding.decode_with_bom_removal(&bytes[mark..]).0.bytes().collect(),
    };
    if is_compressed(&text) {
        return Err(("NotText".into(), None));
    }
    let mut lines: Vec<Line<'_>> = text
        .split(|&byte| byte == b'\n')
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'))
        .zip(1..)
        .map(|(line, number)| {
            let indent = leading(line, BLANKS);
            Line { number, indent, text: &line[indent..] }
        })
        .filter(|line| !line.text.is_empty())
        .collect();

    let skipped_lines = titles(&lines)?;
    lines.drain(..skipped_lines);
    let width = leading(lines[0].text, TILES);
    let is_row = |line: &&Line<'_>| line.text[0] != b',' && !MOVES.contains(&line.text[0]);
    let mut height = lines.iter().take_while(is_row).count();

    // Moves that are joined to a full row count as a line of their own.
    let is_joined = |line: &Line<'_>| {
        leading(line.text, TILES) == width && leading(&line.text[width..], MOVES) > 0
    };
    if let Some(last) = (1..height).find(|&row| is_joined(&lines[row])) {
        let Line { number, indent, text } = lines[last];
        lines[last].text = &text[..width];
        lines.insert(last + 1, Line { number, indent: indent + width, text: &text[width..] });
        height = last + 1;
    }

    let (rows, rest) = lines.split_at(height);
    let map = map(rows, max_tiles)?;
    let (skipped_answers, fences) = answers_and_fences(rest);
    let moves = moves(&rest[..rest.len() - skipped_answers - fences])?;
    Ok(Puzzle { map, moves, skipped_lines, skipped_answers })
}

/// Whether `text` starts as a gzip, zstd, xz, zip or bzip2 file does.
fn is_compressed(text: &[u8]) -> bool {
    let magic: [&[u8]; 4] = [b"\x1F\x8B", b"\x28\xB5\x2F\xFD", b"\xFD7zXZ\0", b"PK\x03\x04"];
    let bzip2 =
        (b'1'..=b'9').any(|level| text.starts_with(&[b"BZh", &[level][..], b"1AY&SY"].concat()));
    bzip2 || magic.iter().any(|magic| text.starts_with(magic))
}

/// Counts the lines above the map.
fn titles(lines: &[Line<'_>]) -> Result<usize, Fault> {
    let blame = |line: &Line<'_>, kind| line.at(leading(line.head(), TILES), kind);
    let first_objection = |count: usize, width| {
        lines[..count].iter().find_map(|line| Some(blame(line, objection(line.head(), width)?)))
    };
    for (count, line) in lines.iter().enumerate() {
        let (tiles, rest) = line.head().split_at(leading(line.head(), TILES));
        if leading(rest, BLANKS) == rest.len() {
            return first_objection(count, Some(tiles.len())).map_or(Ok(count), Err);
        }
        if count == 10 || line.text.len() > 1000 {
            return Err(
                first_objection(count + 1, None).unwrap_or(blame(line, ErrorKind::TooMuchText))
            );
        }
    }
    let no_map = lines.first().map(|line| blame(line, ErrorKind::NoMap));
    Err(first_objection(lines.len(), None).or(no_map).unwrap_or(("Empty".into(), None)))
}

/// Why a line above the map could be part of the input.
fn objection(line: &[u8], width: Option<usize>) -> Option<ErrorKind> {
    let count = |set: &[u8]| line.iter().filter(|byte| set.contains(byte)).count();
    let text = String::from_utf8_lossy(line);
    let characters = text.trim_end_matches([' ', '\t']).chars().count();
    let side_by_side = |width| (0..line.len()).any(|start| leading(&line[start..], TILES) >= width);
    let holds_row = |width: usize| {
        let has_blank = text.trim_end_matches([' ', '\t']).contains([' ', '\t']);
        width >= 5 && (side_by_side(width) || !has_blank && count(b"#") == width)
    };
    if line.starts_with(b"```") {
        let trimmed = text.trim_end_matches([' ', '\t']).as_bytes();
        let end = &trimmed[trimmed.len().checked_sub(width?)?..];
        let touches = leading(end, TILES) == end.len() || width? >= 5 && side_by_side(width?);
        touches.then_some(ErrorKind::DamagedRow('`'))
    } else if count(b"\0") > 0 {
        Some(ErrorKind::NotText)
    } else if count(MOVES) > 0 && count(MOVES) + count(SEPARATORS) == line.len() {
        Some(ErrorKind::MovesBeforeMap)
    } else if 2 * count(TILES) > characters
        || width == Some(characters)
        || width.is_some_and(holds_row)
    {
        text.chars().nth(leading(line, TILES)).map(ErrorKind::DamagedRow)
    } else {
        None
    }
}

fn map(lines: &[Line<'_>], max_tiles: u64) -> Result<Map, Fault> {
    let width = leading(lines[0].text, TILES);
    let mut tiles = Vec::new();
    let mut robot = None;
    let mut narrow = false;
    let mut wide = false;
    for (row, line) in lines.iter().enumerate() {
        let (text, rest) = line.text.split_at(leading(line.text, TILES));
        for (column, &tile) in text.iter().enumerate() {
            narrow |= b"Oo".contains(&tile);
            wide |= b"[]".contains(&tile);
            let kind = match tile {
                _ if column == width => ErrorKind::LongRow(width),
                _ if (row * width + column) as u64 == max_tiles => {
                    ErrorKind::TooManyTiles(max_tiles)
                }
                b'@' if robot.replace((row, column)).is_some() => ErrorKind::SecondRobot,
                b'[' if !text[column..].starts_with(b"[]") => ErrorKind::HalfBox,
                b']' if !text[..=column].ends_with(b"[]") => ErrorKind::HalfBox,
                _ if narrow && wide => ErrorKind::MixedBoxes,
                _ => continue,
            };
            return Err(line.at(column, kind));
        }
        let end = text.len();
        let blanks = leading(rest, BLANKS);
        // A short row is blamed for its length if an excerpt would show nothing after it.
        if end < width && blanks >= rest.len().min(32) {
            return Err(line.at(end, ErrorKind::ShortRow(width)));
        } else if end < width {
            return Err(line.at(end, ErrorKind::NotATile(line.character(end))));
        } else if leading(&rest[blanks..], TILES) > 0 {
            return Err(line.at(end + blanks, ErrorKind::LongRow(width)));
        } else if blanks < rest.len() {
            return Err(line.at(end + blanks, ErrorKind::NotATile(line.character(end + blanks))));
        }
        let plain = |&tile: &u8| if tile == b'@' { b'.' } else { tile.to_ascii_uppercase() };
        tiles.push(text.iter().map(plain).collect());
    }
    Ok(Map { tiles, robot: robot.ok_or(lines[lines.len() - 1].at(width, ErrorKind::NoRobot))? })
}

/// Counts the saved answers and the code fences that may be skipped at the end of `lines`.
fn answers_and_fences(lines: &[Line<'_>]) -> (usize, usize) {
    let is_fence = |line: &&Line<'_>| {
        let len = leading(line.text, b"`");
        (3..=1000).contains(&len) && len + leading(&line.text[len..], BLANKS) == line.text.len()
    };
    let is_answer = |line: &&Line<'_>| {
        let len = if line.text[0] == b'-' { 1 } else { leading(line.text, b"0123456789") };
        (1..=40).contains(&len) && len + leading(&line.text[len..], BLANKS) == line.text.len()
    };
    let last = lines.iter().rev().take_while(|line| is_answer(line) || is_fence(line));
    let answers = last.clone().filter(is_answer).count();
    let fences = last.filter(is_fence).count();
    let any_move = lines.iter().flat_map(|line| line.text).any(|byte| MOVES.contains(byte));
    if answers <= 10 && fences <= 1 && any_move { (answers, fences) } else { (0, 0) }
}

fn moves(lines: &[Line<'_>]) -> Result<Vec<u8>, Fault> {
    let mut moves = Vec::new();
    for line in lines {
        for (offset, byte) in line.text.iter().enumerate() {
            if MOVES.contains(byte) {
                moves.push(byte.to_ascii_lowercase());
            } else if !SEPARATORS.contains(byte) {
                return Err(line.at(offset, ErrorKind::NotAMove(line.character(offset))));
            }
        }
    }
    Ok(moves)
}
