//! Starts a [`Rival`](super::Rival), and hands it an input: on standard input, as a path, or under
//! a fixed name in a [`ProjectCopy`].

mod args;
mod capture;
mod cargo;
mod copier;
mod copy;
mod environment;
mod launcher;
mod memory;
mod mirror;
mod named;
mod old_programs;
mod process;
mod redirect;
mod spelling;
mod timeout;
mod tree;

pub use args::Args;
pub use capture::Captured;
use copy::ProjectCopy;
pub use launcher::{Launcher, Limits};
pub use memory::release_freed_memory;
pub use process::{Cost, Stream, Transcript};
