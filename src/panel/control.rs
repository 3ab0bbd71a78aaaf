//! What a player can do.

use crate::rtl::controls::{BUTTON_NAMES, GAME_SWITCHES};

/// The ten switches are numbered from 0.
pub(crate) const SWITCH_COUNT: usize = GAME_SWITCHES;

/// One of the six buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// The red pad, lamp 1.
    Left,
    /// The yellow pad, lamp 2.
    Up,
    /// The green pad, lamp 3.
    Down,
    /// The blue pad, lamp 4.
    Right,
    /// The centre button.
    Select,
    /// Restarts the game, and keeps its record.
    Reset,
}

impl Button {
    /// The four pads, in the order of their lamps.
    pub const PADS: [Self; 4] = [Self::Left, Self::Up, Self::Down, Self::Right];

    /// In the order of their bits in the circuit.
    pub(crate) const ALL: [Self; 6] = [
        Self::Left,
        Self::Up,
        Self::Down,
        Self::Right,
        Self::Select,
        Self::Reset,
    ];

    pub(crate) fn name(self) -> &'static str {
        BUTTON_NAMES[self as usize]
    }
}

/// One change to the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Button {
        button: Button,
        down: bool,
    },
    /// `index` is below `SWITCH_COUNT`.
    Switch {
        index: usize,
        on: bool,
    },
    /// `level` is 1 to 4.
    Knob {
        level: u8,
    },
}

/// Where all the controls stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Controls {
    /// One bit for each of `Button::ALL`.
    pub(crate) buttons: u8,
    pub(crate) switches: u16,
    pub(crate) knob_level: u8,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            buttons: 0,
            switches: 0,
            knob_level: 1,
        }
    }
}

impl Controls {
    pub(crate) fn is_down(self, button: Button) -> bool {
        self.buttons >> button as u8 & 1 == 1
    }

    pub(crate) fn is_on(self, switch: usize) -> bool {
        self.switches >> switch & 1 == 1
    }

    pub(crate) fn apply(&mut self, control: Control) {
        match control {
            Control::Button { button, down } => {
                let bit = button as u8;
                self.buttons = self.buttons & !(1 << bit) | u8::from(down) << bit;
            }
            Control::Switch { index, on } => {
                self.switches = self.switches & !(1 << index) | u16::from(on) << index;
            }
            Control::Knob { level } => self.knob_level = level,
        }
    }
}
