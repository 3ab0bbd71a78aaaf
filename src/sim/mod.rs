//! Running a design: the engines, scripts, and the files that a run writes.

pub(crate) mod drawing;
pub(crate) mod engine;
pub(crate) mod output_file;
pub(crate) mod overwriting;
pub(crate) mod pins;
pub(crate) mod progress;
pub(crate) mod rust_engine;
pub(crate) mod script;
mod serial_pace;
pub(crate) mod tick_rule;
pub(crate) mod vcd;
pub(crate) mod wav;
