//! A kernel's Verilog for rust-hdl's own printer, so that its `generate_verilog` takes our blocks too.
//!
//! That printer declares the ports and makes the instances, under names of its own. This is the text
//! between: our logic, and wires from its names to ours.

use rust_hdl_core::prelude::{AtomKind, Block};

use super::Writer;
use super::expression::range;
use super::names::Names;
use crate::describe::Description;
use crate::expr::{Expr, WireId};
use crate::lower::{Demands, lower, rust_hdls_interface};
use crate::module::{Module, Role, Terminal};
use crate::part::{Body, Field, Part};
use crate::survey;

pub(crate) fn for_rust_hdl(block: &dyn Block, description: Description) -> String {
    let Some(mut part) = survey::outline(block) else {
        return refusal("a kernel belongs to a block: derive `LogicBlock`");
    };
    part.body = description.into();
    let mut ports = part.ports().chain(part.parts.iter().flat_map(Part::ports));
    if ports.any(|port| port.kind == AtomKind::InOutParameter) {
        return refusal("only icecade prints a `#[kernel]` that has an `InOut`");
    }
    if part.resets().next().is_some() && !part.parts.is_empty() {
        return refusal("only icecade prints a reset that reaches a block's parts");
    }
    let whole = survey::whole(block).ok().flatten();
    if whole.iter().flat_map(|whole| &whole.parts).any(is_preset) {
        return refusal("only icecade prints a `DFF` whose output is set in a constructor");
    }
    let interfaces = part
        .parts
        .iter()
        .map(|inner| Some(rust_hdls_interface(inner, String::new())));
    match lower(&part, interfaces.collect(), &Demands::default()) {
        Ok(module) => text(&module, &part),
        Err(fault) => refusal(&fault.worded(&part, None)),
    }
}

/// rust-hdl prints every `DFF` with its type's default.
fn is_preset(part: &Part) -> bool {
    let start = part.signal("q").map(|q| &q.initial);
    matches!(&part.body, Body::Register(usual) if part.parts.is_empty() && start != Some(usual))
}

/// `Logic::hdl` cannot fail, and a panic would stop rust-hdl's simulator too, which calls it.
pub(crate) fn refusal(cause: &str) -> String {
    format!("// {cause}\nthis_block_cannot_be_printed see_the_comment_above ();")
}

fn text(module: &Module, part: &Part) -> String {
    let theirs = |name: &str| name.replace('.', "$");
    let mut names = Names::default();
    for name in part
        .signals
        .iter()
        .map(|own| &own.name)
        .chain(part.parts.iter().map(|inner| &inner.name))
    {
        names.exactly(&theirs(name));
    }
    let mut writer = Writer::new(module, names);
    let wires_of = |port: &Field| -> Vec<WireId> {
        let leaves = port.initial.ty.leaves(&port.name);
        let is_leaf = |wire: &WireId| leaves.iter().any(|(name, _)| *name == module[*wire].name);
        module.ports.iter().copied().filter(is_leaf).collect()
    };

    // Each of their signals, whether we read it, and our bits of it.
    let mut joints: Vec<(String, bool, Expr)> = Vec::new();
    for port in part.ports() {
        let bits = Expr::concat(
            wires_of(port)
                .into_iter()
                .rev()
                .map(|wire| module.read(wire)),
        );
        joints.push((
            theirs(&port.name),
            port.kind == AtomKind::InputParameter,
            bits,
        ));
    }
    for inner in &module.instances {
        let joint = |(port, net): (&Terminal, &Expr)| {
            (
                format!("{}${}", theirs(&inner.name), port.name),
                port.kind == AtomKind::OutputParameter,
                net.clone(),
            )
        };
        joints.extend(inner.terminals().map(joint));
    }
    joints.retain(|(.., bits)| bits.width > 0);

    for &wire in &module.ports {
        let kind = if module[wire].role == Role::Register || writer.is_in_always(wire) {
            "reg"
        } else {
            "wire"
        };
        writer.line(format!("{kind} {};", writer.declared(wire)));
    }
    writer.declare_state();
    writer.logic();
    module.registers.iter().for_each(|it| writer.register(it));
    for (name, is_read, bits) in joints {
        let ours = writer.expr(&bits);
        if is_read {
            writer.line(format!("assign {ours} = {name};"));
        } else {
            // Through a wire, since an `always` that reads only constants never runs.
            let wire = writer.names.add("joint");
            writer.line(format!("wire {}{wire} = {ours};", range(bits.width)));
            writer.line(format!("always @* {name} = {wire};"));
        }
    }
    writer.finish()
}
