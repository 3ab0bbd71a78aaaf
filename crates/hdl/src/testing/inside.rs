//! The signals at every depth of a block, beside those of a netlist.

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::describe::Source;
use crate::expr::ones;
use crate::literal::number_on;
use crate::netlist::{Named, Netlist, Role, Simulator};
use crate::prelude::{Atom, Block, Clock, Synth};
use crate::signals::walk_signals;
use crate::types::{Type, plain_name};

/// Calls `visit` with each signal of `block` and of its parts, and its path: `timer.count.q`.
pub fn visit_signals(block: &dyn Block, mut visit: impl FnMut(String, &dyn Atom)) {
    walk_signals(block, "", |scopes, name, signal| {
        let path = format!("{}.{name}", scopes.join("."));
        visit(plain_name(path.trim_start_matches('.')), signal);
    });
}

pub(super) struct Difference<'a> {
    pub(super) signal: &'a Named,
    pub(super) in_rust: BigUint,
}

impl<'a> Difference<'a> {
    /// Where the signal is assigned, or a register's input.
    pub(super) fn line(&self, netlist: &'a Netlist) -> Option<&'a Source> {
        if self.signal.role != Role::Register || self.signal.source.is_some() {
            return self.signal.source.as_ref();
        }
        let name = format!("{}.", self.signal.name);
        let (register, field) = name.rsplit_once(".q.")?;
        let input = netlist.find(format!("{register}.d.{field}").trim_end_matches('.'))?;
        input.source.as_ref()
    }
}

/// The signals that both have, with different values. Each comes after those that its logic reads.
pub(super) fn differences<'a>(
    block: &dyn Block,
    simulator: &Simulator,
    netlist: &'a Netlist,
) -> Vec<Difference<'a>> {
    let named = HashMap::<_, _>::from_iter(netlist.signals.iter().map(|it| (&it.name, it)));
    let mut differences = Vec::new();
    visit_signals(block, |path, signal| {
        let descriptor = signal.descriptor();
        // A clock may still be on its way to a part that has no use for it.
        if descriptor.name == Clock::descriptor().name {
            return;
        }
        let mut bits = number_on(signal).into_parts().1;
        for (name, ty) in Type::of(&descriptor).leaves(&path) {
            let in_rust = &bits & ones(ty.width());
            bits >>= ty.width();
            let signal = named.get(&name);
            let signal = signal.filter(|it| simulator.number(&it.words) != in_rust);
            differences.extend(signal.map(|signal| Difference { signal, in_rust }));
        }
    });
    // Signals that are only wired together have one node. The register or the deepest part is its origin.
    differences.sort_by_key(|Difference { signal, .. }| {
        let depth = std::cmp::Reverse(signal.name.matches('.').count());
        let last = signal.words.iter().max().copied();
        (last, signal.role != Role::Register, depth)
    });
    differences
}
