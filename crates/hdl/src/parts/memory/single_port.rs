//! The UP5K's large RAM.

use super::Words;
use super::bytes::{Bytes, Make};
use crate::Flaw;
use crate::describe::Witness;
use crate::memory::{Memory, ReadPort, Storage, WritePort, junk};
use crate::prelude::*;
use crate::support::{self, here};
use crate::testing::twin::SUMMON;

/// A RAM that reads or writes in a cycle, and not both. On a UP5K it is the SPRAM, which has 128 KiB, and elsewhere it is block RAM.
///
/// **It powers up with any contents**, so write a word before you read it. Simulations start it with junk.
///
/// To write single bytes, say how many a word has: `SinglePortRam<Bits<32>, 15, 4>`.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut ram = Bench::new(SinglePortRam::<Bits<16>, 14>::default(), |block| &mut block.clock);
/// (ram.address.next, ram.write_data.next, ram.write.next) = (9000.into(), 42.into(), true);
/// ram.step();
/// ram.write.next = false;
/// ram.step();
/// assert_eq!(ram.read_data.val(), 42);
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct SinglePortRam<T: AnyBits, const N: usize, const BYTES: usize = 1>
where
    Bytes<BYTES>: Make<T>,
{
    /// The circuit's clock.
    pub clock: Signal<In, Clock>,
    /// Which word is read or written.
    pub address: Signal<In, Bits<N>>,
    /// The word that was read in the last cycle. It is 0 after a write, and at power-up.
    pub read_data: Signal<Out, T>,
    /// Stores `write_data` at the end of this cycle.
    #[command]
    pub write: Signal<In, Bit>,
    /// What is stored.
    #[command]
    pub write_data: Signal<In, T>,
    /// The bytes that the write leaves as they are, from the lowest.
    #[command]
    pub spared: Signal<In, Bits<BYTES>>,
    cells: Cells<T, N, BYTES>,
    /// Otherwise the chip leaves its output undefined.
    #[no_reset]
    has_read: Reg<Bit>,
}

#[kernel]
impl<T: AnyBits, const N: usize, const BYTES: usize> Logic for SinglePortRam<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    fn update(&mut self) {
        self.cells.address.next = self.address.val();
        self.cells.write.next = self.write.val();
        self.cells.write_data.next = self.write_data.val();
        self.cells.spared.next = self.spared.val();
        self.has_read.next = !self.write.val();
        self.read_data.next = if self.has_read.val() {
            self.cells.read_data.val()
        } else {
            T::default()
        };
    }
}

#[kernel]
impl<T: AnyBits, const N: usize, const BYTES: usize> SinglePortRam<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    /// Stores `data` at `address` at the end of this cycle if `is_wanted`, and else reads that address.
    pub fn write_if(&mut self, is_wanted: Bit, address: Bits<N>, data: T) {
        let is_taken = self.write.next;
        assert!(
            !(is_taken && is_wanted),
            "a `SinglePortRam` stores one word in a cycle, and is given two: let one of them wait"
        );
        if !is_taken {
            self.write.next = is_wanted;
            self.address.next = address;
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

/// A type of which any bits are a value.
#[diagnostic::on_unimplemented(
    message = "a `SinglePortRam` powers up with any bits, which may be no `{Self}`: give it words of `Bits` or `Signed`"
)]
pub trait AnyBits: Synth + support::Words {}

impl AnyBits for Bit {}
impl<const N: usize> AnyBits for Bits<N> {}
impl<const N: usize> AnyBits for Signed<N> {}

#[derive(LogicBlock)]
struct Cells<T: AnyBits, const N: usize, const BYTES: usize>
where
    Bytes<BYTES>: Make<T>,
{
    clock: Signal<In, Clock>,
    address: Signal<In, Bits<N>>,
    read_data: Signal<Out, T>,
    write: Signal<In, Bit>,
    write_data: Signal<In, T>,
    spared: Signal<In, Bits<BYTES>>,
    flaw: Flaw,
    /// None where nothing has been written.
    _words: Vec<Option<T>>,
    /// It is compared with the cells from yosys, in which all that is undefined is ones.
    _has_a_twin: bool,
}

impl<T: AnyBits, const N: usize, const BYTES: usize> Cells<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    fn first_word(&self, address: usize) -> num_bigint::BigUint {
        match self._has_a_twin {
            true => crate::expr::ones(T::BITS),
            false => junk(address, T::BITS),
        }
    }
}

impl<T: AnyBits, const N: usize, const BYTES: usize> Default for Cells<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    fn default() -> Self {
        let (words, flaw) = Words::<T>::for_every_address::<N>(Vec::new());
        Self {
            clock: Signal::default(),
            address: Signal::default(),
            read_data: Signal::default(),
            write: Signal::default(),
            write_data: Signal::default(),
            spared: Signal::default(),
            flaw,
            _words: vec![None; words.0.len()],
            _has_a_twin: SUMMON.get().is_some(),
        }
    }
}

impl<T: AnyBits, const N: usize, const BYTES: usize> Logic for Cells<T, N, BYTES>
where
    Bytes<BYTES>: Make<T>,
{
    fn update(&mut self) {
        if self.clock.pos_edge() {
            let address = self.address.val().index();
            let first = || Witness::of(T::default()).unpack(&self.first_word(address));
            let mut word = self._words[address].unwrap_or_else(first);
            match self.write.val() {
                true => {
                    word = Bytes::merged(word, self.write_data.val(), self.spared.val().index())
                }
                false => self.read_data.next = word,
            }
            self._words[address] = Some(word);
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        let memory = Memory {
            words: (0..self._words.len())
                .map(|address| self.first_word(address))
                .collect(),
            blank: num_bigint::BigUint::ZERO,
            storage: Storage::SinglePort,
            read: ReadPort {
                clock: Some("clock"),
                address: "address",
                data: "read_data",
            },
            write: Some(WritePort {
                clock: "clock",
                enable: "write",
                stops_a_read: true,
                address: "address",
                data: "write_data",
                spared: Some("spared"),
            }),
        };
        support::memory(self, here!(), memory)
    }
}
