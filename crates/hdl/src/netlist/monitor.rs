//! Writes a netlist for the prover: as Verilog whose outputs are its assertions.
//!
//! One cycle of the monitor is a *step*. In it the kernels assert on the inputs as they are, and then the clocks
//! move. If only one rising edge moves anything, every step has that edge. Otherwise an input for each clock
//! says whether it changes its level.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, bail};

use super::{Netlist, Node, Operation, Purpose, Role, Watch, Word};
use crate::describe::Source;

/// The output that is high once a run has kept every assumption for `LONG_RUN_STEPS`.
pub const LASTS: &str = "cover_of_a_long_run";
pub const LONG_RUN_STEPS: u32 = 1000;

pub struct Monitor {
    /// The module `top`. Its output `fault_N` is high when the claim of that number fails, and `cover_N` when it is reached.
    pub verilog: String,
    /// One for each line of Rust.
    pub claims: Vec<Claim>,
    pub has_assumptions: bool,
    /// The inputs, with their names in the Verilog.
    pub inputs: Vec<(String, Word)>,
    /// The clocks that move only when the input of this name is high.
    pub free_clocks: Vec<(String, Word)>,
}

pub struct Claim {
    pub source: Option<Source>,
    /// A user has written it, and it is no `assert!(false)`, so something should reach it.
    pub must_be_reached: bool,
    pub is_in_a_part: bool,
}

impl Netlist {
    /// Gives a signal one value for good, to plant a fault.
    pub fn tie(&mut self, signal: &str, value: u64) -> Result<()> {
        let word = self
            .find(signal)
            .with_context(|| format!("the circuit has no signal `{signal}`"))?
            .words[0];
        let value = value & self.masks[word];
        self.nodes[word] = Node::Constant(value);
        self.registers.retain(|register| register.held != word);
        self.clears.retain(|clear| clear.held != word);
        Ok(())
    }
}

impl Monitor {
    /// Its memories start as the simulator's do.
    pub fn of(netlist: &Netlist) -> Result<Self> {
        Self::leaving_free(netlist, &BTreeSet::new())
    }

    /// The same with any first contents in each memory that the chip starts so, if there is one.
    pub fn for_any_junk(netlist: &Netlist) -> Result<Option<Self>> {
        let free = Some(&netlist.junk_memories).filter(|free| !free.is_empty());
        (free.map(|free| Self::leaving_free(netlist, free))).transpose()
    }

    /// Each word of a free memory has one more bit, which is set once it has been read or written. Until then a
    /// read gives what an input has. Contents that were left undefined would be yosys's to choose.
    fn leaving_free(netlist: &Netlist, free_memories: &BTreeSet<u32>) -> Result<Self> {
        let clocks = netlist.clocks();
        let is_plain = |edge| netlist.clock_behind(edge).is_none_or(|clock| clock == edge);
        let has_one_edge = clocks.len() < 2 && netlist.edges().all(is_plain);
        let inputs = netlist
            .with_role(Role::Input)
            .flat_map(|input| input.words.clone());
        let inputs = inputs.filter(|word| !clocks.contains(word) && netlist.is_held(*word));
        let free_clocks = clocks.iter().filter(|_| !has_one_edge);
        let mut monitor = Self {
            verilog: String::new(),
            claims: Vec::new(),
            has_assumptions: netlist
                .watches
                .iter()
                .any(|it| it.purpose == Purpose::Assumption),
            inputs: inputs.map(|word| (name(word), word)).collect(),
            free_clocks: free_clocks
                .map(|&clock| (format!("moves_{}", name(clock)), clock))
                .collect(),
        };
        let mut body = String::new();
        monitor.logic(netlist, free_memories, &mut body)?;
        monitor.state(netlist, free_memories, &mut body)?;
        monitor.claim(netlist, &mut body)?;

        let mut ports = vec!["input clock".to_owned(), format!("output {LASTS}")];
        let inputs = monitor.inputs.iter().chain(&monitor.free_clocks);
        ports.extend(inputs.map(|(name, word)| format!("input {} {name}", range(netlist, *word))));
        let free_reads = free_memories.iter().flat_map(|&it| reads_of(netlist, it));
        ports.extend(
            free_reads
                .map(|(word, _)| format!("input {} any_{}", range(netlist, word), name(word))),
        );
        for (number, claim) in monitor.claims.iter().enumerate() {
            ports.push(format!("output fault_{number}"));
            ports.extend(
                claim
                    .must_be_reached
                    .then(|| format!("output cover_{number}")),
            );
        }
        monitor.verilog = format!("module top ({});\n{body}endmodule\n", ports.join(", "));
        Ok(monitor)
    }

