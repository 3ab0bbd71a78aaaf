//! Builds expressions, and simplifies each as it is made.

use num_bigint::{BigInt, BigUint};
use rust_hdl_core::prelude::clog2;

use super::expr::{Expr, Kind, Operator, Spelling, ones, wrapped};

/// A longer concatenation holds some of its pieces in groups, so that changing one bit copies few of them.
const MOST_PIECES: usize = 64;
const PIECES_IN_A_GROUP: usize = 16;

impl Expr {
    /// `width` bits from `low` up. Past the top they are zeros, as in rust-hdl.
    pub fn slice(&self, low: usize, width: usize) -> Self {
        let inside = width.min(self.width.saturating_sub(low));
        if inside == 0 {
            return Self::zero(width);
        }
        if let Kind::Constant(value, spelling) = &*self.kind {
            let part = (value >> low) & ones(inside);
            let keeps_spelling = low == 0 && part == *value || *spelling == Spelling::Hex;
            let spelling = if keeps_spelling {
                spelling.clone()
            } else {
                Spelling::Decimal
            };
            return Self::spelled(part, width, spelling);
        }
        if inside < width {
            return Self::concat([Self::zero(width - inside), self.slice(low, inside)]);
        }
        if width == self.width {
            return self.clone();
        }
        self.slice_operands(low, width)
            .unwrap_or_else(|| Self::new(width, Kind::Slice(self.clone(), low)))
    }

