//! Inputs to read and files to write, named on the command line or temporary.

pub mod cleanup;
pub mod links;
pub mod mirror;
pub mod output;
pub mod pipe;
pub mod playback;
pub mod reading;
pub mod scratch;
pub mod source;
pub mod stored;
