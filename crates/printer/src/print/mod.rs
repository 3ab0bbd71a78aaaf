//! Writes a `Module` as Verilog-2001.

mod expression;
mod for_rust_hdl;
mod interface;
mod memory;
pub(super) mod names;
mod statement;

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::expr::{Expr, Kind, Spelling, WireId};
use super::module::{Clear, Instance, Interface, Module, Register, Role};
use super::part::UNNAMED;
use super::steps::{Step, Steps};
use expression::{literal, range};
pub(super) use for_rust_hdl::{for_rust_hdl, refusal};
use names::Names;
use statement::spread;

const INDENT: &str = "    ";
const KEEP: &str = "(* keep *) ";
const LINE_COLUMNS: usize = 110;

/// The module's text and its interface. In both its name is [`UNNAMED`].
pub(super) fn module(module: &Module, comment: &str) -> (String, Interface) {
    let mut writer = Writer::new(module, Names::default());
    let instances: Vec<String> = module
        .instances
        .iter()
        .map(|part| writer.instance_name(part))
        .collect();
    writer.declare_state();
    writer.logic();
    for register in &module.registers {
        writer.register(register);
    }
    for (instance, name) in module.instances.iter().zip(&instances) {
        writer.instance(instance, name);
    }
    writer.unused();

    let ports: Vec<String> = module.ports.iter().map(|&port| writer.port(port)).collect();
    let ports = if ports.is_empty() {
        String::new()
    } else {
        format!(" (\n{}\n)", ports.join(",\n"))
    };
    let interface = Interface::of(module, writer.wires.clone(), instances);
    (
        format!(
            "// {comment}\nmodule {UNNAMED}{ports};\n{}endmodule\n",
            writer.finish()
        ),
        interface,
    )
}

struct Writer<'a> {
    module: &'a Module,
    names: Names,
    /// Each wire's name, or nothing for one that is not needed.
    wires: Vec<String>,
    /// The name that each constant got, by the name that it wanted, its width and its value.
    parameters: BTreeMap<(String, usize, BigUint), String>,
    text: String,
    depth: usize,
}

impl<'a> Writer<'a> {
    fn new(module: &'a Module, mut names: Names) -> Self {
        let all = (0..module.wires.len()).map(WireId);
        let mut needed: Vec<WireId> = all
            .filter(|&wire| module[wire].width > 0 && !module[wire].role.is_logic())
            .collect();
        needed.extend(&module.logic);
        needed.sort_by_key(|&wire| module[wire].role);
        let mut wires = vec![String::new(); module.wires.len()];
        for wire in needed {
            wires[wire.0] = names.add(&module[wire].name);
        }
        Self {
            module,
            names,
            wires,
            parameters: BTreeMap::new(),
            text: String::new(),
            depth: 1,
        }
    }