    /// Verilog slices only wires, so the slice goes to the operands wherever that means the same.
    fn slice_operands(&self, low: usize, width: usize) -> Option<Self> {
        let part = |operand: &Self| operand.slice(low, width);
        Some(match &*self.kind {
            Kind::Slice(whole, start) => whole.slice(start + low, width),
            Kind::Repeat(bit) => bit.repeat(width),
            Kind::Not(a) => part(a).not(),
            Kind::Choice(condition, a, b) => condition.choose(&part(a), &part(b)),
            Kind::Concat(parts) => {
                let mut top = self.width;
                Self::concat(parts.iter().filter_map(|piece| {
                    top -= piece.width;
                    let (from, to) = (low.max(top), (low + width).min(top + piece.width));
                    (from < to).then(|| piece.slice(from - top, to - from))
                }))
            }
            Kind::Binary(a, operator, b) => match (operator, b.amount()) {
                _ if operator.is_bitwise() => part(a).binary(*operator, &part(b)),
                (Operator::ShiftRight, Some(amount)) => a.slice(low + amount, width),
                (Operator::ShiftLeft, _) if low == 0 => part(a).binary(*operator, b),
                (Operator::ShiftLeft, Some(amount)) => {
                    part(&Self::concat([a.clone(), Self::zero(amount)]))
                }
                (Operator::Add | Operator::Subtract | Operator::Multiply, _) if low == 0 => {
                    part(a).binary(*operator, &part(b))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The value of a constant that counts bits.
    pub(super) fn amount(&self) -> Option<usize> {
        self.value()
            .map(|value| value.try_into().unwrap_or(usize::MAX))
    }

    /// Cuts off the top, or adds zeros there.
    pub fn resize(&self, width: usize) -> Self {
        self.slice(0, width)
    }

    /// Cuts off the top, or repeats the sign there.
    pub(super) fn resize_signed(&self, width: usize) -> Self {
        if width <= self.width {
            return self.resize(width);
        }
        let sign = self.slice(self.width.saturating_sub(1), 1);
        Self::concat([sign.repeat(width - self.width), self.clone()])
    }

    /// The highest part comes first.
    pub fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut joined: Vec<Self> = Vec::new();
        let parts: Vec<Self> = parts.into_iter().filter(|part| part.width > 0).collect();
        let is_long = parts.len() > PIECES_IN_A_GROUP;
        for part in parts {
            let pieces = match &*part.kind {
                Kind::Concat(pieces) if !is_long => pieces.clone(),
                _ => vec![part],
            };
            for piece in pieces {
                match joined.last().and_then(|high| high.joined_with(&piece)) {
                    Some(both) => *joined.last_mut().expect("it was just read") = both,
                    None => joined.push(piece),
                }
            }
        }
        while joined.len() > MOST_PIECES {
            // Taking the narrowest run keeps the groups shallow.
            let runs = joined.windows(PIECES_IN_A_GROUP).map(total_width);
            let (_, start) = runs.zip(0..).min().expect("there are many pieces");
            let group = joined.drain(start..start + PIECES_IN_A_GROUP).collect();
            joined.insert(start, Self::of_pieces(group));
        }
        Self::of_pieces(joined)
    }

    fn of_pieces(pieces: Vec<Self>) -> Self {
        match pieces.as_slice() {
            [only] => only.clone(),
            _ => Self::new(total_width(&pieces), Kind::Concat(pieces)),
        }
    }

    fn joined_with(&self, low: &Self) -> Option<Self> {
        let width = self.width + low.width;
        match (&*self.kind, &*low.kind) {
            (Kind::Constant(..), Kind::Constant(..)) if self.is_zero() => Some(low.resize(width)),
            (Kind::Constant(high, _), Kind::Constant(value, _)) => Some(Self::spelled(
                high << low.width | value,
                width,
                Spelling::Hex,
            )),
            (Kind::Slice(a, above), Kind::Slice(b, start))
                if a == b && *above == start + low.width =>
            {
                Some(a.slice(*start, width))
            }
            _ => None,
        }
    }

    pub(super) fn repeat(&self, times: usize) -> Self {
        match self.value() {
            Some(level) => Self::spelled(level * ones(times), times, Spelling::Hex),
            None if times == 1 => self.clone(),
            None => Self::new(times, Kind::Repeat(self.clone())),
        }
    }

    /// One bit. Rust panics if the index is past the top, so only its bits that can count are kept.
    pub(super) fn pick(&self, index: &Self) -> Self {
        let index = index.resize(index.width.min(clog2(self.width)));
        match index.amount() {
            Some(position) => self.slice(position, 1),
            // Exactly the bits that the index reaches, so that none is undefined.
            None => Self::new(1, Kind::Pick(self.resize(1 << index.width), index)),
        }
    }

    /// With `bits` in place of its own from `start` up.
    pub(super) fn with_bits(&self, start: &Self, bits: &Self) -> Self {
        if let Some(start) = start.amount() {
            let end = start + bits.width;
            let above = self.slice(end, self.width.saturating_sub(end));
            return Self::concat([above, bits.clone(), self.resize(start)]).resize(self.width);
        }
        let in_place = |bits: &Self| bits.resize(self.width).binary(Operator::ShiftLeft, start);
        self.and(&in_place(&Self::zero(bits.width).not()).not())
            .or(&in_place(bits))
    }

    pub fn not(&self) -> Self {
        match &*self.kind {
            Kind::Constant(value, _) => {
                Self::spelled(value ^ ones(self.width), self.width, Spelling::Hex)
            }
            Kind::Not(inner) => inner.clone(),
            Kind::Binary(a, operator, b) if operator.compares() => {
                a.binary(operator.opposite().expect("it compares"), b)
            }
            _ => Self::new(self.width, Kind::Not(self.clone())),
        }
    }

    /// Joins all its bits with `And`, `Or` or `Xor`.
    pub fn reduce(&self, operator: Operator) -> Self {
        match (self.value(), operator) {
            (Some(_), Operator::And) => Self::bit(self.is_all_ones()),
            (Some(_), Operator::Or) => Self::bit(!self.is_zero()),
            (Some(value), _) => Self::bit(value.count_ones() % 2 == 1),
            (None, _) if self.width == 1 => self.clone(),
            (None, _) => Self::new(1, Kind::Reduce(operator, self.clone())),
        }
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        self.binary(Operator::And, other)
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        self.binary(Operator::Or, other)
    }

    /// `other` is as wide as this, unless it is the amount of a shift.
    pub fn binary(&self, operator: Operator, other: &Self) -> Self {
        assert!(
            operator.shifts() || self.width == other.width,
            "operands differ in width"
        );
        let width = if operator.compares() { 1 } else { self.width };
        self.folded(operator, other)
            .or_else(|| self.shortened(operator, other))
            .unwrap_or_else(|| {
                Self::new(width, Kind::Binary(self.clone(), operator, other.clone()))
            })
    }

    fn folded(&self, operator: Operator, other: &Self) -> Option<Self> {
        let (a, b) = (self.value()?, other.value()?);
        let amount = other.amount()?.min(self.width);
        let value: BigUint = match operator {
            Operator::Add => a + b,
            Operator::Subtract => wrapped(
                &(BigInt::from(a.clone()) - BigInt::from(b.clone())),
                self.width,
            ),
            Operator::Multiply => a * b,
            Operator::Divide => a / b,
            Operator::Remainder => a % b,
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::ShiftLeft => a << amount,
            Operator::ShiftRight => a >> amount,
            Operator::Equal => return Some(Self::bit(a == b)),
            Operator::Unequal => return Some(Self::bit(a != b)),
            Operator::Less => return Some(Self::bit(a < b)),
            Operator::AtMost => return Some(Self::bit(a <= b)),
            Operator::Greater => return Some(Self::bit(a > b)),
            Operator::AtLeast => return Some(Self::bit(a >= b)),
        };
        let spelling = if operator.is_bitwise() {
            Spelling::Hex
        } else {
            Spelling::Decimal
        };
        Some(Self::spelled(value, self.width, spelling))
    }

    /// The operations in which one operand decides the result, or has no effect on it.
    fn shortened(&self, operator: Operator, other: &Self) -> Option<Self> {
        use Operator::*;
        let (a, b) = (self, other);
        Some(match operator {
            Add | Subtract | Or | Xor | ShiftLeft | ShiftRight if b.is_zero() => a.clone(),
            Add | Or | Xor if a.is_zero() => b.clone(),
            And | Multiply | ShiftLeft | ShiftRight if a.is_zero() => a.clone(),
            And | Multiply if b.is_zero() => b.clone(),
            ShiftLeft | ShiftRight if b.amount().is_some_and(|amount| amount >= a.width) => {
                Self::zero(a.width)
            }
            And if b.is_all_ones() => a.clone(),
            And if a.is_all_ones() => b.clone(),
            Or if b.is_all_ones() => b.clone(),
            Or if a.is_all_ones() => a.clone(),
            // nextpnr's router may never finish a carry cell with one net on both inputs.
            Add if a == b => a.binary(ShiftLeft, &Self::bit(true)),
            Less | AtLeast if b.is_zero() || a.is_all_ones() => Self::bit(operator == AtLeast),
            Greater | AtMost if a.is_zero() || b.is_all_ones() => Self::bit(operator == AtMost),
            Equal | Unequal if a.width == 1 && b.value().is_some() => {
                if b.is_zero() == (operator == Equal) {
                    a.not()
                } else {
                    a.clone()
                }
            }
            _ => return None,
        })
    }

    /// `then` if this bit is high, and else `otherwise`.
    pub(super) fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        match (self.value(), then.width) {
            (Some(_), _) if self.is_zero() => otherwise.clone(),
            (Some(_), _) => then.clone(),
            _ if then == otherwise => then.clone(),
            (_, 1) if otherwise.is_zero() => self.and(then),
            (_, 1) if otherwise.is_all_ones() => self.not().or(then),
            (_, 1) if then.is_zero() => self.not().and(otherwise),
            (_, 1) if then.is_all_ones() => self.or(otherwise),
            (_, width) => Self::new(
                width,
                Kind::Choice(self.clone(), then.clone(), otherwise.clone()),
            ),
        }
    }
}

fn total_width(pieces: &[Expr]) -> usize {
    pieces.iter().map(|piece| piece.width).sum()
}
