//! Records a run as a GIF, in one pass over moves whose number is not known in advance.
//!
//! Every `interval` moves the camera shoots a [`Scene`]. When there are too many, every other one
//! is dropped and the interval doubles. So the frames stay evenly spaced, and their number bounded.

use super::camera::{Camera, Scene};
use super::canvas::{Canvas, Ink};
use super::caption;
use crate::console::failure::{Context, Result};
use crate::input::playback::Player;

/// The most frames in a GIF.
const MOST_FRAMES: usize = 128;
/// The most frames if the picture is cropped by `--around` and also scaled down. Such frames are
/// slow to shoot, and so large that few more would fit in the file.
const MOST_SLOW_FRAMES: usize = 16;
/// Frames are dropped until the file is no larger than this. Any two frames fit.
const MOST_BYTES: usize = 1_000_000;
/// How long the first and last frames are shown, and the others, in hundredths of a second.
const PAUSE: u16 = 120;
const DELAY: u16 = 10;

#[derive(PartialEq)]
struct Frame {
    /// How many moves had run, if that number is to be written on the frame.
    caption: Option<u64>,
    scene: Scene,
}

/// Runs the input on as far as move `end`, and returns the bytes of a GIF. Its first frame is the
/// present state, and its last the one in which the run stopped.
pub fn record(mut camera: Camera, player: &mut Player<'_>, end: u64) -> Result<Vec<u8>> {
    let start = player.simulation.moves();
    // Shooting a huge map is costly, and frames would look alike if the robot could not cross a
    // pixel between them. But whoever asks for only a few moves wants to see each.
    let is_short = end - start < MOST_FRAMES as u64;
    let mut interval = if is_short { 1 } else { camera.moves_a_pixel() };
    let is_slow = camera.scales_down_a_crop() && !is_short;
    let most_frames = if is_slow { MOST_SLOW_FRAMES } else { MOST_FRAMES };
    let has_captions = start > 0 || camera.sees_a_large_map();
    let mut shoot = |player: &mut Player<'_>| -> Result<Frame> {
        let caption = has_captions.then(|| player.simulation.moves());
        Ok(Frame { caption, scene: camera.shoot(player)? })
    };

    let mut frames = Vec::new();
    let mut due = start;
    while player.advance_to(end.min(due))? && due <= end {
        if frames.len() == most_frames {
            frames = every_other(frames);
            interval *= 2;
        }
        frames.push(shoot(player)?);
        due = start + frames.len() as u64 * interval;
    }

    let last = shoot(player)?;
    loop {
        let mut shown: Vec<_> = frames.iter().chain([&last]).collect();
        shown.dedup();
        if shown.len() <= most_frames {
            let gif = encode(&shown, player.simulation.moves()).cannot("encode the GIF")?;
            if gif.len() <= MOST_BYTES {
                return Ok(gif);
            }
        }
        frames = every_other(frames);
    }
}

fn every_other(frames: Vec<Frame>) -> Vec<Frame> {
    frames.into_iter().step_by(2).collect()
}

impl Frame {
    fn draw(&self, most_moves: u64) -> Canvas {
        let picture = self.scene.draw();
        match self.caption {
            Some(moves) => caption::add(&picture, moves, most_moves),
            None => picture,
        }
    }
}

/// Encodes the frames of a run of `moves` moves. Each frame holds only the pixels that differ from
/// the frame before it; the others are transparent, which compresses to almost nothing.
fn encode(frames: &[&Frame], moves: u64) -> Result<Vec<u8>, gif::EncodingError> {
    let mut shown = frames[0].draw(moves);
    let (width, height) = (shown.width as u16, shown.height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, shown.palette.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Nothing is on the screen yet, so every pixel of the first frame must count as different.
    shown.pixels.fill(Ink::Unchanged as u8);
    for (number, frame) in frames.iter().enumerate() {
        let canvas = frame.draw(moves);
        let difference = |(&new, &old)| if new == old { Ink::Unchanged as u8 } else { new };
        encoder.write_frame(&gif::Frame {
            width,
            height,
            buffer: canvas.pixels.iter().zip(&shown.pixels).map(difference).collect(),
            transparent: Some(Ink::Unchanged as u8),
            dispose: gif::DisposalMethod::Keep,
            delay: if number == 0 || number + 1 == frames.len() { PAUSE } else { DELAY },
            ..Default::default()
        })?;
        shown = canvas;
    }
    encoder.into_inner()
}
