//! What the module around this one needs to know of it.

use std::rc::Rc;

use num_bigint::BigUint;
use rust_hdl_core::prelude::AtomKind;

use crate::checks::Graph;
use crate::expr::WireId;
use crate::module::{Holder, Interface, Module, Role, Terminal};
use crate::part::UNNAMED;

impl Interface {
    /// For a module whose Verilog is written elsewhere, with the names that it has here.
    pub(crate) fn of_unprinted(module: Module) -> Self {
        let names = module.wires.iter().map(|wire| wire.name.clone()).collect();
        let instances = module.instances.iter().map(|part| part.name.clone());
        let interface = Self::of(&module, names, instances.collect());
        Self {
            body: Some(Rc::new(module)),
            state: Vec::new(),
            ..interface
        }
    }

    /// `names` and `instances` are those of its wires and of its parts, in the Verilog.
    pub(super) fn of(module: &Module, names: Vec<String>, instances: Vec<String>) -> Self {
        let behind = Graph::of(module).inputs_behind(module);
        let inputs_behind = |ports: &BigUint| -> Vec<usize> {
            let numbers = (0..ports.bits()).filter(|&port| ports.bit(port));
            numbers.map(|port| port as usize).collect()
        };
        let terminal = |&wire: &WireId| Terminal {
            name: names[wire.0].clone(),
            signal: module[wire].name.clone(),
            width: module[wire].width,
            kind: match module[wire].role {
                Role::Input => AtomKind::InputParameter,
                Role::InOut => AtomKind::InOutParameter,
                _ => AtomKind::OutputParameter,
            },
            follows: inputs_behind(&behind[wire.0]),
            is_clock: module[wire].is_clock,
            is_steady: module.steady_ports.contains(&wire),
        };

        let holder = |wire: WireId| Holder {
            wire: names[wire.0].clone(),
            width: module[wire].width,
            is_memory: module[wire].role != Role::Register,
        };
        let mut state = Vec::from_iter(module.registers.iter().map(|it| holder(it.wire)));
        let clocked = module.memory.iter().filter(|it| it.read_clock.is_some());
        state.extend(clocked.map(|bank| holder(bank.word)));
        for (part, name) in module.instances.iter().zip(&instances) {
            state.extend(part.interface.state.iter().map(|inner| Holder {
                wire: format!("{name}.{}", inner.wire),
                ..*inner
            }));
        }
        let parts = || module.instances.iter().map(|part| &part.interface);
        Self {
            module: UNNAMED.into(),
            body: None,
            ports: module.ports.iter().map(terminal).collect(),
            names,
            instances,
            holds_verilog: parts().any(|part| part.holds_verilog),
            primitives: parts().flat_map(|part| part.primitives.clone()).collect(),
            state,
            may_take_block_ram: module.may_take_block_ram(),
            inversion: module.inversion.clone(),
            needs_the_plain_clock: (module.memory.as_ref())
                .is_some_and(|bank| bank.write.is_some())
                || parts().any(|part| part.needs_the_plain_clock),
        }
    }
}
