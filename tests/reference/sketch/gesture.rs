//! The stretches that a sketch's moves are made of.

use arbitrary::Arbitrary;

use super::measure::{Direction, Length};

#[derive(Arbitrary, Debug)]
pub struct Gesture {
    length: Length,
    rhythm: Rhythm,
    spelling: Option<Spelling>,
}

#[derive(Arbitrary, Debug)]
enum Rhythm {
    /// `>>>>>>`
    Run,
    /// `><>><>` or `>^v>^v`: the robot steps away, comes back, and pushes or bumps again.
    Shoves { away: Option<Direction> },
    /// `>^<<v^`
    Scatter { seed: u16 },
}

/// What breaks the moves up at even distances.
#[derive(Arbitrary, Debug)]
struct Spelling {
    every: Length,
    separator: u8,
    capital: bool,
}

/// The last one fills a whole block of the parser's.
const SEPARATORS: [&[u8]; 8] =
    [b"", b"\n", b"\r\n", b"\r", b" ", b",", b"\t\x0B\x0C", &[b' '; 130]];

impl Gesture {
    pub fn write(&self, text: &mut Vec<u8>, direction: Direction) {
        let mut moves = self.moves(direction);
        let Some(spelling) = &self.spelling else { return text.extend(moves) };
        let separator = SEPARATORS[usize::from(spelling.separator % 8)];
        for moves in moves.chunks_mut(spelling.every.get().max(separator.len())) {
            if spelling.capital {
                moves[0].make_ascii_uppercase();
            }
            text.extend_from_slice(moves);
            text.extend_from_slice(separator);
        }
    }

    fn moves(&self, direction: Direction) -> Vec<u8> {
        let length = self.length.get();
        match self.rhythm {
            Rhythm::Run => vec![direction.symbol(); length],
            Rhythm::Shoves { away } => {
                let away = away.unwrap_or(direction.opposite());
                let shove = [direction, away, away.opposite()].map(Direction::symbol);
                shove.repeat(length.div_ceil(3))
            }
            Rhythm::Scatter { seed } => {
                let mut state = u32::from(seed);
                let draw = |_| {
                    state = state.wrapping_add(1).wrapping_mul(0x9E37_79B5);
                    b"^v<>"[(state >> 30) as usize]
                };
                (0..length).map(draw).collect()
            }
        }
    }
}
