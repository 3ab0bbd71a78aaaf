//! Tells a game which of its values is being read.

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::rtl::look::Values;

/// Turns the game's `value_address` into a variant of its [`Values`], for a `match`.
///
/// ```
/// use icecade::prelude::*;
/// use icecade::testing::Bench;
///
/// #[derive(Clone, Copy, Debug, PartialEq, LogicState, Values)]
/// enum Value {
///     Best,
///     Score,
///     Lives,
/// }
///
/// let mut decoder = Bench::unclocked(Decoder::<Value>::default());
/// decoder.address.next = 2.into();
/// decoder.settle();
/// assert_eq!(decoder.value.val(), Value::Lives);
/// ```
#[derive(LogicBlock, SmartDefault)]
pub struct Decoder<V: Values> {
    /// The game's `value_address`.
    pub address: Signal<In, Bits<4>>,
    /// The value of that address. Past the last it is any of them, and the look does not use the answer.
    pub value: Signal<Out, V>,
    #[default(Table::new(V::ALL.iter().copied()))]
    variants: Table<V, 4>,
}

#[kernel]
impl<V: Values> Logic for Decoder<V> {
    fn update(&mut self) {
        self.value.next = self.variants.read(self.address.val());
    }
}

#[kernel]
impl<V: Values> Decoder<V> {
    /// The value that has this `address`.
    pub fn read(&mut self, address: Bits<4>) -> V {
        self.address.next = address;
        self.value.val()
    }
}
