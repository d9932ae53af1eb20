//! *Shrinks* a [`Case`] on which a solver goes wrong: makes it smaller for as long as it shows the
//! same [`Symptom`].
//!
//! Every step only proposes a smaller case, and the [`Judge`] runs both solvers on it. So a step
//! may guess.

mod cause;
mod judge;
mod restage;
mod route;
mod step;

use std::path::Path;
use std::time::Duration;

use warehouse_woes::{Move, Part, Position, Solution, Tile};

use super::cases::{Case, ahead, faces_a_box};
use super::deadline::Deadline;
use super::run::Limits;
use crate::console::failure::Result;
pub use cause::{Cause, Tally};
use judge::Judgement;
pub use judge::{Crash, Judge, Symptom};
use step::Step;

/// Of a case with more bytes than this, which is four times a real input's, prefixes of the moves
/// are tried first.
const LARGE_CASE: usize = 100_000;
/// A person can follow this many moves by hand, or this many runs of equal moves.
const READABLE: usize = 64;
/// In a list of more items than this, [`Shrinker::thin`] goes on to smaller cuts once [`FAILURES`]
/// cuts in a row have failed.
const LONG_LIST: usize = 1000;
const FAILURES: usize = 8;

/// How shrinking ended.
pub enum Shrinking {
    Done(Box<Shrunk>),
    /// The solver goes wrong on the input only in some runs.
    Varies(Tally),
    /// The solver always goes wrong on the original, and always agrees on the case made from it.
    NoSymptom,
    /// We could not tell whether that case shows the symptom. The text says why.
    Unknown(String),
    /// Time ran out before the case had shown the symptom even once.
    OutOfTime,
}

/// The smallest case that was found.
pub struct Shrunk {
    /// The case as the solver got it.
    pub case: Case,
    /// How many of its moves matter. Any others only fill the list up, for `--like`.
    pub moves: usize,
    /// Whether anything at all could be taken out of the original.
    pub is_smaller: bool,
    pub symptom: Symptom,
    /// The part in which the fault lies. If the symptom does not tell, these are the parts in which
    /// the last move meets a box.
    pub suspects: Vec<Part>,
    pub cause: Cause,
    /// Whether more time might have given a smaller case.
    pub ran_out_of_time: bool,
}

impl Shrunk {
    pub fn likeliest_part(&self) -> Part {
        self.suspects.first().copied().unwrap_or(Part::One)
    }
}

/// The *original* is the file on which the solver first went wrong, with our answers for it.
pub type Original<'a> = (&'a Path, &'a Solution);

/// Shrinks a case until no step helps, or until the judge's deadline.
pub fn shrink(mut judge: Judge<'_>, case: &Case, original: Original) -> Result<Shrinking> {
    let limits = Limits { solver: None, deadline: Some(judge.deadline) };
    judge.rival.test_for_old_files(judge.question, limits)?;
    let (best, symptom) = match confirm(&mut judge, case)? {
        (best, Judgement::Shows(symptom)) => (best, symptom),
        (_, Judgement::Agrees) => return explain_agreement(&mut judge, case, original),
        _ if judge.deadline.has_passed() => return Ok(Shrinking::OutOfTime),
        (_, Judgement::Unknown(why)) => return Ok(Shrinking::Unknown(why)),
    };
    let time = judge.deadline.time_left();
    let deadline = judge.deadline;
    let mut shrinker = Shrinker { judge, best, symptom, time, deadline, ran_out_of_time: false };
    shrinker.take_steps()?;
    shrinker.judge.step = Step::TestTheCause;
    let cause = cause::of(&mut shrinker.judge, &shrinker.best)?;
    let ran_out_of_time = shrinker.ran_out_of_time || cause == Cause::Untested;
    let Shrinker { judge: Judge { rival, parts, .. }, best, symptom, .. } = shrinker;
    let is_smaller = weight(&best) < weight(case);
    let case = rival.fit(&best, &parts).expect("the solver has run it");
    let moves = best.moves.len();
    let mut suspects = symptom.parts();
    if suspects.len() > 1 {
        let last = moves - 1;
        suspects.retain(|&part| faces_a_box(&case.after(part, last), case.moves[last]));
    }
    let shrunk = Shrunk { case, moves, is_smaller, symptom, suspects, cause, ran_out_of_time };
    Ok(Shrinking::Done(shrunk.into()))
}

