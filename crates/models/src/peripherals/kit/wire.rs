//! The words of wiring advice: what lies between a pin and the far end of its wire.

use std::fmt;

use super::pin::Pin;

/// The parts in series from a pin outwards, and where they end.
pub struct Wire {
    pub parts: Vec<Part>,
    pub end: End,
}

#[derive(Clone, Copy)]
pub enum Part {
    /// In ohms.
    Resistor(u32),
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
    /// A branch through so many ohms to a rail.
    Pull(u32, Rail),
    /// A branch through a capacitor to ground.
    Capacitor(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rail {
    Ground,
    Supply,
}

pub enum End {
    Rail(Rail),
    /// A named pin of a device.
    Device(Device, String),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Device {
    pub name: &'static str,
    /// Its other connections, as one or two short lines.
    pub notes: &'static [&'static str],
}

/// It keeps a pin under the 8 mA that it can give to a LED or a piezo.
pub(crate) const SERIES_RESISTOR: Part = Part::Resistor(330);

impl Device {
    pub fn pin(self, name: impl Into<String>) -> End {
        End::Device(self, name.into())
    }
}

impl End {
    /// The rail against which this output is on.
    pub(crate) fn far_rail(pin: &Pin) -> Self {
        Self::Rail(if pin.active_low {
            Rail::Supply
        } else {
            Rail::Ground
        })
    }
}

impl Wire {
    pub fn new(parts: impl Into<Vec<Part>>, end: End) -> Self {
        Self {
            parts: parts.into(),
            end,
        }
    }

    pub fn led(pin: &Pin, colour: &'static str) -> Self {
        let anode_first = !pin.active_low;
        Self::new(
            [
                SERIES_RESISTOR,
                Part::Led {
                    colour,
                    anode_first,
                },
            ],
            End::far_rail(pin),
        )
    }

    pub fn device(&self) -> Option<Device> {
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
            Self::Resistor(ohms @ ..1000) => write!(formatter, "{ohms} Ω"),
            Self::Resistor(ohms @ 1_000_000..) => {
                write!(formatter, "{} MΩ", f64::from(*ohms) / 1e6)
            }
            Self::Resistor(ohms) => write!(formatter, "{} kΩ", f64::from(*ohms) / 1e3),
            Self::Module(name) => formatter.write_str(name),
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
            Self::Pull(ohms, rail) => {
                write!(formatter, "(branch: {} to {rail})", Self::Resistor(*ohms))
            }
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
