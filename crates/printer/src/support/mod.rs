//! What the code that `#[kernel]` writes calls, as `icecade::__kernel`. It is no part of the public
//! library, and changes with the attribute.

pub(crate) mod arithmetic;
mod claim;
mod derived;
mod methods;
pub mod reach;
pub mod watch;
pub mod words;

pub use rust_hdl_core::prelude::ast::VerilogLink;
pub use rust_hdl_core::prelude::{
    Bits, Block, Logic, LogicJoin, LogicLink, Probe, Synth, ToBits, ToSignedBits, TypeDescriptor,
    TypeField, TypeKind, VCDValue, Verilog, VerilogLiteral, clog2, signed,
};

pub use super::describe::{Callers, Describe, HasKernelMethod, Holes, Method, Source, Witness};
use super::describe::{Description, answer};
use super::memory::Memory;
use super::print::for_rust_hdl;
pub use arithmetic::{Operand, Shiftable, converted, negated, operands, shifted, signed_bit_cast};
pub use claim::{Claim, NoSignal};
pub use derived::*;
pub use methods::*;
pub use reach::{Clocked, Errand, Field, PassedBy, Reach};
pub use watch::{OnlyReads, assert, print};
pub use words::{Opaque, Words, packed};

/// The macros whose meaning the attribute knows.
pub mod macros {
    pub use core::matches;

    pub use rust_hdl_core::clock;
    pub use rust_hdl_widgets::dff_setup;
}

/// The [`Source`] of `Self`, at this line.
#[macro_export]
macro_rules! here {
    () => {
        $crate::support::Source::of::<Self>(option_env!("CARGO_MANIFEST_DIR"), file!(), line!())
    };
}
pub use here;

/// The `Logic::hdl` of a block with this kernel.
pub fn hdl(block: &dyn Block, update: Method) -> Verilog {
    described(block, Description::Kernel(update))
}

/// The `Logic::hdl` of a block that is this memory.
pub fn memory(block: &dyn Block, source: Source, memory: Memory) -> Verilog {
    described(block, Description::Memory(source, memory))
}

/// If our printer is not asking, then rust-hdl's is, and that gets the module's text.
fn described(block: &dyn Block, description: Description) -> Verilog {
    answer(description).map_or(Verilog::Empty, |description| {
        Verilog::Custom(for_rust_hdl(block, description))
    })
}
