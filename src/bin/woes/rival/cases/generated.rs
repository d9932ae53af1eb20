//! Generates [`Case`]s from a seed. They favour the pushes that solvers get wrong.
//!
//! Most maps are small and crowded. The robot wanders at random, which puts part 2's two-tile boxes
//! out of line with each other. It seldom passes up a push that *fans out*: one in which a box
//! pushes two others. The last tenth of the cases are large. Half of those have as many moves as a
//! real input, and the other half have long rows of touching boxes.

use std::collections::BTreeSet;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use warehouse_woes::{Move, Position, Recipe, Shape, Tile, Warehouse};

use super::{Case, REAL_MOVES, REAL_SIDE, Template, faces_a_box, tiles_in_the_way};
use crate::rival::question::PARTS;

/// The *depth* of a push up or down is the number of rows of boxes that it meets. Many correct
/// solvers take time that is exponential in it, so no push in a generated case is deeper than this.
const DEEPEST_PUSH: usize = 12;
/// A long chain has at least this many boxes.
const LONG_CHAIN: usize = 21;

pub struct Generated {
    pub case: Case,
    /// What the case is made to test.
    pub feature: String,
}

/// Endless random cases that fit a template, for `--like`.
pub fn like(template: Template, seed: u64) -> impl Iterator<Item = Generated> {
    let mut random = Chooser(Pcg64Mcg::seed_from_u64(seed));
    std::iter::repeat_with(move || {
        let mut case = random_map(template.size, template.shape, &mut random);
        case.robot = template.robot;
        case[template.robot] = Tile::Floor;
        let case = wander(case, template.moves, |_| true, &mut random);
        Generated { case, feature: "moves that favour pushes in which one box pushes two".into() }
    })
}

/// Endless *puzzle-size* cases, which are made as real inputs are. Each has a seed of its own, from
/// which the next follows. So any of them can be had again as the first.
pub fn puzzle_size(mut seed: u64) -> impl Iterator<Item = Generated> {
    std::iter::repeat_with(move || {
        let feature = format!("rare states; with --seed {seed} it is puzzle-size input 1");
        let mut random = Chooser(Pcg64Mcg::seed_from_u64(seed));
        seed = random.0.next_u64();
        let map = random_map((REAL_SIDE, REAL_SIDE), Recipe::default().shape, &mut random);
        Generated { case: wander(map, REAL_MOVES, |_| true, &mut random), feature }
    })
}

/// `count` cases of all kinds; of fewer than ten, all are small. Many correct solvers take only
/// square maps, so only with `oblong` are two in three of the small maps not square.
pub fn mixed(count: u64, seed: u64, oblong: bool) -> impl Iterator<Item = Generated> {
    let mut random = Chooser(Pcg64Mcg::seed_from_u64(seed));
    let small = if count < 10 { count } else { count - (count / 10).max(2) };
    (0..count).map(move |number| match number.checked_sub(small).map(|large| large % 2) {
        Some(0) => long_chains(&mut random),
        Some(_) => many_moves(&mut random),
        None => {
            let side = random.between(10, 24);
            let (rows, columns) = match number % 3 {
                1 if oblong => (random.between(5, side - 3), side),
                2 if oblong => (side, random.between(5, side - 3)),
                _ => (side, side),
            };
            let map = crowded((rows, columns), &mut random);
            let case = wander(map, 4 * rows * columns, |_| true, &mut random);
            Generated { case, feature: format!("a crowded map of {rows}x{columns} tiles") }
        }
    })
}

struct Chooser(Pcg64Mcg);

impl Chooser {
    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.0.next_u32() as usize % (most - least + 1)
    }
}

/// A random map with few walls and many boxes.
fn crowded(size: (usize, usize), random: &mut Chooser) -> Case {
    let walls = random.between(0, 8) as f64;
    let boxes = random.between(30, 45) as f64;
    random_map(size, Shape::Random { walls, boxes }, random)
}

/// A case that has no moves yet.
fn random_map((rows, columns): (usize, usize), shape: Shape, random: &mut Chooser) -> Case {
    let mut recipe = Recipe::default();
    recipe.rows = rows as u64;
    recipe.columns = columns as u64;
    recipe.moves = 0;
    recipe.shape = shape;
    recipe.seed = random.0.next_u64();
    Case::generated(recipe)
}