    fn logic(
        &self,
        netlist: &Netlist,
        free_memories: &BTreeSet<u32>,
        text: &mut String,
    ) -> Result<()> {
        for (number, memory) in (0..).zip(&netlist.memories) {
            let width = bits(memory.mask) + u32::from(free_memories.contains(&number));
            let words = &netlist.contents[memory.place.clone()];
            writeln!(
                text,
                "reg [{}:0] memory_{number} [0:{}];",
                width - 1,
                words.len() - 1
            )?;
            for (address, word) in words.iter().enumerate() {
                writeln!(
                    text,
                    "initial memory_{number}[{address}] = {width}'d{word};"
                )?;
            }
        }
        for (word, node) in Word::all(netlist.nodes.len()).zip(&netlist.nodes) {
            let value = match *node {
                Node::Held(_) if self.inputs.iter().any(|input| input.1 == word) => continue,
                Node::Held(first) => {
                    writeln!(
                        text,
                        "reg {} {} = 64'd{first};",
                        range(netlist, word),
                        name(word)
                    )?;
                    continue;
                }
                Node::Constant(value) => format!("64'd{value}"),
                Node::Operation(operation, a, b) => calculation(operation, &name(a), &name(b)),
                Node::Choice(condition, a, b) => {
                    format!("{} ? {} : {}", name(condition), name(a), name(b))
                }
                Node::Case(subject, ref cases) => {
                    let arms = (cases.arms.iter()).map(|&(label, arm)| {
                        format!("{} == 64'd{label} ? {} : ", name(subject), name(arm))
                    });
                    String::from_iter(arms) + &name(cases.otherwise)
                }
                Node::Read(memory, address) if free_memories.contains(&memory) => {
                    let held = format!("memory_{memory}[{}]", name(address));
                    let is_fixed = bits(netlist.memories[memory as usize].mask);
                    format!("{held}[{is_fixed}] ? {held} : any_{}", name(word))
                }
                Node::Read(memory, address) => format!("memory_{memory}[{}]", name(address)),
            };
            writeln!(
                text,
                "wire {} {} = {value};",
                range(netlist, word),
                name(word)
            )?;
        }
        Ok(())
    }

    fn state(
        &self,
        netlist: &Netlist,
        free_memories: &BTreeSet<u32>,
        text: &mut String,
    ) -> Result<()> {
        let rises = |edge| match netlist.clock_behind(edge) {
            None => "1'b0".into(),
            Some(_) if self.free_clocks.is_empty() => "1'b1".into(),
            Some(clock) => format!("moves_{} && !{}", name(clock), name(edge)),
        };
        for clock in netlist.clocks() {
            let moves = self
                .free_clocks
                .iter()
                .find(|it| it.1 == clock)
                .map_or("1'b0", |it| &it.0);
            writeln!(
                text,
                "always @(posedge clock) {0} <= {0} ^ {moves};",
                name(clock)
            )?;
        }
        for register in &netlist.registers {
            let clear = netlist
                .clears
                .iter()
                .find(|clear| clear.held == register.held);
            let is_cleared = clear.map_or("1'b0".into(), |clear| name(clear.when));
            let [held, next] = [register.held, register.next].map(name);
            let rises = rises(register.clock);
            writeln!(
                text,
                "always @(posedge clock) if ({rises} || {is_cleared}) {held} <= {next};"
            )?;
        }
        for (number, memory) in (0..).zip(&netlist.memories) {
            let is_free = free_memories.contains(&number);
            let store = |address, word| {
                let fixed = match is_free {
                    true => format!(" | 65'd1 << {}", bits(memory.mask)),
                    false => String::new(),
                };
                format!(
                    "memory_{number}[{}] <= {}{fixed};",
                    name(address),
                    name(word)
                )
            };
            writeln!(text, "always @(posedge clock) begin")?;
            for (word, address) in reads_of(netlist, number).filter(|_| is_free) {
                writeln!(text, "{}", store(address, word))?;
            }
            if let Some(write) = memory.write {
                let (rises, enable) = (rises(write.clock), name(write.enable));
                writeln!(
                    text,
                    "if ({rises} && {enable}) {}",
                    store(write.address, write.data)
                )?;
            }
            writeln!(text, "end")?;
        }
        Ok(())
    }

