//! Running a design: the engines, scripts, and models of the parts on a board.

pub(crate) mod control;
pub(crate) mod panel;
pub(crate) mod rust_engine;
