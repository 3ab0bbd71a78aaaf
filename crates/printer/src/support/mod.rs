//! What the code that `#[kernel]` writes calls, as `icecade::__kernel`. It is no part of the public
//! library, and changes with the attribute.

#[macro_use]
mod lists;

mod claim;
mod conversions;
mod derived;
mod functions;
mod members;
mod methods;
pub(crate) mod number_methods;
pub(crate) mod numbers;
mod operators;
mod positions;
pub mod reach;
mod storable;
pub mod watch;
pub(crate) mod widths;
pub mod words;

use std::rc::Rc;

pub use inventory::submit;
pub use rust_hdl_core::prelude::ast::VerilogLink;
pub use rust_hdl_core::prelude::{
    Bits, Block, Logic, LogicJoin, LogicLink, Probe, Synth, TypeDescriptor, TypeKind, VCDValue,
    Verilog, VerilogLiteral, bits, signed,
};
use rust_hdl_core::prelude::{In, Signal};

pub use super::describe::{Callers, Describe, HasKernelMethod, Holes, Method, Source, Witness};
use super::describe::{Description, answer};
use super::import::Import;
use super::marks::Mark;
use super::memory::Memory;
use super::print::{for_rust_hdl, refusal};
pub use crate::stored_as_on_a_signal;
pub use crate::types::enum_kind;
pub use claim::{Claim, NoSignal};
pub use conversions::{Matched, cast_by, converted, fitted_by, matched, source};
pub use derived::*;
pub(crate) use functions::describe_function;
pub use functions::{Callable, KernelFunction, described_by, who_asks};
pub use members::*;
pub use methods::*;
pub use number_methods::{Extensions, VectorMethods, clamped};
pub use numbers::{Numeric, cast, fit, fitted, number};
pub use operators::{
    alike, calculated, calculated_alike, compared, inverted, left_decides, negated, open_shift,
    product, product_in, right_decides, shifted, shifted_alike,
};
pub use positions::{At, element, position, put, put_slice, slice};
pub use reach::{Clocked, Errand, Field, PassedBy, Reach};
pub use storable::{Plain, Storable};
pub use watch::{OnlyReads, assert, print};
pub use widths::{above, joined, joined_in};
pub use words::{Opaque, Words, packed};

/// The macros whose meaning the attribute knows.
pub mod macros {
    pub use core::matches;

    pub use rust_hdl_core::clock;
    pub use rust_hdl_widgets::dff_setup;

    pub use crate::cat;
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

/// The `Logic::hdl` of a block that is this Verilog module. rust-hdl's own printer cannot add its files.
pub fn import(source: Source, import: Result<Rc<Import>, String>) -> Verilog {
    answer(Description::Import(source, import)).map_or(Verilog::Empty, |_| {
        Verilog::Custom(refusal("only icecade prints a block with `#[verilog]`"))
    })
}

/// An input that may come from another clock.
pub fn crossing<T: Synth>() -> Signal<In, T> {
    let mut signal = Signal::default();
    signal.add_constraint(Mark::Crossing.constraint());
    signal
}

/// If our printer is not asking, then rust-hdl's is, and that gets the module's text.
fn described(block: &dyn Block, description: Description) -> Verilog {
    answer(description).map_or(Verilog::Empty, |description| {
        Verilog::Custom(for_rust_hdl(block, description))
    })
}
