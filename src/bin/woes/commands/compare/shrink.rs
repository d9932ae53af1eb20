//! Makes a case smaller for as long as the solvers still differ on it.
//!
//! Every step only proposes a case, and the judge decides. So a step may guess.

use warehouse_woes::{Move, Position, Tile};

use super::case::{Case, ahead, faces_a_box};
use super::deadline::Deadline;
use super::judge::{Judge, Verdict};
use super::{restage, route};
use crate::console::failure::Result;
use crate::console::report;
use crate::rival::Difference;

/// More moves than a real input has, several times over.
const LONG: usize = 100_000;
/// More moves, or more turns, than anyone would follow by hand.
const MANY: usize = 64;
/// In a list of more items than this, a size of cut is given up after [`FAILURES`] in a row.
const LONG_LIST: usize = 1000;
const FAILURES: usize = 8;

pub enum Outcome {
    Shrunk(Shrunk),
    /// The solvers agree on the case as it is.
    NoDifference,
    /// Not even that is known.
    OutOfTime,
}

/// The smallest case that was found.
pub struct Shrunk {
    pub case: Case,
    pub difference: Difference,
    /// Whether there was time to show that the solvers agree before the last move.
    pub last_move_decides: bool,
}

/// Ends by the judge's deadline.
pub fn shrink(mut judge: Judge<'_>, case: &Case) -> Result<Outcome> {
    let Some((best, difference)) = first_difference(&mut judge, case)? else {
        let is_late = judge.deadline.has_passed();
        return Ok(if is_late { Outcome::OutOfTime } else { Outcome::NoDifference });
    };
    // The last fifth of the time is kept for finding the move that decides.
    let deadline = Deadline::after(judge.deadline.time_left() * 4 / 5);
    let mut shrinker = Shrinker { judge, best, difference, deadline };
    loop {
        let before = weight(&shrinker.best);
        shrinker.cut_the_tail()?;
        shrinker.skip_the_start()?;
        shrinker.drop_moves()?;
        shrinker.clear_tiles()?;
        shrinker.crop()?;
        if deadline.has_passed() {
            report::note("shrinking ran out of time; --shrink-for gives it longer");
        } else if weight(&shrinker.best) < before {
            continue;
        }
        let last_move_decides = shrinker.cut_the_tail()?;
        let Shrinker { best: case, difference, .. } = shrinker;
        return Ok(Outcome::Shrunk(Shrunk { case, difference, last_move_decides }));
    }
}

/// Tries ever longer starts of a long case, since one run of all of it may use up the time.
fn first_difference(judge: &mut Judge<'_>, case: &Case) -> Result<Option<(Case, Difference)>> {
    let all = case.moves.len();
    let starts = std::iter::successors(Some(1000), |count| Some(4 * count));
    for count in starts.take_while(|&count| LONG < all && count < all).chain([all]) {
        let start = case.with_moves(&case.moves[..count]);
        if let Verdict::Differs(difference) = judge.verdict(&start)? {
            return Ok(Some((start, difference)));
        }
    }
    Ok(None)
}

/// What is to be made small, the most important first.
fn weight(case: &Case) -> (usize, usize, usize, (usize, usize)) {
    let turns = case.moves.chunk_by(Move::eq).count();
    (case.moves.len(), turns.max(MANY), things(case).len(), case.size())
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
    /// For all steps but the last.
    deadline: Deadline,
}

impl Shrinker<'_> {
    /// Takes a case if it is smaller and still differs.
    fn adopt(&mut self, case: Case) -> Result<bool> {
        if weight(&case) >= weight(&self.best) {
            return Ok(false);
        }
        let Verdict::Differs(difference) = self.judge.verdict(&case)? else {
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
        let (part, last) = (self.judge.part, case.moves.len() - 1);
        let warehouse = case.after(part, last);
        match Move::ALL.into_iter().find(|&direction| !faces_a_box(&warehouse, direction)) {
            Some(harmless) => case.moves[last] = harmless,
            None => case.moves.truncate(last),
        }
        Ok(matches!(self.judge.verdict(&case)?, Verdict::Agrees))
    }

    /// Bisects for a move before which the solvers agree, and after which they differ. False if
    /// time ran out first.
    fn cut_the_tail(&mut self) -> Result<bool> {
        let mut agreed = 0;
        while agreed + 1 < self.best.moves.len() {
            let middle = agreed.midpoint(self.best.moves.len());
            if !self.adopt(self.best.with_moves(&self.best.moves[..middle]))? {
                if self.judge.deadline.has_passed() {
                    return Ok(false);
                }
                agreed = middle;
            }
        }
        Ok(true)
    }

    fn skip_the_start(&mut self) -> Result {
        let (case, part, deadline) = (self.best.clone(), self.judge.part, self.deadline);
        let count = case.moves.len();
        let endings = |lengths: &'static [usize]| {
            let lengths =
                lengths.iter().take_while(|&&last| last < count && !deadline.has_passed());
            lengths.flat_map(|&last| restage::cases(&case, part, last, deadline))
        };
        // A fault that misplaces the robot shows in the sum only some moves later.
        let at_once = endings(&[1, 2, 4, 16, 64, 256, 1024]);
        // And one of counting shows only after that many moves, whatever they are.
        let late = endings(if count > MANY { &[1, 4] } else { &[] })
            .flat_map(|ending| restage::delayed(&ending, count).collect::<Vec<_>>());
        for case in at_once.chain(late) {
            if deadline.has_passed() || self.adopt(case)? {
                break;
            }
        }
        Ok(())
    }

    fn drop_moves(&mut self) -> Result {
        let (case, part, deadline) = (self.best.clone(), self.judge.part, self.deadline);
        if deadline.has_passed() {
            return Ok(());
        }
        self.thin(route::of(&case, part), |route| route::follow(&case, part, route, deadline))?;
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
        if !self.deadline.has_passed() {
            build(&items).map(|case| self.adopt(case)).transpose()?;
        }
        let mut size = items.len();
        while size > 0 {
            let (mut start, mut failures) = (0, 0);
            while start < items.len()
                && (items.len() <= LONG_LIST || failures < FAILURES)
                && !self.deadline.has_passed()
            {
                let rest =
                    [&items[..start], items.get(start + size..).unwrap_or_default()].concat();
                match build(&rest).map(|case| self.adopt(case)).transpose()? {
                    Some(true) => (items, failures) = (rest, 0),
                    _ => (start, failures) = (start + size, failures + 1),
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
