//! Seeded inputs of any size, written in a constant amount of memory.
//!
//! The bytes that a [`Recipe`] gives are a promise: the same on every platform and in every
//! release. `tests/library/generate.rs` pins them. Add a shape rather than change one.

mod dice;
mod shapes;
mod writer;

use std::io::{self, Write};

use dice::Dice;
use writer::Writer;

/// What to generate. The default is like a real puzzle input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The map's height, outer wall included.
    pub rows: u64,
    /// The map's width, outer wall included.
    pub columns: u64,
    /// The number of moves.
    pub moves: u64,
    /// Picks one input among those of this size and shape.
    pub seed: u64,
    /// What the map looks like.
    pub shape: Shape,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { rows: 50, columns: 50, moves: 20_000, seed: 0, shape: Shape::default() }
    }
}

/// What a generated map looks like, and the moves that suit it.
///
/// In a corridor, a pyramid and a hollow V, the moves are random once the boxes have reached the
/// far wall. The pyramid and the V are built for part 2, where a box is two tiles wide and can push
/// two others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Scattered walls and boxes, the robot in the middle, and random moves.
    Random {
        /// The percentage of inner tiles that are walls.
        walls: f64,
        /// The percentage of inner tiles that are boxes.
        boxes: f64,
    },
    /// One straight line of boxes along the map's longer side, pushed to the far end.
    Corridor,
    /// Rows of boxes that the robot staggers, so that in part 2 it pushes them all as one pyramid.
    Pyramid,
    /// A column of boxes against a wall, which the robot tries to push again and again. One other
    /// box could still be pushed, so a solver cannot tell that the sum is final.
    Shaft,
    /// An open map, and moves that keep each direction for up to a tenth of the map's side.
    Runs,
    /// A thinly filled map, with the robot going down one column and up the next.
    Sweep,
    /// Two thin arms of boxes that the robot staggers, so that in part 2 it pushes them as one V by
    /// its tip.
    Hollow,
}

impl Default for Shape {
    /// Random, with the 7% walls and 26% boxes of real inputs.
    fn default() -> Self {
        Self::Random { walls: 7.0, boxes: 26.0 }
    }
}

/// Why a [`Recipe`] cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The map is too small for the shape. The numbers are the fewest rows and columns it needs.
    #[error("this shape needs a size of at least {0}x{1}, outer wall included")]
    TooSmall(u64, u64),
    /// The text would not fit in any file.
    #[error("the input would be longer than 2^63 bytes")]
    TooLarge,
    /// The percentages of walls and boxes are impossible.
    #[error("walls and boxes must each be 0% or more, and together at most 100%")]
    Percentages,
}

/// A checked [`Recipe`], ready to be written.
///
/// Through a pipe, an input with any number of moves can be solved with no file:
///
/// ```
/// use warehouse_woes::{Generator, Input, Options, Recipe, solve};
///
/// let mut recipe = Recipe::default();
/// recipe.rows = 100;
/// recipe.columns = 200;
/// recipe.moves = 5_000_000;
/// let generator = Generator::new(recipe)?;
/// let (reader, writer) = std::io::pipe()?;
/// let writing = std::thread::spawn(move || generator.write_to(writer));
/// let solution = solve(Input::from_reader(reader), &Options::default())?;
/// writing.join().unwrap()?;
/// assert_eq!(solution.moves, 5_000_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    bytes: u64,
}

impl Generator {
    /// Checks that the recipe can be followed.
    pub fn new(recipe: Recipe) -> Result<Self, RecipeError> {
        let (rows, columns) = match recipe.shape {
            Shape::Random { walls, boxes } => {
                let possible = walls >= 0.0 && boxes >= 0.0 && walls + boxes <= 100.0;
                possible.then_some((3, 3)).ok_or(RecipeError::Percentages)?
            }
            Shape::Corridor if recipe.rows > recipe.columns => (5, 3),
            Shape::Corridor => (3, 5),
            Shape::Pyramid => (5, 5),
            Shape::Shaft => (7, 7),
            Shape::Runs => (3, 3),
            Shape::Sweep => (4, 4),
            Shape::Hollow => (6, 7),
        };
        if recipe.rows < rows || recipe.columns < columns {
            return Err(RecipeError::TooSmall(rows, columns));
        }
        let map = u128::from(recipe.rows) * (u128::from(recipe.columns) + 1);
        let moves = u128::from(recipe.moves) + u128::from(recipe.moves.div_ceil(writer::LINE));
        let bytes = i64::try_from(map.saturating_add(1 + moves)).or(Err(RecipeError::TooLarge))?;
        Ok(Self { recipe, bytes: bytes as u64 })
    }

    /// How many bytes [`Generator::write_to`] writes.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Writes the input. `out` needs no buffer of its own.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        let Recipe { rows, columns, moves, seed, shape } = self.recipe;
        let mut writer = Writer::new(&mut out, rows, columns, moves);
        let mut dice = Dice::new(seed);
        match shape {
            Shape::Random { walls, boxes } => shapes::random(&mut writer, &mut dice, walls, boxes),
            Shape::Corridor => shapes::corridor(&mut writer, &mut dice),
            Shape::Pyramid => shapes::pyramid(&mut writer, &mut dice),
            Shape::Shaft => shapes::shaft(&mut writer, &mut dice),
            Shape::Runs => shapes::runs(&mut writer, &mut dice),
            Shape::Sweep => shapes::sweep(&mut writer, &mut dice),
            Shape::Hollow => shapes::hollow(&mut writer, &mut dice),
        }?;
        writer.finish(|moves| dice.moves(moves))
    }
}
