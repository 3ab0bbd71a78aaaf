//! From a circuit to a board: board files, the parts round the chip, scripts, tools, building and flashing. It knows no game.

pub mod bitstream;
pub mod board;
pub mod build;
pub mod cache;
mod disk;
pub mod flash;
pub mod imported;
#[cfg(test)]
mod mangle;
pub mod payload;
pub mod pcf;
pub mod proof;
pub mod quartus;
pub mod remark;
pub mod side_by_side;
pub mod sim;
pub mod system;
pub mod text_file;
pub mod tools;
pub mod verilog;
pub mod wiring;
pub mod wrong_call;

use icecade_hdl as hdl;
pub use icecade_models::{panel, peripherals, spelling, toml_fields};
