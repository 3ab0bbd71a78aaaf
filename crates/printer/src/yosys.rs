//! A netlist in yosys's JSON.

use std::collections::BTreeMap;

use anyhow::Result;
use num_bigint::BigUint;
use serde::Deserialize;

/// The number of a one-bit wire. yosys counts from 2, which leaves room for the constants.
pub type Net = u32;
pub const LOW: Net = 0;
pub const HIGH: Net = 1;

#[derive(Deserialize)]
pub struct Module {
    pub ports: BTreeMap<String, Port>,
    pub cells: BTreeMap<String, Cell>,
    pub netnames: BTreeMap<String, Wire>,
}

#[derive(Deserialize)]
pub struct Port {
    pub direction: Direction,
    bits: Vec<Bit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Input,
    Output,
    InOut,
}

#[derive(Deserialize)]
pub struct Wire {
    bits: Vec<Bit>,
    #[serde(default)]
    pub attributes: Settings,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Bit {
    Net(Net),
    /// `0`, `1`, `x` or `z`.
    Constant(char),
}

#[derive(Deserialize)]
pub struct Cell {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(default)]
    pub parameters: Settings,
    #[serde(default)]
    pub attributes: Settings,
    #[serde(default)]
    port_directions: BTreeMap<String, Direction>,
    connections: BTreeMap<String, Vec<Bit>>,
}

/// Parameters or attributes. A number is written in binary, the most significant bit first.
#[derive(Default, Deserialize)]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    /// Empty if it is not there.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    /// With 0 for each undefined bit.
    pub fn number(&self, name: &str) -> BigUint {
        binary(self.text(name).as_bytes())
    }

    /// Of a width or a count.
    pub fn size(&self, name: &str) -> usize {
        self.number(name).try_into().unwrap_or(usize::MAX)
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.text(name).contains('1')
    }
}

pub(crate) fn binary(digits: &[u8]) -> BigUint {
    let bits = Vec::from_iter(digits.iter().map(|&digit| u8::from(digit == b'1')));
    BigUint::from_radix_be(&bits, 2).expect("each digit is 0 or 1")
}

fn nets(bits: &[Bit]) -> Vec<Net> {
    let net = |bit: &Bit| match bit {
        Bit::Net(net) => *net,
        Bit::Constant('0') => LOW,
        Bit::Constant(_) => HIGH,
    };
    bits.iter().map(net).collect()
}

impl Port {
    /// The lowest first.
    pub fn nets(&self) -> Vec<Net> {
        nets(&self.bits)
    }
}

impl Wire {
    /// The lowest first.
    pub fn nets(&self) -> Vec<Net> {
        nets(&self.bits)
    }
}

impl Module {
    /// The module `top`.
    pub fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            modules: Modules,
        }
        #[derive(Deserialize)]
        struct Modules {
            top: Module,
        }
        let file: File = serde_json::from_slice(json)?;
        Ok(file.modules.top)
    }

    /// The shortest of a net's names that its author gave, or else the shortest.
    pub fn name_of(&self, net: Net) -> &str {
        let wires = (self.netnames.iter()).filter(|(_, wire)| wire.nets().contains(&net));
        let names = wires.map(|(name, _)| name.as_str());
        (names.min_by_key(|name| (name.contains('$'), name.len()))).unwrap_or("?")
    }
}

impl Cell {
    /// The lowest first, and none if the pin is left open.
    pub fn nets(&self, pin: &str) -> Vec<Net> {
        self.connections.get(pin).map_or(Vec::new(), |it| nets(it))
    }

    /// The net on a one-bit pin. One that is left open reads low.
    pub fn net(&self, pin: &str) -> Net {
        self.nets(pin).first().copied().unwrap_or(LOW)
    }

    /// The names of those that go this way.
    pub fn pins(&self, direction: Direction) -> impl Iterator<Item = &str> {
        let pins = self.port_directions.iter();
        pins.filter_map(move |(pin, own)| (*own == direction).then_some(pin.as_str()))
    }
}
