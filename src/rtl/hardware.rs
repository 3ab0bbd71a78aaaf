//! What a board offers the console: its clock rate, and which drivers are wanted.

/// The drivers to build. One that is left out costs no cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hardware {
    /// The rate of the clock that the console runs on, after any divider.
    pub(crate) clock_hz: u32,
    /// Some contact has no resistor, and needs the emulated pull-down.
    pub(crate) pull_downs: bool,
    /// The digits of the multiplexed display: 0, 4 or 6.
    pub(crate) digits: usize,
    pub(crate) status_lamp: bool,
    pub(crate) vga: bool,
    pub(crate) buzzer: bool,
    pub(crate) matrix: Option<MatrixOrder>,
    pub(crate) lcd: Option<LcdAddress>,
    pub(crate) potentiometer: bool,
    pub(crate) uart_tx: bool,
    /// With `uart_tx`, this adds the link to a host.
    pub(crate) uart_rx: bool,
}

/// The order of the LEDs along a matrix's data line, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MatrixOrder {
    /// Every row runs from left to right.
    Straight,
    /// Rows 1, 3, 5 and 7 run from right to left.
    Zigzag,
}

/// Where the LCD's backpack answers on the I2C bus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LcdAddress {
    /// Try 0x20 to 0x27 and 0x38 to 0x3F.
    Search,
    Fixed(u8),
}
