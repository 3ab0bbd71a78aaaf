//! The parts that can be wired to the chip, a folder each.
//!
//! In a folder, `mod.rs` has the part's signals, its keys in a board file and its wiring advice,
//! and `model.rs` the real part, by which a circuit that works it is judged.

pub mod buzzer;
pub mod charlieplex;
pub mod contacts;
pub mod digits;
pub mod kit;
pub mod lamps;
pub mod lcd;
pub mod matrix;
pub mod potentiometer;
pub mod serial;
pub mod status_lamp;
pub mod vga;

use kit::Kind;

/// Every peripheral, in the order of the wiring table, with its name and its driver's size.
pub const ALL: &[Kind] = &[
    Kind::of::<contacts::Contacts>(contacts::NAME, 0),
    Kind::of::<lamps::Lamps>(lamps::NAME, 0),
    Kind::of::<status_lamp::StatusLed>(status_lamp::NAME, 40),
    Kind::of::<digits::Digits>(digits::NAME, 70),
    Kind::of::<vga::Screen>(vga::NAME, 300),
    Kind::of::<buzzer::Piezo>("buzzer", 50),
    Kind::of::<charlieplex::Nodes>("charlieplex", 70),
    Kind::of::<matrix::LedPanel>("matrix", 70),
    Kind::of::<lcd::TextDisplay>("lcd", 150),
    Kind::of::<potentiometer::Knob>("potentiometer", 60),
    Kind::of::<serial::SerialPort>(serial::NAME, 290),
];
