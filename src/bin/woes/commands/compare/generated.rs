//! Seeded inputs that favour hard pushes.
//!
//! The maps are square and walled, as real ones are, but small and crowded. The robot wanders at
//! random, which staggers part 2's boxes, and seldom passes up a push that would fan out.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use warehouse_woes::{
    Generator, Input, Move, Options, Part, Recipe, Shape, Tile, Warehouse, parse,
};

use super::case::{Case, deciding_tiles};

pub fn cases(seed: u64) -> impl Iterator<Item = Case> {
    let mut dice = Pcg64Mcg::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let mut case = map(&mut dice);
        let mut warehouse = case.after(Part::Two, 0);
        let mut blocked = None;
        for _ in 0..4 * case.size().0.pow(2) {
            let hard =
                |&direction: &Move| blocked != Some(direction) && fans_out(&warehouse, direction);
            let hard =
                [Move::Up, Move::Down].into_iter().find(hard).filter(|_| dice.next_u32() % 4 > 0);
            let direction = hard.unwrap_or(Move::ALL[dice.next_u32() as usize % 4]);
            blocked = (!warehouse.step(direction)).then_some(direction);
            case.moves.push(direction);
        }
        case
    })
}

fn map(dice: &mut Pcg64Mcg) -> Case {
    let mut between = |least: u32, most: u32| least + dice.next_u32() % (most - least + 1);
    let mut recipe = Recipe::default();
    let side = between(10, 24).into();
    recipe.shape = Shape::Random { walls: between(0, 8).into(), boxes: between(30, 45).into() };
    (recipe.rows, recipe.columns, recipe.moves, recipe.seed) = (side, side, 0, dice.next_u64());
    let mut text = Vec::new();
    Generator::new(recipe)
        .expect("the recipe is possible")
        .write_to(&mut text)
        .expect("memory takes it");
    let puzzle = parse(Input::from_bytes(&text), &Options::default()).expect("the map is valid");
    Case::new(&puzzle.warehouse, Vec::new())
}

/// Whether a move meets two boxes side by side.
fn fans_out(warehouse: &Warehouse, direction: Move) -> bool {
    let lefts = deciding_tiles(warehouse, direction)
        .into_iter()
        .filter(|&position| warehouse.tile(position) == Some(Tile::BoxLeft));
    !lefts.is_sorted_by(|above, below| above.row < below.row)
}
