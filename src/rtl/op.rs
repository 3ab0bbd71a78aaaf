//! The instructions of the composer's program.

use icecade_hdl::prelude::*;

/// A jump's operand lacks so many low bits of its target, so that it can reach the whole program.
pub(crate) const JUMP_STEP_BITS: u64 = 3;
/// Where the digit's place and the style lie in the operand of an `OpKind::Value`.
pub(crate) const PLACE_AT: usize = 4;
pub(crate) const STYLE_AT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum OpKind {
    /// Goes on at eight times the operand. 0 ends the program.
    Jump,
    /// Writes the operand.
    Character,
    /// Writes spaces up to the operand's address.
    PadTo,
    /// Writes one place of a value. Bits 3..0 are its address, 5..4 the digit, and 7..6 the `Style`.
    Value,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    DropLeadingZero,
    BlankLeadingZero,
    /// Always written. It also ends a number.
    Digit,
    Character,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Op {
    pub(crate) operand: Bits<9>,
    pub(crate) kind: OpKind,
}

impl Op {
    pub(crate) fn new(kind: OpKind, operand: u64) -> Self {
        Self {
            operand: bits(operand),
            kind,
        }
    }

    pub(crate) fn end() -> Self {
        Self::new(OpKind::Jump, 0)
    }

    pub(crate) fn may_write_nothing(&self) -> bool {
        self.kind == OpKind::Value
            && self.operand.index() >> STYLE_AT == Style::DropLeadingZero as usize
    }

    pub(crate) fn character(character: u8) -> Self {
        Self::new(OpKind::Character, character.into())
    }

    pub(crate) fn value(address: usize, place: u8, style: Style) -> Self {
        Self::new(
            OpKind::Value,
            (style as u64) << STYLE_AT | u64::from(place) << PLACE_AT | address as u64,
        )
    }
}
