//! Runs a Verilog module among blocks that run as Rust.

use std::rc::Rc;

use super::Sources;
use crate::hdl::Root;
use crate::hdl::import::port_for;
use crate::hdl::netlist::{Netlist, Simulator, WORD_BITS, Word, ones};
use crate::hdl::prelude::{Block, Clock, In, Logic, Out, Signal, Synth};
use crate::hdl::support::Words;

/// The hidden field of a struct with `#[verilog]`.
#[derive(Default)]
pub struct Core(Option<Running>);

struct Running {
    at_power_up: Simulator,
    simulator: Simulator,
    /// The words of each field's port.
    ports: Vec<Vec<Word>>,
}

impl Core {
    /// Comes before each pass of a power-up, in which a reset may be active only because its level is still on its way.
    ///
    /// A module that cannot run is left alone, since the printer refuses it.
    pub fn power_up(&mut self, sources: &Sources, names: &[&str], ports: &mut [&mut dyn Port]) {
        ports.iter_mut().for_each(|port| port.connect_an_output());
        match &mut self.0 {
            Some(running) => running.simulator.clone_from(&running.at_power_up),
            None => self.0 = Running::new(sources, names, ports),
        }
    }

    pub fn update(&mut self, ports: &mut [&mut dyn Port]) {
        let Some(Running {
            simulator,
            ports: words,
            ..
        }) = &mut self.0
        else {
            return;
        };
        for (port, words) in ports.iter().zip(&*words) {
            // A testbench may let a clock rise again without showing its fall.
            if port.has_risen() && simulator.word(words[0]) == 1 {
                simulator.set_word(words[0], 0);
                simulator.settle();
            }
        }
        (ports.iter().zip(&*words)).for_each(|(port, words)| port.give(simulator, words));
        simulator.settle();
        (ports.iter_mut().zip(&*words)).for_each(|(port, words)| port.take(simulator, words));
    }
}

impl Running {
    fn new(sources: &Sources, names: &[&str], ports: &[&mut dyn Port]) -> Option<Self> {
        let import = sources.imported().ok()?;
        let netlist = Rc::new(Netlist::of(&Root::new(import.interface.clone())).ok()?);
        let words = |(name, port): (&&str, &&mut dyn Port)| {
            let signal = netlist.find(&port_for(&import, name)?.name)?;
            (signal.width == port.width()).then(|| signal.words.clone())
        };
        let ports = names.iter().zip(ports).map(words).collect::<Option<_>>()?;
        let simulator = Simulator::new(netlist);
        Some(Self {
            at_power_up: simulator.clone(),
            simulator,
            ports,
        })
    }
}

/// A field of a struct with `#[verilog]`.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` is no port of a Verilog module: write `Signal<In, _>` or `Signal<Out, _>`, and move any part to the block around this one"
)]
pub trait Port {
    fn width(&self) -> usize;
    fn connect_an_output(&mut self) {}
    fn has_risen(&self) -> bool {
        false
    }
    /// Does so if it is an input.
    fn give(&self, _: &mut Simulator, _: &[Word]) {}
    /// Does so if it is an output.
    fn take(&mut self, _: &Simulator, _: &[Word]) {}
}

impl<T: Synth + Words> Port for Signal<In, T> {
    fn width(&self) -> usize {
        T::BITS
    }

    fn has_risen(&self) -> bool {
        let is_a_clock = std::any::type_name::<T>() == std::any::type_name::<Clock>();
        is_a_clock && self.has_changed() && self.val() != T::default()
    }

    fn give(&self, simulator: &mut Simulator, words: &[Word]) {
        // Each field of a struct is a piece of its own, and may lie across two words.
        let (mut words, mut pending, mut count) = (words.iter(), 0_u128, 0);
        self.val().pack(&mut |piece, width| {
            pending |= u128::from(piece) << count;
            count += width;
            if count >= WORD_BITS {
                words
                    .next()
                    .inspect(|&&word| simulator.set_word(word, pending as u64));
                (pending, count) = (pending >> WORD_BITS, count - WORD_BITS);
            }
        });
        words.for_each(|&word| simulator.set_word(word, pending as u64));
    }
}

impl<T: Synth + Words> Port for Signal<Out, T> {
    fn width(&self) -> usize {
        T::BITS
    }

    fn connect_an_output(&mut self) {
        self.connect();
    }

    fn take(&mut self, simulator: &Simulator, words: &[Word]) {
        let word = |place: usize| {
            words
                .get(place)
                .map_or(0, |&word| u128::from(simulator.word(word)))
        };
        let mut low = 0;
        self.next = T::unpack(&mut |width| {
            let both = word(low / WORD_BITS) | word(low / WORD_BITS + 1) << WORD_BITS;
            let piece = (both >> (low % WORD_BITS)) as u64 & ones(width);
            low += width;
            piece
        });
    }
}
