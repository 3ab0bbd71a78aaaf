//! What the module around this one needs to know of it.

use num_bigint::BigUint;
use rust_hdl_core::prelude::AtomKind;

use super::Writer;
use crate::checks::Graph;
use crate::expr::WireId;
use crate::module::{Holder, Interface, Role, Terminal};
use crate::part::UNNAMED;

impl Writer<'_> {
    /// `instances` has the names of the module's instances.
    pub(super) fn interface(&self, instances: &[String]) -> Interface {
        let (module, behind) = (
            self.module,
            Graph::of(self.module).inputs_behind(self.module),
        );
        let inputs_behind = |wires: Vec<WireId>| -> Vec<usize> {
            let ports = (wires.iter()).fold(BigUint::ZERO, |ports, wire| ports | &behind[wire.0]);
            let numbers = (0..ports.bits()).filter(|&port| ports.bit(port));
            numbers.map(|port| port as usize).collect()
        };
        let terminal = |&wire: &WireId| Terminal {
            name: self.wires[wire.0].clone(),
            signal: module[wire].name.clone(),
            width: module[wire].width,
            kind: match module[wire].role {
                Role::Input => AtomKind::InputParameter,
                Role::InOut => AtomKind::InOutParameter,
                _ => AtomKind::OutputParameter,
            },
            follows: inputs_behind(vec![wire]),
        };

        let holder = |block: &str, wire: WireId, read: Vec<WireId>| Holder {
            block: block.into(),
            wire: self.wires[wire.0].clone(),
            width: module[wire].width,
            is_memory: module[wire].role != Role::Register,
            follows: inputs_behind(read),
        };
        let mut state = Vec::new();
        for register in &module.registers {
            let mut read = Vec::new();
            register
                .next
                .each_expr(&mut |expr| read.extend(expr.wires()));
            state.push(holder(&register.block, register.wire, read));
        }
        if let Some(bank) = module
            .memory
            .as_ref()
            .filter(|bank| bank.read_clock.is_some())
        {
            state.push(holder("", bank.word, bank.read_address.wires()));
        }
        for (part, name) in module.instances.iter().zip(instances) {
            for inner in &part.interface.state {
                let read = inner
                    .follows
                    .iter()
                    .flat_map(|&port| part.connections[port].wires());
                state.push(Holder {
                    block: format!("{}.{}", part.name, inner.block)
                        .trim_end_matches('.')
                        .into(),
                    wire: format!("{name}.{}", inner.wire),
                    follows: inputs_behind(read.collect()),
                    ..*inner
                });
            }
        }
        Interface {
            module: UNNAMED.into(),
            body: None,
            ports: module.ports.iter().map(terminal).collect(),
            names: self.wires.clone(),
            state,
            may_take_block_ram: module.may_take_block_ram(),
            inversion: module.inversion.clone(),
            needs_the_plain_clock: (module.memory.as_ref())
                .is_some_and(|bank| bank.write.is_some())
                || (module.instances.iter()).any(|part| part.interface.needs_the_plain_clock),
        }
    }
}
