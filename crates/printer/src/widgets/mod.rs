//! rust-hdl's widgets, which are the only blocks with `#[hdl_gen]` that are printed.
//!
//! That attribute drops guards, the `=` of `..=`, the value of a `const` and every conversion. So only
//! a block whose source has been read, and whose netlist is tested against it, can be trusted.

mod catalog;
mod storage;
mod translate;

use rust_hdl_core::prelude::{Block, ModuleDefines, Verilog};

use super::part::{Body, Part, UNNAMED};
use catalog::Verdict;
pub(super) use translate::translate;

const USE_KERNEL: &str = "`#[hdl_gen]` loses some of what its Rust means: write `#[kernel]` in its place. \
    Of rust-hdl's own widgets, use those that `icecade::prelude` lists";

const USE_THE_ATTRIBUTE: &str = "its Verilog is written apart from its Rust, and the two could differ in silence: \
    put that module in a file, and write `#[verilog(\"file.v\", module = \"name\")]` above a struct of its ports";

/// For a block that has no description of ours.
pub(super) fn recognise(block: &dyn Block, part: &mut Part, verilog: &Verilog) -> Body {
    let refused = |cause: &str| Body::Refused(cause.into(), None);
    let body = match (catalog::verdict(verilog), verilog) {
        (Some(Verdict::Unfit(cause)), _) => Some(refused(cause)),
        (Some(Verdict::Register), _) => storage::register_with_start(part),
        (Some(verdict), Verilog::Combinatorial(tree)) => {
            part.is_a_crossing = matches!(verdict, Verdict::Crossing);
            Some(Body::Widget(tree.clone()))
        }
        (_, Verilog::Combinatorial(_)) => Some(refused(USE_KERNEL)),
        (Some(Verdict::Tristate), _) => {
            let mut modules = ModuleDefines::default();
            block.accept(UNNAMED, &mut modules);
            Some(Body::Tristate(modules.defines()))
        }
        (_, Verilog::Custom(text)) => storage::recognise(part, text),
        _ => None,
    };
    body.unwrap_or_else(|| refused(USE_THE_ATTRIBUTE))
}
