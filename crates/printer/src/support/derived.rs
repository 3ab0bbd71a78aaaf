//! What the derives `LogicState` and `LogicStruct` call.
//!
//! Nothing tells whether a type's `PartialEq` and `PartialOrd` are derived. So each is tried: on every
//! pair of an enum's variants, and on pairs of structs that differ in one field.

use std::any::{TypeId, type_name};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Mutex;

use rust_hdl_core::prelude::*;

use super::storable::Storable;
use super::words::bits_of;
use crate::describe::Witness;
use crate::types::{Comparisons, Type};

/// A struct's fields are varied, one at a time, from this many different starts.
pub const SAMPLING_ROUNDS: usize = 16;
/// Only a struct within a struct has more samples than this.
const MOST_SAMPLES_OF_A_FIELD: usize = 256;
/// A struct's sample is compared with this many after it.
const NEIGHBOURS: usize = 4;

/// An enum or a struct with one of our derives.
pub trait Derived: Synth + Storable {
    /// The `Bits` of its width.
    type Packed;
}

impl<T: Derived> Witness<T> {
    /// Rust prefers this to the trait's method, where it applies.
    pub fn samples(&self) -> Vec<T> {
        T::sample_values()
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

/// The field's value at the start of this round.
pub fn sample<T: Storable>(round: usize) -> T {
    let samples = T::sample_values();
    samples[round % samples.len()]
}

/// Adds copies of `base` to `samples`, with each sample of one field.
pub fn vary<S: Copy, T: Storable>(mut base: S, set: fn(&mut S, T), samples: &mut Vec<S>) {
    for field in T::sample_values().into_iter().take(MOST_SAMPLES_OF_A_FIELD) {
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
    let samples: Vec<_> = T::sample_values()
        .into_iter()
        .map(|it| (it, bits_of(it)))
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

/// A field of a struct, as its descriptor lists it.
pub fn field<T: Storable>(name: &str) -> Box<TypeField> {
    Box::new(TypeField {
        fieldname: name.into(),
        kind: T::stored_type().descriptor(),
    })
}

/// A struct's value for rust-hdl's waveforms.
pub fn vcd_of<T: Derived>(value: T) -> VCDValue {
    Type::of(&T::descriptor()).vcd(&bits_of(value))
}

/// The bits that an enum with these codes needs.
pub const fn bits_for(codes: &[i128]) -> usize {
    let (mut all, mut place) = (0, 0);
    while place < codes.len() {
        assert!(
            codes[place] >= 0,
            "a variant on a signal has a code of 0 or more: change the negative one"
        );
        all |= codes[place];
        place += 1;
    }
    (i128::BITS - all.leading_zeros()) as usize
}
