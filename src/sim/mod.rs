//! Running a design: the engines, scripts, and models of the parts on a board.

pub(crate) mod control;
pub(crate) mod drawing;
pub(crate) mod engine;
pub(crate) mod models;
pub(crate) mod output_file;
pub(crate) mod panel;
pub(crate) mod picture;
pub(crate) mod pins;
pub(crate) mod progress;
pub(crate) mod rust_engine;
pub(crate) mod script;
pub(crate) mod stepping;
pub(crate) mod vcd;
pub(crate) mod wav;
