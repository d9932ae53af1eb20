//! A robot follows a list of moves through a warehouse and pushes boxes (Advent of Code 2024,
//! day 15). This crate says where the boxes end up: exactly, at any size, in memory that does not
//! grow with the moves.
//!
//! ```text
//! file ── memmap2 ──┐                         ┌─ moves ─▶ narrow grid ─▶ part 1
//!                   ├─ bytes in memory ─ nom ─┤        rayon::join
//! pipe ── read ─────┘                         └─ moves ─▶ wide grid ───▶ part 2
//! ```
//!
//! # Solve
//!
//! An [`Input`] is a path, a byte slice or a reader. [`solve()`] gives the answer of each
//! part, which is a *GPS sum*: `100 × row + column`, added over the boxes. Part 1 runs the map as
//! it is written, with *narrow* boxes (`O`). Part 2 runs it at double width, where each box is
//! *wide* (`[]`).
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
//! [`solve_many`] solves many inputs in parallel, and reports them in order. [`check`] finds the
//! first mistake in an input's text, or else its size, and runs no move.
//!
//! # Watch
//!
//! A [`Simulation`] is what `solve` is built on. It can stop after any move and be looked at, with
//! the same speed and memory: for its sums, its pushes, its robot or its tiles.
//!
//! # Make your own moves
//!
//! A [`Warehouse`] holds one whole map, and takes any moves that you give it. [`parse()`]
//! reads the map of an input into one, and leaves the input's moves to be read a [block](Moves) at
//! a time.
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
//! # Threads
//!
//! Work runs on the current rayon pool, and no result depends on its size. To use a pool of your
//! own, make the [`Input`] inside the closure: it may hold a reader that cannot change threads.
//!
//! ```
//! use warehouse_woes::{Input, Options, solve};
//!
//! let text = b"@O...\n\n>>";
//! let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
//! let solution = pool.install(|| solve(Input::from_bytes(text), &Options::default()))?;
//! assert_eq!(solution.part1, Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `cli` | on | The `woes` command. The library is the same with `default-features = false`. |
//! | `arbitrary` | off | `ValidPuzzle`, an input for fuzzing another solver against [`solve()`]. |
//! | `counters` | off | Nothing for users. With it, our tests count which code paths they reach. |

#![cfg_attr(docsrs, feature(doc_cfg))]
// A number that is cut short gives a wrong answer. So each cast that could cut one says why it is
// safe.
#![warn(clippy::cast_possible_truncation)]

mod align;
mod cache;
mod compression;
mod count;
mod error;
mod generate;
mod grid;
mod input;
mod moves;
mod options;
mod parse;
mod puzzle;
mod sim;
mod simulation;
mod solution;
mod solve;
mod tile;
#[doc(hidden)]
pub mod tuning;
#[cfg(feature = "arbitrary")]
mod valid_puzzle;
mod vector;
mod warehouse;

pub use error::{Error, ErrorKind, Place, Result};
pub use generate::{Generator, Recipe, RecipeError, Shape};
pub use grid::TileCounts;
pub use input::Input;
pub use moves::{Move, MoveIter, Moves};
pub use options::{Options, Part};
pub use parse::MoveReader;
pub use puzzle::{Puzzle, parse};
pub use simulation::Simulation;
pub use solution::Solution;
pub use solve::{check, solve, solve_many};
pub use tile::{Position, Tile};
#[cfg(feature = "arbitrary")]
pub use valid_puzzle::ValidPuzzle;
pub use warehouse::Warehouse;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
