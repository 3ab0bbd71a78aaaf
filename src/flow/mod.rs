//! From a design to a board: board files, tools, building, reports and flashing.

pub(crate) mod bitstream;
pub(crate) mod board;
pub(crate) mod build;
pub(crate) mod cache;
mod disk;
pub(crate) mod flash;
pub(crate) mod payload;
pub(crate) mod pcf;
pub(crate) mod quartus;
pub(crate) mod side_by_side;
pub(crate) mod tools;
pub(crate) mod verilog;
pub(crate) mod wiring;