/// Tries to confirm the symptom, and returns the last case tried. Of a large case, ever longer
/// prefixes are tried first: one run of all of it may use up the time, and so may a long bisection.
fn confirm(judge: &mut Judge<'_>, case: &Case) -> Result<(Case, Judgement)> {
    let all = case.moves.len();
    let lengths = std::iter::successors(Some(16), |count| Some(4 * count));
    for count in lengths.take_while(|&count| LARGE_CASE < case.bytes() && count < all) {
        let prefix = case.with_moves(&case.moves[..count]);
        if let shows @ Judgement::Shows(_) = judge.judgement(&prefix)? {
            return Ok((prefix, shows));
        }
    }
    Ok((case.clone(), judge.judgement(case)?))
}

/// The solver has just agreed on the case. That is down to chance, or else to how the original is
/// written: it may have other line ends or spaces than the case.
fn explain_agreement(judge: &mut Judge, case: &Case, original: Original) -> Result<Shrinking> {
    let tally = cause::repeat(judge, |judge| judge.run(original.0, original.1))?;
    if tally.right > 0 {
        return Ok(Shrinking::Varies(tally));
    }
    let tally = cause::repeat(judge, |judge| {
        judge.judgements.clear();
        judge.judgement(case)
    })?;
    Ok(match tally.right < tally.runs {
        true => Shrinking::Varies(tally),
        false if judge.deadline.has_passed() => Shrinking::OutOfTime,
        false => Shrinking::NoSymptom,
    })
}

/// What shrinking lowers, the most important first: the number of moves, the number of runs of
/// equal moves, the number of walls and boxes, and the map's size.
fn weight(case: &Case) -> (usize, usize, usize, (usize, usize)) {
    let runs = case.moves.chunk_by(Move::eq).count();
    let (rows, columns) = case.size();
    let inner_tiles = case.tiles[1..rows - 1].iter().flat_map(|row| &row[1..columns - 1]);
    let obstacles = inner_tiles.filter(|&&tile| is_obstacle(tile)).count();
    (case.moves.len(), runs.max(READABLE), obstacles, (rows, columns))
}

/// An *obstacle* is an inner wall or a box. A two-tile box counts at its left half.
fn is_obstacle(tile: Tile) -> bool {
    matches!(tile, Tile::Wall | Tile::Box | Tile::BoxLeft)
}

struct Shrinker<'a> {
    judge: Judge<'a>,
    best: Case,
    symptom: Symptom,
    /// The time that there was for shrinking.
    time: Duration,
    /// The deadline for all steps but the final search for the deciding move and the [`Cause`],
    /// which may go on until the judge's deadline.
    deadline: Deadline,
    ran_out_of_time: bool,
}

