//! The layout of the buttons and the switches.

use icecade_hdl::prelude::*;

pub(crate) use crate::panel::control::{
    BUTTONS, GAME_SWITCHES, KNOB_SOURCE_SWITCH, KNOB_SWITCH, PADS, RESET, SELECT, SWITCHES,
};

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
