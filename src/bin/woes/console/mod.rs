//! What passes between the user and the program: the values of flags come in, and maps, progress
//! and messages go out.

pub mod crop;
pub mod escape;
pub mod failure;
pub mod pipe;
pub mod progress;
pub mod report;
pub mod screen;
pub mod shell;
pub mod status;
pub mod values;
pub mod view;
