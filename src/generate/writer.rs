//! Writes a generated input in the usual form: a walled map, a blank line, and moves in lines of
//! 1,000.

use std::io::{self, BufWriter, Write};

use super::dice::Batch;
use crate::count::at_most;

/// The number of moves in a line, as in real inputs.
pub(super) const LINE: u64 = 1000;

/// Adds the outer wall and the line ends to the tiles and moves that it is given.
pub(super) struct Writer<'a> {
    out: BufWriter<&'a mut dyn Write>,
    /// Rows inside the outer wall.
    pub height: u64,
    /// Columns inside the outer wall.
    pub width: u64,
    moves_written: u64,
    moves_wanted: u64,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, rows: u64, columns: u64, moves: u64) -> Self {
        let out = BufWriter::with_capacity(256 << 10, out);
        Self { out, height: rows - 2, width: columns - 2, moves_written: 0, moves_wanted: moves }
    }

    /// Writes the map. `inside` is called with the number of each row within the outer wall, from
    /// 0, and must write that row's `width` tiles.
    pub fn map(
        &mut self,
        mut inside: impl FnMut(&mut Self, u64) -> io::Result<()>,
    ) -> io::Result<()> {
        self.repeated_tiles(&[(b'#', self.width + 2)])?;
        self.tiles(b"\n#")?;
        for row in 0..self.height {
            inside(self, row)?;
            self.tiles(b"#\n#")?;
        }
        self.repeated_tiles(&[(b'#', self.width + 1)])?;
        self.tiles(b"\n\n")
    }

    #[inline]
    pub fn tiles(&mut self, tiles: &[u8]) -> io::Result<()> {
        self.out.write_all(tiles)
    }

    /// For each `(tile, count)`, writes that tile `count` times.
    #[inline]
    pub fn repeated_tiles(&mut self, tiles: &[(u8, u64)]) -> io::Result<()> {
        tiles.iter().try_for_each(|&(tile, count)| repeat(tile, count, |tiles| self.tiles(tiles)))
    }

    /// Writes moves. Any past the number that the input is to have are dropped.
    pub fn moves(&mut self, mut moves: &[u8]) -> io::Result<()> {
        while !moves.is_empty() && self.moves_left() > 0 {
            let room = (LINE - self.moves_written % LINE).min(self.moves_left());
            let (now, later) = moves.split_at(at_most(room, moves.len()));
            self.out.write_all(now)?;
            self.moves_written += now.len() as u64;
            if now.len() as u64 == room {
                self.out.write_all(b"\n")?;
            }
            moves = later;
        }
        Ok(())
    }

    /// Writes one move `count` times.
    pub fn repeated_move(&mut self, direction: u8, count: u64) -> io::Result<()> {
        repeat(direction, count.min(self.moves_left()), |moves| self.moves(moves))
    }

    pub fn moves_left(&self) -> u64 {
        self.moves_wanted - self.moves_written
    }

    /// Writes all the remaining moves, taking them from `draw` a batch at a time, and flushes.
    pub fn finish(&mut self, mut draw: impl FnMut(&mut Batch)) -> io::Result<()> {
        let mut batch = [0; _];
        while self.moves_left() > 0 {
            draw(&mut batch);
            self.moves(&batch)?;
        }
        self.out.flush()
    }
}

#[inline]
fn repeat(byte: u8, count: u64, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let bytes = [byte; 64];
    (0..count / 64).try_for_each(|_| write(&bytes))?;
    write(&bytes[..(count % 64) as usize])
}
