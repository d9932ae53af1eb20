//! Draws the throughput on each input, as SVG. Rates can differ a thousandfold, so they are dots on
//! a log scale. In a [`Race`], each input has a dot for each solver.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figures::{Figures, Other, Race};
use super::table;
use crate::console::escape;

const WOES: RGBColor = RGBColor(31, 111, 180);
const OTHER: RGBColor = RGBColor(222, 120, 30);
const GRID: RGBColor = RGBColor(225, 225, 225);
const FONT: (&str, u32) = ("sans-serif", 16);
/// The width of the picture, in pixels.
const WIDTH: u32 = 1100;
// The heights of the header, of one input's row, and of the axis below the rows, in pixels.
const HEADER: u32 = 108;
const ROW: u32 = 26;
const AXIS: u32 = 44;
/// The width of each column of labels, to the right of the dots.
const LABEL: u32 = 130;
/// How many characters are shown of an input's name, and of a command.
const NAME: usize = 36;
const COMMAND: usize = 60;

/// Draws a row for each input. `all` is not empty.
pub fn draw(all: &[Figures]) -> Result<String, Box<dyn std::error::Error>> {
    let mut svg = String::new();
    let size = (WIDTH, HEADER + ROW * all.len() as u32 + AXIS);
    let picture = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    picture.fill(&WHITE)?;
    let (header, body) = picture.split_vertically(HEADER);
    let text = |horizontal| TextStyle::from(FONT).pos(Pos::new(horizontal, VPos::Center));

    let race = all[0].race.as_ref();
    let what = if race.is_some() { "whole process" } else { "parsing and solving" };
    let title = format!("Throughput, {what}: {}", all[0].machine);
    header.draw_text(&title, &TextStyle::from((FONT.0, 19)), (16, 10))?;
    let other =
        race.map(|race| (OTHER, format!("other: {}", shortened(&race.command_line(), COMMAND))));
    for (y, (colour, name)) in
        [46, 66].into_iter().zip([(WOES, "woes".into())].into_iter().chain(other))
    {
        header.draw(&Circle::new((22, y), 5, colour.filled()))?;
        header.draw_text(&name, &text(HPos::Left), (34, y))?;
    }

    let headings = [(WOES, "woes"), (OTHER, "other"), (BLACK, "woes is")];
    let headings = &headings[..if race.is_some() { 3 } else { 1 }];
    let labels_width = LABEL * headings.len() as u32;
    // The distance from the right edge of the chart to the right edge of a column of labels.
    let label_end = |column: usize| LABEL as i32 * (column as i32 + 1);
    for (column, (colour, heading)) in headings.iter().enumerate() {
        let x = (WIDTH - labels_width - 16) as i32 + label_end(column);
        header.draw_text(heading, &text(HPos::Right).color(colour), (x, HEADER as i32 - 10))?;
    }

    let names: Vec<_> = all.iter().map(|it| shortened(&escape::text(&it.input), NAME)).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let every_rate = || all.iter().flat_map(rates).map(|(_, rate)| rate.log10());
    // The axis runs between powers of ten, with a little room beyond the outermost dots.
    let least = 10_f64.powf((every_rate().fold(f64::MAX, f64::min) - 0.1).floor());
    let most = 10_f64.powf((every_rate().fold(f64::MIN, f64::max) + 0.1).ceil());
    let mut chart = ChartBuilder::on(&body)
        .margin_left(32 + 8 * longest as u32)
        .margin_right(labels_width + 16)
        .x_label_area_size(AXIS)
        .build_cartesian_2d((least..most).log_scale(), all.len() as f64 - 0.5..-0.5)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_label_formatter(&|&rate| rounded(rate))
        .x_desc("MB of input a second (log scale)")
        .draw()?;

    for (row, (figures, name)) in all.iter().zip(names).enumerate() {
        let (y, rates, area) = (row as f64, rates(figures), chart.plotting_area());
        area.draw(&PathElement::new([(least, y), (most, y)], GRID))?;
        for &(colour, rate) in rates.iter().rev() {
            area.draw(&Circle::new((rate, y), 5, colour.filled()))?;
        }
        area.draw(&(EmptyElement::at((least, y)) + Text::new(name, (-10, 0), text(HPos::Right))))?;
        for (column, (label, (colour, _))) in labels(figures).into_iter().zip(headings).enumerate()
        {
            let label = Text::new(label, (label_end(column), 0), text(HPos::Right).color(colour));
            area.draw(&(EmptyElement::at((most, y)) + label))?;
        }
    }
    picture.present()?;
    drop((chart, header, body, picture));
    Ok(svg)
}

/// The text beside an input's dots: each solver's rate, and how the two compare.
fn labels(figures: &Figures) -> Vec<String> {
    let rates = rates(figures).into_iter().map(|(_, rate)| format!("{} MB/s", rounded(rate)));
    let last = figures.race.as_ref().map(|race| match &race.other {
        Other::TimedOut(limit) => table::over(*limit),
        Other::Finished { interval, .. } if interval.includes_one() => "within noise".into(),
        Other::Finished { ratio, .. } if *ratio < 1.0 => {
            format!("{}× slower", rounded(1.0 / ratio))
        }
        Other::Finished { ratio, .. } => format!("{}× faster", rounded(*ratio)),
    });
    rates.chain(last).collect()
}

/// The dots of one input, in MB a second: ours, and then the other solver's if it finished.
fn rates(figures: &Figures) -> Vec<(RGBColor, f64)> {
    let mut times =
        vec![(WOES, figures.race.as_ref().map_or(figures.whole().time, |it| it.woes.time))];
    if let Some(Race { other: Other::Finished { side, .. }, .. }) = &figures.race {
        times.push((OTHER, side.time));
    }
    // A coarse clock may read no time at all.
    let rate = |seconds: f64| figures.bytes as f64 / 1e6 / seconds.max(1e-9);
    times.into_iter().map(|(colour, time)| (colour, rate(time.median))).collect()
}

/// Rounds to two significant digits, or to a whole number if the value is 100 or more.
fn rounded(value: f64) -> String {
    let scale = 10_f64.powi((1 - value.log10().floor() as i32).max(0));
    ((value * scale).round() / scale).to_string()
}

/// Cuts the middle out of a long text, since a command's start and a path's end say most.
fn shortened(text: &str, most: usize) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    if characters.len() > most {
        characters.splice(most / 3..characters.len() - 2 * most / 3, ['…']);
    }
    characters.into_iter().collect()
}
