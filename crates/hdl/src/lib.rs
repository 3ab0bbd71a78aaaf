//! A circuit in motion: its netlist, the simulator, the parts and the testbenches. It knows no game and no board.
//!
//! This crate is optimized in every profile. What runs only once for a circuit is in `icecade-printer`, and is re-exported here.

// The code that `#[kernel]` writes names its support so.
extern crate self as icecade;

pub mod circuit;
pub mod netlist;
pub mod parts;
mod ports;
pub mod prelude;
mod signals;
pub mod testing;
pub mod waveform;

pub use icecade_printer::*;
pub use ports::{PortWords, visit_ports};
#[doc(hidden)]
pub use support as __kernel;
