//! A *route* describes a list of moves by its pushes alone, and leaves out the walks between them.
//!
//! Routes help to shorten a [`Case`]. Drop one move from a list, and every later push misses its
//! box. Drop one [`Waypoint`] from a route, and the robot still finds the others.

use std::collections::{HashMap, VecDeque};

use warehouse_woes::{Move, Part, Position, Tile, Warehouse};

use crate::rival::cases::{Case, ahead, faces_a_box};
use crate::rival::deadline::Deadline;

/// The search for one walk gives up after this many tiles.
const MOST_SEARCHED: usize = 20_000;

/// A *waypoint* is one push: the robot is to walk to `from`, and then try to move in `direction`.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub from: Position,
    pub direction: Move,
}

/// A case's route: a waypoint for every move that meets a box, and one for the last move.
pub fn of(case: &Case, part: Part) -> Vec<Waypoint> {
    let mut warehouse = case.after(part, 0);
    let mut waypoints = Vec::new();
    for (number, &direction) in (1..).zip(&case.moves) {
        if faces_a_box(&warehouse, direction) || number == case.moves.len() {
            waypoints.push(Waypoint { from: warehouse.robot(), direction });
        }
        warehouse.step(direction);
    }
    waypoints
}

/// The case's map with the robot put at the first waypoint, and moves that follow them all.
/// `None` if a waypoint cannot be reached, or time runs out.
pub fn follow(case: &Case, part: Part, waypoints: &[Waypoint], deadline: Deadline) -> Option<Case> {
    let mut case = case.with_moves(&[]);
    let Position { row, column } = waypoints.first()?.from;
    let start =
        Position { row, column: if case.is_widened_in(part) { column / 2 } else { column } };
    case.robot = Some(start).filter(|&start| case.is_free(start))?;
    let mut warehouse = case.after(part, 0);
    for waypoint in waypoints {
        if deadline.has_passed() {
            return None;
        }
        for direction in walk(&warehouse, waypoint.from)?.into_iter().chain([waypoint.direction]) {
            warehouse.step(direction);
            case.moves.push(direction);
        }
    }
    Some(case)
}

/// A shortest way to `goal` that touches no box, by breadth-first search.
fn walk(warehouse: &Warehouse, goal: Position) -> Option<Vec<Move>> {
    let start = warehouse.robot();
    let mut reached = HashMap::new();
    let mut queue = VecDeque::from([start]);
    while let Some(position) = queue.pop_front().filter(|_| reached.len() < MOST_SEARCHED) {
        if position == goal {
            let back = std::iter::successors(reached.get(&goal), |(from, _)| reached.get(from));
            let mut moves: Vec<Move> = back.map(|&(_, direction)| direction).collect();
            moves.reverse();
            return Some(moves);
        }
        for direction in Move::ALL {
            let next = ahead(position, direction);
            if warehouse.tile(next) == Some(Tile::Floor) && !reached.contains_key(&next) {
                reached.insert(next, (position, direction));
                queue.push_back(next);
            }
        }
    }
    None
}
