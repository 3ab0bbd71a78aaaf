//! An asynchronous reset comes straight from a pin or a register, plain or inverted.
//!
//! Logic can glitch, on the chip and in Rust but not alike, and such a reset would act on the glitch.

use anyhow::anyhow;
use rust_hdl_core::prelude::AtomKind;

use super::expr::{Expr, Kind, WireId};
use super::fault::Fault;
use super::module::{Module, Role};

/// Takes a module with no loop, and its own asynchronous `resets`. Lists its steady ports.
pub(super) fn check(module: &mut Module, resets: &[Expr]) -> Result<(), Fault> {
    let terminals = module.instances.iter().flat_map(|part| part.terminals());
    let of_parts =
        terminals.filter(|(port, _)| port.is_steady && port.kind == AtomKind::InputParameter);
    let mut steady = Vec::new();
    for reset in resets.iter().chain(of_parts.map(|(_, net)| net)) {
        match origin(module, reset) {
            Origin::Input(port) => steady.push(port),
            Origin::Register => {}
            Origin::Logic => {
                let wire = &module[reset.wires()[0]];
                let cause = anyhow!(
                    "`{}` is an asynchronous reset, and comes from logic, whose glitches would set it off: \
                     take it straight from an input or a `Reg`, or make the reset synchronous",
                    wire.name
                );
                return Err(Fault(cause, wire.source.clone()));
            }
        }
    }
    let is_held = |port: &&WireId| origin(module, &module.read(**port)) == Origin::Register;
    steady.extend(module.ports.iter().filter(is_held));
    module.steady_ports = steady;
    Ok(())
}

#[derive(PartialEq)]
enum Origin {
    Input(WireId),
    /// Or a constant.
    Register,
    Logic,
}

fn origin(module: &Module, value: &Expr) -> Origin {
    let wire = match &*value.kind {
        Kind::Constant(..) => return Origin::Register,
        Kind::Not(whole) | Kind::Slice(whole, _) => return origin(module, whole),
        Kind::Wire(wire) => *wire,
        _ => return Origin::Logic,
    };
    let mut terminals = module.instances.iter().flat_map(|part| part.terminals());
    match (module[wire].role, module[wire].steps.expr()) {
        (Role::Input, _) => Origin::Input(wire),
        (Role::Register, _) => Origin::Register,
        (Role::FromPart, _) if terminals.any(|(port, net)| net == value && port.is_steady) => {
            Origin::Register
        }
        (_, Some(definition)) => origin(module, definition),
        _ => Origin::Logic,
    }
}
