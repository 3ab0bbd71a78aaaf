//! From a design to a board: board files, tools, building, reports and flashing.

pub(crate) mod board;
