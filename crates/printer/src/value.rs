//! A value in a kernel, and what Rust's operators and conversions make of it.

use anyhow::{Context, Result, ensure};
use num_bigint::{BigInt, BigUint};
use rust_hdl_core::prelude::clog2;

use super::expr::{Expr, Operator, Spelling, wrapped};
use super::tree::{Conversion, Unary};
use super::types::{Comparisons, Type, short_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub(super) ty: Type,
    /// One for each leaf of the type. An unsigned integer that is by itself has only the bits that it can need.
    pub(super) leaves: Vec<Expr>,
}

impl Value {
    pub(crate) fn tuple(parts: &[Self]) -> Self {
        Self::compound(Type::tuple(parts.iter().map(|it| it.ty.clone())), parts)
    }

    pub(super) fn scalar(ty: Type, bits: Expr) -> Self {
        let bits = match bits.value() {
            Some(value) if ty.is_integer() && !ty.is_signed() => {
                bits.resize(value.bits().max(1) as usize)
            }
            _ => bits,
        };
        Self {
            ty,
            leaves: vec![bits],
        }
    }

    pub(super) fn bit(level: Expr) -> Self {
        Self::scalar(Type::BIT, level)
    }

    pub(super) fn unit() -> Self {
        Self {
            ty: Type::unit(),
            leaves: Vec::new(),
        }
    }

    /// A struct, a tuple or an array.
    pub(super) fn compound(ty: Type, parts: &[Self]) -> Self {
        let leaves = parts.iter().flat_map(Self::whole_leaves).collect();
        Self { ty, leaves }
    }

    pub(super) fn some(value: &Self) -> Self {
        let parts = [Self::bit(Expr::bit(true)), value.clone()];
        Self::compound(Type::option(value.ty.clone()), &parts)
    }

    pub(super) fn either(condition: &Expr, then: &Self, otherwise: &Self) -> Self {
        let leaves = then.leaves.iter().zip(&otherwise.leaves).map(|(a, b)| {
            let width = a.width.max(b.width);
            condition.choose(&a.resize(width), &b.resize(width))
        });
        Self {
            leaves: leaves.collect(),
            ty: then.ty.clone(),
        }
    }

    /// A variant of an enum is spelled by its name, whatever `spelling` says.
    pub(super) fn constant(ty: &Type, packed: &BigUint, spelling: &Spelling) -> Self {
        match ty {
            Type::Struct { .. } | Type::Array(..) => {
                let mut top = 0;
                let parts = ty.parts().into_iter().map(|(_, part)| {
                    top += part.width();
                    Self::constant(&part, &(packed >> (top - part.width())), &Spelling::Decimal)
                });
                Self::compound(ty.clone(), &Vec::from_iter(parts))
            }
            Type::Enum { name, variants } => {
                let number = Expr::constant(packed.clone(), ty.width());
                let variant = (variants.iter()).find(|it| number.value() == Some(&it.0.into()));
                let spelling = variant.map_or(Spelling::Decimal, |(_, variant)| {
                    Spelling::Named(format!("{}_{variant}", short_name(name)))
                });
                Self::scalar(
                    ty.clone(),
                    Expr::spelled(packed.clone(), ty.width(), spelling),
                )
            }
            _ => Self::scalar(
                ty.clone(),
                Expr::spelled(packed.clone(), ty.width(), spelling.clone()),
            ),
        }
    }

    /// The reverse of [`bits`](Self::bits).
    pub(super) fn unpacked(ty: &Type, bits: &Expr) -> Self {
        let mut top = 0;
        let leaves = ty.leaves("").into_iter().map(|(_, leaf)| {
            top += leaf.width();
            bits.slice(top - leaf.width(), leaf.width())
        });
        Self {
            ty: ty.clone(),
            leaves: leaves.collect(),
        }
    }

    pub(super) fn number(ty: &Type, number: &BigInt) -> Self {
        Self::constant(ty, &wrapped(number, ty.width()), &Spelling::Decimal)
    }

    /// The same constant, to be written another way.
    pub(super) fn spelled(&self, spelling: &Spelling) -> Self {
        match self.leaves.first().and_then(Expr::value) {
            Some(packed) if !self.ty.is_compound() => Self::constant(&self.ty, packed, spelling),
            _ => self.clone(),
        }
    }

    /// All its bits side by side, as rust-hdl packs them.
    pub(super) fn bits(&self) -> Expr {
        Expr::concat(self.leaves.iter().rev().cloned())
    }

    /// The same, as many as its type has.
    pub(super) fn all_bits(&self) -> Expr {
        self.bits().resize(self.ty.width())
    }

    /// Its leaves, each as wide as its type.
    pub(super) fn whole_leaves(&self) -> Vec<Expr> {
        match self.ty.is_integer() {
            true => vec![self.all_bits()],
            false => self.leaves.clone(),
        }
    }

