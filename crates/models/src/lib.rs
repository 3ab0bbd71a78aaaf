//! The parts round the chip: what a board file says of each, and the model that stands in for it.
//!
//! The models run at every change of a pin, so this crate is optimized in every profile, and the flow need not be.

pub mod panel;
pub mod peripherals;
pub mod pins;
pub mod spelling;
pub mod toml_fields;
