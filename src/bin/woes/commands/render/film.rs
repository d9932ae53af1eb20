//! A run as a GIF, in one pass over moves whose number is not known.
//!
//! A scene is shot every `stride` moves. When the reel is full, every other scene is dropped and
//! the stride doubles, so the scenes stay evenly spaced and their number bounded.

use warehouse_woes::Warehouse;

use super::sprites::{Ink, Scene};
use crate::console::view::View;

/// Scenes on a full reel: an even number.
const REEL: usize = 128;
/// A larger file is thinned out further. Any two frames fit.
const BYTES: usize = 1_000_000;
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
        let scene = self.scene(warehouse);
        self.scenes.push(scene);
        if self.scenes.len() == REEL {
            self.thin_out();
        }
        self.scenes.len() as u64 * self.stride
    }

    /// Ends with the final state, and gives the GIF.
    pub fn finish(mut self, last: &Warehouse) -> Result<Vec<u8>, gif::EncodingError> {
        let last = self.scene(last);
        loop {
            let mut scenes: Vec<_> = self.scenes.iter().chain([&last]).collect();
            scenes.dedup();
            let gif = encode(&scenes)?;
            if gif.len() <= BYTES {
                return Ok(gif);
            }
            self.thin_out();
        }
    }

    fn scene(&mut self, warehouse: &Warehouse) -> Scene {
        self.view.take_if(|view| !view.contains(warehouse.robot()));
        let view = self.view.get_or_insert_with(|| View::framing_the_robot(warehouse, BOXES));
        Scene::new(warehouse, view)
    }

    fn thin_out(&mut self) {
        self.scenes = self.scenes.drain(..).step_by(2).collect();
        self.stride *= 2;
    }
}

/// Each frame holds only the pixels that have changed.
fn encode(scenes: &[&Scene]) -> Result<Vec<u8>, gif::EncodingError> {
    let mut shown = scenes[0].draw(PIXELS);
    let (width, height) = (shown.width as u16, shown.height() as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, shown.palette.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    shown.pixels.fill(Ink::Unchanged as u8);
    for (number, scene) in scenes.iter().enumerate() {
        let canvas = scene.draw(PIXELS);
        let news = |(&new, &old)| if new == old { Ink::Unchanged as u8 } else { new };
        encoder.write_frame(&gif::Frame {
            width,
            height,
            buffer: canvas.pixels.iter().zip(&shown.pixels).map(news).collect(),
            transparent: Some(Ink::Unchanged as u8),
            dispose: gif::DisposalMethod::Keep,
            delay: if number == 0 || number + 1 == scenes.len() { PAUSE } else { DELAY },
            ..Default::default()
        })?;
        shown = canvas;
    }
    encoder.into_inner()
}