    /// High if it is negative.
    pub(super) fn sign(&self) -> Expr {
        match self.ty.is_signed() {
            true => self.bits().slice(self.ty.width() - 1, 1),
            false => Expr::bit(false),
        }
    }

    /// As a count of bits or of elements, for which a negative number is a vast one.
    pub(super) fn distance(&self) -> Expr {
        match self.ty.is_signed() {
            true => self.extended(self.ty.width().max(Type::FALLBACK.width())),
            false => self.bits(),
        }
    }

    /// What the patterns of a `match` see, if they may be numbers.
    pub(super) fn matched(&self) -> Result<Self> {
        let ty = match self.ty {
            Type::Bits(_) | Type::Signed(_) => Type::Integer {
                bits: Type::LITERAL.width(),
                is_signed: self.ty.is_signed(),
            },
            _ => return Ok(self.clone()),
        };
        ensure!(
            self.ty.width() <= ty.width(),
            "a pattern has up to 64 bits, and {} has more: match a slice of it, or compare it with `==`",
            self.ty
        );
        self.convert(Conversion::Extend, &ty)
    }

    /// The number that it is, if that is known before the circuit runs.
    pub(super) fn known(&self) -> Option<BigInt> {
        let bits = self.bits();
        match self.ty.is_signed() {
            true => bits.signed_value(),
            false => bits.value().cloned().map(BigInt::from),
        }
    }

    /// The same number in `width` bits, or as much of it as fits.
    pub(super) fn extended(&self, width: usize) -> Expr {
        match self.ty.is_signed() {
            true => self.bits().resize_signed(width),
            false => self.bits().resize(width),
        }
    }

    pub(super) fn field(&self, name: &str) -> Result<Self> {
        let (ty, leaves) = self.ty.field(name).with_context(|| {
            format!(
                "the circuit has no field `{name}` in {}: use a struct that derives `LogicStruct`",
                self.ty
            )
        })?;
        Ok(match &self.leaves[leaves] {
            [only] if ty.is_integer() => Self::scalar(ty, only.clone()),
            leaves => Self {
                ty,
                leaves: leaves.to_vec(),
            },
        })
    }

    pub(super) fn convert(&self, how: Conversion, target: &Type) -> Result<Self> {
        if self.ty == *target {
            return Ok(self.clone());
        }
        let (source, width) = (&self.ty, target.width());
        let is_rust_hdls = match (source, target) {
            _ if how != Conversion::Fit => true,
            (_, Type::Enum { .. } | Type::Struct { .. }) => false,
            (Type::Integer { .. }, _) | (Type::Bits(_), Type::Integer { .. }) => true,
            (Type::Enum { .. } | Type::Struct { .. }, Type::Bits(_)) => source.width() == width,
            _ => false,
        };
        ensure!(
            is_rust_hdls,
            "the printer cannot see into this conversion from {source} to {target}: write it as a `match` in a `#[kernel]` function"
        );
        if matches!(how, Conversion::Fit | Conversion::Implied) {
            self.check_fit(target)?;
        }
        let keeps_narrow = target.is_integer() && !target.is_signed() && !source.is_signed();
        Ok(match how {
            _ if keeps_narrow => Self::scalar(
                target.clone(),
                self.bits().resize(self.bits().width.min(width)),
            ),
            Conversion::Pad | Conversion::ZeroExtend => {
                Self::unpacked(target, &self.bits().resize(width))
            }
            Conversion::SignExtend => Self::unpacked(target, &self.all_bits().resize_signed(width)),
            _ => Self::unpacked(target, &self.extended(width)),
        })
    }

    fn check_fit(&self, target: &Type) -> Result<()> {
        let width = target.width();
        ensure!(
            self.ty.is_integer() || self.ty.width() <= width,
            "{} does not fit in a number of {width} bits: take a slice of it, or cut it with `as`",
            self.ty
        );
        let Some(number) = self.known() else {
            return Ok(());
        };
        // `!1` means all bits but the lowest, at any width.
        let is_complement = self.ty == Type::LITERAL && (u64::MAX - &number).bits() <= width as u64;
        let fits = match target.is_signed() {
            true => [0, -1]
                .map(BigInt::from)
                .contains(&(&number >> (width - 1))),
            false => number >= BigInt::ZERO && number.bits() <= width as u64 || is_complement,
        };
        ensure!(
            fits,
            "{number} does not fit in {target}: use a smaller number, or a wider signal"
        );
        Ok(())
    }

