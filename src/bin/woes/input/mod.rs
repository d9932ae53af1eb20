//! The input that the command line names: opening it, and running the library over it.

#[cfg(unix)]
pub mod bus_error;
pub mod playback;
pub mod reading;
pub mod source;
pub mod stored;
