//! Running a game. The engines at the pins and the scripts are the flow's.

pub(crate) mod game_engine;
pub(crate) mod rust_engine;
mod serial_pace;
pub(crate) mod sweep;
pub(crate) mod tick_rule;

pub(crate) use icecade_flow::sim::*;
