//! A few numbers that stand for a puzzle whose moves are lists written many times. One copy of a
//! list is a *lap*. They also say how to run the puzzle, and where to stop.

use arbitrary::Arbitrary;
use warehouse_woes::Input;

use super::agree;
use super::simulator::Map;
use super::sizes::Sizes;
use super::watch::{Stop, at_every_stop};

#[derive(Arbitrary, Debug)]
pub struct Repeats {
    sizes: Sizes,
    from_stream: bool,
    size: (u8, u8),
    /// Two bits pick each tile, and the pattern repeats to fill the map.
    tiles: [u8; 16],
    robot: (u8, u8),
    /// Rows of floor above the robot's room, and columns to its left, which move it across the
    /// edges of bands and words.
    margin: (u8, u8),
    lists: (List, [Option<List>; 2]),
    stops: [Option<Stop>; 3],
}

/// Some other moves, and then one list many times.
#[derive(Arbitrary, Debug)]
struct List {
    prelude: [Option<Phrase>; 2],
    lap: (Phrase, [Option<Phrase>; 7]),
    /// The length of the repeated text, in steps of 16 bytes. It usually ends in mid-lap.
    length: u8,
    /// Where a byte is replaced, and by which.
    glitches: [Option<(u16, u8)>; 2],
}

/// Up to four bytes of moves and separators, written up to eight times.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Phrase {
    letters: u16,
    shape: u8,
}

const LETTERS: &[u8; 16] = b"^v<>^v<>^v<>^V\n>";

impl Phrase {
    fn text(self) -> Vec<u8> {
        let letter = |number: u8| LETTERS[usize::from(self.letters >> (4 * number) & 15)];
        let times = [1, 1, 1, 1, 1, 2, 3, 8][usize::from(self.shape >> 2 & 7)];
        (0..=self.shape & 3).map(letter).collect::<Vec<_>>().repeat(times)
    }
}

impl Repeats {
    /// Compares the sums, the robot and the pushes with the reference's, and panics if they differ.
    /// Says whether any laps were skipped.
    pub fn check(&self) -> bool {
        let map = self.map();
        let moves = self.written_moves();
        let mut options = self.sizes.options();
        options.tuning.first_reach = options.tuning.first_reach.min(40);
        let text = map.text(&moves);
        agree::with_reference(&text, &options);

        // With the robot tracked no part settles, so whatever is skipped is skipped as a lap.
        options.track_robot = true;
        let input =
            if self.from_stream { Input::from_reader(&text[..]) } else { Input::from_bytes(&text) };
        let stops: Vec<Stop> = self.stops.iter().flatten().cloned().collect();
        let solution = at_every_stop(input, (&map, &moves), &stops, &options);
        solution.part1_simulated.min(solution.part2_simulated) < solution.moves
    }

    fn map(&self) -> Map {
        let (rows, columns) =
            (usize::from(self.size.0 % 10) + 2, usize::from(self.size.1 % 10) + 2);
        let above = usize::from(self.margin.0 % 8);
        let left = [0, 0, 28, 60][usize::from(self.margin.1 % 4)];
        let mut tiles = vec![vec![b'.'; left + columns]; above + rows];
        for number in 0..rows * columns {
            let bits = self.tiles[number / 4 % 16] >> (2 * (number % 4)) & 3;
            // A quarter of the tiles are boxes, and a few are walls.
            let tile = if number % 5 == 0 { b"..O#" } else { b"..O." }[usize::from(bits)];
            tiles[above + number / columns][left + number % columns] = tile;
        }
        let robot =
            (above + usize::from(self.robot.0) % rows, left + usize::from(self.robot.1) % columns);
        tiles[robot.0][robot.1] = b'.';
        Map { tiles, robot }
    }

    /// The moves as a file would have them, with line ends and `V` among them.
    fn written_moves(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for List { prelude, lap, length, glitches } in
            [&self.lists.0].into_iter().chain(self.lists.1.iter().flatten())
        {
            text.extend(prelude.iter().flatten().flat_map(|phrase| phrase.text()));
            let phrases = [&lap.0].into_iter().chain(lap.1.iter().flatten());
            let lap: Vec<u8> = phrases.flat_map(|phrase| phrase.text()).collect();
            let start = text.len();
            let length = 16 * usize::from(*length) + 1;
            text.extend(lap.iter().cycle().take(length));
            for &(at, letter) in glitches.iter().flatten() {
                text[start + usize::from(at) % length] = LETTERS[usize::from(letter % 16)];
            }
        }
        text
    }
}
