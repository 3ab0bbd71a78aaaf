//! The drivers, block by block, judged by the models of the real parts.
//!
//! To save time, a test skips the cycles between two steps or two sweeps where a driver ignores them.

mod buzzer;
mod charlieplex;
mod console;
mod four_buttons;
mod i2c;
mod lcd;
mod link;
mod matrix;
mod potentiometer;
mod selftest;
mod serial;
mod seven_segment;
mod status_lamp;
mod stimulus;
mod uart;
mod vga;
