//! From a block to Verilog that means what the block means in Rust. It knows no game and no board.
//!
//! It is quick enough unoptimized. So what a kernel calls in each cycle, in `support` and `stepping`, is generic or `#[inline]`.
//!
//! | step | file | makes |
//! |---|---|---|
//! | ask each block what it is | `survey`, `describe`, `widgets` | a tree of parts, with their kernels |
//! | run each kernel on wires | `lower`, `interpret`, `value` | a `Module`, of `steps` and `expr`s |
//! | refuse latches, loops, made clocks and made resets | `checks`, `clocks`, `glitches` | the order of its wires |
//! | drop the wires that help no reader | `tidy` | |
//! | name and write it | `print` | text |
//! | power the block up in Rust | `stepping`, `start` | its start values |
//! | read a module that is written in Verilog | `yosys`, `import` | a `Module` that is only simulated |
//! | join modules in one that no block describes | `wiring` | a `Module` |

mod bounds;
mod checks;
mod clocks;
mod counters;
pub mod describe;
pub mod expr;
mod fault;
mod flaw;
mod glitches;
pub mod import;
mod interpret;
pub mod literal;
mod lower;
mod marks;
pub mod memory;
pub mod module;
mod operations;
mod part;
mod print;
mod reg;
pub mod stand_ins;
mod start;
pub mod stepping;
pub mod steps;
pub mod support;
mod survey;
mod tidy;
mod tree;
pub mod types;
mod value;
mod widgets;
pub mod wiring;
pub mod yosys;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail};
use rust_hdl_core::prelude::{AtomKind, Block};

use fault::Fault;
pub use flaw::Flaw;
use import::Originals;
use lower::Demands;
use module::{Holder, Interface, Inversion, Terminal};
use part::{Body, Part, UNNAMED};
use print::names::Names;
pub use print::names::is_keyword;
pub use reg::{Reg, Start, Visibility, is_a_reg};
use stand_ins::StandIn;
use support::{Callable, Callers};
pub use types::plain_name;

/// The Verilog of `block` as a module called `name`, and of all that is inside it.
pub fn emit(block: &mut dyn Block, name: &str) -> Result<String> {
    let mut printer = Printer::default();
    printer.add(block, Some(name))?;
    Ok(printer.finish())
}

/// The Verilog of a `#[kernel]` function, as a module of its name with the output `result`.
pub fn emit_function<Shape>(function: impl Callable<Shape>) -> Result<String> {
    let method = support::describe_function(&Callers::none(), function)?;
    let method = method.expect("nothing has called it");
    let source = method.source.as_ref().expect("the attribute gives one");
    let module = lower::lower_function(&method).map_err(|Fault(cause, line)| {
        anyhow!(
            "{}: in `{}`, {cause}",
            line.as_ref().unwrap_or(source),
            source.block
        )
    })?;
    let (text, _) = print::module(&module, &format!("{}, from {source}", source.block));
    Ok(text.replace(UNNAMED, &Names::default().add(source.block)))
}

/// Powers up a block for a testbench, and refuses one that Rust and a chip would run differently.
///
/// A testbench may leave signals undriven. It may also hold plain Rust, and then nothing is known.
pub fn try_out(block: &mut dyn Block) -> Result<Option<Root>> {
    let mut part = surveyed(block)?;
    if part.has_a_block_without_kernel() {
        stepping::power_up(block)?;
        return Ok(None);
    }
    part.claim_all();
    let root = Printer::default().add_part(part, block, None)?;
    root.check_primitives("icecade's simulator", |_| false)?;
    Ok(Some(root))
}

fn surveyed(block: &mut dyn Block) -> Result<Part> {
    block.connect_all();
    survey::whole(block)?.context("a circuit must be a block: derive `LogicBlock` for it")
}

/// Gathers the modules of one file. Blocks that are alike share a module.
#[derive(Clone, Default)]
pub struct Printer {
    /// Each one's name, and its text with that left out.
    modules: Vec<(String, String)>,
    named_by_text: HashMap<String, String>,
    names: Names,
    originals: Originals,
}

