//! The buttons, as a game sees them.

use icecade_hdl::prelude::*;

/// The five buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Buttons {
    /// The red pad.
    pub left: bool,
    /// The yellow pad.
    pub up: bool,
    /// The green pad.
    pub down: bool,
    /// The blue pad.
    pub right: bool,
    /// The fifth button, which has no lamp.
    pub select: bool,
    /// The four pads again, in the order of the lamps.
    pub pads: Bits<4>,
}
