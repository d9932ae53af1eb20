//! `woes render` draws one moment of a run as a PNG, or the run as a GIF.
//!
//! | File | Job |
//! |---|---|
//! | [`camera`] | Chooses the tiles to show, and records them at one moment as a [`Scene`] |
//! | [`sprites`] | Draws a small map, with a shape for each tile |
//! | [`overview`] | Draws a large map, scaled down |
//! | [`scale`] | Cuts a large map into regions, and fits those to pixels |
//! | [`shades`] | Picks the regions' colours, from counts of walls, boxes and changed tiles |
//! | [`lines`] | Finds thin lines of walls or boxes, which scaling down would otherwise hide |
//! | [`film`] | Chooses the moments for a GIF, and encodes it |
//! | [`caption`] | Writes the number of the move below a frame of a GIF |
//! | [`canvas`] | Holds a picture's pixels and its palette |

mod camera;
mod canvas;
mod caption;
mod film;
mod lines;
mod overview;
mod scale;
mod shades;
mod sprites;

use std::path::PathBuf;

use warehouse_woes::Part;

use crate::console::failure::{Context, Failure, Result};
use crate::console::values::{self, count};
use crate::input::playback::{END, Playback};
use crate::output::{self, Output};
use camera::{Camera, Scene};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes render input.txt -o final.png
  woes render input.txt --part 2 -o run.gif
  woes render huge.txt --from 200k --after 200040 --around 30 -o scene.gif")]
pub struct Args {
    /// The picture to write; its name ends in .png or .gif
    #[arg(short, long, value_name = "PICTURE")]
    output: PathBuf,
    /// Replace PICTURE if it exists
    #[arg(long)]
    force: bool,
    /// Start a GIF after this many moves
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    from: u64,
    /// Stop after this many moves [default: all]
    #[arg(long, value_name = "N", value_parser = count)]
    after: Option<u64>,
    /// The part to run [default: 1, or 2 if the map's boxes are written `[]`]
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    #[command(flatten)]
    playback: Playback,
}

pub fn run(args: &Args) -> Result {
    let ends_in =
        |ending| args.output.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    if !ends_in("png") && !ends_in("gif") {
        return Err(Failure::Usage("the picture's name must end in .png or .gif".into()));
    }
    let from = args.from;
    let end = args.after.unwrap_or(END);
    if from > 0 && ends_in("png") {
        return Err(Failure::Usage(
            "--from needs a GIF; --after picks the moment for a PNG".into(),
        ));
    } else if from > end {
        return Err(Failure::Usage(format!("--from {from} comes after --after {end}")));
    }
    output::refuse_clashes(args.playback.file.real_path(), [&args.output])?;
    let output = Output::new(&args.output, args.force)?;
    let picture = args.playback.play(&args.playback.options(args.part), |player| {
        let picture = if ends_in("png") {
            player.advance_to(end)?;
            let scene = Camera::for_png(player)?.shoot(player)?;
            encode_png(&scene).cannot("encode the PNG")?
        } else {
            player.advance_to(from)?;
            film::record(Camera::for_gif(player)?, player, end)?
        };
        player.warn_if_short_of(args.after.or(Some(from)));
        Ok(picture)
    })?;
    output.save(&picture[..])
}

fn encode_png(scene: &Scene) -> Result<Vec<u8>, png::EncodingError> {
    let canvas = scene.draw();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette.as_flattened());
    if let Scene::Overview(_) = scene {
        // A PNG filter stores each pixel as its difference from a neighbour. An overview looks like
        // noise, so those differences would compress worse than the pixels themselves.
        encoder.set_filter(png::Filter::NoFilter);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    writer.finish()?;
    Ok(bytes)
}
