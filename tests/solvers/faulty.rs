//! A solver as people write them, with a switch for each of the usual faults.
//!
//! `faulty FAULT < input.txt` takes clean, walled inputs only.

use std::io::read_to_string;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// A box that two others push is moved twice.
    Twice,
    /// One branch of a push moves, though the other is blocked.
    Branch,
    /// Only the half of a box that was hit is checked for a wall.
    Half,
    /// A narrow chain of three or more is never pushed left.
    Chain,
}

struct Grid {
    tiles: Vec<u8>,
    fault: Fault,
}

impl Grid {
    fn at(&self, place: isize) -> u8 {
        self.tiles[place as usize]
    }

    /// The tiles that move as one when `place` is pushed, the one that was hit first.
    fn body(&self, place: isize, step: isize) -> Vec<isize> {
        match self.at(place) {
            b'[' if step.abs() > 1 => vec![place, place + 1],
            b']' if step.abs() > 1 => vec![place, place - 1],
            b'[' | b']' | b'O' | b'@' => vec![place],
            _ => vec![],
        }
    }

    fn can_move(&self, place: isize, step: isize) -> bool {
        let body = self.body(place, step);
        let unseen = |&half: &isize| {
            self.fault == Fault::Half && half != place && self.at(half + step) == b'#'
        };
        let chain = || (0..3).all(|i| self.at((place - i).max(0)) == b'O');
        self.at(place) != b'#'
            && !(self.fault == Fault::Chain && step == -1 && chain())
            && body.iter().all(|half| unseen(half) || self.can_move(half + step, step))
    }

    /// Moves what can move, the farthest first.
    fn shove(&mut self, place: isize, step: isize) -> bool {
        let body = self.body(place, step);
        let clear = body.iter().all(|half| self.shove(half + step, step));
        if clear {
            body.iter().for_each(|&half| self.shift(half, step));
        }
        clear && (self.at(place) != b'#' || self.fault == Fault::Half)
    }

    fn shift(&mut self, place: isize, step: isize) {
        let tile = std::mem::replace(&mut self.tiles[place as usize], b'.');
        if self.at(place + step) != b'#' {
            self.tiles[(place + step) as usize] = tile;
        }
    }

    /// Lists the boxes row by row and then moves them, without asking whether one is listed twice.
    fn shove_a_list(&mut self, robot: isize, step: isize) {
        let (mut listed, mut next) = (vec![vec![robot]], 0);
        while let Some(body) = listed.get(next) {
            let mut ahead: Vec<_> = body.iter().map(|half| self.body(half + step, step)).collect();
            ahead.iter_mut().for_each(|body| body.sort());
            ahead.dedup();
            listed.extend(ahead.into_iter().filter(|body| !body.is_empty()));
            next += 1;
        }
        listed.concat().into_iter().rev().for_each(|half| self.shift(half, step));
    }
}

fn run(map: &str, moves: &str, fault: Fault) -> usize {
    let stride = map.find('\n').expect("a map") + 1;
    let mut robot = map.find('@').expect("a robot") as isize;
    let mut grid = Grid { tiles: map.into(), fault };
    let down = stride as isize;
    for step in moves.chars().filter_map(|c| Some([-down, down, -1, 1]["^v<>".find(c)?])) {
        if fault == Fault::Twice && grid.can_move(robot, step) {
            grid.shove_a_list(robot, step);
        } else if fault == Fault::Branch || grid.can_move(robot, step) {
            grid.shove(robot, step);
        }
        robot += step * isize::from(grid.at(robot) != b'@');
    }
    let boxes = (0..map.len()).filter(|&place| b"O[".contains(&grid.tiles[place]));
    boxes.map(|place| 100 * (place / stride) + place % stride).sum()
}

fn main() {
    let fault = match std::env::args().nth(1).as_deref() {
        Some("none") => Fault::None,
        Some("twice") => Fault::Twice,
        Some("branch") => Fault::Branch,
        Some("half") => Fault::Half,
        Some("chain") => Fault::Chain,
        _ => panic!("usage: faulty none|twice|branch|half|chain < input.txt"),
    };
    let input = read_to_string(std::io::stdin()).expect("text");
    let (map, moves) = input.split_once("\n\n").expect("a blank line");
    if map.contains('[') {
        return println!("Part 2: {}", run(map, moves, fault));
    }
    let wide = map.replace('#', "##").replace('O', "[]").replace('.', "..").replace('@', "@.");
    println!("Part 1: {}\nPart 2: {}", run(map, moves, fault), run(&wide, moves, fault));
}
