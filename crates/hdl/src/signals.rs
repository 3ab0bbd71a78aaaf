//! Visiting the signals of any block and of all its parts.

use rust_hdl_core::prelude::{Atom, Block, Probe};

/// Calls `visit` with the scopes around each signal, of which `outermost` is the first, its name, and the signal.
pub(crate) fn walk_signals(
    block: &dyn Block,
    outermost: &str,
    visit: impl FnMut(&[String], &str, &dyn Atom),
) {
    let scopes = Vec::new();
    block.accept(outermost, &mut Walk { scopes, visit });
}

struct Walk<F> {
    scopes: Vec<String>,
    visit: F,
}

impl<F: FnMut(&[String], &str, &dyn Atom)> Probe for Walk<F> {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.scopes.push(name.into());
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.scopes.push(name.into());
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        (self.visit)(&self.scopes, name, signal);
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.scopes.pop();
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.scopes.pop();
    }
}
