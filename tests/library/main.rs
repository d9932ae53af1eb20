//! The library through its public API, beside the reference.

#[path = "../reference/mod.rs"]
mod reference;

mod api;
mod bands;
#[cfg(unix)]
mod changing_files;
mod forms;
mod gates;
mod generate;
mod laps;
mod limits;
mod many;
mod moves;
mod parser;
mod runs;
mod settling;
mod shortcuts;
mod simulation;
mod strategies;
mod table;
mod traits;
