//! Draws the throughput on each input as SVG, with a bar for each solver. Rates can differ a
//! thousandfold, so the scale is logarithmic.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figures::Row;
use super::formats::{self, RATIO_KEY, shortened};
use super::machine::Machine;
use crate::console::escape;

/// The solvers' colours, which most colour-blind readers can tell apart too (Okabe and Ito).
const COLOURS: [u32; 7] = [0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x666666];
const GRID: RGBColor = RGBColor(225, 225, 225);
const FONT: (&str, u32) = ("sans-serif", 16);
// The width of the picture and of the room for labels right of the chart, in pixels.
const WIDTH: u32 = 1100;
const LABELS: u32 = 260;
// The heights of the title, of one bar or line of the legend, and of the axis, in pixels.
const TITLE: u32 = 44;
const LINE: u32 = 18;
const AXIS: u32 = 44;
/// The gap between two inputs, in lines.
const GAP: f64 = 0.6;

/// `solvers` has the name of each solver, `woes` first. At least one row has figures.
pub fn draw(
    rows: &[Row],
    solvers: &[String],
    machine: &Machine,
    remarks: &[String],
) -> Result<String, Box<dyn std::error::Error>> {
    // The chart's vertical unit is a line, and each input takes `pitch` of them.
    let pitch = solvers.len() as f64 + GAP;
    let lines = pitch * rows.len() as f64;
    let is_race = solvers.len() > 1;
    let mut notes = Vec::from_iter(is_race.then_some(RATIO_KEY));
    notes.extend(formats::skipped_key(rows));
    notes.extend(remarks.iter().map(String::as_str));
    let header_height = TITLE + LINE * (solvers.len() + notes.len()) as u32;
    let mut svg = String::new();
    let height = header_height + (lines * LINE as f64) as u32 + AXIS;
    let picture = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    picture.fill(&WHITE)?;
    let (header, body) = picture.split_vertically(header_height);
    let style = |horizontal| TextStyle::from(FONT).pos(Pos::new(horizontal, VPos::Center));

    let what = if is_race { "whole process" } else { "parsing and solving" };
    let title = format!("Throughput, {what}: {machine}");
    header.draw_text(&title, &TextStyle::from((FONT.0, 19)), (16, 10))?;
    for (index, solver) in solvers.iter().enumerate() {
        let y = (TITLE + LINE * index as u32) as i32;
        header.draw(&Rectangle::new([(16, y - 6), (28, y + 6)], fill(index)))?;
        header.draw_text(&shortened(solver, 120), &style(HPos::Left), (34, y))?;
    }
    for (index, note) in (solvers.len() as u32..).zip(notes) {
        header.draw_text(note, &style(HPos::Left), (16, (TITLE + LINE * index) as i32))?;
    }

    let names: Vec<_> = rows.iter().map(|row| shortened(&escape::text(&row.input), 36)).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or_default();
    let every_rate = || rows.iter().flat_map(rates).flatten().map(f64::log10);
    // The axis runs between powers of ten, and starts early enough for the shortest bar to show.
    let least = 10_f64.powf((every_rate().fold(f64::MAX, f64::min) - 0.1).floor());
    let most = 10_f64.powf(every_rate().fold(f64::MIN, f64::max).ceil());
    let mut chart = ChartBuilder::on(&body)
        .margin_left(48 + 8 * longest as u32)
        .margin_right(LABELS)
        .x_label_area_size(AXIS)
        .build_cartesian_2d((least..most).log_scale(), lines - 0.5..-0.5)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_label_formatter(&|&rate| (rate as f32).to_string())
        .x_desc("MB of input a second (log scale); each bar is labelled with its time")
        .draw()?;

    let area = chart.plotting_area();
    let write = |text: String, at: (f64, f64), offset: i32, horizontal| {
        area.draw(&(EmptyElement::at(at) + Text::new(text, (offset, 0), style(horizontal))))
    };
    for (number, (row, name)) in rows.iter().zip(names).enumerate() {
        let top = pitch * number as f64;
        write(name, (least, top), -26, HPos::Right)?;
        for (index, rate) in rates(row).enumerate() {
            let y = top + index as f64;
            if index > 0 {
                write(index.to_string(), (least, y), -6, HPos::Right)?;
            }
            if let Some(rate) = rate {
                area.draw(&Rectangle::new([(least, y - 0.4), (rate, y + 0.4)], fill(index)))?;
            }
            write(formats::result(row, index), (rate.unwrap_or(least), y), 6, HPos::Left)?;
        }
    }
    picture.present()?;
    drop((chart, header, body, picture));
    Ok(svg)
}

/// Each solver's rate in MB a second, unless it missed. There is a single one if there was no race.
fn rates(row: &Row) -> impl Iterator<Item = Option<f64>> {
    let megabytes = row.figures.as_ref().map_or(0, |figures| figures.bytes) as f64 / 1e6;
    // A coarse clock may read no time at all.
    let rate = move |solver| Some(megabytes / row.seconds(solver).ok()?.max(1e-9));
    (0..row.entries().len().max(1)).map(rate)
}

fn fill(solver: usize) -> ShapeStyle {
    let [_, red, green, blue] = COLOURS[solver % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue).filled()
}
