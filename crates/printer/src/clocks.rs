//! A clock goes from a block's input to its parts' clocks, plain or inverted, and nowhere else.
//!
//! Any other clock would race its data: by a pass of the simulator in Rust, and by a delay on the chip.

use std::collections::BTreeSet;

use anyhow::anyhow;

use super::expr::{Expr, Kind, WireId};
use super::fault::Fault;
use super::module::{Inversion, Module, Role, Wire};

/// What a value has to do with a clock.
#[derive(Clone, Copy, PartialEq)]
enum Clocking {
    Data,
    Plain,
    Inverted,
    /// A clock and logic together.
    Mixed,
}

/// Takes a module whose logic is in order, and returns an inverted clock if it or any part has one.
pub(super) fn check(module: &Module) -> Result<Option<Inversion>, Fault> {
    let Sinks { clocks, data } = Sinks::of(module);
    let from_outside = |wire: &Wire| match (wire.is_clock, wire.role) {
        (true, Role::Input) => Clocking::Plain,
        (true, Role::FromPart) => Clocking::Mixed,
        _ => Clocking::Data,
    };
    let mut known: Vec<Clocking> = module.wires.iter().map(from_outside).collect();
    let mut inversions = Vec::new();
    for &wire in &module.logic {
        let (name, steps) = (&module[wire].name, &module[wire].steps);
        let mut own = Clocking::Data;
        steps.each_expr(&mut |expr| match clocking(expr, &known) {
            Clocking::Data => {}
            _ if steps.expr().is_none() => own = Clocking::Mixed,
            other => own = other,
        });
        let refuse = |cause| Err(Fault(cause, module[wire].source.clone()));
        if own != Clocking::Data && data.contains(&wire) {
            return refuse(anyhow!(
                "`{name}` follows a clock, which would race the registers that it clocks: \
                 give a clock only to parts' clocks, and make a slower wave with a register"
            ));
        }
        known[wire.0] = own;
        if !clocks.contains(&wire) {
            continue;
        }
        // An element of an array that the kernel skips has no clock at all.
        let is_stopped = steps.expr().is_some_and(Expr::is_zero);
        match own {
            Clocking::Inverted => inversions.push(wire),
            Clocking::Data | Clocking::Mixed if !is_stopped => {
                return refuse(anyhow!(
                    "`{name}` is not the block's own clock or its inverse, so it would race its data: give the part \
                     the block's own clock, and let it move only `if` a strobe is high, such as a `Divider`'s"
                ));
            }
            _ => {}
        }
        // Rust reads a part's input a pass late.
        known[wire.0] = Clocking::Mixed;
    }
    check_plain_clocks(module, &inversions)?;

    let own = inversions.first().map(|&wire| Inversion {
        signal: module[wire].name.clone(),
        source: module[wire].source.clone(),
    });
    let mut parts = module.instances.iter();
    Ok(own.or_else(|| parts.find_map(|part| part.interface.inversion.clone())))
}

/// At power-up an inverted clock rises to its first level, and only a kernel can keep that from being an edge.
/// And yosys takes the inverse for another clock where a RAM is written, and leaves a collision undefined.
fn check_plain_clocks(module: &Module, inversions: &[WireId]) -> Result<(), Fault> {
    let particular = (module.instances.iter()).filter(|part| part.interface.needs_the_plain_clock);
    let mut inputs = particular.flat_map(|part| part.inputs().flat_map(Expr::wires));
    match inputs.find(|wire| inversions.contains(wire)) {
        None => Ok(()),
        Some(wire) => Err(Fault(
            anyhow!(
                "`{}` is inverted, and leads to a RAM or to a block without `#[kernel]`, which are exact only on the rising edge: \
                 give that part the plain clock",
                module[wire].name
            ),
            module[wire].source.clone(),
        )),
    }
}

fn clocking(expr: &Expr, known: &[Clocking]) -> Clocking {
    let is_data = |operand: &Expr| clocking(operand, known) == Clocking::Data;
    match &*expr.kind {
        Kind::Wire(wire) => known[wire.0],
        Kind::Not(inner) => match clocking(inner, known) {
            Clocking::Plain => Clocking::Inverted,
            Clocking::Inverted => Clocking::Plain,
            other => other,
        },
        _ if expr.operands().into_iter().all(is_data) => Clocking::Data,
        _ => Clocking::Mixed,
    }
}

/// The wires by which a value leaves a kernel.
#[derive(Default)]
struct Sinks {
    clocks: BTreeSet<WireId>,
    data: BTreeSet<WireId>,
}

impl Sinks {
    fn of(module: &Module) -> Self {
        let mut sinks = Self::default();
        // A widget, whose lines are unknown, may offer its clock. Whoever takes it from there is refused.
        let is_offered = |port: WireId| module[port].is_clock && module[port].source.is_none();
        sinks
            .data
            .extend(module.ports.iter().filter(|&&port| !is_offered(port)));
        for register in &module.registers {
            sinks.clocks.extend(register.clock.wires());
            (sinks.data).extend(register.clear.iter().flat_map(|it| it.when.wires()));
            (register.next).each_expr(&mut |expr| sinks.data.extend(expr.wires()));
        }
        let inputs = module.instances.iter().flat_map(|part| part.inputs());
        for wire in inputs.flat_map(Expr::wires) {
            match module[wire].is_clock {
                true => sinks.clocks.insert(wire),
                false => sinks.data.insert(wire),
            };
        }
        sinks
    }
}
