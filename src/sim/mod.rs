//! Running a game. The engines at the pins and the scripts are the flow's.

mod game_engine;
pub(crate) mod rust_engine;
mod serial_pace;
mod stepped;
pub(crate) mod sweep;

pub(crate) use icecade_flow::sim::*;