    /// A run counts only for as long as every assumption has held.
    fn claim(&mut self, netlist: &Netlist, text: &mut String) -> Result<()> {
        let (mut assumptions, mut lines) = (Vec::new(), Vec::<Vec<&Watch>>::new());
        for watch in &netlist.watches {
            let is_on_its_line = |line: &&mut Vec<&Watch>| line[0].source == watch.source;
            match watch.purpose {
                Purpose::Print => {}
                Purpose::Assumption => assumptions.push(watch.when),
                Purpose::InRust if holds_by_itself(watch)? => {}
                _ => match lines.iter_mut().find(is_on_its_line) {
                    Some(line) => line.push(watch),
                    None => lines.push(vec![watch]),
                },
            }
        }
        let mut strays = format!("has_strayed || {}", any(assumptions));
        // No input can carry a code that its enum lacks.
        for input in netlist
            .with_role(Role::Input)
            .filter(|it| !it.variants.is_empty())
        {
            let codes = (input.variants.iter())
                .map(|(code, _)| format!(" && {} != 64'd{code}", name(input.words[0])));
            write!(strays, " || (1'b1{})", String::from_iter(codes))?;
        }
        writeln!(text, "reg has_strayed = 0;\nwire strays = {strays};")?;
        // ABC takes only a circuit with a register, and yosys names no output that is a constant.
        writeln!(
            text,
            "reg even = 0, odd = 1;\nalways @(posedge clock) {{even, odd}} <= {{odd, even}};"
        )?;
        writeln!(text, "wire never = even && odd;")?;
        writeln!(text, "always @(posedge clock) has_strayed <= strays;")?;
        writeln!(
            text,
            "reg [15:0] age = 0;\nalways @(posedge clock) age <= age + 1;"
        )?;
        writeln!(text, "assign {LASTS} = !strays && age == {LONG_RUN_STEPS};")?;
        for (number, line) in lines.iter().enumerate() {
            let is_wanted =
                |it: &&&Watch| it.purpose == Purpose::Assertion && it.when != it.reached;
            let wanted = Vec::from_iter(line.iter().filter(is_wanted).map(|it| it.reached));
            self.claims.push(Claim {
                source: line[0].source.clone(),
                must_be_reached: !wanted.is_empty(),
                is_in_a_part: line.iter().all(|watch| watch.is_in_a_part),
            });
            writeln!(
                text,
                "assign fault_{number} = never ^ (!strays && {});",
                any(line.iter().map(|it| it.when))
            )?;
            if !wanted.is_empty() {
                writeln!(
                    text,
                    "assign cover_{number} = never ^ (!strays && {});",
                    any(wanted)
                )?;
            }
        }
        Ok(())
    }
}

/// Each word that is read from this memory, and its address.
fn reads_of(netlist: &Netlist, number: u32) -> impl Iterator<Item = (Word, Word)> {
    let nodes = Word::all(netlist.nodes.len()).zip(&netlist.nodes);
    nodes.filter_map(move |(word, node)| match *node {
        Node::Read(memory, address) if memory == number => Some((word, address)),
        _ => None,
    })
}

/// One that reads no signal is true or false for good, and any other is refused.
fn holds_by_itself(watch: &Watch) -> Result<bool> {
    if let (Some(source), false) = (&watch.source, watch.values.is_empty()) {
        bail!(
            "{source}: this condition is no circuit, so it cannot be proved: write it as a kernel could, and any function in it as a `#[kernel]`"
        );
    }
    Ok(catch_unwind(AssertUnwindSafe(|| (watch.say)(&[]))).is_ok())
}

fn any(words: impl IntoIterator<Item = Word>) -> String {
    format!(
        "(1'b0{})",
        String::from_iter(words.into_iter().map(|it| format!(" || {}", name(it))))
    )
}

fn name(word: Word) -> String {
    format!("n{}", word.number())
}

fn bits(mask: u64) -> u32 {
    (u64::BITS - mask.leading_zeros()).max(1)
}

/// A node is declared with the bits that it can have, and Verilog works it out with at least as many.
fn range(netlist: &Netlist, word: Word) -> String {
    format!("[{}:0]", bits(netlist.masks[word]) - 1)
}

fn calculation(operation: Operation, a: &str, b: &str) -> String {
    let sign = match operation {
        Operation::MultiplyHigh => return format!("{{128'd0 | {a}}} * {b} >> 64"),
        Operation::Add => "+",
        Operation::Subtract => "-",
        Operation::Multiply => "*",
        Operation::And => "&",
        Operation::Or => "|",
        Operation::Xor => "^",
        Operation::ShiftLeft => "<<",
        Operation::ShiftRight => ">>",
        Operation::Equal => "==",
        Operation::Less => "<",
    };
    format!("{a} {sign} {b}")
}
