//! How a part that was made wrongly says so, where its `new` or its `default` can return no error.

use rust_hdl_core::prelude::*;

/// The name under which a probe meets a flaw. It starts with `_`, so no field in a circuit has it.
const SCOPE: &str = "_flaw";

/// A field of a part. If it has a cause, every command and testbench refuses that part, and
/// otherwise it is no piece of the circuit.
#[derive(Default)]
pub struct Flaw(Option<String>);

impl Flaw {
    /// `cause` says what is wrong, and then the cure.
    pub fn unless(is_sound: bool, cause: impl Into<String>) -> Self {
        Self((!is_sound).then(|| cause.into()))
    }
}

impl Logic for Flaw {
    #[inline]
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        self.0.clone().map_or(Verilog::Empty, Verilog::Custom)
    }
}

impl Block for Flaw {
    fn connect_all(&mut self) {}

    #[inline]
    fn update_all(&mut self) {}

    #[inline]
    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, _: &str, probe: &mut dyn Probe) {
        if self.0.is_some() {
            probe.visit_start_scope(SCOPE, self);
            probe.visit_end_scope(SCOPE, self);
        }
    }
}

/// What is wrong, if the block that a probe meets under `name` is a flaw.
pub(super) fn cause(name: &str, block: &dyn Block) -> Option<String> {
    match (name == SCOPE).then(|| block.hdl())? {
        Verilog::Custom(cause) => Some(cause),
        _ => None,
    }
}
