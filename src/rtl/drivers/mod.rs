//! From the panel to the pins, and from the pins to the controls.
//!
//! Every divider here is worked out from the clock rate, and a driver refuses a clock that cannot serve it.

pub(crate) mod buzzer;
pub(crate) mod i2c;
pub(crate) mod lcd;
pub(crate) mod link;
pub(crate) mod matrix;
pub(crate) mod potentiometer;
pub(crate) mod pull_down;
pub(crate) mod serial;
pub(crate) mod seven_segment;
pub(crate) mod status_lamp;
pub(crate) mod step_rate;
pub(crate) mod uart_rx;
pub(crate) mod uart_tx;
pub(crate) mod vga;
pub(crate) mod vga_timing;
