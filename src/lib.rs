//! A robot follows a list of moves through a warehouse and pushes boxes (Advent of Code 2024,
//! day 15). This crate says where the boxes end up: exactly, at any size, in memory that does not
//! grow with the moves.
//!
//! ```text
//! file ── memmap2 ──┐                         ┌─ moves ─▶ narrow grid ─▶ part 1
//!                   ├─ window of bytes ─ nom ─┤        rayon::join
//! pipe ── read ─────┘                         └─ moves ─▶ wide grid ───▶ part 2
//! ```
//!
//! # Solve
//!
//! An [`Input`] is a path, a byte slice or a reader. [`solve`] gives both sums.
//!
//! ```
//! use warehouse_woes::{Input, Options, solve};
//!
//! let input = Input::from_bytes(b"######\n#@O..#\n######\n\n>>>\n");
//! let solution = solve(input, &Options::default())?;
//! assert_eq!((solution.part1, solution.part2), (Some(104), Some(106)));
//! # Ok::<(), warehouse_woes::Error>(())
//! ```
//!
//! # Step
//!
//! [`parse`] reads the map into a [`Warehouse`] and leaves the moves to be read by the block.
//!
//! ```
//! use warehouse_woes::{Input, Move, Options, parse};
//!
//! let mut puzzle = parse(Input::from_bytes(b"@O...\n\n>>"), &Options::default())?;
//! while let Some(moves) = puzzle.moves.next_block()? {
//!     puzzle.warehouse.apply(moves);
//! }
//! assert_eq!(puzzle.warehouse.to_string(), "..@O.\n");
//! assert!(puzzle.warehouse.step(Move::Right));
//! assert_eq!(puzzle.warehouse.gps_sum(), 4);
//! # Ok::<(), warehouse_woes::Error>(())
//! ```
//!
//! # Threads and features
//!
//! Work runs on the current rayon pool, so `rayon::ThreadPool::install` sets the thread count. No
//! result depends on it. The default `cli` feature builds the `woes` command; the library is the
//! same with `default-features = false`.

mod error;
mod generate;
mod grid;
mod input;
mod moves;
mod options;
mod parse;
mod puzzle;
mod sim;
mod solve;
mod tile;
#[doc(hidden)]
pub mod tuning;

pub use error::{Error, ErrorKind, Place, Result};
pub use generate::{Generator, Recipe, RecipeError, Shape};
pub use input::Input;
pub use moves::{Move, MoveIter, Moves};
pub use options::{Options, Part};
pub use parse::MoveReader;
pub use puzzle::{Puzzle, parse};
pub use sim::Warehouse;
pub use solve::{Solution, check, solve, solve_many};
pub use tile::{Position, Tile};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
