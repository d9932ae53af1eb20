//! Seeded inputs that favour hard pushes.
//!
//! Most maps are small and crowded. The robot wanders at random, which staggers part 2's boxes, and
//! seldom passes up a push that would fan out. The last tenth are large: by turns one with long
//! chains, and one with as many moves as a real input.

use std::collections::BTreeSet;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use warehouse_woes::{
    Generator, Input, Move, Options, Part, Position, Recipe, Shape, Tile, Warehouse, parse,
};

use super::case::{Case, deciding_tiles, faces_a_box};

/// The highest stack that is ever pushed. Many correct solvers take exponential time in it.
const HIGHEST_STACK: usize = 12;
/// The side and the moves of a real input. Some correct solvers have no room for more.
const REAL_SIDE: usize = 50;
const REAL_MOVES: usize = 20_000;
/// Boxes in the shortest of the long chains.
const LONG_CHAIN: usize = 21;

/// With `oblong`, two in three of the small maps are wider than tall or the reverse.
pub fn cases(count: u64, seed: u64, oblong: bool) -> impl Iterator<Item = Case> {
    let mut dice = Dice(Pcg64Mcg::seed_from_u64(seed));
    let small = if count < 10 { count } else { count - (count / 10).max(2) };
    (0..count).map(move |number| match number.checked_sub(small).map(|large| large % 2) {
        Some(0) => long_chains(&mut dice),
        Some(_) => many_moves(&mut dice),
        None => {
            let side = dice.between(10, 24);
            let (rows, columns) = match number % 3 {
                1 if oblong => (dice.between(5, side - 3), side),
                2 if oblong => (side, dice.between(5, side - 3)),
                _ => (side, side),
            };
            wander(crowded((rows, columns), &mut dice), 4 * rows * columns, |_| true, &mut dice)
        }
    })
}

struct Dice(Pcg64Mcg);

impl Dice {
    fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.0.next_u32() as usize % (most - least + 1)
    }
}

/// A map with no moves yet.
fn crowded((rows, columns): (usize, usize), dice: &mut Dice) -> Case {
    let (mut recipe, mut text) = (Recipe::default(), Vec::new());
    let (walls, boxes) = (dice.between(0, 8) as f64, dice.between(30, 45) as f64);
    (recipe.rows, recipe.columns, recipe.moves) = (rows as u64, columns as u64, 0);
    (recipe.shape, recipe.seed) = (Shape::Random { walls, boxes }, dice.0.next_u64());
    let generator = Generator::new(recipe).expect("the recipe is possible");
    generator.write_to(&mut text).expect("memory takes it");
    let puzzle = parse(Input::from_bytes(&text), &Options::default()).expect("the map is valid");
    Case::new(&puzzle.warehouse, Vec::new())
}

/// The robot pushes one chain to the right wall, and then another to the left.
///
/// ```text
/// #@OOOOOO..#
/// #.........#
/// #...OOOOO.#
/// ```
fn long_chains(dice: &mut Dice) -> Case {
    let side = dice.between(LONG_CHAIN + 9, REAL_SIDE);
    let (mut case, top) = (crowded((side, side), dice), dice.between(1, side - 4));
    let [upper, lower] = [(); 2].map(|()| dice.between(LONG_CHAIN, side - 5));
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
    wander(case, 1000, |_| true, dice)
}

/// The map is small, since some solvers look at every box on every move. Only the end of each
/// thousand moves may push, so that its boxes are still loose at the end.
fn many_moves(dice: &mut Dice) -> Case {
    wander(crowded((16, 16), dice), REAL_MOVES, |done| done % 1000 >= 950, dice)
}

/// Adds moves until there are `count`. Where it may not push, the robot goes round boxes if it can.
fn wander(mut case: Case, count: usize, may_push: fn(usize) -> bool, dice: &mut Dice) -> Case {
    cut_high_stacks(&mut case);
    let [mut narrow, mut wide] = [Part::One, Part::Two].map(|it| case.after(it, case.moves.len()));
    let mut blocked = None;
    while case.moves.len() < count {
        let is_hard = |&direction: &Move| blocked != Some(direction) && fans_out(&wide, direction);
        let hard = [Move::Up, Move::Down].into_iter().find(is_hard);
        let hard = hard.filter(|_| dice.between(0, 3) > 0);
        let direction = hard.unwrap_or(Move::ALL[dice.between(0, 3)]);
        let meets_a_box = |direction| [&narrow, &wide].iter().any(|it| faces_a_box(it, direction));
        let is_allowed = may_push(case.moves.len())
            || !meets_a_box(direction)
            || Move::ALL.into_iter().all(meets_a_box);
        let is_low = |warehouse| stack_height(warehouse, direction) <= HIGHEST_STACK;
        if is_allowed && is_low(&narrow) && is_low(&wide) {
            narrow.step(direction);
            blocked = (!wide.step(direction)).then_some(direction);
            case.moves.push(direction);
        }
    }
    case
}

fn cut_high_stacks(case: &mut Case) {
    let mut heights = vec![0; case.size().1];
    for position in case.positions() {
        let height = &mut heights[position.column];
        *height = if case[position] == Tile::Box { *height + 1 } else { 0 };
        if *height > HIGHEST_STACK {
            (case[position], *height) = (Tile::Floor, 0);
        }
    }
}

/// The row of each box that a move meets, from the top.
fn rows_of_boxes(warehouse: &Warehouse, direction: Move) -> impl Iterator<Item = usize> {
    let is_box = |&it: &Position| matches!(warehouse.tile(it), Some(Tile::Box | Tile::BoxLeft));
    deciding_tiles(warehouse, direction).into_iter().filter(is_box).map(|position| position.row)
}

/// Whether a move meets two boxes side by side.
fn fans_out(warehouse: &Warehouse, direction: Move) -> bool {
    !rows_of_boxes(warehouse, direction).is_sorted_by(|above, below| above < below)
}

fn stack_height(warehouse: &Warehouse, direction: Move) -> usize {
    rows_of_boxes(warehouse, direction).collect::<BTreeSet<_>>().len()
}
