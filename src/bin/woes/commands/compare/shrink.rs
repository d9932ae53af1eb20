//! Makes a case smaller for as long as the solvers still differ on it.
//!
//! Every step only proposes a case, and the judge decides. So a step may guess.

use std::time::{Duration, Instant};

use warehouse_woes::{Move, Part, Position, Tile};

use super::case::{Case, ahead, faces_a_box};
use super::judge::{Judge, Verdict};
use super::{restage, route};
use crate::console::failure::{Failure, Result};
use crate::console::report;
use crate::rival::Difference;

/// Gives the smallest case found within `time`, whose last move decides.
pub fn shrink(
    mut judge: Judge<'_>,
    case: Case,
    part: Part,
    time: Duration,
) -> Result<(Case, Difference)> {
    let Verdict::Differs(difference) = judge.verdict(&case, part)? else {
        return Err(Failure::Other("the solver gave other answers on the same input".into()));
    };
    let mut shrinker = Shrinker { judge, best: case, difference, deadline: Instant::now() + time };
    loop {
        let before = weight(&shrinker.best);
        shrinker.cut_the_tail()?;
        shrinker.skip_the_start()?;
        shrinker.drop_moves()?;
        shrinker.clear_tiles()?;
        shrinker.crop()?;
        if shrinker.is_late() {
            report::note("shrinking ran out of time; --shrink-for gives it longer");
        } else if weight(&shrinker.best) < before {
            continue;
        }
        // However late it is, the last move has to be the one that decides.
        shrinker.cut_the_tail()?;
        return Ok((shrinker.best, shrinker.difference));
    }
}

/// What is to be made small, the most important first.
fn weight(case: &Case) -> (usize, usize, (usize, usize)) {
    (case.moves.len(), things(case).len(), case.size())
}

/// Boxes, a wide one at its left half, and inner walls.
fn things(case: &Case) -> Vec<Position> {
    let is_thing = |tile| matches!(tile, Tile::Wall | Tile::Box | Tile::BoxLeft);
    case.positions()
        .filter(|&position| case.is_inside(position) && is_thing(case[position]))
        .collect()
}

struct Shrinker<'a> {
    judge: Judge<'a>,
    best: Case,
    difference: Difference,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Takes a case if it is smaller and still differs.
    fn adopt(&mut self, case: Case) -> Result<bool> {
        let part = self.difference.part;
        if weight(&case) >= weight(&self.best) {
            return Ok(false);
        }
        let Verdict::Differs(difference) = self.judge.verdict(&case, part)? else {
            return Ok(false);
        };
        // A solver that takes one size of map only would differ on any other, for a new reason.
        if case.size() != self.best.size()
            && !self.last_move_decides(case.clone())?
            && self.last_move_decides(self.best.clone())?
        {
            return Ok(false);
        }
        (self.best, self.difference) = (case, difference);
        Ok(true)
    }

    /// Whether the solvers agree once the last move is one that meets no box.
    fn last_move_decides(&mut self, mut case: Case) -> Result<bool> {
        let (part, last) = (self.difference.part, case.moves.len() - 1);
        let warehouse = case.after(part, last);
        match Move::ALL.into_iter().find(|&direction| !faces_a_box(&warehouse, direction)) {
            Some(harmless) => case.moves[last] = harmless,
            None => case.moves.truncate(last),
        }
        Ok(matches!(self.judge.verdict(&case, part)?, Verdict::Agrees))
    }

    /// Bisects for a move before which the solvers agree, and after which they differ.
    fn cut_the_tail(&mut self) -> Result {
        let mut agreed = 0;
        while agreed + 1 < self.best.moves.len() {
            let middle = agreed.midpoint(self.best.moves.len());
            if !self.adopt(self.best.with_moves(&self.best.moves[..middle]))? {
                agreed = middle;
            }
        }
        Ok(())
    }

    fn skip_the_start(&mut self) -> Result {
        let count = self.best.moves.len();
        // A fault that misplaces the robot shows in the sum only some moves later.
        for last in [1, 2, 4, 16, 64, 256, 1024].into_iter().filter(|&last| last < count) {
            for case in restage::cases(&self.best, self.difference.part, last) {
                if self.is_late() || self.adopt(case)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn drop_moves(&mut self) -> Result {
        let (case, part) = (self.best.clone(), self.difference.part);
        self.thin(route::of(&case, part), |waypoints| route::run(&case, part, waypoints))?;
        let case = self.best.clone();
        self.thin(case.moves.clone(), |moves| Some(case.with_moves(moves)))
    }

    fn clear_tiles(&mut self) -> Result {
        let (case, things) = (self.best.clone(), things(&self.best));
        let mut empty = case.clone();
        case.positions()
            .filter(|&position| case.is_inside(position))
            .for_each(|position| empty[position] = Tile::Floor);
        self.thin(things, |things| {
            let mut kept = empty.clone();
            for &position in things {
                kept[position] = case[position];
                if case[position] == Tile::BoxLeft {
                    kept[ahead(position, Move::Right)] = Tile::BoxRight;
                }
            }
            Some(kept)
        })
    }

    /// Drops inner rows, and then inner columns.
    fn crop(&mut self) -> Result {
        let case = self.best.clone();
        self.thin((1..case.size().0 - 1).collect(), |rows| {
            let row = 1 + rows.binary_search(&case.robot.row).ok()?;
            Some(Case {
                tiles: pick(&case.tiles, rows),
                robot: Position { row, ..case.robot },
                moves: case.moves.clone(),
            })
        })?;
        let case = self.best.clone();
        self.thin((1..case.size().1 - 1).collect(), |columns| {
            let column = 1 + columns.binary_search(&case.robot.column).ok()?;
            let tiles = case.tiles.iter().map(|row| pick(row, columns)).collect();
            Some(Case {
                tiles,
                robot: Position { column, ..case.robot },
                moves: case.moves.clone(),
            })
        })
    }

    /// Tries the case that `build` makes without each half of the items, each quarter, and so on.
    fn thin<T: Clone>(
        &mut self,
        mut items: Vec<T>,
        build: impl Fn(&[T]) -> Option<Case>,
    ) -> Result {
        if !self.is_late() {
            build(&items).map(|case| self.adopt(case)).transpose()?;
        }
        let mut size = items.len();
        while size > 0 {
            let mut start = 0;
            while start < items.len() && !self.is_late() {
                let rest =
                    [&items[..start], items.get(start + size..).unwrap_or_default()].concat();
                match build(&rest).map(|case| self.adopt(case)).transpose()? {
                    Some(true) => items = rest,
                    _ => start += size,
                }
            }
            size /= 2;
        }
        Ok(())
    }
}

/// The first and the last of `all`, and between them those at `inner`.
fn pick<T: Clone>(all: &[T], inner: &[usize]) -> Vec<T> {
    [&[0], inner, &[all.len() - 1]].concat().into_iter().map(|at| all[at].clone()).collect()
}
