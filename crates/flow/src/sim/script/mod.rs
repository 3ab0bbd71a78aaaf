//! The script language: one command a line, read and obeyed in constant memory.

mod command;
mod expect;
mod grader;
mod heading;
mod reader;
mod runner;
#[cfg(test)]
mod tests;
mod words;

pub use command::{Command, PRESS_HALF_MS};
pub use grader::Grader;
pub use heading::{board_heading, recording_heading};
pub use reader::Script;
pub use runner::{Format, Runner};
