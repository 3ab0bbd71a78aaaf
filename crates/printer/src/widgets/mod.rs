//! rust-hdl's widgets, which are the only blocks with `#[hdl_gen]` that are printed.
//!
//! That attribute drops guards, the `=` of `..=`, the value of a `const` and every conversion. So only
//! a block whose source has been read, and whose netlist is tested against it, can be trusted.

mod catalog;
mod storage;
mod translate;

use rust_hdl_core::prelude::Verilog;

use super::part::{Body, Part};
use catalog::Verdict;
pub(super) use translate::translate;

const USE_KERNEL: &str = "`#[hdl_gen]` loses some of what its Rust means: write `#[kernel]` in its place. \
    Of rust-hdl's own widgets, use those that `icecade::prelude` lists";

/// `None` for a block with Verilog of its own, or with none.
pub(super) fn recognise(part: &Part, verilog: &Verilog) -> Option<Body> {
    match (catalog::verdict(verilog), verilog) {
        (Some(Verdict::Unfit(cause)), _) => Some(Body::Refused(cause.into())),
        (Some(Verdict::Register), _) => storage::register_with_start(part),
        (Some(Verdict::Sound), Verilog::Combinatorial(tree)) => Some(Body::Widget(tree.clone())),
        (_, Verilog::Combinatorial(_)) => Some(Body::Refused(USE_KERNEL.into())),
        (_, Verilog::Custom(text)) => storage::recognise(part, text),
        _ => None,
    }
}
