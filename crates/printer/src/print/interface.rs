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
        let inputs_behind = |ports: &BigUint| -> Vec<usize> {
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
            follows: inputs_behind(&behind[wire.0]),
            is_steady: module.steady_ports.contains(&wire),
        };

        let holder = |wire: WireId| Holder {
            wire: self.wires[wire.0].clone(),
            width: module[wire].width,
            is_memory: module[wire].role != Role::Register,
        };
        let mut state = Vec::from_iter(module.registers.iter().map(|it| holder(it.wire)));
        let clocked = module.memory.iter().filter(|it| it.read_clock.is_some());
        state.extend(clocked.map(|bank| holder(bank.word)));
        for (part, name) in module.instances.iter().zip(instances) {
            state.extend(part.interface.state.iter().map(|inner| Holder {
                wire: format!("{name}.{}", inner.wire),
                ..*inner
            }));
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
