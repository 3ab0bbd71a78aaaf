//! Block RAM with a read port and a write port.

use super::bytes::{Bytes, Make};
use super::{Contents, Words};
use crate::Flaw;
use crate::memory::{Memory, ReadPort, Storage, WritePort};
use crate::prelude::*;
use crate::support::{self, here};

/// Block RAM: `read_data` follows `read_address` one cycle later. Its `default` starts full of `T`'s default.
///
/// A read of the address that is being written gives the old word. The chip's block RAM cannot do that by
/// itself, so it takes some 35 cells, which [`Ram::skipping_collisions`] saves.
///
/// To write single bytes, say how many a word has: `Ram<Bits<32>, 10, 4>`.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut grid = Bench::new(Ram::<Bits<3>, 6>::new(HexFile("@9 2")), |block| &mut block.clock);
/// (grid.read_address.next, grid.write_address.next) = (9.into(), 9.into());
/// (grid.write.next, grid.write_data.next) = (true, 5.into());
/// grid.step();
/// assert_eq!(grid.read_data.val(), 2);
/// grid.step();
/// assert_eq!(grid.read_data.val(), 5);
/// ```
#[derive(LogicBlock)]
pub struct Ram<T: Synth, const N: usize, const BYTES: usize = 1>
where
    Bytes<BYTES>: Make<T>,
{
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Which word is read.
    pub read_address: Signal<In, Bits<N>>,
    /// That word, in the next cycle.
    pub read_data: Signal<Out, T>,
    /// Stores `write_data` at the end of this cycle.
    #[command]
    pub write: Signal<In, Bit>,
    /// Where it is stored.
    pub write_address: Signal<In, Bits<N>>,
    /// What is stored.
    pub write_data: Signal<In, T>,
    /// The bytes that the write leaves as they are, from the lowest.
    #[command]
    pub spared: Signal<In, Bits<BYTES>>,
    flaw: Flaw,
    _first_words: Words<T>,
    _words: Vec<T>,
    _skips_collisions: bool,
}

impl<T: Synth, const N: usize, const BYTES: usize> Ram<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    /// Starts with `words` from address 0 up. A reset does not bring them back.
    pub fn new(words: impl Contents<T>) -> Self {
        let (words, flaw) = Words::for_every_address::<N>(words);
        Self {
            clock: Signal::default(),
            read_address: Signal::default(),
            read_data: Signal::default(),
            write: Signal::default(),
            write_address: Signal::default(),
            write_data: Signal::default(),
            spared: Signal::default(),
            flaw,
            _words: words.0.clone(),
            _first_words: words,
            _skips_collisions: false,
        }
    }

    /// A smaller one, which does not read the address that is being written: `read_data` then stays as it was.
    pub fn skipping_collisions() -> Self {
        Self {
            _skips_collisions: true,
            ..Self::default()
        }
    }

    /// The same kind, starting with `words`: `Ram::skipping_collisions().holding(words)`.
    pub fn holding(self, words: impl Contents<T>) -> Self {
        Self {
            _skips_collisions: self._skips_collisions,
            ..Self::new(words)
        }
    }
}

impl<T: Synth, const N: usize, const BYTES: usize> Default for Ram<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<T: Synth, const N: usize, const BYTES: usize> Logic for Ram<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    fn update(&mut self) {
        if self.clock.pos_edge() {
            let collides = self.write.val() && self.write_address.val() == self.read_address.val();
            if !(collides && self._skips_collisions) {
                self.read_data.next = self._words[self.read_address.val().index()];
            }
            if self.write.val() {
                let word = &mut self._words[self.write_address.val().index()];
                *word = Bytes::merged(*word, self.write_data.val(), self.spared.val().index());
            }
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        let read = ReadPort {
            clock: Some("clock"),
            address: "read_address",
            data: "read_data",
        };
        let write = Some(WritePort {
            clock: "clock",
            enable: "write",
            stops_a_read: self._skips_collisions,
            address: "write_address",
            data: "write_data",
            spared: Some("spared"),
        });
        let memory = self._first_words.read_only(Storage::BlockRam, read);
        support::memory(self, here!(), Memory { write, ..memory })
    }
}

#[kernel]
impl<T: Synth, const N: usize, const BYTES: usize> Ram<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    /// Stores `data` at `address` at the end of this cycle, if `is_wanted`. Of several calls in a cycle, at most one may be.
    pub fn write_if(&mut self, is_wanted: Bit, address: Bits<N>, data: T) {
        let is_taken = self.write.next;
        assert!(
            !(is_taken && is_wanted),
            "a `Ram` stores one word in a cycle, and is given two: let one of them wait"
        );
        if !is_taken {
            self.write.next = is_wanted;
            self.write_address.next = address;
            self.write_data.next = data;
        }
    }

    /// The same for those bytes of `data` whose bit is set in `enables`.
    pub fn write_bytes(&mut self, enables: Bits<BYTES>, address: Bits<N>, data: T) {
        self.write_if(enables.any(), address, data);
        if enables.any() {
            self.spared.next = !enables;
        }
    }
}
