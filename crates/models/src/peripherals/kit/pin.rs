//! One pin of a board, and the signals that a pin can carry.

/// One ball of the chip, and one single-bit port of the module `top`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub role: Role,
    /// The name of the peripheral that has this role.
    pub owner: &'static str,
    /// The port's name, such as `button_left`, `switch_3` or `lamp_red_2`.
    pub port: String,
    pub ball: String,
    /// The pin of the board's connector that leads to the ball.
    pub header: Option<String>,
    /// The part that is already soldered to it, if there is nothing to wire.
    pub fitted: Option<String>,
    pub active_low: bool,
    pub pull: Pull,
    /// The strength of the pull-up as nextpnr names it, such as `10K`, if the file chooses one.
    pub pull_resistor: Option<&'static str>,
}

/// A signal that a board file can list.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    /// Its key under `[pins]`.
    pub name: String,
    pub pad: Pad,
    pub count: Count,
    /// What `active` and `pull` are if the file does not say.
    pub usually_low: bool,
    pub usual_pull: Pull,
}

/// How many pins a signal takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    One,
    /// Any number, which all do the same.
    Several,
    /// Exactly so many, each on the next bit of the port.
    Bus(usize),
}

/// What a pin's pad does, and which bits of the circuit it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pad {
    /// The oscillator.
    Clock,
    /// A further clock for a plain circuit, which is at most so fast.
    OtherClock {
        hz: u32,
    },
    /// An input whose polarity and pull the board chooses.
    Contact(Tap),
    /// An output whose polarity the board chooses.
    Output(Tap),
    /// The same, and always off.
    Dark,
    /// The console's clock, inverted, so that its rise falls in the middle of the other outputs' cycle.
    ClockOut,
    /// The two ends of a serial line, whose levels are not the board's to choose.
    LineIn(Tap),
    LineOut(Tap),
    /// Pulled low or let go, and perhaps read.
    OpenDrain {
        low: Tap,
        level: Option<Tap>,
    },
    /// Driven either way or let go, and read.
    Tristate {
        drives: Tap,
        high: Tap,
        level: Tap,
    },
    /// It belongs to no peripheral, and only a plain circuit meets it. One that may go both ways takes
    /// its direction from the circuit's ports.
    Plain(Direction),
}

/// One bit of a port of the peripheral's driver, or else of the console.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub port: &'static str,
    pub bit: usize,
}

/// What gives an open contact its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pull {
    /// A resistor on the board, or the pin is no contact.
    External,
    /// The chip's own pull-up.
    Up,
    /// Nothing: the pin floats, and `top` drains it now and then.
    EmulatedDown,
}

/// Who drives a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    /// The chip drives it at times, and else lets go.
    Both,
}

impl Pad {
    /// A plain pin that a circuit only reads. The virtual board works it as it does a button.
    pub const EXTRA_INPUT: Self = Self::Contact(Tap::of("extra"));
}

impl Pin {
    pub fn is(&self, signal: &str) -> bool {
        self.role.name == signal
    }

    pub fn is_clock(&self) -> bool {
        self.role.pad == Pad::Clock
    }

    pub fn other_clock_hz(&self) -> Option<u32> {
        match self.role.pad {
            Pad::OtherClock { hz } => Some(hz),
            _ => None,
        }
    }

    pub fn direction(&self) -> Direction {
        match self.role.pad {
            Pad::Contact(_) if self.pull == Pull::EmulatedDown => Direction::Both,
            Pad::Clock | Pad::OtherClock { .. } | Pad::Contact(_) | Pad::LineIn(_) => Direction::In,
            Pad::Output(_) | Pad::Dark | Pad::ClockOut | Pad::LineOut(_) => Direction::Out,
            Pad::OpenDrain { .. } | Pad::Tristate { .. } => Direction::Both,
            Pad::Plain(direction) => direction,
        }
    }

    pub fn is_extra_input(&self) -> bool {
        self.role.pad == Pad::EXTRA_INPUT
    }

    /// The drain of a contact does not count.
    pub fn can_be_driven(&self) -> bool {
        self.direction() != Direction::In && !matches!(self.role.pad, Pad::Contact(_))
    }

    /// Where the circuit reads the pin, if it does.
    pub fn feeds(&self) -> Option<Tap> {
        match self.role.pad {
            Pad::Contact(tap) | Pad::LineIn(tap) | Pad::Tristate { level: tap, .. } => Some(tap),
            Pad::OpenDrain { level, .. } => level,
            Pad::Clock
            | Pad::OtherClock { .. }
            | Pad::Output(_)
            | Pad::Dark
            | Pad::ClockOut
            | Pad::LineOut(_)
            | Pad::Plain(_) => None,
        }
    }
}

impl Role {
    pub fn new(name: impl Into<String>, pad: Pad) -> Self {
        Self {
            name: name.into(),
            pad,
            count: Count::One,
            usually_low: false,
            usual_pull: Pull::External,
        }
    }

    pub fn several(self) -> Self {
        Self {
            count: Count::Several,
            ..self
        }
    }

    pub fn bus(self, width: usize) -> Self {
        Self {
            count: Count::Bus(width),
            ..self
        }
    }

    /// The role of the pin at this place in the signal's list.
    pub fn at(&self, place: usize) -> Self {
        let pad = match (self.count, self.pad) {
            (Count::Bus(_), Pad::Output(first)) => {
                Pad::Output(Tap::bit(first.port, first.bit + place))
            }
            (_, pad) => pad,
        };
        Self {
            pad,
            ..self.clone()
        }
    }

    pub fn usually_low(self) -> Self {
        Self {
            usually_low: true,
            ..self
        }
    }

    /// For a line that must read as idle when nothing is wired to it.
    pub(crate) fn pulled_up(self) -> Self {
        Self {
            usual_pull: Pull::Up,
            ..self
        }
    }
}

impl Tap {
    /// A port of one bit.
    pub const fn of(port: &'static str) -> Self {
        Self::bit(port, 0)
    }

    pub const fn bit(port: &'static str, bit: usize) -> Self {
        Self { port, bit }
    }
}
