//! One pin of a board, and the signals that a pin can carry.

/// One ball of the chip, and one single-bit port of the module `top`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pin {
    pub(crate) role: Role,
    /// The port's name, such as `button_left`, `switch_3` or `lamp_red_2`.
    pub(crate) port: String,
    pub(crate) ball: String,
    /// The pin of the board's connector that leads to the ball.
    pub(crate) header: Option<String>,
    /// The part that is already soldered to it, if there is nothing to wire.
    pub(crate) fitted: Option<String>,
    pub(crate) active_low: bool,
    pub(crate) pull: Pull,
}

/// What is wired to a pin. Several pins may share one `Lamp`, or `Status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// Who drives a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
    /// The chip pulls it low or lets go, and never drives it high.
    OpenDrain,
}

impl Pin {
    pub(crate) fn direction(&self) -> Direction {
        match self.pull {
            Pull::EmulatedDown => Direction::OpenDrain,
            Pull::External | Pull::Up => self.role.direction(),
        }
    }
}

impl Role {
    pub(crate) const BUTTONS: [&str; 6] = ["left", "up", "down", "right", "select", "reset"];
    pub(crate) const LAMPS: [&str; 4] = ["red", "yellow", "green", "blue"];
    pub(crate) const SEGMENTS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "dp"];
    pub(crate) const DECIMAL_POINT: Self = Self::Segment(7);
    pub(crate) const SWITCHES: usize = 13;
    /// The switch that hands the knob to the potentiometer.
    pub(crate) const KNOB_SOURCE: Self = Self::Switch(12);
    pub(crate) const DIGITS: usize = 6;
    pub(crate) const VGA: [Self; 5] = [
        Self::VgaRed,
        Self::VgaGreen,
        Self::VgaBlue,
        Self::VgaHsync,
        Self::VgaVsync,
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [
            Self::Clock,
            Self::Status,
            Self::Buzzer,
            Self::Matrix,
            Self::Potentiometer,
        ]
        .into_iter()
        .chain([Self::LcdSda, Self::LcdScl, Self::UartRx, Self::UartTx])
        .chain(Self::VGA)
        .chain((0..Self::BUTTONS.len()).map(Self::Button))
        .chain((0..Self::SWITCHES).map(Self::Switch))
        .chain((0..Self::LAMPS.len()).map(Self::Lamp))
        .chain((0..Self::SEGMENTS.len()).map(Self::Segment))
        .chain((0..Self::DIGITS).map(Self::Digit))
    }

    /// The signal's key in a board file.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Clock => "clock".into(),
            Self::Button(index) => format!("button_{}", Self::BUTTONS[index]),
            Self::Switch(index) => format!("switch_{index}"),
            Self::Lamp(index) => format!("lamp_{}", Self::LAMPS[index]),
            Self::Status => "status".into(),
            Self::Segment(index) => format!("segment_{}", Self::SEGMENTS[index]),
            Self::Digit(index) => format!("digit_{index}"),
            Self::VgaRed => "vga_red".into(),
            Self::VgaGreen => "vga_green".into(),
            Self::VgaBlue => "vga_blue".into(),
            Self::VgaHsync => "vga_hsync".into(),
            Self::VgaVsync => "vga_vsync".into(),
            Self::Buzzer => "buzzer".into(),
            Self::Matrix => "matrix".into(),
            Self::LcdSda => "lcd_sda".into(),
            Self::LcdScl => "lcd_scl".into(),
            Self::Potentiometer => "potentiometer".into(),
            Self::UartRx => "uart_rx".into(),
            Self::UartTx => "uart_tx".into(),
        }
    }

    pub(crate) fn direction(self) -> Direction {
        match self {
            Self::Clock | Self::Button(_) | Self::Switch(_) | Self::UartRx => Direction::In,
            Self::LcdSda | Self::LcdScl | Self::Potentiometer => Direction::OpenDrain,
            _ => Direction::Out,
        }
    }

    pub(crate) fn is_contact(self) -> bool {
        matches!(self, Self::Button(_) | Self::Switch(_))
    }

    pub(crate) fn is_lamp(self) -> bool {
        matches!(self, Self::Lamp(_) | Self::Status)
    }
}
