//! Maps as text, on standard output.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use warehouse_woes::{Tile, Warehouse};

use crate::console::view::View;

/// Standard output, in colour if it is a terminal and `NO_COLOR` is not set.
pub struct Screen {
    pub out: io::BufWriter<AutoStream<io::Stdout>>,
    pub colour: bool,
}

impl Screen {
    pub fn new() -> Self {
        let out = io::stdout();
        let colour = AutoStream::choice(&out) != ColorChoice::Never;
        // Without colour no codes are written, so the stream need not look for any to strip.
        let out = if colour { AutoStream::auto(out) } else { AutoStream::always_ansi(out) };
        Self { out: io::BufWriter::with_capacity(64 << 10, out), colour }
    }

    /// Prints a map, and flushes.
    pub fn map(&mut self, warehouse: &Warehouse, view: &View) -> io::Result<()> {
        for row in view.tiles(warehouse) {
            let mut pen = Style::new();
            for tile in row {
                if self.colour && style(tile) != pen {
                    write!(self.out, "{pen:#}{}", style(tile))?;
                    pen = style(tile);
                }
                self.out.write_all(&[tile.symbol() as u8])?;
            }
            writeln!(self.out, "{pen:#}")?;
        }
        self.out.flush()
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
