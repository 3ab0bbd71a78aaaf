//! What a block's derive does for a signal, so that no kernel has to.
//!
//! The derive leaves a mark among the signal's constraints, where any probe can read it. The printer goes by
//! these marks alone, and so gives the chip just what the Rust has had.

use num_bigint::BigUint;
use rust_hdl_core::prelude::{Atom, Constraint, PinConstraint};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mark {
    /// The block's registers and parts get this clock.
    OwnClock,
    /// It gets the clock of the block around its own.
    HandedClock,
    /// The block around its own gives it these bits, unless its kernel gives it others.
    Command(BigUint),
    Reset(Reset),
    Register(Storage),
    /// The register, or the part whose clock this is, is out of the reach of any reset.
    Spared,
    /// This input may come from another clock, since its block is made for that.
    Crossing,
}

/// How a signal resets its block.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reset {
    /// It acts at once, and not at the next edge of the clock.
    pub is_asynchronous: bool,
    /// It acts while it is low.
    pub is_active_low: bool,
}

/// All that the printer must know of a `Reg`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Storage {
    /// What a reset gives it.
    pub(crate) start: BigUint,
    pub(crate) now: BigUint,
    pub(crate) has_a_clock: bool,
    pub(crate) is_falling: bool,
}

impl Mark {
    pub(crate) fn constraint(&self) -> PinConstraint {
        let text = serde_json::to_string(self).expect("a mark is plain data");
        PinConstraint {
            index: 0,
            constraint: Constraint::Custom(text),
        }
    }

    pub(crate) fn all_on(signal: &dyn Atom) -> Vec<Self> {
        let mark = |found: PinConstraint| match found.constraint {
            Constraint::Custom(text) => serde_json::from_str(&text).ok(),
            _ => None,
        };
        signal.constraints().into_iter().filter_map(mark).collect()
    }

    pub(crate) fn storage(&self) -> Option<&Storage> {
        match self {
            Self::Register(storage) => Some(storage),
            _ => None,
        }
    }
}
