//! What to connect to each pin. The table and the diagram are both drawn from this.

mod canvas;
pub(crate) mod diagram;
#[cfg(test)]
mod tests;

use std::fmt;

use super::board::{Board, Pin, Pull, Role};
use super::pcf::megahertz;

/// The parts in series from a pin outwards, and where they end.
struct Wire {
    parts: Vec<Part>,
    end: End,
}

#[derive(Clone, Copy)]
enum Part {
    Resistor(&'static str),
    Led {
        colour: &'static str,
        anode_first: bool,
    },
    Button,
    Switch,
    Piezo,
    Potentiometer,
    /// A small circuit with a name, such as a level shifter.
    Module(&'static str),
    /// A branch through a resistor to a rail.
    Pull(&'static str, Rail),
    /// A branch through a capacitor to ground.
    Capacitor(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Rail {
    Ground,
    Supply,
}

enum End {
    Rail(Rail),
    /// A named pin of a device.
    Device(Device, String),
}

#[derive(Clone, Copy, PartialEq)]
struct Device {
    name: &'static str,
    /// Its other connections, as one or two short lines.
    notes: &'static [&'static str],
}

const VGA: Device = Device {
    name: "VGA socket",
    notes: &["Pins 5 to 8 and 10 go to ground."],
};
const MATRIX: Device = Device {
    name: "WS2812 matrix",
    notes: &[
        "It needs its own fused 5 V supply, with a common ground.",
        "The 74AHCT125 runs on that 5 V, with /OE at ground.",
    ],
};
const LCD: Device = Device {
    name: "LCD backpack",
    notes: &[
        "It runs on 5 V, which no pin of the chip tolerates.",
        "The level shifter takes 3.3 V on the chip's side.",
    ],
};
const DISPLAY: Device = Device {
    name: "display",
    notes: &[],
};
const SERIAL: Device = Device {
    name: "serial adapter",
    notes: &["Use 3.3 V levels and a common ground."],
};
const OSCILLATOR: Device = Device {
    name: "oscillator",
    notes: &[],
};

/// It keeps a pin under the 8 mA that it can give to a LED or a piezo.
const SERIES_RESISTOR: Part = Part::Resistor("330 Ω");

fn wire(pin: &Pin, board: &Board) -> Wire {
    let far_rail = End::Rail(if pin.active_low {
        Rail::Supply
    } else {
        Rail::Ground
    });
    let led = |colour| {
        vec![
            SERIES_RESISTOR,
            Part::Led {
                colour,
                anode_first: !pin.active_low,
            },
        ]
    };
    let to = |device, pin: &str| End::Device(device, pin.into());
    let vga_colour = vec![Part::Resistor("270 Ω")];
    let i2c = vec![Part::Module("I2C level shifter")];
    let (parts, end) = match pin.role {
        Role::Clock => (
            vec![],
            to(
                OSCILLATOR,
                &format!("{} MHz", megahertz(board.oscillator_hz)),
            ),
        ),
        Role::Button(_) => contact(pin, Part::Button),
        Role::Switch(_) => contact(pin, Part::Switch),
        Role::Lamp(lamp) => (led(Role::LAMPS[lamp]), far_rail),
        Role::Status => (led("red"), far_rail),
        Role::Segment(segment) => (vec![SERIES_RESISTOR], to(DISPLAY, Role::SEGMENTS[segment])),
        Role::Digit(digit) => (
            vec![Part::Module("transistor")],
            to(DISPLAY, &format!("common {digit}")),
        ),
        Role::VgaRed => (vga_colour, to(VGA, "pin 1")),
        Role::VgaGreen => (vga_colour, to(VGA, "pin 2")),
        Role::VgaBlue => (vga_colour, to(VGA, "pin 3")),
        Role::VgaHsync => (vec![], to(VGA, "pin 13")),
        Role::VgaVsync => (vec![], to(VGA, "pin 14")),
        Role::Buzzer => (vec![SERIES_RESISTOR, Part::Piezo], far_rail),
        // The resistor holds the line low while the chip is being configured.
        Role::Matrix => (
            vec![
                Part::Pull("4.7 kΩ", Rail::Ground),
                Part::Module("74AHCT125"),
                SERIES_RESISTOR,
            ],
            to(MATRIX, "DIN"),
        ),
        Role::LcdSda => (i2c, to(LCD, "SDA")),
        Role::LcdScl => (i2c, to(LCD, "SCL")),
        Role::Potentiometer => (
            vec![
                SERIES_RESISTOR,
                Part::Capacitor("100 nF"),
                Part::Potentiometer,
                Part::Resistor("2.2 kΩ"),
            ],
            End::Rail(Rail::Supply),
        ),
        Role::UartRx => (vec![], to(SERIAL, "TX")),
        Role::UartTx => (vec![], to(SERIAL, "RX")),
    };
    Wire { parts, end }
}

fn contact(pin: &Pin, contact: Part) -> (Vec<Part>, End) {
    let (closed, open) = if pin.active_low {
        (Rail::Ground, Rail::Supply)
    } else {
        (Rail::Supply, Rail::Ground)
    };
    let parts = match pin.pull {
        Pull::Up => vec![contact],
        Pull::External => vec![Part::Pull("10 kΩ", open), contact],
        // The pin is drained even while the contact is closed.
        Pull::EmulatedDown => vec![SERIES_RESISTOR, contact],
    };
    (parts, End::Rail(closed))
}

pub(crate) const COLUMNS: [&str; 4] = ["signal", "header", "ball", "connect"];

/// A pin's row of the wiring table.
pub(crate) fn row(pin: &Pin, board: &Board) -> [String; 4] {
    let connection = match &pin.fitted {
        Some(part) => format!("fitted: {part}"),
        None => wire(pin, board).to_string(),
    };
    [
        pin.role.name(),
        pin.header.as_deref().unwrap_or("-").into(),
        pin.ball.clone(),
        connection,
    ]
}

/// What the table's rows leave out: each device's power and ground.
pub(crate) fn notes(board: &Board) -> Vec<String> {
    let mut notes: Vec<String> = pins_to_wire(board)
        .filter_map(|pin| wire(pin, board).device())
        .filter(|device| !device.notes.is_empty())
        .map(|device| format!("{}: {}", device.name, device.notes.join(" ")))
        .collect();
    notes.dedup();
    notes
}

fn pins_to_wire(board: &Board) -> impl Iterator<Item = &Pin> {
    board.pins.iter().filter(|pin| pin.fitted.is_none())
}

impl Wire {
    fn device(&self) -> Option<Device> {
        match self.end {
            End::Rail(_) => None,
            End::Device(device, _) => Some(device),
        }
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts
            .iter()
            .try_for_each(|part| write!(formatter, "{part} → "))?;
        match &self.end {
            End::Rail(rail) => write!(formatter, "{rail}"),
            End::Device(device, pin) => write!(formatter, "{}, {pin}", device.name),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resistor(label) | Self::Module(label) => formatter.write_str(label),
            Self::Led {
                colour,
                anode_first,
            } => {
                write!(
                    formatter,
                    "{colour} LED, {} first",
                    if *anode_first { "anode" } else { "cathode" }
                )
            }
            Self::Button => formatter.write_str("push button"),
            Self::Switch => formatter.write_str("switch"),
            Self::Piezo => formatter.write_str("passive piezo"),
            Self::Potentiometer => formatter.write_str("10 kΩ rheostat"),
            Self::Pull(value, rail) => write!(formatter, "(branch: {value} to {rail})"),
            Self::Capacitor(value) => write!(formatter, "(branch: {value} to ground)"),
        }
    }
}

impl fmt::Display for Rail {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::Ground {
            "ground"
        } else {
            "3.3 V"
        })
    }
}
