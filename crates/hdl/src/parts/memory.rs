//! Block memories and look-up tables.
//!
//! Unlike rust-hdl's `ROM`, `SyncROM` and `RAM`, these take only as much room as their contents need,
//! and say whether that is in logic cells or in block RAM.

use crate::Flaw;
use crate::memory::{Memory, ReadPort, Storage, WritePort, word_of};
use crate::prelude::*;
use crate::support::{self, here};

/// Depths are rounded up to this, or to a power of two below it, so that block RAMs stack evenly.
const BANK_WORDS: usize = 1024;

/// A memory's contents, with no holes.
struct Words<T>(Vec<T>);

impl<T: Synth> Words<T> {
    fn new(words: impl IntoIterator<Item = T>) -> Self {
        let mut words: Vec<T> = words.into_iter().collect();
        let depth = words
            .len()
            .next_power_of_two()
            .min(words.len().next_multiple_of(BANK_WORDS));
        words.resize(depth.max(2), T::default());
        Self(words)
    }

    fn flaw(&self, address_bits: usize) -> Flaw {
        let needed_bits = clog2(self.0.len());
        let cause = format!(
            "its words outgrow an address of {address_bits} bits: widen that to {needed_bits}"
        );
        Flaw::unless(needed_bits <= address_bits.max(1), cause)
    }

    /// Address bits beyond the depth are ignored.
    fn read(&self, address: usize) -> T {
        let address = address & (self.0.len().next_power_of_two() - 1);
        self.0.get(address).copied().unwrap_or_default()
    }

    fn read_only(&self, storage: Storage, read: ReadPort) -> Memory {
        Memory {
            words: self.0.iter().map(word_of).collect(),
            blank: word_of(&T::default()),
            storage,
            read,
            write: None,
        }
    }
}

fn no_words(part: &str) -> Flaw {
    let cause = format!(
        "this `{part}` was given no words: make it with `{part}::new(words)`, \
         or write `#[default({part}::new(words))]` above its field and derive `SmartDefault`"
    );
    Flaw::unless(false, cause)
}

/// A table in logic cells: `data` follows `address` in the same cycle.
///
/// It suits up to a hundred words or so. Its depth is rounded up with `T`'s default, and the address
/// bits beyond that depth are ignored.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut squares = Bench::unclocked(Table::<Bits<8>, 4>::new((0..16).map(|n| bits(n * n))));
/// squares.address.next = 12.into();
/// squares.settle();
/// assert_eq!(squares.data.val(), 144);
/// ```
#[derive(LogicBlock)]
pub struct Table<T: Synth, const N: usize> {
    /// Which word is read.
    pub address: Signal<In, Bits<N>>,
    /// That word.
    pub data: Signal<Out, T>,
    _words: Words<T>,
    flaw: Flaw,
}

impl<T: Synth, const N: usize> Table<T, N> {
    /// Holds `words` from address 0 up. It is refused if `N` bits cannot address them all, and so is the
    /// `default`, which has no words.
    pub fn new(words: impl IntoIterator<Item = T>) -> Self {
        let words = Words::new(words);
        Self {
            address: Signal::default(),
            data: Signal::default(),
            flaw: words.flaw(N),
            _words: words,
        }
    }
}

impl<T: Synth, const N: usize> Default for Table<T, N> {
    fn default() -> Self {
        Self {
            flaw: no_words("Table"),
            ..Self::new([])
        }
    }
}

