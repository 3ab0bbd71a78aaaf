//! A board, as its file in `constraints/` describes it.

use crate::rtl::hardware::Hardware;

/// A checked board file.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) name: String,
    /// The rate at the clock pin, before any divider.
    pub(crate) oscillator_hz: u32,
    pub(crate) hardware: Hardware,
    pub(crate) pins: Vec<Pin>,
}

/// One ball of the chip, and one single-bit port of the module `top`.
#[derive(Clone, Debug)]
pub(crate) struct Pin {
    pub(crate) role: Role,
    /// The port's name, such as `button_left`, `switch_3` or `lamp_0_2`.
    pub(crate) port: String,
    pub(crate) ball: String,
    pub(crate) active_low: bool,
    pub(crate) pull: Pull,
}

/// What is wired to a pin. Several pins may share one `Lamp`, or `Status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Clock,
    /// 0 to 5: left, up, down, right, select, reset.
    Button(usize),
    /// 0 to 9 are the games'. 11 and 10 are the knob's level less one, unless 12 is on.
    Switch(usize),
    /// 0 is the leftmost, red.
    Lamp(usize),
    Status,
    /// 0 to 6 are a to g; 7 is the decimal point, which stays dark.
    Segment(usize),
    /// 0 is the rightmost.
    Digit(usize),
    VgaRed,
    VgaGreen,
    VgaBlue,
    VgaHsync,
    VgaVsync,
    Buzzer,
    Matrix,
    LcdSda,
    LcdScl,
    Potentiometer,
    /// Into the chip.
    UartRx,
    /// Out of the chip.
    UartTx,
}

/// What gives an open contact its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pull {
    /// A resistor on the board, or the pin is no contact.
    External,
    /// The chip's own pull-up.
    Up,
    /// Nothing: the pin floats, and the console drains it now and then.
    EmulatedDown,
}
