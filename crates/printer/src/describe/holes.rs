//! What only the compiler knows of a kernel: its constants' values, and its conversions' types.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use anyhow::{Result, bail};
use num_bigint::{BigInt, BigUint};
use rust_hdl_core::prelude::Synth;
use rust_hdl_core::prelude::ast::VerilogLink;

use super::origins::{check_function, checked_type};
use super::{Method, Source};
use crate::literal::number_in;
use crate::module::Say;
use crate::types::Type;
use crate::value::Value;

/// The filling of one hole in a tree.
#[derive(Debug)]
pub enum Hole {
    Type(Type),
    Value(Value),
    Array(Vec<Hole>),
    Links(Vec<VerilogLink>),
    /// `None` if the method is already being called.
    Method(Option<Method>),
    Trials(Trials),
    /// `None` if the type of one of its values cannot be made of bits.
    Watch(Option<Speech>),
    /// What was to be checked is in order.
    Vouched,
    /// Why the node that this belongs to cannot be printed.
    Objection(String),
}

/// Runs an assertion or a print, on the bits of its values.
pub struct Speech(pub(crate) Say);

impl fmt::Debug for Speech {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a closure")
    }
}

/// What an `into` or a `from` gives.
#[derive(Debug)]
pub struct Trials {
    pub(crate) ty: Type,
    /// A [`Type`] does not tell `bool` from one bit.
    pub(crate) is_bool: bool,
    /// Values and their results. There are none unless the operand is known to be of a derived type.
    pub(crate) results: Vec<(Value, Value)>,
}

impl Hole {
    pub(crate) fn unless_objection(&self) -> Result<&Self> {
        match self {
            Self::Objection(cause) => bail!("{cause}"),
            filled => Ok(filled),
        }
    }

    pub(crate) fn constant(&self) -> Result<Value> {
        match self.unless_objection()? {
            Self::Value(value) => Ok(value.clone()),
            _ => bail!("a kernel cannot hold a whole array: write `ARRAY[i]`"),
        }
    }
}

impl From<Result<Self>> for Hole {
    fn from(hole: Result<Self>) -> Self {
        hole.unwrap_or_else(|error| Self::Objection(error.to_string()))
    }
}

/// A type that a kernel may hold. `Kind` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "a kernel cannot hold a `{Self}`: use `Bits`, a whole number, or a type that derives `LogicState` or `LogicStruct`"
)]
pub trait Describe<Kind> {
    /// That of its elements, for an array.
    fn ty() -> Result<Type>;
    /// This value as a constant.
    fn hole(&self) -> Hole;
}

pub struct OfSignals;
pub struct OfIntegers;
pub struct OfArrays<Kind>(Kind);

#[diagnostic::do_not_recommend]
impl<T: Synth> Describe<OfSignals> for T {
    fn ty() -> Result<Type> {
        checked_type::<T>()
    }

    fn hole(&self) -> Hole {
        number(Self::ty(), &number_in(&self.verilog()))
    }
}

fn number(ty: Result<Type>, number: &BigInt) -> Hole {
    ty.map(|ty| Hole::Value(Value::number(&ty, number))).into()
}

macro_rules! describe_integers {
    ($($integer:ty),*) => {$(
        impl Describe<OfIntegers> for $integer {
            fn ty() -> Result<Type> {
                Ok(Type::Integer { bits: Self::BITS as usize, is_signed: Self::MIN != 0 })
            }

            fn hole(&self) -> Hole {
                number(Self::ty(), &BigInt::from(*self))
            }
        }
    )*};
}
describe_integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

impl<Kind, T: Describe<Kind>, const N: usize> Describe<OfArrays<Kind>> for [T; N] {
    fn ty() -> Result<Type> {
        T::ty()
    }

    fn hole(&self) -> Hole {
        Hole::Array(self.iter().map(T::hole).collect())
    }
}

/// Carries a type from the copy of a kernel that is never run to the code that fills its holes.
pub struct Witness<T>(PhantomData<T>);

impl<T> Witness<T> {
    /// For a value that is at hand.
    pub fn of(_: T) -> Self {
        Self(PhantomData)
    }

