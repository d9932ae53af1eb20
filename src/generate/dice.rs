//! Random tiles and moves, from a seeded generator whose numbers are the same in every release.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::moves::{DOWN, LEFT, RIGHT, UP};

/// The random tiles or moves that are made at a time.
pub(super) type Batch = [u8; 1024];

/// The four moves that each value of a random byte stands for, by two bits each.
const MOVES: [[u8; 4]; 256] = {
    let mut table = [[0; 4]; 256];
    let mut i = 0;
    while i < 1024 {
        table[i / 4][i % 4] = [LEFT, RIGHT, UP, DOWN][(i / 4) >> (2 * (i % 4)) & 3];
        i += 1;
    }
    table
};

pub(super) struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number from 0 to `most`, inclusive.
    pub fn up_to(&mut self, most: u64) -> u64 {
        self.0.next_u64() % (most + 1)
    }

    pub fn coin(&mut self) -> bool {
        self.up_to(1) == 1
    }

    /// Fills `out` with moves, all four equally likely.
    pub fn moves(&mut self, out: &mut Batch) {
        for moves in out.as_chunks_mut().0.as_chunks_mut::<8>().0 {
            *moves = self.0.next_u64().to_le_bytes().map(|byte| MOVES[usize::from(byte)]);
        }
    }

    /// Fills `out` with tiles, with these percentages of walls and boxes.
    pub fn tiles(&mut self, out: &mut Batch, walls: f64, boxes: f64) {
        // Each tile is picked by 16 random bits. One percent of their values is 655.36.
        #[expect(clippy::cast_possible_truncation, reason = "a share is at most 100 percent")]
        let [walls, taken] = [walls, walls + boxes].map(|share| (share * 655.36).round() as i32);
        let mut rolls = [0; 2 * size_of::<Batch>()];
        self.0.fill_bytes(&mut rolls);
        for (tile, &roll) in out.iter_mut().zip(rolls.as_chunks().0) {
            let roll = i32::from(u16::from_le_bytes(roll));
            let open = if roll < taken { b'O' } else { b'.' };
            *tile = if roll < walls { b'#' } else { open };
        }
    }
}
