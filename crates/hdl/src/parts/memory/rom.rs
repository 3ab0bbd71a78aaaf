//! Look-up tables, in logic cells and in block RAM.

use super::{Contents, Words};
use crate::Flaw;
use crate::memory::{ReadPort, Storage};
use crate::prelude::*;
use crate::support::{self, here};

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
    pub fn new(words: impl Contents<T>) -> Self {
        let (words, flaw) = Words::new::<N>(words);
        Self {
            address: Signal::default(),
            data: Signal::default(),
            flaw,
            _words: words,
        }
    }
}

impl<T: Synth, const N: usize> Default for Table<T, N> {
    fn default() -> Self {
        Self {
            flaw: no_words("Table"),
            ..Self::new(Vec::new())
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
    /// The circuit's clock.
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
    pub fn new(words: impl Contents<T>) -> Self {
        let (words, flaw) = Words::new::<N>(words);
        Self {
            clock: Signal::default(),
            address: Signal::default(),
            data: Signal::default(),
            flaw,
            _words: words,
        }
    }
}

impl<T: Synth, const N: usize> Default for Rom<T, N> {
    fn default() -> Self {
        Self {
            flaw: no_words("Rom"),
            ..Self::new(Vec::new())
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
