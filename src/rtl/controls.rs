//! The layout of the buttons and the switches.

use icecade_macros::LogicStruct;
use rust_hdl::prelude::*;

/// In the order of their bits. The first four are the pads, in the order of their lamps.
pub(crate) const BUTTON_NAMES: [&str; BUTTONS] = ["left", "up", "down", "right", "select", "reset"];
pub(crate) const PADS: usize = 4;
pub(crate) const SELECT: usize = 4;
pub(crate) const RESET: usize = 5;
pub(crate) const BUTTONS: usize = 6;

/// The games' own switches come first.
pub(crate) const GAME_SWITCHES: usize = 10;
/// This switch and the next are the knob's level less one.
pub(crate) const KNOB_SWITCH: usize = GAME_SWITCHES;
/// This one hands the knob to the potentiometer.
pub(crate) const KNOB_SOURCE_SWITCH: usize = KNOB_SWITCH + 2;
pub(crate) const SWITCHES: usize = KNOB_SOURCE_SWITCH + 1;

pub(crate) const LOW_SWITCHES: usize = 7;

/// The controls of a host on the serial link. All zeros, unless one is linked.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct HostControls {
    pub(crate) buttons: Bits<BUTTONS>,
    /// The link carries seven bits a byte, so the switches come in two parts.
    pub(crate) low_switches: Bits<LOW_SWITCHES>,
    pub(crate) high_switches: Bits<3>,
    /// The level less one.
    pub(crate) knob: Bits<2>,
    pub(crate) linked: bool,
}