    /// The constants, and then all that was written.
    fn finish(self) -> String {
        let mut constants = String::new();
        for ((_, width, value), name) in &self.parameters {
            let value = literal(value, *width, &Spelling::Decimal);
            constants += &format!("{INDENT}localparam [{}:0] {name} = {value};\n", width - 1);
        }
        let sections = [constants.trim_end(), self.text.trim_matches('\n')];
        let sections = sections.into_iter().filter(|section| !section.is_empty());
        sections
            .map(|section| format!("{section}\n"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn line(&mut self, text: impl AsRef<str>) {
        let (first, rest) = (INDENT.repeat(self.depth), INDENT.repeat(self.depth + 2));
        let layout = textwrap::Options::new(LINE_COLUMNS)
            .initial_indent(&first)
            .subsequent_indent(&rest)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        self.text += &(textwrap::fill(text.as_ref(), layout) + "\n");
    }

    fn gap(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn is_in_always(&self, wire: WireId) -> bool {
        self.module[wire].role.is_logic() && spread(&self.module[wire].steps).expr().is_none()
    }

    fn port(&self, wire: WireId) -> String {
        let kind = match self.module[wire].role {
            Role::Input => "input  wire",
            Role::InOut => "inout  wire",
            Role::Register => "output reg ",
            _ if self.is_in_always(wire) => "output reg ",
            _ => "output wire",
        };
        format!("{INDENT}{kind} {}", self.declared(wire))
    }

    /// The wire's name, after its range.
    fn declared(&self, wire: WireId) -> String {
        format!("{}{}", range(self.module[wire].width), self.wires[wire.0])
    }

    /// The wires that the parts' outputs are on.
    fn part_outputs(&self) -> Vec<WireId> {
        let nets = self
            .module
            .instances
            .iter()
            .flat_map(|part| &part.connections);
        let mut wires: Vec<WireId> = nets
            .flat_map(Expr::wires)
            .filter(|&wire| self.module[wire].role == Role::FromPart)
            .collect();
        wires.sort();
        wires.dedup();
        wires
    }

    /// Declares all that the logic may read before it is defined.
    fn declare_state(&mut self) {
        let module = self.module;
        for register in (module.registers.iter()).filter(|it| !module.ports.contains(&it.wire)) {
            self.line(format!("reg {};", self.declared(register.wire)));
        }
        self.gap();
        for wire in self.part_outputs() {
            let keep = if module.kept.contains(&wire) {
                KEEP
            } else {
                ""
            };
            self.line(format!("{keep}wire {};", self.declared(wire)));
        }
        if let Some(bank) = &module.memory {
            let kind = if bank.read_clock.is_some() {
                "reg"
            } else {
                "wire"
            };
            self.line(format!("{kind} {};", self.declared(bank.word)));
            self.memory(bank);
        }
        self.gap();
    }

    fn logic(&mut self) {
        for &wire in &self.module.logic {
            let (name, steps) = (self.wires[wire.0].clone(), spread(&self.module[wire].steps));
            // Icarus drops the attribute of a wire that is declared and assigned in one line.
            let is_kept = self.module.kept.contains(&wire);
            if is_kept {
                self.line(format!("{KEEP}wire {};", self.declared(wire)));
            }
            let is_declared = is_kept || self.module[wire].role == Role::Output;
            if let Some(value) = steps.expr() {
                let target = if is_declared {
                    format!("assign {name}")
                } else {
                    format!("wire {}", self.declared(wire))
                };
                let value = self.expr(value);
                self.line(format!("{target} = {value};"));
                continue;
            }
            self.gap();
            if !is_declared {
                self.line(format!("reg {};", self.declared(wire)));
            }
            self.always("*", &format!("{name} ="), &steps);
            self.gap();
        }
    }

    fn register(
        &mut self,
        Register {
            wire,
            initial,
            clock,
            next,
            clear,
            ..
        }: &Register,
    ) {
        let (name, initial) = (self.wires[wire.0].clone(), self.expr(initial));
        let awaited = [clock].into_iter().chain(clear.iter().map(|it| &it.when));
        let edges = Vec::from_iter(awaited.map(|signal| match &*signal.kind {
            Kind::Not(plain) => format!("negedge {}", self.expr(plain)),
            _ => format!("posedge {}", self.expr(signal)),
        }));
        self.gap();
        if let Some(comment) = self.module.comments.get(wire) {
            self.line(format!("// {comment}"));
        }
        self.line(format!("initial {name} = {initial};"));
        // Without a driver, yosys would take a register that never changes for a fault.
        let holds = Steps::set(self.module.read(*wire));
        let mut next = spread(if next.0.is_empty() { &holds } else { next });
        if let Some(Clear { when, value }) = clear.clone() {
            next = Steps(vec![Step::If(when, Steps::set(value), next)]);
        }
        self.always(
            &format!("({})", edges.join(" or ")),
            &format!("{name} <="),
            &next,
        );
    }

    /// Verilator warns of a signal that has the name of the instance that it is in.
    fn instance_name(&mut self, part: &Instance) -> String {
        match part.interface.names.contains(&part.name) {
            true => self.names.add(&format!("the_{}", part.name)),
            false => self.names.add(&part.name),
        }
    }

    fn instance(&mut self, part: &Instance, name: &str) {
        self.gap();
        self.line(format!("{} {name} (", part.interface.module));
        self.depth += 1;
        let count = part.connections.len();
        for (position, (port, net)) in part.terminals().enumerate() {
            let (net, comma) = (self.expr(net), if position + 1 < count { "," } else { "" });
            self.line(format!(".{}({net}){comma}", port.name));
        }
        self.depth -= 1;
        self.line(");");
    }

    /// Gathers the bits that nothing reads, in the wire by which Verilog's users say that this is meant.
    fn unused(&mut self) {
        fn mark(expr: &Expr, is_read: &mut [Vec<bool>]) {
            match (
                &*expr.kind,
                expr.operands().first().and_then(|whole| whole.wire()),
            ) {
                (Kind::Wire(wire), _) => is_read[wire.0].fill(true),
                (Kind::Slice(_, low), Some(wire)) => {
                    is_read[wire.0][*low..][..expr.width].fill(true)
                }
                _ => expr
                    .operands()
                    .into_iter()
                    .for_each(|operand| mark(operand, is_read)),
            }
        }
        let module = self.module;
        let mut is_read: Vec<Vec<bool>> = module
            .wires
            .iter()
            .map(|wire| vec![false; wire.width])
            .collect();
        module.each_expr(&mut |expr| mark(expr, &mut is_read));

        let inputs =
            (module.ports.iter().copied()).filter(|&port| module[port].role != Role::Register);
        let inner = module
            .registers
            .iter()
            .map(|register| register.wire)
            .filter(|wire| !module.ports.contains(wire))
            .chain(self.part_outputs());
        let wires = inputs.chain(inner).chain(module.logic.iter().copied());
        let mut unread = Vec::new();
        for wire in wires.filter(|&wire| module[wire].role != Role::Output) {
            let mut low = 0;
            for run in is_read[wire.0].chunk_by(|a, b| a == b) {
                unread
                    .extend((!run[0]).then(|| self.expr(&module.read(wire).slice(low, run.len()))));
                low += run.len();
            }
        }
        if !unread.is_empty() {
            let name = self.names.add("unused");
            self.gap();
            self.line(format!("wire {name} = &{{1'b0, {}}};", unread.join(", ")));
        }
    }
}
