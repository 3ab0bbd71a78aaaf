//! Stepping a circuit by hand, which is safer and faster than rust-hdl's threaded simulator.

use std::fmt;

use rust_hdl_core::prelude::{Atom, Block, Probe};

pub use super::support::watch::{Pass, muted};

/// Few circuits need more passes than this, so only those are measured.
const USUAL_PASSES: usize = 100;

#[derive(Debug)]
pub struct NeverSettles;

impl fmt::Display for NeverSettles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(
            "the circuit never settles: look for a signal that depends on itself with no register between",
        )
    }
}

impl std::error::Error for NeverSettles {}

/// Gives each signal its first value. An inverted clock starts high, and that is no edge.
pub fn power_up<B: Block + ?Sized>(block: &mut B) -> Result<(), NeverSettles> {
    until_still(block, |block| {
        // It makes the parts' inputs forget that they have changed.
        block.connect_all();
        block.update_all();
    })
}

/// Lets changed inputs ripple through.
pub fn settle<B: Block + ?Sized>(block: &mut B) -> Result<(), NeverSettles> {
    until_still(block, B::update_all)
}

fn until_still<B: Block + ?Sized>(
    block: &mut B,
    pass: impl Fn(&mut B),
) -> Result<(), NeverSettles> {
    let settles_within = |block: &mut B, passes| {
        (0..passes).any(|_| {
            pass(block);
            !block.has_changed()
        })
    };
    let has_settled = Pass::Rippling.during(|| {
        settles_within(block, USUAL_PASSES) || {
            // A change moves on to another signal in each pass, and only round a loop meets a bit twice.
            let mut bits = BitCount(0);
            block.accept("", &mut bits);
            settles_within(block, bits.0)
        }
    });
    has_settled.then_some(()).ok_or(NeverSettles)
}

struct BitCount(usize);

impl Probe for BitCount {
    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        self.0 += signal.bits();
    }
}

/// Lets the kernels of a settled circuit assert, and print if `pass` is for that.
#[inline]
pub fn watch<B: Block + ?Sized>(block: &mut B, pass: Pass) {
    if Pass::is_wanted() {
        pass.during(|| block.update_all());
    }
}
