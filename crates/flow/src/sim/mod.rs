//! Running a circuit: the engines at the pins, scripts, and the files that a run writes.

pub mod alone;
pub mod drawing;
pub mod engine;
pub mod output_file;
pub mod overwriting;
pub mod pins;
pub mod progress;
pub mod script;
pub mod wav;
