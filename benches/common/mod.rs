//! What the suite and the race share.

pub mod baseline;
pub mod workloads;
