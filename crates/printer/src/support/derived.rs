//! What the derives `LogicState` and `LogicStruct` call.
//!
//! Nothing tells whether a type's `PartialEq` and `PartialOrd` are derived. So each is tried: on every
//! pair of an enum's variants, and on pairs of structs that differ in one field.

use std::any::{TypeId, type_name};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Mutex;

use rust_hdl_core::prelude::*;

use super::words::Words;
use crate::describe::Witness;
use crate::memory::word_of;
use crate::types::Comparisons;

/// A struct's fields are varied, one at a time, from this many different starts.
pub const SAMPLING_ROUNDS: usize = 16;
/// Only a struct within a struct has more samples than this.
const MOST_SAMPLES_OF_A_FIELD: usize = 256;
/// A struct's sample is compared with this many after it.
const NEIGHBOURS: usize = 4;

/// A value that a struct on a signal may hold.
#[diagnostic::on_unimplemented(
    message = "a struct on a signal cannot hold a `{Self}`: use `Bits`, `Signed`, `bool`, or a type that derives `LogicState` or `LogicStruct`"
)]
pub trait Packed: Synth + Words + 'static {
    /// Every value of an enum, in order, or some of any other type.
    fn samples() -> Vec<Self>;
}

/// An enum or a struct with one of our derives.
pub trait Derived: Packed {}

impl<T: Derived> Witness<T> {
    /// Rust prefers this to the trait's method, where it applies.
    pub fn samples(&self) -> Vec<T> {
        T::samples()
    }
}

/// For every type that is not known to be [`Derived`].
pub trait Unsampled<T> {
    /// None.
    fn samples(&self) -> Vec<T> {
        Vec::new()
    }
}

impl<T> Unsampled<T> for Witness<T> {}

impl Packed for bool {
    fn samples() -> Vec<Self> {
        vec![false, true]
    }
}

impl<const N: usize> Packed for Bits<N> {
    fn samples() -> Vec<Self> {
        let ones = (0..N).map(|bit| Self::default().replace_bit(bit, true));
        [Self::default(), Self::mask()]
            .into_iter()
            .chain(ones)
            .collect()
    }
}

impl<const N: usize> Packed for Signed<N> {
    fn samples() -> Vec<Self> {
        Bits::samples().into_iter().map(signed_cast).collect()
    }
}

/// The field's value at the start of this round.
pub fn sample<T: Packed>(round: usize) -> T {
    let samples = T::samples();
    samples[round % samples.len()]
}

/// Adds copies of `base` to `samples`, with each sample of one field.
pub fn vary<S: Copy, T: Packed>(mut base: S, set: fn(&mut S, T), samples: &mut Vec<S>) {
    for field in T::samples().into_iter().take(MOST_SAMPLES_OF_A_FIELD) {
        set(&mut base, field);
        samples.push(base);
    }
}

/// Whether `<`, `<=`, `>` and `>=` all say that two values are in this order.
type Order<T> = Option<fn(T, T, Ordering) -> bool>;

impl<T: PartialOrd> Witness<T> {
    /// Rust prefers this to the trait's method, where it applies.
    pub fn order(&self) -> Order<T> {
        Some(|a, b, order| {
            [a < b, a <= b, a > b, a >= b]
                == [order.is_lt(), order.is_le(), order.is_gt(), order.is_ge()]
        })
    }
}

/// For a type that has no `PartialOrd`.
pub trait Unordered<T> {
    /// None.
    fn order(&self) -> Order<T> {
        None
    }
}

impl<T> Unordered<T> for Witness<T> {}

/// The descriptor of `T`, whose name tells the printer how `T` compares.
pub fn descriptor<T: Derived>(kind: TypeKind, order: Order<T>) -> TypeDescriptor {
    static TRIED: Mutex<BTreeMap<TypeId, Comparisons>> = Mutex::new(BTreeMap::new());
    let tried = || TRIED.lock().expect("nothing panics while it is held");
    let known = tried().get(&TypeId::of::<T>()).copied();
    let comparisons = known.unwrap_or_else(|| tried_out(&kind, order));
    tried().insert(TypeId::of::<T>(), comparisons);
    TypeDescriptor {
        name: comparisons.after(type_name::<T>()),
        kind,
    }
}

fn tried_out<T: Derived>(kind: &TypeKind, order: Order<T>) -> Comparisons {
    let samples: Vec<_> = T::samples()
        .into_iter()
        .map(|it| (it, word_of(&it)))
        .collect();
    let (order, reach) = match kind {
        TypeKind::Enum(_) => (order, samples.len()),
        // A kernel does not order structs.
        _ => (None, NEIGHBOURS),
    };
    let mut comparisons = Comparisons::Derived;
    for (position, (a, a_bits)) in samples.iter().enumerate() {
        for (b, b_bits) in samples
            .iter()
            .skip(position.saturating_sub(reach))
            .take(2 * reach)
        {
            if [a == b, a != b] != [a_bits == b_bits, a_bits != b_bits] {
                return Comparisons::OwnEquality;
            }
            if order.is_some_and(|agrees| !agrees(*a, *b, a_bits.cmp(b_bits))) {
                comparisons = Comparisons::OwnOrder;
            }
        }
    }
    comparisons
}
