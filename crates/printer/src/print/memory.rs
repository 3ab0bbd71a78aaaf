//! Writes a memory in the form from which yosys infers block RAM.

use num_bigint::BigUint;

use super::Writer;
use super::expression::{literal, range, selection};
use crate::expr::{Expr, Operator, Spelling};
use crate::memory::{JUNK_FACTOR, JUNK_SHIFT, SINGLE_PORT, Storage};
use crate::module::{Bank, BankWrite};

/// The words are filled in this many at a time: yosys needs quadratic time for one long `initial`.
const PAGE_WORDS: usize = 256;
/// The hex digits and commas that a line of contents may take.
const CONTENTS_COLUMNS: usize = 112;

impl Writer<'_> {
    pub(super) fn memory(&mut self, bank: &Bank) {
        let (words, width) = (&bank.memory.words, self.module[bank.word].width);
        let name = self.names.add("memory");
        let attributes = match (bank.memory.storage, &bank.write) {
            (Storage::Any, _) => "",
            (Storage::Logic, _) => "(* rom_style = \"logic\" *) ",
            (Storage::BlockRam, None) => "(* rom_style = \"block\" *) ",
            (Storage::BlockRam, Some(_)) => "(* ram_style = \"block\" *) ",
            (Storage::SinglePort, _) => &format!("(* {SINGLE_PORT}, ram_style = \"block\" *) "),
        };
        self.line(format!(
            "{attributes}reg {}{name} [0:{}];",
            range(width),
            words.len() - 1
        ));
        self.read_port(bank, &name);
        if let Some(port) = &bank.write {
            self.write_port(port, &name);
        }
        let counter = self.names.add("i");
        if let Storage::SinglePort = bank.memory.storage {
            return self.junk(&name, &counter, words.len(), width);
        }
        for (page, words) in words.chunks(PAGE_WORDS).enumerate() {
            self.gap();
            self.page(&name, &counter, page * PAGE_WORDS, words, width);
        }
    }

    fn write_port(&mut self, port: &BankWrite, name: &str) {
        let [clock, address] = [&port.clock, &port.address].map(|it| self.expr(it));
        let (pieces, width) = (port.spared.width, port.data.width / port.spared.width);
        for piece in 0..pieces {
            let enable = self.expr(&port.enable.and(&port.spared.slice(piece, 1).not()));
            let data = self.expr(&port.data.slice(piece * width, width));
            let bits = match pieces {
                1 => String::new(),
                _ => selection(piece * width, width),
            };
            self.line(format!(
                "always @(posedge {clock}) if ({enable}) {name}[{address}]{bits} <= {data};"
            ));
        }
    }

    fn junk(&mut self, memory: &str, counter: &str, depth: usize, width: usize) {
        let [label, product, junk] =
            ["fill_with_junk", "product", "partly_unused"].map(|it| self.names.add(it));
        let copies = width.div_ceil(u32::BITS as usize);
        self.gap();
        self.line("// It powers up with any contents.");
        self.line("`ifndef SYNTHESIS");
        self.line(format!("initial begin : {label}"));
        self.depth += 1;
        self.line(format!("integer {counter};"));
        self.line(format!("reg [31:0] {product};"));
        self.line(format!("reg {}{junk};", range(copies * u32::BITS as usize)));
        self.line(format!(
            "for ({counter} = 0; {counter} < {depth}; {counter} = {counter} + 1) begin"
        ));
        self.depth += 1;
        self.line(format!(
            "{product} = ({counter} + 1) * 32'h{JUNK_FACTOR:x};"
        ));
        self.line(format!(
            "{junk} = {{{copies}{{{product} ^ ({product} >> {JUNK_SHIFT})}}}};"
        ));
        self.line(format!(
            "{memory}[{counter}] = {junk}{};",
            selection(0, width)
        ));
        self.depth -= 1;
        self.line("end");
        self.depth -= 1;
        self.line("end");
        self.line("`endif");
    }

    fn read_port(&mut self, bank: &Bank, name: &str) {
        let (word, depth) = (self.wires[bank.word.0].clone(), bank.memory.words.len());
        let blank = literal(
            &bank.memory.blank,
            self.module[bank.word].width,
            &Spelling::Decimal,
        );
        let last = Expr::constant(depth - 1, bank.read_address.width);
        let is_within = bank.read_address.binary(Operator::AtMost, &last);
        let mut value = format!("{name}[{}]", self.expr(&bank.read_address));
        if !is_within.is_all_ones() {
            value = format!("{} ? {value} : {blank}", self.expr(&is_within));
        }
        let Some(clock) = &bank.read_clock else {
            return self.line(format!("assign {word} = {value};"));
        };
        let clock = self.expr(clock);
        let condition = match (&bank.write, bank.memory.write) {
            (Some(write), Some(port)) if port.stops_a_read => {
                let collides = match write.address == bank.read_address {
                    true => Expr::bit(true),
                    false => write.address.binary(Operator::Equal, &bank.read_address),
                };
                format!("if (!({})) ", self.expr(&write.enable.and(&collides)))
            }
            _ => String::new(),
        };
        // SPRAM has no first word, and its block shows none.
        if !matches!(bank.memory.storage, Storage::SinglePort) {
            self.line(format!("initial {word} = {blank};"));
        }
        self.line(format!(
            "always @(posedge {clock}) {condition}{word} <= {value};"
        ));
    }

    fn page(&mut self, memory: &str, counter: &str, start: usize, words: &[BigUint], width: usize) {
        let (count, label) = (words.len(), self.names.add(&format!("fill_from_{start}")));
        let hex = |word| literal(word, width, &Spelling::Hex);
        let word = if words.iter().all(|word| *word == words[0]) {
            hex(&words[0])
        } else {
            let page = self.names.add(&format!("WORDS_FROM_{start}"));
            self.line(format!("localparam [{}:0] {page} = {{", count * width - 1));
            let most = (CONTENTS_COLUMNS / (hex(&words[0]).len() + 2)).max(1);
            let rows = words.chunks(1 << most.ilog2());
            let rows: Vec<String> = rows
                .map(|row| row.iter().map(hex).collect::<Vec<_>>().join(", "))
                .collect();
            self.text += &textwrap::indent(&(rows.join(",\n") + "\n"), &super::INDENT.repeat(2));
            self.line("};");
            format!("{page}[({} - {counter}) * {width} +: {width}]", count - 1)
        };
        let address = if start == 0 {
            counter.into()
        } else {
            format!("{start} + {counter}")
        };
        self.line(format!("initial begin : {label}"));
        self.depth += 1;
        self.line(format!("integer {counter};"));
        self.line(format!("for ({counter} = 0; {counter} < {count}; {counter} = {counter} + 1) {memory}[{address}] = {word};"));
        self.depth -= 1;
        self.line("end");
    }
}
