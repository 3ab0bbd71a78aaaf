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

pub(crate) use command::{Command, PRESS_HALF_MS};
pub(crate) use grader::Grader;
pub(crate) use heading::recording_heading;
pub(crate) use reader::Script;
pub(crate) use runner::{Format, Runner};
