//! Stepping a circuit by hand, which is safer and faster than rust-hdl's threaded simulator.

use std::fmt;

use rust_hdl::prelude::Block;

/// A signal crosses one block boundary a pass, so only a combinational loop needs this many.
const MAX_PASSES: usize = 100;

#[derive(Debug)]
pub(crate) struct NeverSettles;

impl fmt::Display for NeverSettles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(
            "the circuit never settles: look for a signal that depends on itself with no register between",
        )
    }
}

impl std::error::Error for NeverSettles {}

/// Lets changed inputs ripple through.
pub(crate) fn settle<B: Block + ?Sized>(block: &mut B) -> Result<(), NeverSettles> {
    for _ in 0..MAX_PASSES {
        block.update_all();
        if !block.has_changed() {
            return Ok(());
        }
    }
    Err(NeverSettles)
}

/// One clock cycle of a settled circuit, which is left settled with its clock low.
pub(crate) fn pulse<B: Block + ?Sized>(
    block: &mut B,
    set_clock: impl Fn(&mut B, bool),
) -> Result<(), NeverSettles> {
    // The falling edge follows one pass behind the rising one, so that one settling serves both.
    set_clock(block, true);
    block.update_all();
    set_clock(block, false);
    settle(block)
}
