//! The check that the packed simulator shows the reference's map. It panics where it does not.

use warehouse_woes::tuning::Shortcuts;
use warehouse_woes::{Input, Moves, Options, Part, Position, parse};

use super::simulator::Map;

/// After each block of `block` moves the packed simulator shows the reference's map, with the boxes
/// and walls that it began with. Gives the shortcuts that it took.
pub fn on_every_tile(map: &Map, moves: &[u8], block: usize, options: &Options) -> Shortcuts {
    let text = map.text(b"");
    let mut warehouse = parse(Input::from_bytes(&text), options).expect("a clean map").warehouse;
    let mut map = if options.part == Some(Part::Two) { map.wide() } else { map.clone() };
    let count = |text: &str| ['#', 'O', '[', ']'].map(|tile| text.matches(tile).count());
    let stock = count(&map.to_string());
    for moves in moves.chunks(block) {
        let checked = Moves::parse(moves).expect("clean moves");
        if let ([direction], Some(only)) = (moves, checked.iter().next()) {
            assert_eq!(warehouse.step(only), map.step(*direction));
        } else {
            warehouse.apply(checked);
            map = map.after(moves);
        }
        let shown = warehouse.to_string();
        assert!(shown == map.to_string(), "found\n{shown}expected{map:?}");
        assert_eq!(count(&shown), stock, "boxes and walls are conserved");
    }
    assert!(warehouse.boxes().map(|Position { row, column }| (row, column)).eq(map.boxes()));
    assert_eq!(warehouse.gps_sum(), map.gps_sum());
    warehouse.shortcuts()
}
