//! Writes the number of a move below a picture, as in `MOVE 1,500`.

use super::canvas::{Canvas, Ink};

/// The characters that a caption can hold, and their glyphs in the same order. In `FONT`, `#` is a
/// dot that is drawn, and a space separates two glyphs.
const CHARACTERS: &str = "0123456789, MOVE";
const FONT: [&str; 6] = [
    "### .#. ### ### #.# ### ### ### ### ### . . #...# ### #.# ###",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . . ##.## #.# #.# #..",
    "#.# .#. ### ### ### ### ### ..# ### ### . . #.#.# #.# #.# ##.",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# . . #...# #.# #.# #..",
    "### ### ### ### ..# ### ### ..# ### ### # . #...# ### .#. ###",
    "... ... ... ... ... ... ... ... ... ... # . ..... ... ... ...",
];
/// The side of one dot of a glyph, and the margin round the text, in pixels.
const DOT: usize = 2;
const MARGIN: usize = 6;

/// Adds a strip with the number of `moves` below a picture. A narrow picture is padded until there
/// is room for `most_moves`, so that all the frames of a GIF come out equally wide.
pub fn add(picture: &Canvas, moves: u64, most_moves: u64) -> Canvas {
    let text = dots(moves);
    let width = picture.width.max(dots(most_moves)[0].len() * DOT + 2 * MARGIN);
    let top = picture.height() + MARGIN;
    let height = top + FONT.len() * DOT + MARGIN - DOT;

    let mut pixels = vec![Ink::Floor as u8; width * height];
    for (row, drawn) in pixels.chunks_mut(width).zip(picture.pixels.chunks(picture.width)) {
        row[..drawn.len()].copy_from_slice(drawn);
    }
    for y in 0..FONT.len() * DOT {
        for x in 0..text[0].len() * DOT {
            if text[y / DOT].as_bytes()[x / DOT] == b'#' {
                pixels[(top + y) * width + MARGIN + x] = Ink::Robot as u8;
            }
        }
    }
    Canvas { width, pixels, palette: picture.palette.clone() }
}

/// The caption as rows of dots, with `#` for a dot that is drawn and `.` for one that is not.
fn dots(moves: u64) -> [String; FONT.len()] {
    let text = format!("MOVE {}", indicatif::HumanCount(moves));
    FONT.map(|row| {
        let glyph = |character| row.split(' ').nth(CHARACTERS.find(character)?);
        text.chars().filter_map(glyph).collect::<Vec<_>>().join(".")
    })
}
