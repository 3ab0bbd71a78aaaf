//! A running block of any type, whose ports are set and read by their numbers.

use anyhow::{Result, bail, ensure};

use super::{CLOCK, board_name};
use crate::prelude::{Atom, AtomKind, Block, Clock, Synth, TypeKind};
use crate::stepping::{Pass, settle, watch};
use crate::{PortWords, try_out, visit_ports};

pub struct Port {
    /// As in Rust: `vga.red`.
    pub signal: String,
    pub width: usize,
    pub is_input: bool,
    /// Among the words.
    place: usize,
}

impl Port {
    pub fn name(&self) -> String {
        board_name(&self.signal)
    }
}

pub struct Live {
    block: Box<dyn Block>,
    /// All but the main clock.
    ports: Vec<Port>,
    words: PortWords,
    /// Its place among the words.
    clock: Option<usize>,
}

impl Live {
    pub(super) fn new(mut block: Box<dyn Block>) -> Result<Self> {
        let mut ports = checked_ports(&*block)?;
        let mut words = PortWords::of(&mut *block);
        // Whatever the constructor has put there, it is the pins that drive the inputs.
        if words.out_of_reach.is_none() {
            words.write(&mut *block);
        }
        try_out(&mut *block)?;
        words.read(&mut *block);
        let clock = ports.iter().position(|port| port.name() == CLOCK);
        Ok(Self {
            block,
            words,
            clock: clock.map(|place| ports.remove(place).place),
            ports,
        })
    }

    pub fn block(&self) -> &dyn Block {
        &*self.block
    }

    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// `value` must fit the input. It takes effect when the block next settles.
    pub fn set(&mut self, port: usize, value: u64) {
        self.words.words_mut()[self.ports[port].place] = value;
    }

    pub fn get(&self, port: usize) -> u64 {
        self.words.words()[self.ports[port].place]
    }

    /// Lets changed inputs ripple through.
    pub fn settle(&mut self) -> Result<()> {
        self.check_reach()?;
        self.words.write(&mut *self.block);
        settle(&mut *self.block)?;
        self.words.read(&mut *self.block);
        Ok(())
    }

    /// Half a cycle, for whoever looks at the block after each edge.
    pub fn edge(&mut self, high: bool) -> Result<()> {
        if high {
            watch(&mut *self.block, Pass::Reporting);
        }
        if let Some(clock) = self.clock {
            self.words.words_mut()[clock] = high.into();
        }
        self.settle()?;
        watch(&mut *self.block, Pass::Settled);
        Ok(())
    }

    fn check_reach(&self) -> Result<()> {
        match &self.words.out_of_reach {
            None => Ok(()),
            Some(port) => bail!(
                "the circuit must run as Rust, and its port `{port}` cannot be reached: derive `LogicBlock` and \
                 `LogicInterface` as `icecade::prelude` has them, and give the port a type that is no parameter"
            ),
        }
    }
}

/// Refuses a port that cannot meet pins.
pub(super) fn checked_ports(block: &dyn Block) -> Result<Vec<Port>> {
    let mut found = Vec::new();
    visit_ports(block, |path, signal| {
        found.push(checked(path, signal, found.len()))
    });
    found.into_iter().collect()
}

/// A port that can meet pins takes one word, so its number is its place.
fn checked(signal: String, atom: &dyn Atom, place: usize) -> Result<Port> {
    ensure!(
        atom.kind() != AtomKind::InOutParameter,
        "the port `{signal}` goes both ways: split it into the outputs `{signal}` and `{signal}_enable`, and the input `{signal}_in`"
    );
    let is_input = atom.kind() == AtomKind::InputParameter;
    ensure!(
        matches!(atom.descriptor().kind, TypeKind::Bits(1..=64)),
        "the port `{signal}` meets pins, so it must be a `Bit`, or `Bits` of at most 64"
    );
    let is_clock = atom.descriptor().name == Clock::descriptor().name;
    ensure!(
        !signal.eq_ignore_ascii_case(CLOCK) || is_clock && is_input,
        "the port `{signal}` meets the board's clock, so it must be a `Signal<In, Clock>`"
    );
    Ok(Port {
        signal,
        width: atom.bits(),
        is_input,
        place,
    })
}
