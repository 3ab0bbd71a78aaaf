//! Small blocks that games and drivers are built from.

pub(crate) mod beeper;
pub(crate) mod bounce_filter;
pub(crate) mod clock_rate;
pub(crate) mod constant;
pub(crate) mod debouncer;
pub(crate) mod decimal_counter;
pub(crate) mod decoder;
pub(crate) mod digit_scanner;
pub(crate) mod divider;
pub(crate) mod lfsr;
pub(crate) mod memory;
pub(crate) mod pads;
pub(crate) mod score;
pub(crate) mod sequencer;
pub(crate) mod synchronizer;
pub(crate) mod timer;
pub(crate) mod tiny_text;
pub(crate) mod wheel;
