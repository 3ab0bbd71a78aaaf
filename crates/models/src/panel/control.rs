//! What a player can do.

/// In the order of their bits. The first four are the pads, in the order of their lamps.
pub const BUTTON_NAMES: [&str; BUTTONS] = ["left", "up", "down", "right", "select", "reset"];
pub const PADS: usize = 4;
pub const SELECT: usize = 4;
pub const RESET: usize = 5;
pub const BUTTONS: usize = 6;

/// The games' own switches come first.
pub const GAME_SWITCHES: usize = 10;
/// This switch and the next are the knob's level less one.
pub const KNOB_SWITCH: usize = GAME_SWITCHES;
/// This one hands the knob to the potentiometer.
pub const KNOB_SOURCE_SWITCH: usize = KNOB_SWITCH + 2;
pub const SWITCHES: usize = KNOB_SOURCE_SWITCH + 1;

/// The ten switches are numbered from 0.
pub const SWITCH_COUNT: usize = GAME_SWITCHES;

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
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [
        Self::Left,
        Self::Up,
        Self::Down,
        Self::Right,
        Self::Select,
        Self::Reset,
    ];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        BUTTON_NAMES[self as usize]
    }
}

/// One change to the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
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
pub struct Controls {
    /// One bit for each of `Button::ALL`.
    pub buttons: u8,
    pub switches: u16,
    pub knob_level: u8,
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
    pub fn is_down(self, button: Button) -> bool {
        self.buttons >> button as u8 & 1 == 1
    }

    pub fn is_on(self, switch: usize) -> bool {
        self.switches >> switch & 1 == 1
    }

    pub fn apply(&mut self, control: Control) {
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