/// A block's module, as its user needs to know it.
pub struct Root {
    pub module: String,
    pub ports: Vec<Port>,
    pub state: Vec<Holder>,
    /// If something in it moves on the falling edge.
    pub inversion: Option<Inversion>,
    pub may_take_block_ram: bool,
    /// Each assertion or print that the simulator cannot run, with its line and the reason.
    pub needs_rust: Vec<String>,
    pub interface: Interface,
}

/// A signal has one port, and a struct has one for each field.
pub struct Port {
    /// In the Verilog.
    pub name: String,
    /// In Rust: `io.held.left`.
    pub signal: String,
    pub width: usize,
    pub is_input: bool,
    pub is_clock: bool,
}

impl Root {
    pub fn new(interface: Interface) -> Self {
        let port = |port: &Terminal| Port {
            name: port.name.clone(),
            signal: port.signal.clone(),
            width: port.width,
            is_input: port.kind == AtomKind::InputParameter,
            is_clock: port.is_clock,
        };
        Self {
            module: interface.module.clone(),
            ports: interface.ports.iter().map(port).collect(),
            state: interface.state.clone(),
            inversion: interface.inversion.clone(),
            may_take_block_ram: interface.may_take_block_ram,
            needs_rust: Vec::from_iter(needs_rust(&interface)),
            interface,
        }
    }

    /// The part that is called so within it.
    pub fn part(&self, name: &str) -> Option<Self> {
        let mut parts = self.interface.body.as_ref()?.instances.iter();
        Some(Self::new(
            parts.find(|it| it.name == name)?.interface.clone(),
        ))
    }

    /// Itself and its parts at any depth, each with the fields that lead to it. Each comes before its own parts.
    pub fn blocks(&self) -> Vec<(String, &Interface)> {
        fn gather<'a>(path: String, block: &'a Interface, all: &mut Vec<(String, &'a Interface)>) {
            all.push((path.trim_start_matches('.').into(), block));
            for part in block.body.iter().flat_map(|module| &module.instances) {
                gather(format!("{path}.{}", part.name), &part.interface, all);
            }
        }
        let mut all = Vec::new();
        gather(String::new(), &self.interface, &mut all);
        all
    }

    /// Fails if some Verilog in it has one of the chip's primitives, which `simulator` then does not `know`.
    pub fn check_primitives(&self, simulator: &str, knows: fn(&str) -> bool) -> Result<()> {
        let unknown = self.blocks().into_iter().find_map(|(path, block)| {
            let primitive = block.primitives.iter().find(|kind| !knows(kind))?;
            block.body.is_none().then_some((path, primitive))
        });
        let Some((path, primitive)) = unknown else {
            return Ok(());
        };
        bail!(
            "`{path}` holds the chip's primitive `{primitive}`, which {simulator} does not have: \
             the circuit still builds, `--engine bitstream` runs the common primitives, and its other blocks can be tested without this one"
        )
    }
}

impl Printer {
    /// Adds `block` and all that is inside it, and leaves it powered up. Its module is called `name`,
    /// or else after its type.
    pub fn add(&mut self, block: &mut dyn Block, name: Option<&str>) -> Result<Root> {
        self.add_part(surveyed(block)?, block, name)
    }

    /// The same, with made-up words in each large block RAM that has contents.
    pub fn add_with_stand_ins(&mut self, block: &mut dyn Block) -> Result<Vec<StandIn>> {
        let (mut part, mut stand_ins) = (surveyed(block)?, Vec::new());
        stand_ins::put_in(&mut part, &mut stand_ins);
        if !stand_ins.is_empty() {
            self.add_part(part, block, None)?;
        }
        Ok(stand_ins)
    }

