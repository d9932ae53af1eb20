//! Prints maps as text on standard output.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use warehouse_woes::{Tile, Warehouse};

use crate::console::view::View;

/// Standard output, in colour if it is a terminal and `NO_COLOR` is not set.
pub struct Screen {
    pub out: io::BufWriter<AutoStream<io::Stdout>>,
    pub colour: bool,
    /// The style that is in force, so that neighbouring tiles of one kind share an escape code.
    pen: Style,
}

impl Screen {
    pub fn new() -> Self {
        let out = io::stdout();
        let colour = AutoStream::choice(&out) != ColorChoice::Never;
        // Without colour no codes are written, so the stream need not look for any to strip.
        let out = if colour { AutoStream::auto(out) } else { AutoStream::always_ansi(out) };
        Self { out: io::BufWriter::with_capacity(64 << 10, out), colour, pen: Style::new() }
    }

    /// Prints the rectangle `view` of a warehouse, and flushes.
    pub fn map(&mut self, warehouse: &Warehouse, view: &View) -> io::Result<()> {
        for row in view.tiles(warehouse) {
            self.tiles(&row.collect::<Vec<_>>())?;
            self.end_row()?;
        }
        self.out.flush()
    }

    /// Adds tiles to the row that is being printed.
    pub fn tiles(&mut self, tiles: &[Tile]) -> io::Result<()> {
        if !self.colour {
            let symbols: Vec<_> = tiles.iter().map(|tile| tile.symbol() as u8).collect();
            return self.out.write_all(&symbols);
        }
        for &tile in tiles {
            if style(tile) != self.pen {
                // With `#`, a style is formatted as the code that turns it off.
                write!(self.out, "{:#}{}", self.pen, style(tile))?;
                self.pen = style(tile);
            }
            self.out.write_all(&[tile.symbol() as u8])?;
        }
        Ok(())
    }

    /// Turns any colour off, and starts a new line.
    pub fn end_row(&mut self) -> io::Result<()> {
        writeln!(self.out, "{:#}", std::mem::take(&mut self.pen))
    }
}

fn style(tile: Tile) -> Style {
    match tile {
        Tile::Floor => Style::new().dimmed(),
        Tile::Wall => AnsiColor::Blue.on_default(),
        Tile::Robot => AnsiColor::Red.on_default().bold().invert(),
        Tile::Box | Tile::BoxLeft | Tile::BoxRight => AnsiColor::Yellow.on_default(),
    }
}
