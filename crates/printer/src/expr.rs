//! Expressions over wires, each of a known width.
//!
//! Both operands of an operator are as wide as each other, and nothing is widened but by a
//! concatenation. Verilog's own rules of width then have nothing to do, which is what keeps the
//! meaning. The constructors fold what is constant.

use std::rc::Rc;

use num_bigint::{BigInt, BigUint};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WireId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub width: usize,
    is_wiring: bool,
    pub kind: Rc<Kind>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant(BigUint, Spelling),
    Wire(WireId),
    /// From this bit up.
    Slice(Expr, usize),
    /// The highest part first, as in Verilog.
    Concat(Vec<Expr>),
    /// One bit, many times.
    Repeat(Expr),
    /// The bit that an index picks.
    Pick(Expr, Expr),
    Not(Expr),
    Reduce(Operator, Expr),
    Binary(Expr, Operator, Expr),
    Choice(Expr, Expr, Expr),
}

/// How a constant is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Spelling {
    Decimal,
    Hex,
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Operator {
    #[serde(rename = "+")]
    Add,
    #[serde(rename = "-")]
    Subtract,
    #[serde(rename = "*")]
    Multiply,
    /// This and the remainder are never in an expression: `interpret::division` takes them apart.
    #[serde(rename = "/")]
    Divide,
    #[serde(rename = "%")]
    Remainder,
    #[serde(rename = "&")]
    And,
    #[serde(rename = "|")]
    Or,
    #[serde(rename = "^")]
    Xor,
    #[serde(rename = "<<")]
    ShiftLeft,
    #[serde(rename = ">>")]
    ShiftRight,
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">")]
    Greater,
    #[serde(rename = ">=")]
    AtLeast,
}

impl Operator {
    pub fn compares(self) -> bool {
        self.opposite().is_some()
    }

    pub fn shifts(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub(crate) fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
            _ => return None,
        })
    }
}

pub fn ones(width: usize) -> BigUint {
    (BigUint::from(1_u8) << width) - 1_u8
}

/// `number` in two's complement.
pub fn wrapped(number: &BigInt, width: usize) -> BigUint {
    (number & BigInt::from(ones(width))).into_parts().1
}

impl Expr {
    pub fn new(width: usize, kind: Kind) -> Self {
        // An enum of one variant has no bits, and Verilog has no wire for it.
        let kind = if width == 0 {
            Kind::Constant(BigUint::ZERO, Spelling::Decimal)
        } else {
            kind
        };
        let is_wiring = match &kind {
            Kind::Constant(..) | Kind::Wire(_) => true,
            Kind::Slice(whole, _) => whole.is_wiring,
            Kind::Concat(parts) => parts.iter().all(|part| part.is_wiring),
            _ => false,
        };
        Self {
            width,
            is_wiring,
            kind: Rc::new(kind),
        }
    }

    pub fn spelled(value: impl Into<BigUint>, width: usize, spelling: Spelling) -> Self {
        let mut value = value.into();
        if value.bits() > width as u64 {
            value &= ones(width);
        }
        Self::new(width, Kind::Constant(value, spelling))
    }

    pub fn constant(value: impl Into<BigUint>, width: usize) -> Self {
        Self::spelled(value, width, Spelling::Decimal)
    }

    pub fn zero(width: usize) -> Self {
        Self::constant(0_u8, width)
    }

    pub fn bit(level: bool) -> Self {
        Self::constant(level, 1)
    }

    pub fn value(&self) -> Option<&BigUint> {
        match &*self.kind {
            Kind::Constant(value, _) => Some(value),
            _ => None,
        }
    }

    /// The value of a constant whose top bit is its sign.
    pub(crate) fn signed_value(&self) -> Option<BigInt> {
        let value = self.value()?;
        let is_negative = self.width > 0 && value.bit(self.width as u64 - 1);
        Some(BigInt::from(value.clone()) - (BigInt::from(is_negative) << self.width))
    }

    pub fn is_zero(&self) -> bool {
        self.value() == Some(&BigUint::ZERO)
    }

    pub(crate) fn is_all_ones(&self) -> bool {
        self.value().is_some_and(|value| *value == ones(self.width))
    }

    pub fn wire(&self) -> Option<WireId> {
        match *self.kind {
            Kind::Wire(wire) => Some(wire),
            _ => None,
        }
    }

    /// It is a constant or a wire, so that naming it would gain nothing.
    pub fn is_plain(&self) -> bool {
        matches!(*self.kind, Kind::Constant(..) | Kind::Wire(_))
    }

    /// It only rearranges bits, and takes no logic.
    pub(crate) fn is_wiring(&self) -> bool {
        self.is_wiring
    }

    /// What it is, if it has only been widened.
    pub(crate) fn without_zeros(&self) -> &Self {
        match &*self.kind {
            Kind::Concat(parts) if parts.len() == 2 && parts[0].is_zero() => &parts[1],
            _ => self,
        }
    }

    pub fn operands(&self) -> Vec<&Self> {
        match &*self.kind {
            Kind::Constant(..) | Kind::Wire(_) => Vec::new(),
            Kind::Slice(a, _) | Kind::Repeat(a) | Kind::Not(a) | Kind::Reduce(_, a) => vec![a],
            Kind::Pick(a, b) | Kind::Binary(a, _, b) => vec![a, b],
            Kind::Choice(a, b, c) => vec![a, b, c],
            Kind::Concat(parts) => parts.iter().collect(),
        }
    }

    /// The number of its operators and operands.
    pub fn size(&self) -> usize {
        1 + self.operands().into_iter().map(Self::size).sum::<usize>()
    }

    /// The wires that it reads, each as often as it does.
    pub fn wires(&self) -> Vec<WireId> {
        let (mut wires, mut pending) = (Vec::new(), vec![self]);
        while let Some(expr) = pending.pop() {
            wires.extend(expr.wire());
            pending.extend(expr.operands().into_iter().rev());
        }
        wires
    }

    /// The same operation on changed operands.
    pub fn map(&self, change: &mut dyn FnMut(&Self) -> Self) -> Self {
        match &*self.kind {
            Kind::Constant(..) | Kind::Wire(_) => self.clone(),
            Kind::Slice(a, low) => change(a).slice(*low, self.width),
            Kind::Concat(parts) => Self::concat(parts.iter().map(change)),
            Kind::Repeat(a) => change(a).repeat(self.width),
            Kind::Pick(a, index) => change(a).pick(&change(index)),
            Kind::Not(a) => change(a).not(),
            Kind::Reduce(operator, a) => change(a).reduce(*operator),
            Kind::Binary(a, operator, b) => change(a).binary(*operator, &change(b)),
            Kind::Choice(condition, a, b) => change(condition).choose(&change(a), &change(b)),
        }
    }
}
