//! A run as a GIF, in one pass over moves whose number is not known.
//!
//! A scene is shot every `stride` moves. When the reel is full, every other scene is dropped and
//! the stride doubles, so the scenes stay evenly spaced and their number bounded.

use std::io::{self, Write};

use warehouse_woes::Warehouse;

use super::sprites::{Ink, Scene};
use crate::view::View;

/// Scenes on a full reel: an even number.
const REEL: usize = 128;
/// The side of the view, in boxes and in pixels.
const BOXES: usize = 64;
const PIXELS: usize = 512;
/// Hundredths of a second for the first and last frames, and for the others.
const PAUSE: u16 = 120;
const DELAY: u16 = 10;

pub struct Film {
    scenes: Vec<Scene>,
    stride: u64,
    /// It stays put until the robot leaves it, so that frames differ little.
    view: Option<View>,
}

impl Film {
    pub fn new() -> Self {
        Self { scenes: Vec::new(), stride: 1, view: None }
    }

    /// Adds a scene, and says after how many moves the next is due.
    pub fn shoot(&mut self, warehouse: &Warehouse) -> u64 {
        self.view.take_if(|view| !view.contains(warehouse.robot()));
        let view = self.view.get_or_insert_with(|| View::round_the_robot(warehouse, BOXES));
        self.scenes.push(Scene::new(warehouse, view));
        if self.scenes.len() == REEL {
            self.scenes = self.scenes.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
        self.scenes.len() as u64 * self.stride
    }

    /// Ends with the final state, and writes the GIF.
    pub fn finish(self, last: &Warehouse, out: impl Write) -> io::Result<()> {
        self.encode(last, out).map_err(io::Error::other)?.flush()
    }

    fn encode<W: Write>(mut self, last: &Warehouse, out: W) -> Result<W, gif::EncodingError> {
        // A full reel would drop this scene.
        self.scenes.truncate(REEL - 2);
        self.shoot(last);
        self.scenes.dedup();
        let mut shown = self.scenes[0].draw(PIXELS);
        let (width, height) = (shown.width as u16, shown.height() as u16);
        let mut encoder = gif::Encoder::new(out, width, height, shown.palette.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        shown.pixels.fill(Ink::Unchanged as u8);
        for (number, scene) in self.scenes.iter().enumerate() {
            let canvas = scene.draw(PIXELS);
            let news = |(&new, &old)| if new == old { Ink::Unchanged as u8 } else { new };
            encoder.write_frame(&gif::Frame {
                width,
                height,
                buffer: canvas.pixels.iter().zip(&shown.pixels).map(news).collect(),
                transparent: Some(Ink::Unchanged as u8),
                dispose: gif::DisposalMethod::Keep,
                delay: if number == 0 || number + 1 == self.scenes.len() { PAUSE } else { DELAY },
                ..Default::default()
            })?;
            shown = canvas;
        }
        encoder.into_inner()
    }
}
