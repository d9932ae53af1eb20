//! The input format, one line at a time and with the whole text in memory.

use encoding_rs::{Encoding, UTF_8};

use super::simulator::Map;

pub struct Puzzle {
    pub map: Map,
    /// Only `^v<>`.
    pub moves: Vec<u8>,
    pub skipped_lines: usize,
}

/// The line and column of the first fault, if it has a place.
pub type Fault = Option<(u64, u64)>;

/// A line that is not blank, without its indent.
struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a [u8],
}

impl Line<'_> {
    fn at(&self, offset: usize) -> Fault {
        Some((self.number as u64, (self.indent + offset + 1) as u64))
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
    let lines: Vec<Line<'_>> = text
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
    let lines = &lines[skipped_lines..];
    let is_row = |line: &&Line<'_>| line.text[0] != b',' && !MOVES.contains(&line.text[0]);
    let (rows, rest) = lines.split_at(lines.iter().take_while(is_row).count());
    Ok(Puzzle { map: map(rows, max_tiles)?, moves: moves(rest)?, skipped_lines })
}

/// Counts the lines above the map.
fn titles(lines: &[Line<'_>]) -> Result<usize, Fault> {
    let blame = |line: &Line<'_>| line.at(leading(line.head(), TILES));
    let first_objection = |count: usize, width| {
        lines[..count].iter().find(|line| could_be_input(line.head(), width)).map(blame)
    };
    for (count, line) in lines.iter().enumerate() {
        let (tiles, rest) = line.head().split_at(leading(line.head(), TILES));
        if leading(rest, BLANKS) == rest.len() {
            return first_objection(count, Some(tiles.len())).map_or(Ok(count), Err);
        }
        if count == 10 || line.text.len() > 1000 {
            return Err(first_objection(count + 1, None).unwrap_or(blame(line)));
        }
    }
    Err(first_objection(lines.len(), None).or(lines.first().map(blame)).flatten())
}

fn could_be_input(line: &[u8], width: Option<usize>) -> bool {
    let count = |set: &[u8]| line.iter().filter(|byte| set.contains(byte)).count();
    let characters = String::from_utf8_lossy(line).trim_end_matches([' ', '\t']).chars().count();
    let all_moves = count(MOVES) > 0 && count(MOVES) + count(SEPARATORS) == line.len();
    count(b"\0") > 0 || all_moves || 2 * count(TILES) > characters || width == Some(characters)
}

fn map(lines: &[Line<'_>], max_tiles: u64) -> Result<Map, Fault> {
    let width = leading(lines[0].text, TILES);
    let (mut tiles, mut robot, mut narrow, mut wide) = (Vec::new(), None, false, false);
    for (row, line) in lines.iter().enumerate() {
        let (text, rest) = line.text.split_at(leading(line.text, TILES));
        for (column, &tile) in text.iter().enumerate() {
            narrow |= b"Oo".contains(&tile);
            wide |= b"[]".contains(&tile);
            if column == width
                || (row * width + column) as u64 == max_tiles
                || narrow && wide
                || tile == b'@' && robot.replace((row, column)).is_some()
                || tile == b'[' && !text[column..].starts_with(b"[]")
                || tile == b']' && !text[..=column].ends_with(b"[]")
            {
                return Err(line.at(column));
            }
        }
        if text.len() < width {
            return Err(line.at(text.len()));
        }
        if leading(rest, BLANKS) < rest.len() {
            return Err(line.at(text.len() + leading(rest, BLANKS)));
        }
        let plain = |&tile: &u8| if tile == b'@' { b'.' } else { tile.to_ascii_uppercase() };
        tiles.push(text.iter().map(plain).collect());
    }
    Ok(Map { tiles, robot: robot.ok_or(lines[lines.len() - 1].at(width))? })
}

fn moves(lines: &[Line<'_>]) -> Result<Vec<u8>, Fault> {
    let mut moves = Vec::new();
    for line in lines {
        for (offset, byte) in line.text.iter().enumerate() {
            if MOVES.contains(byte) {
                moves.push(byte.to_ascii_lowercase());
            } else if !SEPARATORS.contains(byte) {
                return Err(line.at(offset));
            }
        }
    }
    Ok(moves)
}
