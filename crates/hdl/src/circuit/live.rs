//! A running block of any type, whose ports are set and read by their numbers.
//!
//! rust-hdl lets a probe look at a block's signals, and has no way to change one without knowing the
//! block's type. So each port is found once, by a probe, and reached from then on by its offset.

use crate::prelude::{Atom, AtomKind, Bit, Bits, Block, Clock, In, Out, Signal, Synth, bits};
use anyhow::{Result, bail, ensure};

use super::{CLOCK, board_name};
use crate::stepping::{Pass, pulse, settle, watch};
use crate::{plain_name, try_out, visit_ports};

pub struct Port {
    /// As in Rust: `vga.red`.
    pub signal: String,
    pub width: usize,
    pub is_input: bool,
    /// From the start of the block, in bytes.
    offset: usize,
    access: Access,
}

impl Port {
    pub fn name(&self) -> String {
        board_name(&self.signal)
    }
}

pub struct Live {
    block: Box<dyn Block>,
    /// All but the clock.
    ports: Vec<Port>,
    clock: Option<Port>,
    has_a_falling_edge: bool,
}

impl Live {
    pub(super) fn new(mut block: Box<dyn Block>) -> Result<Self> {
        let mut found = Vec::new();
        visit_ports(&*block, |interfaces, name, signal| {
            let path = [interfaces, &[name.to_owned()]].concat().join(".");
            found.push(locate(&*block, plain_name(&path), signal));
        });
        let mut ports = found.into_iter().collect::<Result<Vec<Port>>>()?;
        // Whatever the constructor has put there, it is the pins that drive the inputs.
        for port in ports.iter().filter(|port| port.is_input) {
            set(&mut *block, port, 0);
        }
        let clock = ports.iter().position(|port| port.name() == CLOCK);
        Ok(Self {
            has_a_falling_edge: try_out(&mut *block)?.is_none_or(|root| root.inversion.is_some()),
            block,
            clock: clock.map(|place| ports.remove(place)),
            ports,
        })
    }

    pub fn block(&self) -> &dyn Block {
        &*self.block
    }

    pub fn block_mut(&mut self) -> &mut dyn Block {
        &mut *self.block
    }

    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// `value` must fit the port. It takes effect when the block next settles.
    pub fn set(&mut self, port: usize, value: u64) {
        set(&mut *self.block, &self.ports[port], value);
    }

    pub fn get(&self, port: usize) -> u64 {
        let (port, start) = (&self.ports[port], &raw const *self.block);
        assert!(!port.is_input, "only an output is read");
        // SAFETY: `locate` found a signal of the type that this function reads at this offset.
        unsafe { (port.access.get)(start.cast::<u8>().add(port.offset)) }
    }

    /// Lets changed inputs ripple through.
    pub fn settle(&mut self) -> Result<()> {
        Ok(settle(&mut *self.block)?)
    }

    /// Half a cycle, for whoever looks at the block after each edge.
    pub fn edge(&mut self, high: bool) -> Result<()> {
        if high {
            watch(&mut *self.block, Pass::Reporting);
        }
        set_clock(&mut *self.block, &self.clock, high);
        self.settle()?;
        watch(&mut *self.block, Pass::Settled);
        Ok(())
    }

    /// A rising edge, and then a falling one.
    pub fn cycle(&mut self) -> Result<()> {
        if self.has_a_falling_edge {
            return [true, false]
                .into_iter()
                .try_for_each(|high| self.edge(high));
        }
        let Self { block, clock, .. } = self;
        pulse(&mut **block, |block, high| set_clock(block, clock, high))?;
        watch(&mut **block, Pass::Settled);
        Ok(())
    }
}

fn set_clock(block: &mut dyn Block, clock: &Option<Port>, high: bool) {
    if let Some(clock) = clock {
        set(block, clock, high.into());
    }
}

fn set(block: &mut dyn Block, port: &Port, value: u64) {
    assert!(port.is_input, "only an input is set");
    let start = (&raw mut *block).cast::<u8>();
    // SAFETY: as in `Live::get`, and the whole block is borrowed for the call.
    unsafe { (port.access.set)(start.add(port.offset), value) }
}

/// Refuses a port that cannot meet pins.
fn locate(block: &dyn Block, signal: String, atom: &dyn Atom) -> Result<Port> {
    ensure!(
        atom.kind() != AtomKind::InOutParameter,
        "the port `{signal}` goes both ways: split it into the outputs `{signal}` and `{signal}_enable`, and the input `{signal}_in`"
    );
    let is_input = atom.kind() == AtomKind::InputParameter;
    let Some(access) = Access::of(atom) else {
        bail!("the port `{signal}` meets pins, so it must be a `Bit`, or `Bits` of at most 64");
    };
    let is_clock = atom.descriptor().name == Clock::descriptor().name;
    match (signal.eq_ignore_ascii_case(CLOCK), is_clock && is_input) {
        (false, true) => {
            bail!("the port `{signal}` is a clock, and the board has only one: rename it `{CLOCK}`")
        }
        (true, false) => bail!(
            "the port `{signal}` meets the board's clock, so it must be a `Signal<In, Clock>`"
        ),
        _ => {}
    }
    let offset = (&raw const *atom)
        .addr()
        .wrapping_sub((&raw const *block).addr());
    ensure!(
        offset < size_of_val(block),
        "the port `{signal}` is in a `Vec`: make one port of `Bits` of them, or an array"
    );
    Ok(Port {
        signal,
        width: atom.bits(),
        is_input,
        offset,
        access,
    })
}

/// Reads an output of one type, or writes an input of it.
struct Access {
    get: unsafe fn(*const u8) -> u64,
    set: unsafe fn(*mut u8, u64),
}

impl Access {
    fn of(atom: &dyn Atom) -> Option<Self> {
        macro_rules! first_of {
            ($($width:literal)+) => {
                Self::if_it_is::<Bit>(atom)
                    .or_else(|| Self::if_it_is::<Clock>(atom))
                    $(.or_else(|| Self::if_it_is::<Bits<$width>>(atom)))+
            };
        }
        first_of!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
            33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64)
    }

    fn if_it_is<T: Number>(atom: &dyn Atom) -> Option<Self> {
        // A derived type of the same name would be an enum or a struct in its descriptor.
        let it_is = size_of_val(atom) == size_of::<Signal<In, T>>()
            && format!("{:?}", atom.descriptor()) == format!("{:?}", T::descriptor());
        // SAFETY: each caller passes the address of the signal that was just found to have this type.
        it_is.then_some(Self {
            get: |signal| unsafe { (*signal.cast::<Signal<Out, T>>()).val().to_number() },
            set: |signal, value| unsafe {
                (*signal.cast::<Signal<In, T>>()).next = T::from_number(value);
            },
        })
    }
}

trait Number: Synth {
    fn to_number(self) -> u64;
    fn from_number(number: u64) -> Self;
}

impl Number for Bit {
    fn to_number(self) -> u64 {
        self.into()
    }

    fn from_number(number: u64) -> Self {
        number != 0
    }
}

impl Number for Clock {
    fn to_number(self) -> u64 {
        self.clk.into()
    }

    fn from_number(number: u64) -> Self {
        (number != 0).into()
    }
}

impl<const WIDTH: usize> Number for Bits<WIDTH> {
    fn to_number(self) -> u64 {
        self.to_u64()
    }

    fn from_number(number: u64) -> Self {
        bits(number)
    }
}
