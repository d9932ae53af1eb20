//! The check that a `Simulation` shows what the reference shows, wherever it stops. It panics where
//! the crate is wrong.

use std::ops::Range;

use arbitrary::Arbitrary;
use warehouse_woes::{ErrorKind, Input, Options, Part, Position, Simulation, Solution, Tile};

use super::simulator::{Map, moves_in};

/// One stop of a simulation, and what is looked at there. The numbers are scaled to fit the input.
#[derive(Arbitrary, Clone, Debug)]
pub struct Stop {
    /// How far on the stop lies: that many moves if it is below 128, else a share of all moves.
    moves: u8,
    /// Whether to ask for the sum. The first time that this happens changes how pushes are counted.
    sum: bool,
    /// The top, height, left and width of a region whose tiles are compared.
    region: Option<[u8; 4]>,
    /// Picks the regions whose counts are compared. There are few choices, so that they recur.
    counts: Option<bool>,
}

/// One part, as the reference has it.
struct Expected {
    part: Part,
    start: Map,
    now: Map,
    pushes: u64,
}

/// Runs `input`, whose text is `map` and `moves`, through the `stops` and then to its end.
pub fn at_every_stop(
    input: Input<'_>,
    (map, moves): (&Map, &[u8]),
    stops: &[Stop],
    options: &Options,
) -> Solution {
    let mut simulation = Simulation::new(input, options).expect("a valid input");
    let expect = |part| {
        let start = if part == Part::Two { map.wide() } else { map.clone() };
        Expected { part, now: start.clone(), start, pushes: 0 }
    };
    let mut parts: Vec<_> = simulation.parts().map(expect).collect();
    let moves = moves_in(moves);
    let mut done = 0;
    let last_stop = Stop { moves: u8::MAX, sum: true, region: None, counts: None };
    let mut previous = &last_stop;
    for stop in stops.iter().chain([&last_stop]) {
        let wanted = match usize::from(stop.moves) {
            few @ ..128 => few,
            share => (share - 127) * (moves.len() + 1) / 128,
        };
        let next = &moves[done..moves.len().min(done + wanted)];
        done += next.len();
        assert_eq!(simulation.advance(wanted as u64).unwrap(), next.len() as u64);
        assert_eq!(simulation.moves(), done as u64);
        let last_move = simulation.last_move().map(|last| last.symbol() as u8);
        assert_eq!(last_move, moves[..done].last().copied());
        for expected in &mut parts {
            expected.pushes += expected.now.apply(next);
            // The last stop's region comes first, as it does for someone who watches one place.
            let watched = Stop { sum: false, counts: None, ..previous.clone() };
            expected.compare(&mut simulation, &watched, options.track_robot);
            expected.compare(&mut simulation, stop, options.track_robot);
        }
        previous = stop;
    }
    let solution = simulation.finish().unwrap();
    let sum = |part| parts.iter().find(|it| it.part == part).map(|it| it.now.gps_sum());
    assert_eq!((solution.part1, solution.part2), (sum(Part::One), sum(Part::Two)));
    solution
}

impl Expected {
    fn compare(&self, simulation: &mut Simulation<'_>, stop: &Stop, track_robot: bool) {
        let part = self.part;
        let map = &self.now;
        let (height, width) = (map.tiles.len(), map.tiles[0].len());
        assert_eq!(simulation.size(part).unwrap(), (height, width));
        assert_eq!(simulation.pushes(part).unwrap(), self.pushes, "pushes of {part:?}");
        match simulation.robot(part) {
            Ok(Position { row, column }) => assert!(track_robot && (row, column) == map.robot),
            Err(error) => {
                assert!(!track_robot && matches!(error.kind(), ErrorKind::RobotNotTracked));
            }
        }
        if stop.sum {
            assert_eq!(simulation.sum(part).unwrap(), map.gps_sum(), "sum of {part:?}");
        }
        // The region may reach past the map.
        let region = stop.region.map(|it| it.map(usize::from)).map(|[top, down, left, across]| {
            let rows = top % height..top % height + down;
            [rows, left * width / 256..(left + across) * width / 256 + 1]
        });
        if let Some([rows, columns]) = region.clone() {
            let found = simulation.tiles(part, rows.clone(), columns.clone()).unwrap();
            let tile = |row: usize, column: usize| {
                let tile = *map.tiles.get(row)?.get(column)?;
                Some(if track_robot && (row, column) == map.robot { '@' } else { tile.into() })
            };
            let row = |row| columns.clone().filter_map(move |column| tile(row, column));
            assert!(
                found.into_iter().map(Tile::symbol).eq(rows.flat_map(row)),
                "tiles of {part:?}"
            );
        }
        if let Some(fine) = stop.counts {
            let (down, across) = if fine { (height / 2 + 3, 7) } else { (5, 2) };
            let found = match region.clone() {
                Some([rows, columns]) => simulation.counts_in(part, rows, columns, down, across),
                None => simulation.counts(part, down, across),
            };
            let found: Vec<_> = found
                .unwrap()
                .iter()
                .map(|it| [it.tiles, it.walls, it.boxes, it.changed])
                .collect();
            let [rows, columns] = region.unwrap_or([0..height, 0..width]);
            let inside = [rows.start..rows.end.min(height), columns.start..columns.end.min(width)];
            assert_eq!(found, self.counts(inside, down, across), "counts of {part:?}");
        }
    }

    /// For each region, its tiles, walls, tiles under boxes, and changed tiles.
    fn counts(
        &self,
        [rows, columns]: [Range<usize>; 2],
        down: usize,
        across: usize,
    ) -> Vec<[u64; 4]> {
        let share = |all: &Range<usize>, number: usize, regions: usize| {
            all.start + number * all.len() / regions..all.start + (number + 1) * all.len() / regions
        };
        let count = |region: usize| {
            let mut counts = [0; 4];
            for row in share(&rows, region / across, down) {
                for column in share(&columns, region % across, across) {
                    let tile = self.now.tiles[row][column];
                    counts[0] += 1;
                    counts[1] += u64::from(tile == b'#');
                    counts[2] += u64::from(b"O[]".contains(&tile));
                    counts[3] += u64::from(tile != self.start.tiles[row][column]);
                }
            }
            counts
        };
        (0..down * across).map(count).collect()
    }
}