    fn add_part(
        &mut self,
        mut part: Part,
        block: &mut dyn Block,
        name: Option<&str>,
    ) -> Result<Root> {
        let name = name.map(|name| self.names.exactly(name));
        for import in part.imports() {
            self.originals.add(import)?;
            (import.modules.iter()).for_each(|module| _ = self.names.exactly(module));
        }
        let before = self.clone();
        let mut interface = self.module_of(&part, None, name.clone(), &Demands::default())?;
        if start::adopt(&mut part, block)? {
            *self = before.clone();
            interface = self.module_of(&part, None, name, &Demands::default())?;
        }
        // A module is finished after its parts, and is best read before them.
        self.modules[before.modules.len()..].reverse();

        Ok(Root::new(interface))
    }

    pub fn finish(self) -> String {
        let texts = self
            .modules
            .iter()
            .map(|(name, text)| text.replace(UNNAMED, name));
        texts.collect::<Vec<String>>().join("\n") + &self.originals.text()
    }

    /// The same without the comment above each module, so that it stays the same when lines of the Rust move.
    pub fn finish_without_lines(mut self) -> String {
        for (_, text) in self.modules.iter_mut().filter(|it| it.1.starts_with("//")) {
            text.replace_range(..text.find('\n').unwrap_or(0), "");
        }
        self.finish()
    }

    /// Only the modules of one block that was added, or of one of its parts.
    pub fn finish_only(mut self, root: &Root) -> String {
        let blocks = root.blocks();
        (self.modules).retain(|(name, _)| blocks.iter().any(|(_, block)| block.module == *name));
        if !root.interface.holds_verilog {
            self.originals = Originals::default();
        }
        self.finish()
    }

    fn module_of(
        &mut self,
        part: &Part,
        outer: Option<&Part>,
        name: Option<String>,
        demands: &Demands,
    ) -> Result<Interface> {
        if let Body::Tristate(text) = &part.body {
            let module = self.share(part, text.clone(), name);
            return Ok(lower::rust_hdls_interface(part, module));
        }

        let mut interfaces = Vec::new();
        let worded = |fault: Fault| anyhow!(fault.worded(part, outer));
        let within = (demands.within(part)).map_err(|cause| worded(Fault(cause, None)))?;
        for (inner, demands) in part.parts.iter().zip(&within) {
            let is_inline =
                matches!(inner.body, Body::Register(_)) || matches!(part.body, Body::Register(_));
            interfaces.push(
                (!is_inline)
                    .then(|| self.module_of(inner, Some(part), None, demands))
                    .transpose()?,
            );
        }
        let module = lower::lower(part, interfaces, demands).map_err(worded)?;
        let origin = match part.source() {
            Some(source) => &format!("{}, from {source}", source.block),
            None => "A block without #[kernel], whose type and file are unknown.",
        };
        let (text, interface) = print::module(&module, origin);
        Ok(Interface {
            module: self.share(part, text, name),
            body: Some(Rc::new(module)),
            needs_the_plain_clock: interface.needs_the_plain_clock
                || matches!(part.body, Body::Widget(_)),
            ..interface
        })
    }

    /// The name of the module with this text, which is added if it is new.
    fn share(&mut self, part: &Part, text: String, name: Option<String>) -> String {
        if let (None, Some(known)) = (&name, self.named_by_text.get(&text)) {
            return known.clone();
        }
        let name = name.unwrap_or_else(|| match part.source() {
            Some(source) if self.names.is_free(source.block) => self.names.add(source.block),
            Some(source) => self.names.add(&format!("{}_{}", source.block, part.name)),
            None => self.names.add(&format!("Block_{}", part.name)),
        });
        (self.named_by_text.entry(text.clone())).or_insert_with(|| name.clone());
        self.modules.push((name.clone(), text));
        name
    }
}

fn needs_rust(interface: &Interface) -> BTreeSet<String> {
    let modules = interface.body.iter();
    let reasons = modules.flat_map(|module| {
        let within = (module.instances.iter()).flat_map(|part| needs_rust(&part.interface));
        module.needs_rust.iter().cloned().chain(within)
    });
    reasons.collect()
}