impl<T: Synth, const N: usize> Logic for Table<T, N> {
    fn update(&mut self) {
        self.data.next = self._words.read(self.address.val().index());
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    fn hdl(&self) -> Verilog {
        let read = ReadPort {
            clock: None,
            address: "address",
            data: "data",
        };
        support::memory(self, here!(), self._words.read_only(Storage::Logic, read))
    }
}

#[kernel]
impl<T: Synth, const N: usize> Table<T, N> {
    /// The word at `address`. A table answers one question in a cycle.
    pub fn read(&mut self, address: Bits<N>) -> T {
        self.address.next = address;
        self.data.val()
    }
}

/// A table in block RAM: `data` follows `address` one cycle later.
///
/// One block RAM holds 4,096 bits. Until the first cycle has ended, `data` is `T`'s default.
/// The depth is rounded up as a [`Table`]'s is.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let tune = Rom::<Bits<9>, 8>::new([262, 330, 392].map(bits));
/// let mut tune = Bench::new(tune, |block| &mut block.clock);
/// tune.address.next = 2.into();
/// tune.step();
/// assert_eq!(tune.data.val(), 392);
/// ```
#[derive(LogicBlock)]
pub struct Rom<T: Synth, const N: usize> {
    /// The game's clock.
    pub clock: Signal<In, Clock>,
    /// Which word is read.
    pub address: Signal<In, Bits<N>>,
    /// That word, in the next cycle.
    pub data: Signal<Out, T>,
    _words: Words<T>,
    flaw: Flaw,
}

impl<T: Synth, const N: usize> Rom<T, N> {
    /// Holds `words` from address 0 up. It is refused if `N` bits cannot address them all, and so is the
    /// `default`, which has no words.
    pub fn new(words: impl IntoIterator<Item = T>) -> Self {
        let words = Words::new(words);
        Self {
            clock: Signal::default(),
            address: Signal::default(),
            data: Signal::default(),
            flaw: words.flaw(N),
            _words: words,
        }
    }
}

impl<T: Synth, const N: usize> Default for Rom<T, N> {
    fn default() -> Self {
        Self {
            flaw: no_words("Rom"),
            ..Self::new([])
        }
    }
}

impl<T: Synth, const N: usize> Logic for Rom<T, N> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self.data.next = self._words.read(self.address.val().index());
        }
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    fn hdl(&self) -> Verilog {
        let read = ReadPort {
            clock: Some("clock"),
            address: "address",
            data: "data",
        };
        support::memory(
            self,
            here!(),
            self._words.read_only(Storage::BlockRam, read),
        )
    }
}

/// Block RAM that starts full of `T`'s default: `read_data` follows `read_address` one cycle later.
///
/// A read of the address that is being written gives the old word. The chip's block RAM cannot do that by
/// itself, so it takes some 35 cells, which [`Ram::skipping_collisions`] saves.
///
/// ```
/// # extern crate icecade_hdl as icecade;
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// let mut grid = Bench::new(Ram::<Bits<3>, 6>::default(), |block| &mut block.clock);
/// (grid.write_address.next, grid.write_data.next) = (9.into(), 5.into());
/// grid.write.next = true;
/// grid.step();
/// (grid.write.next, grid.read_address.next) = (false, 9.into());
/// grid.step();
/// assert_eq!(grid.read_data.val(), 5);
/// ```
#[derive(LogicBlock)]
pub struct Ram<T: Synth, const N: usize> {
    /// The game's clock.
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
    _words: Words<T>,
    _skips_collisions: bool,
}

impl<T: Synth, const N: usize> Ram<T, N> {
    /// A smaller one, which does not read the address that is being written: `read_data` then stays as it was.
    pub fn skipping_collisions() -> Self {
        Self {
            _skips_collisions: true,
            ..Self::default()
        }
    }
}

impl<T: Synth, const N: usize> Default for Ram<T, N> {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            read_address: Signal::default(),
            read_data: Signal::default(),
            write: Signal::default(),
            write_address: Signal::default(),
            write_data: Signal::default(),
            _words: Words::new(vec![T::default(); 1 << N]),
            _skips_collisions: false,
        }
    }
}

impl<T: Synth, const N: usize> Logic for Ram<T, N> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            let collides = self.write.val() && self.write_address.val() == self.read_address.val();
            if !(collides && self._skips_collisions) {
                self.read_data.next = self._words.read(self.read_address.val().index());
            }
            if self.write.val() {
                self._words.0[self.write_address.val().index()] = self.write_data.val();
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
        let write = WritePort {
            clock: "clock",
            enable: "write",
            stops_a_read: self._skips_collisions,
            address: "write_address",
            data: "write_data",
        };
        let empty = Words::new(vec![T::default(); 1 << N]).read_only(Storage::BlockRam, read);
        support::memory(
            self,
            here!(),
            Memory {
                write: Some(write),
                ..empty
            },
        )
    }
}

#[kernel]
impl<T: Synth, const N: usize> Ram<T, N> {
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
}