impl Shrinker<'_> {
    /// Takes every step in turn, again and again, until none helps or time runs out.
    fn take_steps(&mut self) -> Result {
        self.keep_time_for_the_cause();
        loop {
            let before = weight(&self.best);
            self.cut_the_tail()?;
            for part in self.judge.parts.clone() {
                self.skip_the_start(part)?;
                self.drop_moves(part)?;
            }
            self.clear_tiles()?;
            self.crop()?;
            self.ran_out_of_time = self.deadline.has_passed();
            if self.ran_out_of_time || weight(&self.best) >= before {
                return self.cut_the_tail();
            }
        }
    }

    /// Makes a case the best one if it is smaller, and still shows the symptom. It must keep a
    /// move, since some solvers fail on an empty list, and must not gain a
    /// [row of walls](Case::rows_of_walls).
    fn adopt(&mut self, case: Case) -> Result<bool> {
        if case.moves.is_empty() || weight(&case) >= weight(&self.best) {
            return Ok(false);
        }
        if case.rows_of_walls().count() > self.best.rows_of_walls().count() {
            return Ok(false);
        }
        let Judgement::Shows(symptom) = self.judge.judgement(&case)? else {
            return Ok(false);
        };
        // A solver that takes only one size of map would go wrong on any other size, but not
        // because of the fault that we are after. We can tell, because the last move then stops
        // being the deciding one.
        if case.size() != self.best.size()
            && !self.judge.last_move_decides(&case)?
            && self.judge.last_move_decides(&self.best)?
        {
            return Ok(false);
        }
        self.best = case;
        self.symptom = symptom;
        self.keep_time_for_the_cause();
        Ok(true)
    }

    /// Keeps a fifth of the time for finding the deciding move, and enough for the runs that test
    /// the cause. Those get quicker as the case shrinks. If they would take most of the time, a
    /// small case is worth more than its cause.
    fn keep_time_for_the_cause(&mut self) {
        let pause = self.judge.rival.pacer.longest_pause();
        let tests = cause::RUNS * self.judge.run_time + cause::PAUSES * pause;
        let tests = Some(tests).filter(|&tests| tests < self.time / 2);
        let kept = self.time / 5 + tests.unwrap_or_default();
        self.deadline = self.judge.deadline.sooner_by(kept);
    }

    /// Bisects for a deciding move, and drops all moves after it.
    fn cut_the_tail(&mut self) -> Result {
        self.judge.step = Step::CutTheTail;
        let mut too_few = 0;
        while too_few + 1 < self.best.moves.len() && !self.judge.deadline.has_passed() {
            let middle = too_few.midpoint(self.best.moves.len());
            if !self.adopt(self.best.with_moves(&self.best.moves[..middle]))? {
                too_few = middle;
            }
        }
        Ok(())
    }

    /// Tries to replace all but the last moves with a map of the state that they lead to.
    fn skip_the_start(&mut self, part: Part) -> Result {
        self.judge.step = Step::SkipTheStart;
        let case = self.best.clone();
        let deadline = self.deadline;
        let count = case.moves.len();
        let endings = |lengths: &'static [usize]| {
            let lengths =
                lengths.iter().take_while(|&&last| last < count && !deadline.has_passed());
            lengths.flat_map(|&last| restage::cases(&case, part, last, deadline))
        };
        // A fault that misplaces the robot shows in the sum only some moves later, so we try
        // keeping ever more of the last moves.
        let at_once = endings(&[1, 2, 4, 16, 64, 256, 1024]);
        // A fault in counting moves shows only after that many moves, whatever they are. So we also
        // try the last moves with many harmless ones before them.
        let late = endings(if count > READABLE { &[1, 4] } else { &[] })
            .flat_map(|ending| restage::delayed(&ending, count).collect::<Vec<_>>());
        for case in at_once.chain(late) {
            if deadline.has_passed() || self.adopt(case)? {
                break;
            }
        }
        Ok(())
    }

    /// Drops pushes from the [`route`], each with the walk that leads to it, and then single moves.
    fn drop_moves(&mut self, part: Part) -> Result {
        self.judge.step = Step::DropMoves;
        let case = self.best.clone();
        let deadline = self.deadline;
        if deadline.has_passed() {
            return Ok(());
        }
        self.thin(route::of(&case, part), |route| route::follow(&case, part, route, deadline))?;
        let case = self.best.clone();
        self.thin(case.moves.clone(), |moves| Some(case.with_moves(moves)))
    }

    /// Turns inner walls and boxes into floor.
    fn clear_tiles(&mut self) -> Result {
        self.judge.step = Step::ClearTiles;
        let case = self.best.clone();
        let mut empty = self.best.clone();
        let inside = || case.positions().filter(|&position| case.is_inside(position));
        inside().for_each(|position| empty[position] = Tile::Floor);
        let obstacles = inside().filter(|&position| is_obstacle(case[position])).collect();
        self.thin(obstacles, |obstacles| {
            let mut kept = empty.clone();
            for &position in obstacles {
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
        self.judge.step = Step::Crop;
        let case = self.best.clone();
        self.thin((1..case.size().0 - 1).collect(), |rows| {
            let row = 1 + rows.binary_search(&case.robot.row).ok()?;
            let robot = Position { row, ..case.robot };
            Some(Case { tiles: pick(&case.tiles, rows), robot, moves: case.moves.clone() })
        })?;
        let case = self.best.clone();
        self.thin((1..case.size().1 - 1).collect(), |columns| {
            let column = 1 + columns.binary_search(&case.robot.column).ok()?;
            let tiles = case.tiles.iter().map(|row| pick(row, columns)).collect();
            let robot = Position { column, ..case.robot };
            Some(Case { tiles, robot, moves: case.moves.clone() })
        })
    }

    /// Drops as many of `items` as it can, by delta debugging. It cuts out each half of them, then
    /// each quarter, and so on, and `build` makes a case from the rest. A cut is kept if that
    /// case still shows the symptom.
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
            let mut start = 0;
            let mut failures = 0;
            while start < items.len()
                && (items.len() <= LONG_LIST || failures < FAILURES)
                && !self.deadline.has_passed()
            {
                let rest =
                    [&items[..start], items.get(start + size..).unwrap_or_default()].concat();
                if build(&rest).map(|case| self.adopt(case)).transpose()? == Some(true) {
                    items = rest;
                    failures = 0;
                } else {
                    start += size;
                    failures += 1;
                }
            }
            size /= 2;
        }
        Ok(())
    }
}

/// The first and the last of `all`, which are the outer wall, and between them those at `inner`.
fn pick<T: Clone>(all: &[T], inner: &[usize]) -> Vec<T> {
    [&[0], inner, &[all.len() - 1]].concat().into_iter().map(|at| all[at].clone()).collect()
}
