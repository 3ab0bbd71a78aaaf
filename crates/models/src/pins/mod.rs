//! Where a chip meets the parts round it: all that runs at each change of a pin.

pub mod faults;
pub mod flat_top;
pub mod netlist_chip;
mod past;
pub mod silicon;
pub mod surroundings;
pub mod waveform;
