//! The oracle that tests, benchmarks and fuzz targets share: a plain parser and a plain simulator,
//! and the checks that the crate agrees with them.

// Each of the crates that include this module uses a part of it.
#![allow(dead_code)]

pub mod agree;
pub mod parser;
pub mod repeats;
pub mod replay;
pub mod simulator;
pub mod sizes;
pub mod sketch;
pub mod trial;
pub mod watch;