    pub(super) fn unary(&self, operator: Unary) -> Result<Self> {
        self.check_arithmetic()?;
        let bits = self.bits().resize(self.ty.width());
        let same_type = |bits| Self::scalar(self.ty.clone(), bits);
        Ok(match operator {
            Unary::Not => same_type(bits.not()),
            Unary::Negate => same_type(Expr::zero(bits.width).binary(Operator::Subtract, &bits)),
            Unary::Any => Self::bit(bits.reduce(Operator::Or)),
            Unary::All => Self::bit(bits.reduce(Operator::And)),
            Unary::Xor => Self::bit(bits.reduce(Operator::Xor)),
            Unary::SignBit => Self::bit(bits.slice(bits.width - 1, 1)),
        })
    }

    /// An operator on an enum or a struct is its author's own code, which no attribute has seen.
    pub(super) fn check_arithmetic(&self) -> Result<()> {
        ensure!(
            self.ty.is_number(),
            "the printer cannot see into this operation on {}: write it as a `#[kernel]` function",
            self.ty
        );
        Ok(())
    }

    pub(super) fn binary(&self, operator: Operator, other: &Self) -> Result<Self> {
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let orders_variants = operator.compares() && matches!(self.ty, Type::Enum { .. });
        ensure!(
            is_equality || self.ty.comparisons() != Some(Comparisons::OwnOrder),
            "{} has a `PartialOrd` of its own, and the chip orders variants as they are declared: write yours as a `#[kernel]` function",
            self.ty
        );
        if self.ty != other.ty || !(is_equality || orders_variants) {
            self.check_arithmetic()?;
            other.check_arithmetic()?;
        }
        let (left, right) = self.aligned(operator, other)?;
        Ok(match left.ty.is_integer() {
            true => left.integer_binary(operator, &right),
            false => left.at_width(left.ty.width(), operator, &right),
        })
    }

    /// The operands, after an integer or a bit has taken the type of the `Bits` or the `Signed` beside it.
    pub(super) fn aligned(&self, operator: Operator, other: &Self) -> Result<(Self, Self)> {
        let fit = |value: &Self, ty| value.convert(Conversion::Fit, ty);
        Ok(match (self.ty.is_integer(), other.ty.is_integer()) {
            _ if operator.shifts() => (self.clone(), other.clone()),
            (true, false) => (fit(self, &other.ty)?, other.clone()),
            (false, true) => (self.clone(), fit(other, &self.ty)?),
            _ if self.ty == Type::BIT && matches!(other.ty, Type::Bits(2..)) => {
                (self.convert(Conversion::Extend, &other.ty)?, other.clone())
            }
            _ => (self.clone(), other.clone()),
        })
    }

    /// An unsigned result gets no more bits than it can fill.
    fn integer_binary(&self, operator: Operator, other: &Self) -> Self {
        let (a, b) = (self.bits(), other.distance());
        let needed = match operator {
            _ if self.ty.is_signed() => usize::MAX,
            Operator::Subtract => usize::MAX,
            Operator::Add => a.width.max(b.width) + 1,
            Operator::Multiply => a.width + b.width,
            Operator::ShiftLeft => {
                let furthest = b.amount().unwrap_or((1 << b.width.min(8)) - 1);
                a.width.saturating_add(furthest)
            }
            Operator::ShiftRight => a.width,
            _ => a.width.max(b.width),
        };
        self.at_width(needed.min(self.ty.width()), operator, other)
    }

    fn at_width(&self, width: usize, operator: Operator, other: &Self) -> Self {
        let (a, is_signed) = (self.extended(width), self.ty.is_signed());
        let b = match operator.shifts() {
            true => other.distance(),
            false => other.extended(width),
        };
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let result = if is_signed && operator.compares() && !is_equality {
            // With their signs flipped they are in unsigned order. Verilog's `$signed` would say so more
            // plainly, but yosys 0.23 gets it wrong between a constant and up to four bits.
            let sign = Expr::spelled(BigUint::from(1_u8) << (width - 1), width, Spelling::Hex);
            a.binary(Operator::Xor, &sign)
                .binary(operator, &b.binary(Operator::Xor, &sign))
        } else if is_signed && operator == Operator::ShiftRight {
            shifted_with_its_sign(&a, &b)
        } else {
            a.binary(operator, &b)
        };
        match operator.compares() {
            true => Self::bit(result),
            false => Self::scalar(self.ty.clone(), result),
        }
    }
}

fn shifted_with_its_sign(bits: &Expr, distance: &Expr) -> Expr {
    let width = bits.width;
    if let Some(distance) = distance.amount() {
        let low = distance.min(width - 1);
        return bits.slice(low, width - low).resize_signed(width);
    }
    let short = distance.resize(distance.width.min(clog2(width)));
    let is_past = distance
        .slice(short.width, distance.width - short.width)
        .reduce(Operator::Or);
    let extended = bits.resize_signed(width + (1 << short.width) - 1);
    let shifted = extended.binary(Operator::ShiftRight, &short).resize(width);
    is_past.choose(&bits.slice(width - 1, 1).repeat(width), &shifted)
}