/// The robot pushes one chain to the right wall, and then another to the left.
///
/// ```text
/// #@OOOOOO..#
/// #.........#
/// #...OOOOO.#
/// ```
fn long_chains(random: &mut Chooser) -> Generated {
    let side = random.between(LONG_CHAIN + 9, REAL_SIDE);
    let mut case = crowded((side, side), random);
    let top = random.between(1, side - 4);
    let [upper, lower] = [(); 2].map(|()| random.between(LONG_CHAIN, side - 5));
    let chains = [2..2 + upper, 0..0, side - 2 - lower..side - 2];
    for (row, chain) in (top..).zip(chains) {
        case.tiles[row][1..side - 1].fill(Tile::Floor);
        case.tiles[row][chain].fill(Tile::Box);
    }
    case.robot = Position { row: top, column: 1 };
    let across = |direction| vec![direction; 2 * side];
    let down = || vec![Move::Down];
    case.moves =
        [across(Move::Right), down(), across(Move::Right), down(), across(Move::Left)].concat();
    let case = wander(case, 1000, |_| true, random);
    let chains = case.tiles.iter().flat_map(|row| row.split(|&tile| tile != Tile::Box));
    let longest = chains.map(<[Tile]>::len).max().unwrap_or_default();
    Generated { case, feature: format!("a row of {longest} boxes") }
}

/// As many moves as a real input has. The map is small, since some solvers look at every box on
/// every move. Only the last 50 of each 1,000 moves may push, so that some boxes can still move
/// when the list ends.
fn many_moves(random: &mut Chooser) -> Generated {
    let case = wander(crowded((16, 16), random), REAL_MOVES, |done| done % 1000 >= 950, random);
    Generated { case, feature: format!("{REAL_MOVES} moves") }
}

/// Adds random moves until there are `count`. `may_push` is given the number of moves so far; while
/// it says no, the robot goes round boxes if it can.
fn wander(mut case: Case, count: usize, may_push: fn(usize) -> bool, random: &mut Chooser) -> Case {
    cut_long_columns(&mut case);
    let [mut narrow, mut wide] = PARTS.map(|it| case.after(it, case.moves.len()));
    let mut blocked = None;
    while case.moves.len() < count {
        let is_hard = |&direction: &Move| blocked != Some(direction) && fans_out(&wide, direction);
        let hard = [Move::Up, Move::Down].into_iter().find(is_hard);
        let hard = hard.filter(|_| random.between(0, 3) > 0);
        let direction = hard.unwrap_or(Move::ALL[random.between(0, 3)]);
        let meets_a_box = |direction| [&narrow, &wide].iter().any(|it| faces_a_box(it, direction));
        let is_allowed = may_push(case.moves.len())
            || !meets_a_box(direction)
            || Move::ALL.into_iter().all(meets_a_box);
        let is_shallow = |warehouse| depth(warehouse, direction) <= DEEPEST_PUSH;
        if is_allowed && is_shallow(&narrow) && is_shallow(&wide) {
            narrow.step(direction);
            blocked = (!wide.step(direction)).then_some(direction);
            case.moves.push(direction);
        }
    }
    case
}

/// Takes a box out of each column of touching boxes that is longer than [`DEEPEST_PUSH`].
fn cut_long_columns(case: &mut Case) {
    let mut heights = vec![0; case.size().1];
    for position in case.positions() {
        let height = &mut heights[position.column];
        *height = if case[position] == Tile::Box { *height + 1 } else { 0 };
        if *height > DEEPEST_PUSH {
            case[position] = Tile::Floor;
            *height = 0;
        }
    }
}

/// The row of each box that a move meets, from the top.
fn rows_of_boxes(warehouse: &Warehouse, direction: Move) -> impl Iterator<Item = usize> {
    let is_box = |&it: &Position| matches!(warehouse.tile(it), Some(Tile::Box | Tile::BoxLeft));
    // Most moves meet no box, and need no search.
    let tiles = faces_a_box(warehouse, direction).then(|| tiles_in_the_way(warehouse, direction));
    tiles.into_iter().flatten().filter(is_box).map(|position| position.row)
}

/// Whether a move meets two boxes side by side.
fn fans_out(warehouse: &Warehouse, direction: Move) -> bool {
    !rows_of_boxes(warehouse, direction).is_sorted_by(|above, below| above < below)
}

fn depth(warehouse: &Warehouse, direction: Move) -> usize {
    rows_of_boxes(warehouse, direction).collect::<BTreeSet<_>>().len()
}
