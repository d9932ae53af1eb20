//! Throughput by input, as SVG. Rates differ a thousandfold, so they are dots on a log scale.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figures::Figures;
use crate::console::escape;

const WOES: RGBColor = RGBColor(31, 111, 180);
const OTHER: RGBColor = RGBColor(222, 120, 30);
const GRID: RGBColor = RGBColor(225, 225, 225);
const FONT: (&str, u32) = ("sans-serif", 16);
/// In pixels.
const WIDTH: u32 = 900;
const HEADER: u32 = 84;
const ROW: u32 = 26;
const AXIS: u32 = 44;
/// Characters shown of an input's name, and of a command.
const NAME: usize = 36;
const COMMAND: usize = 80;

/// Takes one input or more.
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
    let other = race.map(|race| (OTHER, end_of(&race.command_line(), COMMAND)));
    for (y, (colour, name)) in
        [46, 66].into_iter().zip([(WOES, "woes".into())].into_iter().chain(other))
    {
        header.draw(&Circle::new((22, y), 5, colour.filled()))?;
        header.draw_text(&name, &text(HPos::Left), (34, y))?;
    }

    let names: Vec<_> = all.iter().map(|it| end_of(&escape::text(&it.input), NAME)).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let every_rate = || all.iter().flat_map(rates).map(|(_, rate)| rate.log10());
    let least = 10_f64.powf((every_rate().fold(f64::MAX, f64::min) - 0.1).floor());
    let most = 10_f64.powf((every_rate().fold(f64::MIN, f64::max) + 0.1).ceil());
    let mut chart = ChartBuilder::on(&body)
        .margin_left(32 + 8 * longest as u32)
        .margin_right(190)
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
        let ratio = figures.race.as_ref().map(|race| format!(", {}×", rounded(race.ratio)));
        let ours = format!("{} MB/s{}", rounded(rates[0].1), ratio.unwrap_or_default());
        area.draw(&(EmptyElement::at((least, y)) + Text::new(name, (-10, 0), text(HPos::Right))))?;
        area.draw(
            &(EmptyElement::at((most, y))
                + Text::new(ours, (10, 0), text(HPos::Left).color(&WOES))),
        )?;
    }
    picture.present()?;
    drop((chart, header, body, picture));
    Ok(svg)
}

/// In MB a second: ours, and then the other solver's.
fn rates(figures: &Figures) -> Vec<(RGBColor, f64)> {
    let times = match &figures.race {
        Some(race) => vec![(WOES, race.woes.time), (OTHER, race.other.time)],
        None => vec![(WOES, figures.whole().time)],
    };
    // A coarse clock may read no time at all.
    let rate = |seconds: f64| figures.bytes as f64 / 1e6 / seconds.max(1e-9);
    times.into_iter().map(|(colour, time)| (colour, rate(time.median))).collect()
}

/// To two digits, or to a whole number.
fn rounded(value: f64) -> String {
    let scale = 10_f64.powi((1 - value.log10().floor() as i32).max(0));
    ((value * scale).round() / scale).to_string()
}

fn end_of(text: &str, characters: usize) -> String {
    match text.char_indices().rev().nth(characters) {
        Some((cut, last)) => format!("…{}", &text[cut + last.len_utf8()..]),
        None => text.into(),
    }
}
