//! Which wire follows which, and the circuits that Rust and a chip would run differently.

use std::collections::BTreeSet;

use anyhow::anyhow;
use num_bigint::BigUint;
use rust_hdl_core::prelude::AtomKind;

use super::expr::WireId;
use super::fault::Fault;
use super::module::{Module, Role};

const CALL_IT_ALWAYS: &str = "a part works in every cycle, so call its method before any `if`, `match` or `&&`, \
    and keep the answer in a `let`, or pass the condition to it";

/// Refuses a loop or a latch. Leaves the module's logic in order.
pub(super) fn check(module: &mut Module) -> Result<(), Fault> {
    let graph = Graph::of(module);
    module.logic = graph
        .order(module)
        .map_err(|cycle| loop_fault(module, &cycle))?;
    for &wire in &module.logic {
        let (name, source) = (&module[wire].name, module[wire].source.clone());
        if !module[wire].steps.is_complete() {
            let cure = match module[wire].is_from_a_method {
                true => CALL_IT_ALWAYS,
                false => "give it a value at the top of the kernel, or keep it in a `Reg`",
            };
            let cause =
                anyhow!("`{name}` is not assigned on every path, which would make a latch: {cure}");
            return Err(Fault(cause, source));
        }
    }
    Ok(())
}

fn loop_fault(module: &Module, cycle: &[WireId]) -> Fault {
    let mut names: Vec<String> = cycle
        .iter()
        .map(|&wire| format!("`{}`", module[wire].name))
        .collect();
    names.dedup();
    let through = match &names[1..] {
        [] => String::new(),
        others => format!(" through {}", others.join(", ")),
    };
    let cause = anyhow!(
        "{} depends on itself{through} with no register between, which would make a loop of logic: \
         assign it before it is read, or keep it in a `Reg`",
        names[0]
    );
    Fault(
        cause,
        cycle.iter().find_map(|&wire| module[wire].source.clone()),
    )
}

/// For each wire, those that it follows within one clock cycle.
pub(super) struct Graph(Vec<BTreeSet<WireId>>);

impl Graph {
    pub(super) fn of(module: &Module) -> Self {
        let mut graph = vec![BTreeSet::new(); module.wires.len()];
        for (follows, wire) in graph.iter_mut().zip(&module.wires) {
            wire.steps
                .each_expr(&mut |expr| follows.extend(expr.wires()));
        }
        for part in &module.instances {
            for (port, net) in part
                .terminals()
                .filter(|(port, _)| port.kind == AtomKind::OutputParameter)
            {
                let inputs = || {
                    port.follows
                        .iter()
                        .flat_map(|&input| part.connections[input].wires())
                };
                net.wires()
                    .into_iter()
                    .for_each(|wire| graph[wire.0].extend(inputs()));
            }
        }
        for register in &module.registers {
            graph[register.wire.0].extend(register.clear.iter().flat_map(|it| it.when.wires()));
        }
        if let Some(table) = module
            .memory
            .as_ref()
            .filter(|bank| bank.read_clock.is_none())
        {
            graph[table.word.0].extend(table.read_address.wires());
        }
        Self(graph)
    }

    /// The logic that the module needs, each wire after those that it reads. Fails with a loop.
    pub(super) fn order(&self, module: &Module) -> Result<Vec<WireId>, Vec<WireId>> {
        let mut sorted = self.followed_by(Self::needed(module))?;
        sorted.retain(|&wire| module[wire].role.is_logic());
        Ok(sorted)
    }

    fn needed(module: &Module) -> Vec<WireId> {
        let mut needed = Vec::new();
        module.each_sink(&mut |expr| needed.extend(expr.wires()));
        needed.extend(module.ports.iter().chain(&module.kept));
        needed
    }

    /// `wires` and all that they follow, the earliest first. Fails with a loop.
    fn followed_by(&self, wires: Vec<WireId>) -> Result<Vec<WireId>, Vec<WireId>> {
        let (mut sorted, mut progress) = (Vec::new(), vec![Progress::New; self.0.len()]);
        // A long loop in a kernel makes a long chain, which recursion might not have the stack for.
        let (mut path, mut pending) = (Vec::new(), vec![Vec::from_iter(wires.into_iter().rev())]);
        while let Some(inputs) = pending.last_mut() {
            let Some(input) = inputs.pop() else {
                pending.pop();
                sorted.extend(
                    path.pop()
                        .inspect(|wire: &WireId| progress[wire.0] = Progress::Sorted),
                );
                continue;
            };
            match progress[input.0] {
                Progress::New => {
                    progress[input.0] = Progress::OnThePath;
                    path.push(input);
                    pending.push(self.0[input.0].iter().rev().copied().collect());
                }
                Progress::OnThePath => {
                    return Err(path.into_iter().skip_while(|&wire| wire != input).collect());
                }
                Progress::Sorted => {}
            }
        }
        Ok(sorted)
    }

    /// For each wire, a bit for each of the module's ports: whether it is an input that the wire follows.
    pub(super) fn inputs_behind(&self, module: &Module) -> Vec<BigUint> {
        let mut behind = vec![BigUint::ZERO; self.0.len()];
        for (number, port) in (0..).zip(&module.ports) {
            behind[port.0].set_bit(number, module[*port].role == Role::Input);
        }
        for wire in self.followed_by(Self::needed(module)).unwrap_or_default() {
            for input in &self.0[wire.0] {
                behind[wire.0] = &behind[wire.0] | &behind[input.0];
            }
        }
        behind
    }
}

#[derive(Clone, Copy)]
enum Progress {
    New,
    OnThePath,
    Sorted,
}
