//! The checks that the packed simulator shows the reference's map. Each panics where it does not.
//!
//! Moves may be written with separators and `V`. A block is a number of bytes.

use warehouse_woes::{Input, Moves, Options, Part, Position, Tile, Warehouse, parse};

use super::simulator::Map;

/// After each block the packed simulator has the reference's map and count of pushes, and it ends
/// with the boxes and walls that it began with.
pub fn on_every_tile(map: &Map, moves: &[u8], block: usize, options: &Options) {
    let mut pair = Pair::new(map.clone(), options);
    let stock = |map: &Map| [b'#', b'O', b'[', b']'].map(|tile| map.count(tile));
    let before = stock(&pair.plain);
    for moves in moves.chunks(block) {
        pair.apply(moves);
        let shown = pair.packed.to_string();
        assert!(shown == pair.plain.to_string(), "found\n{shown}expected{:?}", pair.plain);
        // Once asked for, the sum is kept up to date by another form of the move loop. Waiting for
        // an odd count of pushes lets both forms run.
        if pair.pushes % 2 == 1 {
            assert_eq!(pair.packed.gps_sum(), pair.plain.gps_sum());
        }
    }
    let Pair { packed, plain, .. } = pair;
    assert_eq!(stock(&plain), before, "boxes and walls are conserved");
    assert!(packed.boxes().map(|Position { row, column }| (row, column)).eq(plain.boxes()));
    assert_eq!(packed.gps_sum(), plain.gps_sum());
}

/// A quicker check: the robot and the count of pushes after each block, and the tiles only after
/// the last. Gives the final map.
pub fn to_the_end(map: Map, moves: &[u8], block: usize, options: &Options) -> Map {
    let mut pair = Pair::new(map, options);
    moves.chunks(block).for_each(|moves| pair.apply(moves));
    let Pair { packed, plain, .. } = pair;
    for (row, tiles) in plain.tiles.iter().enumerate() {
        for (column, &tile) in tiles.iter().enumerate() {
            let expected = if (row, column) == plain.robot { '@' } else { tile.into() };
            let found = packed.tile(Position { row, column }).map(Tile::symbol);
            assert!(found == Some(expected), "found\n{packed}expected{plain:?}");
        }
    }
    plain
}

/// Both simulators, after the same moves.
struct Pair {
    packed: Warehouse,
    plain: Map,
    pushes: u64,
}

impl Pair {
    fn new(map: Map, options: &Options) -> Self {
        let text = map.text(b"");
        let packed = parse(Input::from_bytes(&text), options).expect("a clean map").warehouse;
        let plain = if options.part == Some(Part::Two) { map.wide() } else { map };
        Self { packed, plain, pushes: 0 }
    }

    fn apply(&mut self, text: &[u8]) {
        let moves = Moves::parse(text).expect("valid moves");
        let start = self.plain.robot;
        self.pushes += self.plain.apply(text);
        match moves.iter().next() {
            Some(only) if text.len() == 1 => {
                assert_eq!(self.packed.step(only), self.plain.robot != start, "the robot moved");
            }
            _ => self.packed.apply(moves),
        }
        let Position { row, column } = self.packed.robot();
        let packed = &self.packed;
        assert_eq!(
            ((row, column), packed.pushes()),
            (self.plain.robot, self.pushes),
            "the robot and the pushes: found\n{packed}expected{:?}",
            self.plain
        );
    }
}
