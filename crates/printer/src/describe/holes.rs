//! What only the compiler knows of a kernel: its constants' values, and its conversions' types.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use anyhow::{Result, bail};
use num_bigint::BigUint;
use rust_hdl_core::prelude::ast::VerilogLink;
use rust_hdl_core::prelude::{Direction, Signal, Synth};

use super::origins::{check_function, checked_type};
use super::{Method, Source};
use crate::expr::{Spelling, wrapped};
use crate::literal::number_in;
use crate::module::Say;
use crate::support::words::bits_of;
use crate::support::{Callable, Plain, Storable, describe_function};
use crate::types::Type;
use crate::value::Value;
use crate::{Reg, Visibility};

/// The filling of one hole in a tree.
#[derive(Debug)]
pub enum Hole {
    Type(Type),
    Value(Value),
    /// That of a field which is an array or a `Vec`.
    Length(usize),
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
            Self::Length(length) => Ok(Value::number(&usize::stored_type(), &(*length).into())),
            _ => unreachable!("the tree asks for a constant where its maker put one"),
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
pub trait Describe<Kind>: Copy {
    #[doc(hidden)]
    fn unchecked_type() -> Type;

    #[doc(hidden)]
    fn packed(self) -> BigUint;

    /// Any value will do.
    #[doc(hidden)]
    fn blank() -> Self;

    /// Its type, unless its bits or its operators may mean something of their own.
    #[doc(hidden)]
    fn ty() -> Result<Type> {
        let ty = Self::unchecked_type();
        ty.check_equality().map(|()| ty)
    }

    /// This value as a constant.
    #[doc(hidden)]
    fn hole(self) -> Hole {
        let value = |ty| Hole::Value(Value::constant(&ty, &self.packed(), &Spelling::Decimal));
        Self::ty().map(value).into()
    }
}

pub struct OfSignals;
pub struct OfPlainRust;
pub struct OfTables;

#[diagnostic::do_not_recommend]
impl<T: Synth> Describe<OfSignals> for T {
    fn unchecked_type() -> Type {
        Type::of(&T::descriptor())
    }

    fn packed(self) -> BigUint {
        wrapped(&number_in(&self.verilog()), T::BITS)
    }

    fn blank() -> T {
        T::default()
    }

    fn ty() -> Result<Type> {
        checked_type::<T>()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Plain> Describe<OfPlainRust> for T {
    fn unchecked_type() -> Type {
        T::stored_type()
    }

    fn packed(self) -> BigUint {
        bits_of(self)
    }

    fn blank() -> T {
        T::blank_value()
    }
}

/// A constant that is written as a reference, such as `b"Hello"`.
#[diagnostic::do_not_recommend]
impl<T: Storable, const N: usize> Describe<OfTables> for &'static [T; N] {
    fn unchecked_type() -> Type {
        <[T; N]>::stored_type()
    }

    fn packed(self) -> BigUint {
        bits_of(*self)
    }

    fn blank() -> Self {
        Box::leak(Box::new(Storable::blank_value()))
    }
}

/// Only its value has a length.
#[diagnostic::do_not_recommend]
impl<T: Storable> Describe<OfTables> for &'static [T] {
    fn unchecked_type() -> Type {
        Type::Array(T::stored_type().into(), 0)
    }

    fn packed(self) -> BigUint {
        (self.iter()).rfold(BigUint::ZERO, |high, &low| {
            high << T::STORED_BITS | bits_of(low)
        })
    }

    fn blank() -> Self {
        &[]
    }

    fn ty() -> Result<Type> {
        bail!("a slice has no fixed length: index the constant itself, or declare it as an array")
    }

    fn hole(self) -> Hole {
        let ty = Type::Array(T::stored_type().into(), self.len());
        let value = Value::constant(&ty, &self.packed(), &Spelling::Decimal);
        ty.check_equality().map(|()| Hole::Value(value)).into()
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

    /// Some value of the type.
    pub fn blank<Kind>(self) -> T
    where
        T: Describe<Kind>,
    {
        T::blank()
    }
}

impl<T> Clone for Witness<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Witness<T> {}

impl<T> Default for Witness<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// It only words an error. A signal has it, since Rust's own error then says that a method is its value's.
#[diagnostic::on_unimplemented(
    message = "a kernel calls only kernels, and this method of `{Self}` is none: write `#[kernel]` above it",
    label = "not a kernel",
    note = "for a type that is not yours, write a `#[kernel]` function. docs/kernels.md lists the methods that numbers have"
)]
pub trait HasKernelMethod {}

#[diagnostic::do_not_recommend]
impl<D: Direction, T: Synth> HasKernelMethod for Signal<D, T> {}
#[diagnostic::do_not_recommend]
impl<T, D: Visibility> HasKernelMethod for Reg<T, D> {}

/// The kernels on the way to this one, each with its type, so that one that calls itself is not followed for ever.
pub struct Callers(Vec<[&'static str; 2]>);

impl Callers {
    /// For `update`.
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// With this method of `owner` added, unless it is there.
    pub fn and(&self, owner: &'static str, method: &'static str) -> Option<Self> {
        let callee = [owner, method];
        (!self.0.contains(&callee)).then(|| Self([&self.0[..], &[callee]].concat()))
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

    /// A method that is called on one of `receivers`.
    pub fn add_method<T>(
        &mut self,
        receivers: Vec<&T>,
        name: &'static str,
        describe: &dyn Fn(&T, &Callers) -> Method,
    ) {
        let callers = self.callers.and(type_name::<T>(), name);
        let mut each = (callers.iter())
            .flat_map(|callers| receivers.iter().map(|receiver| describe(receiver, callers)));
        let method = each.next();
        let lengths = method.as_ref().map(Method::lengths).unwrap_or_default();
        self.filled.push(match lengths.is_empty() || each.all(|other| other.lengths() == lengths) {
            true => Hole::Method(method),
            false => Hole::Objection(format!(
                "`{name}` takes the length of a field, which differs between these parts: give each part a field of its own"
            )),
        });
    }

    /// A function that is called, with the parameters that the witness saw it get.
    pub fn add_callee<Shape, F: Callable<Shape>>(&mut self, _: Witness<F>, function: F) {
        let method = describe_function(self.callers, function);
        self.filled.push(method.map(Hole::Method).into());
    }

    /// The method whose tree has these holes.
    pub fn into_method(self, source: Source, tree: &str) -> Method {
        Method::parse(source, tree, self.filled)
    }
}