    /// Gives `value` back, and so learns its type.
    pub fn see(&self, value: T) -> T {
        value
    }
}

impl<T> Default for Witness<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// Nothing implements this: it only words an error.
#[diagnostic::on_unimplemented(
    message = "a kernel calls only kernels: write `#[kernel]` above this method of `{Self}`",
    label = "not a kernel"
)]
pub trait HasKernelMethod {}

/// The methods on the way to this one, so that one that calls itself is not followed for ever.
pub struct Callers(Vec<&'static str>);

impl Callers {
    /// For `update`.
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// With `method` added, unless it is there.
    pub fn and(&self, method: &'static str) -> Option<Self> {
        (!self.0.contains(&method)).then(|| Self([&self.0[..], &[method]].concat()))
    }
}

/// The holes of one method, filled in their order.
pub struct Holes<'a> {
    callers: &'a Callers,
    filled: Vec<Hole>,
}

// Never inlined, since a design has thousands of these calls and none is in a hurry.
impl<'a> Holes<'a> {
    /// None yet.
    pub fn new(callers: &'a Callers) -> Self {
        Self {
            callers,
            filled: Vec::new(),
        }
    }

    /// The type that the witness saw.
    #[inline(never)]
    pub fn add_type<Kind, T: Describe<Kind>>(&mut self, _: Witness<T>) {
        self.filled.push(T::ty().map(Hole::Type).into());
    }

    /// Whether the function that the witness saw is the library's of this name.
    pub fn add_function<F>(&mut self, name: &str, _: Witness<F>) {
        self.add_check(name, type_name::<F>());
    }

    #[inline(never)]
    fn add_check(&mut self, name: &str, path: &str) {
        let verdict = check_function(name, path);
        self.filled.push(verdict.map(|()| Hole::Vouched).into());
    }

    /// What `convert` makes of each sample, in the type that the witness saw.
    #[inline(never)]
    pub fn add_trials<KindA, KindB, A: Describe<KindA>, B: Describe<KindB>>(
        &mut self,
        samples: Vec<A>,
        _: Witness<B>,
        convert: fn(A) -> B,
    ) {
        let result = |sample: A| {
            Ok((
                sample.hole().constant()?,
                convert(sample).hole().constant()?,
            ))
        };
        let trials = B::ty().and_then(|ty| {
            Ok(Hole::Trials(Trials {
                ty,
                is_bool: type_name::<B>() == type_name::<bool>(),
                results: samples.into_iter().map(result).collect::<Result<_>>()?,
            }))
        });
        self.filled.push(trials.into());
    }

    /// A constant of the type that the witness saw.
    #[inline(never)]
    pub fn add_value<Kind, T: Describe<Kind>>(&mut self, _: Witness<T>, value: T) {
        self.add_constant(value);
    }

    /// A constant whose type needs no witness.
    #[inline(never)]
    pub fn add_constant<Kind, T: Describe<Kind>>(&mut self, value: T) {
        self.filled.push(value.hole());
    }

    /// A closure that runs a macro. It gets `witnesses` back, which tell it its values' types.
    pub fn add_watch<W: Default>(
        &mut self,
        can_unpack: bool,
        _witnesses: W,
        say: impl Fn(W, &[BigUint]) + 'static,
    ) {
        let say = Speech(Rc::new(move |values| say(W::default(), values)));
        self.filled.push(Hole::Watch(can_unpack.then_some(say)));
    }

    /// The wires of a `link` or a `join`.
    pub fn add_links(&mut self, links: Vec<VerilogLink>) {
        self.filled.push(Hole::Links(links));
    }

    /// A method that is called.
    pub fn add_method(&mut self, name: &'static str, describe: &dyn Fn(&Callers) -> Method) {
        let method = self.callers.and(name).map(|callers| describe(&callers));
        self.filled.push(Hole::Method(method));
    }

    /// The method whose tree has these holes.
    pub fn into_method(self, source: Source, tree: &str) -> Method {
        Method::parse(source, tree, self.filled)
    }
}
