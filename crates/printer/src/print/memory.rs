//! Writes a memory in the form from which yosys infers block RAM.

use num_bigint::BigUint;

use super::Writer;
use super::expression::{literal, range};
use crate::expr::{Expr, Operator, Spelling};
use crate::memory::Storage;
use crate::module::Bank;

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
        };
        self.line(format!(
            "{attributes}reg {}{name} [0:{}];",
            range(width),
            words.len() - 1
        ));
        self.read_port(bank, &name);
        if let Some(port) = &bank.write {
            let [clock, enable, address, data] = port.each_ref().map(|expr| self.expr(expr));
            self.line(format!(
                "always @(posedge {clock}) if ({enable}) {name}[{address}] <= {data};"
            ));
        }
        let counter = self.names.add("i");
        for (page, words) in words.chunks(PAGE_WORDS).enumerate() {
            self.gap();
            self.page(&name, &counter, page * PAGE_WORDS, words, width);
        }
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
            (Some([_, writes, address, _]), Some(port)) if port.stops_a_read => {
                let collides = address.binary(Operator::Equal, &bank.read_address);
                format!(
                    "if (!({})) ",
                    self.expr(&writes.binary(Operator::And, &collides))
                )
            }
            _ => String::new(),
        };
        self.line(format!("initial {word} = {blank};"));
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
