//! A value in a kernel, and what Rust's operators and conversions make of it.

use anyhow::{Context, Result, bail, ensure};
use num_bigint::{BigInt, BigUint};

use super::expr::{Expr, Operator, Spelling, wrapped};
use super::tree::{Conversion, Unary};
use super::types::{Comparisons, Type, short_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub(super) ty: Type,
    /// One for each leaf of the type. An unsigned integer has only the bits that it can need.
    pub(super) leaves: Vec<Expr>,
}

impl Value {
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

    /// A variant of an enum is spelled by its name, whatever `spelling` says.
    pub(super) fn constant(ty: &Type, packed: &BigUint, spelling: &Spelling) -> Self {
        match ty {
            Type::Struct { fields, .. } => {
                let mut low = 0;
                let leaves = fields.iter().flat_map(|(_, field)| {
                    low += field.width();
                    Self::constant(
                        field,
                        &(packed >> (low - field.width())),
                        &Spelling::Decimal,
                    )
                    .leaves
                });
                Self {
                    ty: ty.clone(),
                    leaves: leaves.collect(),
                }
            }
            Type::Enum { name, variants } => {
                let number = Expr::constant(packed.clone(), ty.width());
                let variant = number.amount().and_then(|number| variants.get(number));
                let spelling = variant.map_or(Spelling::Decimal, |variant| {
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
        match self.bits().value() {
            Some(packed) => Self::constant(&self.ty, packed, spelling),
            None => self.clone(),
        }
    }

    /// All its bits side by side, as rust-hdl packs them.
    pub(super) fn bits(&self) -> Expr {
        Expr::concat(self.leaves.iter().rev().cloned())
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
        Ok(Self {
            ty,
            leaves: self.leaves[leaves].to_vec(),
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
            "the printer cannot see into this conversion from {source} to {target}: write it as a `match` in a `#[kernel]` method"
        );
        if how == Conversion::Fit {
            self.check_fit(target)?;
        }
        let keeps_narrow = target.is_integer() && !target.is_signed() && !source.is_signed();
        Ok(match how {
            _ if keeps_narrow => Self::scalar(
                target.clone(),
                self.bits().resize(self.bits().width.min(width)),
            ),
            Conversion::Pad => Self::unpacked(target, &self.bits().resize(width)),
            Conversion::Fit | Conversion::Extend => Self::unpacked(target, &self.extended(width)),
        })
    }

    fn check_fit(&self, target: &Type) -> Result<()> {
        let width = target.width();
        ensure!(
            self.ty.is_integer() || self.ty.width() <= width,
            "{} does not fit in a number of {width} bits: take a part of it with `get_bits`",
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
            false => number.bits() <= width as u64 || is_complement,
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
    fn check_arithmetic(&self) -> Result<()> {
        ensure!(
            !matches!(self.ty, Type::Enum { .. } | Type::Struct { .. }),
            "the printer cannot see into this operation on {}: write it as a `#[kernel]` method",
            self.ty
        );
        Ok(())
    }

    pub(super) fn binary(&self, operator: Operator, other: &Self) -> Result<Self> {
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let orders_variants = operator.compares() && matches!(self.ty, Type::Enum { .. });
        ensure!(
            is_equality || self.ty.comparisons() != Some(Comparisons::OwnOrder),
            "{} has a `PartialOrd` of its own, and the chip orders variants as they are declared: write yours as a `#[kernel]` method",
            self.ty
        );
        if self.ty != other.ty || !(is_equality || orders_variants) {
            self.check_arithmetic()?;
            other.check_arithmetic()?;
        }
        let (left, right) = match (self.ty.is_integer(), other.ty.is_integer()) {
            (true, true) => return self.integer_binary(operator, other),
            (true, false) if operator.shifts() => (
                self.convert(Conversion::Fit, &Type::Bits(64))?,
                other.clone(),
            ),
            (true, false) => (self.convert(Conversion::Fit, &other.ty)?, other.clone()),
            (false, true) if !operator.shifts() => {
                (self.clone(), other.convert(Conversion::Fit, &self.ty)?)
            }
            (false, _) => (self.clone(), other.clone()),
        };
        let ty = match (operator, &left.ty) {
            (Operator::Multiply, Type::Signed(width)) => Type::Signed(2 * width),
            (Operator::Multiply, Type::Bits(width)) => Type::Bits(2 * width),
            _ => left.ty.clone(),
        };
        left.at_width(ty.width(), operator, &right, ty)
    }

    /// An unsigned result gets no more bits than it can fill.
    fn integer_binary(&self, operator: Operator, other: &Self) -> Result<Self> {
        let (a, b) = (self.bits(), other.bits());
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
        self.at_width(
            needed.min(self.ty.width()),
            operator,
            other,
            self.ty.clone(),
        )
    }

    fn at_width(&self, width: usize, operator: Operator, other: &Self, ty: Type) -> Result<Self> {
        let is_signed = self.ty.is_signed();
        if matches!(operator, Operator::Divide | Operator::Remainder)
            || is_signed && operator == Operator::ShiftRight
        {
            return self.worked_out(operator, other);
        }
        let a = self.extended(width);
        let b = if operator.shifts() {
            other.bits()
        } else {
            other.extended(width)
        };
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        let result = if is_signed && operator.compares() && !is_equality {
            // With their signs flipped they are in unsigned order. Verilog's `$signed` would say so more
            // plainly, but yosys 0.23 gets it wrong between a constant and up to four bits.
            let sign = Expr::spelled(BigUint::from(1_u8) << (width - 1), width, Spelling::Hex);
            a.binary(Operator::Xor, &sign)
                .binary(operator, &b.binary(Operator::Xor, &sign))
        } else {
            a.binary(operator, &b)
        };
        Ok(Self::scalar(
            if operator.compares() { Type::BIT } else { ty },
            result,
        ))
    }

    /// The operations that the printer does, and the chip does not.
    fn worked_out(&self, operator: Operator, other: &Self) -> Result<Self> {
        let (Some(a), Some(b)) = (self.known(), other.known()) else {
            bail!(
                "a kernel cannot divide a signal, or shift a signed one down: use `Bits` with `>>` or `&`, or else count"
            );
        };
        let result = match operator {
            Operator::ShiftRight => {
                a >> other
                    .bits()
                    .amount()
                    .unwrap_or_default()
                    .min(self.ty.width())
            }
            _ if b == BigInt::ZERO => bail!("{a} is divided by 0: put an `if` around the division"),
            Operator::Divide => a / b,
            _ => a % b,
        };
        Ok(Self::number(&self.ty, &result))
    }
}
