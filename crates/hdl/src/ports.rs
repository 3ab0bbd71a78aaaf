//! Visiting the ports of any block, without knowing its type.

use rust_hdl_core::prelude::*;

/// Calls `visit` for each port of `circuit`, always in the same order, with the `LogicInterface`
/// fields that lead to it and its own name.
pub fn visit_ports(circuit: &dyn Block, visit: impl FnMut(&[String], &str, &dyn Atom)) {
    let mut probe = PortProbe {
        depth: 0,
        interfaces: Vec::new(),
        visit,
    };
    circuit.accept("top", &mut probe);
}

struct PortProbe<F> {
    /// 1 inside the circuit itself, and more inside its children.
    depth: usize,
    interfaces: Vec<String>,
    visit: F,
}

impl<F: FnMut(&[String], &str, &dyn Atom)> Probe for PortProbe<F> {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        if self.depth == 1 {
            self.interfaces.push(name.to_owned());
        }
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        if self.depth == 1 {
            self.interfaces.pop();
        }
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        if self.depth == 1 && signal.kind().is_parameter() {
            (self.visit)(&self.interfaces, name, signal);
        }
    }
}
