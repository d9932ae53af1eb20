//! `woes render`

mod canvas;
mod film;
mod overview;
mod sprites;

use std::io::{self, Write};
use std::path::PathBuf;

use warehouse_woes::Warehouse;

use crate::console::failure::{Context, Failure, Result};
use crate::console::view::{View, tiles_a_box};
use crate::input::playback::{END, Playback};
use crate::output::Output;
use canvas::Canvas;
use film::Film;
use sprites::Scene;

/// Draw the final state as a PNG, or the run as a GIF
///
/// A huge map is scaled down in a PNG. In a GIF it is cropped, and the view follows the robot.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes render input.txt -o final.png
  woes render input.txt --part 2 -o run.gif")]
pub struct Args {
    /// The picture to write; its name ends in .png or .gif
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// Replace PICTURE if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    playback: Playback,
}

/// The longest side of a PNG, in pixels.
const STILL: usize = 1600;

pub fn run(args: &Args) -> Result {
    let ends_in =
        |ending| args.output.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    if !ends_in("png") && !ends_in("gif") {
        return Err(Failure::Usage("the picture's name must end in .png or .gif".into()));
    }
    let output = Output::new(&args.output, args.force)?;
    if ends_in("png") {
        let (warehouse, _) = args.playback.play(END, |_| Ok(None))?;
        return output.write(|file| write_png(&still(&warehouse), file));
    }
    let mut film = Film::new();
    let (warehouse, _) = args.playback.play(0, |state| Ok(Some(film.shoot(state.warehouse))))?;
    let gif = film.finish(&warehouse).cannot("encode the GIF")?;
    output.write(|file| file.write_all(&gif))
}

fn still(warehouse: &Warehouse) -> Canvas {
    let side = warehouse.rows().max(warehouse.columns().div_ceil(tiles_a_box(warehouse)));
    if side * sprites::SMALLEST <= STILL {
        Scene::new(warehouse, &View::whole(warehouse)).draw(STILL)
    } else {
        overview::draw(warehouse, STILL)
    }
}

fn write_png(canvas: &Canvas, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    Ok(writer.finish()?)
}
