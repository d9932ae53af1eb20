//! Temporary files and folders, and their removal however the program ends.

pub mod cleanup;
pub mod scratch;
