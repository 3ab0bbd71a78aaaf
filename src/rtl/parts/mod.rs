//! Small blocks that games and drivers are built from.

pub(crate) mod beeper;
#[cfg(feature = "games")]
pub(crate) mod decoder;
pub(crate) mod pads;
pub(crate) mod score;
pub(crate) mod sequencer;
pub(crate) mod tiny_text;
