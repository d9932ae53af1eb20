//! Shortens a [`Case`] to its last few moves. To do so it *restages* the state just before those
//! moves: it makes a map that starts in that state.
//!
//! That is easy in part 1. But the input of part 2 is a narrow map, so boxes start at even columns
//! only, while pushes take them to odd ones too. So only the boxes that the last moves depend on
//! are set up. A chain, that is, a row of touching boxes, may belong at an odd column. It is then
//! put one tile off, and the robot first *nudges* it into position:
//!
//! ```text
//! wanted        narrow map     widened, and after `<`
//! ...[][]...    ..OO@          ...[][]@..
//! ....[]....    ..O..          ....[]....
//! ```

use std::collections::BTreeSet;

use warehouse_woes::{Move, Part, Position, Tile, Warehouse};

use super::route::{self, Waypoint};
use crate::rival::cases::{Case, ahead, tiles_in_the_way};
use crate::rival::deadline::Deadline;

/// Cases that play only the `last` moves of `case`, the most promising first.
pub fn cases(case: &Case, part: Part, last: usize, deadline: Deadline) -> Vec<Case> {
    let skipped = case.moves.len() - last;
    let state = case.after(part, skipped);
    let moves = &case.moves[skipped..];
    if !case.is_widened_in(part) {
        return vec![Case::new(&state, moves.to_vec())];
    }
    let mut cases = Vec::new();
    // The fault may depend on tiles beside those that decide the moves, so we try a margin too.
    for margin in [0, 2] {
        let positions = near(&state, moves, margin, deadline);
        let moment = Moment { state: &state, moves, positions, deadline };
        let first = cases.len();
        for (padding, shift) in [(0, 0), (0, 1), (3, 0), (3, 1)] {
            let staged = [Move::Left, Move::Right].map(|nudge| moment.stage(padding, shift, nudge));
            cases.extend(staged.into_iter().flatten().min_by_key(|case| case.moves.len()));
        }
        cases[first..].sort_by_key(|case| (case.moves.len(), case.size()));
    }
    cases
}

/// Copies of `case` that have `count` moves. The added moves come first, and only walk into a wall.
pub fn delayed(case: &Case, count: usize) -> impl Iterator<Item = Case> {
    // A wall on the right would not do: once the map is widened, there is floor in front of it.
    [Move::Up, Move::Down, Move::Left].into_iter().filter_map(move |direction| {
        let wall = ahead(case.robot, direction);
        let blocked_moves = count.checked_sub(case.moves.len())?;
        let mut delayed =
            case.with_moves(&[&vec![direction; blocked_moves][..], &case.moves].concat());
        delayed[wall] = Tile::Wall;
        matches!(case[wall], Tile::Floor | Tile::Wall).then_some(delayed)
    })
}

/// The positions within `margin` tiles of any tile that affects one of the moves.
fn near(
    state: &Warehouse,
    moves: &[Move],
    margin: usize,
    deadline: Deadline,
) -> BTreeSet<Position> {
    let mut warehouse = state.clone();
    let mut positions = BTreeSet::new();
    let around = |at: usize| at.saturating_sub(margin)..=at + margin;
    for &direction in moves.iter().take_while(|_| !deadline.has_passed()) {
        for Position { row, column } in tiles_in_the_way(&warehouse, direction) {
            positions.extend(
                around(row)
                    .flat_map(|row| around(column).map(move |column| Position { row, column })),
            );
        }
        warehouse.step(direction);
    }
    positions
}

/// A state of part 2 that is to be set up again, and the moves that follow it.
struct Moment<'a> {
    state: &'a Warehouse,
    moves: &'a [Move],
    /// Only the walls and boxes at these positions are set up.
    positions: BTreeSet<Position>,
    deadline: Deadline,
}

impl Moment<'_> {
    /// Sets the moment up in an empty map that is `padding` tiles larger on each side, and `shift`
    /// columns further right in part 2. Chains are nudged towards `nudge` where there is room.
    fn stage(&self, padding: usize, shift: usize, nudge: Move) -> Option<Case> {
        if self.deadline.has_passed() {
            return None;
        }
        let (rows, columns) = (self.state.rows(), self.state.columns() / 2);
        let mut case = Case::room(rows + 2 * padding, columns + 2 * padding);
        let moved = |Position { row, column }| Position {
            row: row + padding,
            column: column + 2 * padding + shift,
        };
        let with = |tile| {
            self.positions.iter().filter(move |&&position| self.state.tile(position) == Some(tile))
        };
        for wall in with(Tile::Wall).map(|&wall| narrow(moved(wall))) {
            if case.is_inside(wall) {
                case[wall] = Tile::Wall;
            }
        }

        let lefts: Vec<_> = with(Tile::BoxLeft).map(|&left| moved(left)).collect();
        let mut chains: Vec<_> =
            lefts.chunk_by(|a, b| (a.row, a.column + 2) == (b.row, b.column)).collect();
        // Chains at even columns go first, as they have no choice of position. The others are
        // nudged from the farthest row to the nearest, so that the robot ends where it is needed.
        let robot = moved(self.state.robot());
        chains.sort_by_key(|chain| {
            (chain[0].column % 2, std::cmp::Reverse(chain[0].row.abs_diff(robot.row)))
        });
        let mut waypoints = Vec::new();
        for chain in chains {
            waypoints.extend(set_up(&mut case, chain, nudge)?);
        }
        waypoints.push(Waypoint { from: robot, direction: self.moves[0] });
        // `route::follow` adds the walks that lead from each of these pushes to the next.
        let mut case = route::follow(&case, Part::Two, &waypoints, self.deadline)?;
        case.moves.extend(&self.moves[1..]);
        Some(case)
    }
}

/// Puts a chain into the narrow map, or returns `None` if there is no room. `chain` holds the left
/// halves of its boxes in part 2. For a chain at an odd column, this returns the nudge.
fn set_up(case: &mut Case, chain: &[Position], nudge: Move) -> Option<Option<Waypoint>> {
    let Position { row, column } = chain[0];
    let width = 2 * chain.len();
    let mut plans = vec![(column, None)];
    if column % 2 == 1 {
        let waypoint =
            |column, direction| Some(Waypoint { from: Position { row, column }, direction });
        plans = vec![
            (column + 1, waypoint(column + 1 + width, Move::Left)),
            (column - 1, waypoint(column - 2, Move::Right)),
        ];
        plans.rotate_left(usize::from(nudge == Move::Right));
    }
    let boxes =
        |start: usize| (start..start + width).map(move |column| narrow(Position { row, column }));
    let (start, waypoint) = plans.into_iter().find(|&(start, waypoint)| {
        boxes(start)
            .chain(waypoint.map(|waypoint| narrow(waypoint.from)))
            .all(|position| case.is_free(position))
    })?;
    boxes(start).for_each(|position| case[position] = Tile::Box);
    Some(waypoint)
}

/// The position in a narrow map that widening turns into `position`.
fn narrow(position: Position) -> Position {
    Position { column: position.column / 2, ..position }
}
