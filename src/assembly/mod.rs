//! A console and its drivers as one circuit, whose ports are named after a board's signals.
//!
//! A driver takes what it needs by having a port of the same name as one of the console's. Its other ports meet the
//! pins that tap them.

pub(crate) mod game;

use anyhow::{Context, Result, ensure};
use icecade_hdl::prelude::Block;

use crate::flow::board::{Board, Fitted, joints};
use crate::flow::payload::{Mounted, SHORTEST_DRAIN_PERIOD_CYCLES};
use crate::hdl::circuit::{CLOCK, is_clock};
use crate::hdl::wiring::{Net, Wiring};
use crate::hdl::{Port, Printer, Root};
use crate::peripherals::kit::pin::{Count, Pad, Pin, Tap};

/// The console's place among the members.
const CONSOLE: usize = 0;
/// A console samples its contacts once a millisecond. A closed one draws current in each drain.
const LEAST_DRAINS_PER_SECOND: u32 = 8_000;

/// Each driver, with the name of its peripheral.
pub(crate) type Drivers = Vec<(&'static str, Box<dyn Block>)>;

/// The driver that `choose` gives each part, if the board's clock can serve them all.
pub(crate) fn drivers(
    board: &Board,
    choose: impl Fn(&Fitted) -> Result<Option<Box<dyn Block>>>,
) -> Result<Drivers> {
    board.check_clock()?;
    let mut drivers = Drivers::new();
    for part in &board.parts {
        drivers.extend(choose(part)?.map(|driver| (part.name, driver)));
    }
    Ok(drivers)
}

pub(crate) fn mount(
    name: &'static str,
    mut console: impl Block,
    drivers: Drivers,
    board: Board,
) -> Result<Mounted> {
    let (mut printer, mut assembly) = (Printer::default(), Assembly::default());
    assembly.add(None, printer.add(&mut console, None)?);
    for (owner, mut driver) in drivers {
        assembly.add(Some(owner), printer.add(&mut *driver, None)?);
    }
    let (circuit, module) = assembly.finish(&board)?;
    let drain_period_cycles = 1 << (board.clock.hz / LEAST_DRAINS_PER_SECOND).ilog2();
    Ok(Mounted {
        name,
        joints: joints::to_every_pin(&circuit.ports, &board)?,
        board,
        circuit,
        modules: format!("{module}\n{}", printer.finish()),
        drain_period_cycles: SHORTEST_DRAIN_PERIOD_CYCLES.max(drain_period_cycles),
        starts_idle: true,
        in_rust: None,
        resting_part: None,
    })
}

#[derive(Default)]
struct Assembly {
    wiring: Wiring,
    members: Vec<Member>,
    /// The bits that come from outside, each with the peripheral whose tap takes it.
    fed: Vec<(&'static str, Tap, Net)>,
}

/// The console, or a driver.
struct Member {
    name: String,
    owner: Option<&'static str>,
    root: Root,
    /// For each port that is an output, its wire.
    outputs: Vec<Option<Net>>,
}

impl Member {
    fn output(&self, name: &str) -> Option<&Net> {
        let place = self.root.ports.iter().position(|port| port.name == name)?;
        self.outputs[place].as_ref()
    }
}

impl Assembly {
    fn add(&mut self, owner: Option<&'static str>, root: Root) {
        let name = owner.map_or("console".into(), |owner| format!("{owner}_driver"));
        let wire = |port: &Port| {
            (!port.is_input).then(|| {
                self.wiring
                    .part_output(&format!("{name}_{}", port.name), port.width)
            })
        };
        let outputs = root.ports.iter().map(wire).collect();
        self.members.push(Member {
            name,
            owner,
            root,
            outputs,
        });
    }

    fn finish(mut self, board: &Board) -> Result<(Root, String)> {
        let clock = self.wiring.clock_input(CLOCK);
        for pins in board
            .pins
            .chunk_by(|one, next| one.role.name == next.role.name)
        {
            self.add_ports(pins)?;
        }
        for part in &board.parts {
            let idle = part.peripheral.idle_high().into_iter();
            (self.fed).extend(idle.map(|tap| (part.name, tap, Net::level(true))));
        }
        for (number, member) in self.members.iter().enumerate() {
            let ports = member.root.ports.iter().zip(&member.outputs);
            let connections = ports.map(|(port, output)| match output {
                Some(wire) => Ok(wire.clone()),
                None if is_clock(port) => Ok(clock.clone()),
                None => self.input(number, port),
            });
            let connections = connections.collect::<Result<_>>()?;
            self.wiring
                .instance(&member.name, &member.root, connections);
        }
        self.wiring.finish(
            "console_and_drivers",
            "The console, and a driver for each part that the board has.",
        )
    }

    /// Those that a plain circuit would have for the pins of one signal.
    fn add_ports(&mut self, pins: &[Pin]) -> Result<()> {
        let Pin { role, owner, .. } = &pins[0];
        let (signal, mut input) = (&role.name, role.name.clone());
        match role.pad {
            Pad::Output(first) | Pad::LineOut(first) => {
                let width = match role.count {
                    Count::Bus(width) => width,
                    Count::One | Count::Several => 1,
                };
                let taps = (0..width).map(|place| Tap::bit(first.port, first.bit + place));
                let bits = taps.map(|tap| self.read(&pins[0], tap));
                let value = Net::joined(bits.collect::<Result<Vec<_>>>()?);
                self.wiring.output(signal, &value);
            }
            Pad::OpenDrain { low, .. } => {
                self.wiring.output(signal, &!&self.read(&pins[0], low)?);
                input += joints::READING;
            }
            Pad::Tristate { drives, high, .. } => {
                let enable = format!("{signal}{}", joints::ENABLING);
                self.wiring.output(signal, &self.read(&pins[0], high)?);
                self.wiring.output(&enable, &self.read(&pins[0], drives)?);
                input += joints::READING;
            }
            Pad::Contact(_) | Pad::LineIn(_) => {}
            // `top` sees to these.
            Pad::Clock | Pad::OtherClock { .. } | Pad::ClockOut | Pad::Dark | Pad::Plain(_) => {}
        }
        if let Some(tap) = pins[0].feeds() {
            self.fed.push((owner, tap, self.wiring.input(&input, 1)));
        }
        Ok(())
    }

    /// The member whose port a peripheral's tap means: its own driver, or else the console.
    fn tapped(&self, owner: &str, tap: Tap, is_input: bool) -> Option<usize> {
        let driver = self.members.iter().position(|it| it.owner == Some(owner));
        let is_meant = |port: &Port| port.name == tap.port && port.is_input == is_input;
        let mut candidates = driver.into_iter().chain([CONSOLE]);
        candidates.find(|&member| self.members[member].root.ports.iter().any(is_meant))
    }

    fn read(&self, pin: &Pin, tap: Tap) -> Result<Net> {
        let member = self.tapped(pin.owner, tap, false);
        let output = member.and_then(|member| self.members[member].output(tap.port));
        let missing = || format!("`{}` taps `{}`, which no block has", pin.port, tap.port);
        Ok(output.with_context(missing)?.bit(tap.bit))
    }

    /// What feeds an input: the outputs of that name across from it, and the pins that tap it.
    fn input(&self, member: usize, port: &Port) -> Result<Net> {
        let across = match member {
            CONSOLE => &self.members[CONSOLE + 1..],
            _ => &self.members[..=CONSOLE],
        };
        let outputs = across.iter().filter_map(|other| other.output(&port.name));
        let sources = Vec::from_iter(outputs.cloned());

        let bit = |place| {
            let is_here = |(owner, tap, _): &&(&str, Tap, Net)| {
                (tap.port, tap.bit) == (&port.name, place)
                    && self.tapped(owner, *tap, true) == Some(member)
            };
            self.fed.iter().find(is_here).map(|(.., net)| net.clone())
        };
        let bits = Vec::from_iter((0..port.width).map(bit));
        ensure!(
            member == CONSOLE || !sources.is_empty() || bits.iter().any(Option::is_some),
            "nothing feeds `{}` of the {}: name it after an output of the console, or tap it with a pin",
            port.name,
            self.members[member].name
        );
        let tapped = Net::joined(bits.into_iter().map(|bit| bit.unwrap_or(Net::level(false))));
        Ok(sources
            .into_iter()
            .fold(tapped, |all, source| &source | &all))
    }
}
