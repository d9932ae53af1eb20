//! `woes generate`: turns the flags into a [`Recipe`], and writes that input.

use std::path::{Path, PathBuf};

use warehouse_woes::{Generator, Recipe, Shape};

use crate::console::failure::{Failure, Result};
use crate::console::progress::Progress;
use crate::console::values::count;
use crate::output::Output;

#[derive(clap::Parser)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  woes generate --seed 7 -o input.txt
  woes generate --size 2000x2000 --moves 5G | woes solve
  woes generate --size 1500x1500 --moves 10M --walls 0 --boxes 85 -o dense.txt
  woes generate --shape pyramid --size 4kx300 -o pyramid.txt"
)]
pub struct Args {
    /// The map's size, outer wall included
    #[arg(long, value_name = "ROWSxCOLS", default_value = "50x50", value_parser = size)]
    size: (u64, u64),
    /// How many moves; counts take k, M, G and T (powers of 1,000)
    #[arg(long, value_name = "N", default_value = "20k", value_parser = count)]
    moves: u64,
    /// The seed; each seed gives another input of this size and shape
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// What the map looks like
    #[arg(long, value_enum, default_value_t = ShapeName::Random)]
    shape: ShapeName,
    /// Percentage of inner tiles that are walls, in the random shape [default: 7]
    #[arg(long, value_name = "PCT", value_parser = percentage)]
    walls: Option<f64>,
    /// Percentage of inner tiles that are boxes, in the random shape [default: 26]
    #[arg(long, value_name = "PCT", value_parser = percentage)]
    boxes: Option<f64>,
    /// Write to this file instead of standard output; it appears only once it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace FILE if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ShapeName {
    /// Scattered walls and boxes, and random moves
    Random,
    /// One line of boxes along the longer side, pushed to the far end
    Corridor,
    /// Boxes that in part 2 are arranged into a pyramid, and then pushed all at once
    Pyramid,
    /// A column of boxes against a wall, which the robot keeps trying to push
    Shaft,
    /// An open map, and long straight runs of moves
    Runs,
    /// A thinly filled map, walked down one column and up the next
    Sweep,
    /// Boxes that in part 2 are arranged into a V, and then pushed by its tip
    Hollow,
}

pub fn run(args: &Args) -> Result {
    let generator =
        Generator::new(recipe(args)?).map_err(|error| Failure::Usage(error.to_string()))?;
    let output = Output::new(args.output.as_deref().unwrap_or(Path::new("-")), args.force)?;
    if output.is_stdout() {
        // We show no progress bar here. In a pipeline, the program that reads our output may draw
        // its own on the same terminal.
        return output.write(|out| generator.write_to(out));
    }
    output.write(|out| generator.write_to(Progress::new(|| Some(generator.bytes())).writing(out)))
}

pub fn recipe(args: &Args) -> Result<Recipe> {
    let mut recipe = Recipe::default();
    (recipe.rows, recipe.columns) = args.size;
    recipe.moves = args.moves;
    recipe.seed = args.seed;
    recipe.shape = shape(args)?;
    Ok(recipe)
}

fn shape(args: &Args) -> Result<Shape> {
    let mut shape = match args.shape {
        ShapeName::Random => Shape::default(),
        ShapeName::Corridor => Shape::Corridor,
        ShapeName::Pyramid => Shape::Pyramid,
        ShapeName::Shaft => Shape::Shaft,
        ShapeName::Runs => Shape::Runs,
        ShapeName::Sweep => Shape::Sweep,
        ShapeName::Hollow => Shape::Hollow,
    };
    if let Shape::Random { walls, boxes } = &mut shape {
        *walls = args.walls.unwrap_or(*walls);
        *boxes = args.boxes.unwrap_or(*boxes);
        if *walls + *boxes > 100.0 {
            let shares = format!("--walls {walls} and --boxes {boxes}");
            return Err(Failure::Usage(format!("{shares} add up to more than 100%")));
        }
    } else if let Some(option) = args.walls.and(Some("--walls")).or(args.boxes.and(Some("--boxes")))
    {
        return Err(Failure::Usage(format!("{option} applies only to --shape random")));
    }
    Ok(shape)
}

fn size(text: &str) -> Result<(u64, u64), String> {
    let (rows, columns) =
        text.split_once(['x', 'X', '×']).ok_or("expected ROWSxCOLS, such as 50x80")?;
    Ok((count(rows)?, count(columns)?))
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let share = text.strip_suffix('%').unwrap_or(text).parse().ok();
    share.filter(|share| (0.0..=100.0).contains(share)).ok_or("expected a number from 0 to 100")
}
