//! Block RAM that is written on one clock and read on another.

use super::Words;
use crate::Flaw;
use crate::memory::{Memory, ReadPort, Storage, WritePort};
use crate::prelude::*;
use crate::support::{self, here};

/// The chip leaves a word undefined that is read while it is written, so its user must never show one.
#[derive(LogicBlock)]
pub struct TwoClockRam<T: Synth, const N: usize> {
    pub read_clock: Signal<In, Clock>,
    pub read_address: Signal<In, Bits<N>>,
    pub read_data: Signal<Out, T>,
    pub write_clock: Signal<In, Clock>,
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<N>>,
    pub write_data: Signal<In, T>,
    flaw: Flaw,
    _words: Words<T>,
}

impl<T: Synth, const N: usize> Default for TwoClockRam<T, N> {
    fn default() -> Self {
        let (words, flaw) = Words::for_every_address::<N>(Vec::new());
        Self {
            read_clock: Signal::default(),
            read_address: Signal::default(),
            read_data: Signal::default(),
            write_clock: Signal::default(),
            write: Signal::default(),
            write_address: Signal::default(),
            write_data: support::crossing(),
            flaw,
            _words: words,
        }
    }
}

impl<T: Synth, const N: usize> Logic for TwoClockRam<T, N> {
    fn update(&mut self) {
        if self.read_clock.pos_edge() {
            self.read_data.next = self._words.read(self.read_address.val().index());
        }
        if self.write_clock.pos_edge() && self.write.val() {
            self._words.0[self.write_address.val().index()] = self.write_data.val();
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        let read = ReadPort {
            clock: Some("read_clock"),
            address: "read_address",
            data: "read_data",
        };
        let write = Some(WritePort {
            clock: "write_clock",
            enable: "write",
            stops_a_read: false,
            address: "write_address",
            data: "write_data",
            spared: None,
        });
        let memory = Words::<T>::for_every_address::<N>(Vec::new())
            .0
            .read_only(Storage::BlockRam, read);
        support::memory(self, here!(), Memory { write, ..memory })
    }
}
