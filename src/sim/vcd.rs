//! The `rust` engine's waveform: every signal of the circuit, as a VCD file.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use rust_hdl::core::atom::{Atom, AtomKind};
use rust_hdl::core::probe::Probe;
use rust_hdl::core::synth::VCDValue;
use rust_hdl::core::type_descriptor::{TypeDescriptor, TypeKind};
use rust_hdl::prelude::Block;

use super::models::MS;
use super::rust_engine::Observer;

pub(super) const CANNOT_WRITE: &str = "cannot write the VCD file";
/// As on the Cu, at 25 MHz.
const HALF_CYCLE_NS: u64 = 20;

/// The engine skips idle clocks, so each millisecond starts with a burst of cycles, at its true
/// time, and then stands still.
pub(crate) struct VcdWriter {
    file: BufWriter<File>,
    /// The earliest time that the next half cycle may have.
    next_ns: u64,
    /// The last value of each variable, in the order in which they are visited.
    values: Vec<VCDValue>,
}

impl VcdWriter {
    pub(crate) fn new(file: File) -> Self {
        Self {
            file: BufWriter::new(file),
            next_ns: 0,
            values: Vec::new(),
        }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.file.flush().context(CANNOT_WRITE)
    }
}

impl Observer for VcdWriter {
    fn observe(&mut self, circuit: &dyn Block, ms: u64, _clock_high: bool) -> Result<()> {
        let first = self.next_ns == 0;
        let now_ns = self.next_ns.max(ms * MS);
        self.next_ns = now_ns + HALF_CYCLE_NS;

        let mut walk = Walk {
            header: first.then(|| "$timescale 1 ns $end\n".into()),
            changes: format!("#{now_ns}\n"),
            values: &mut self.values,
            visited: 0,
            depth: 0,
        };
        circuit.accept("top", &mut walk);
        let header = walk.header.map(|header| header + "$enddefinitions $end\n");
        write!(self.file, "{}{}", header.unwrap_or_default(), walk.changes).context(CANNOT_WRITE)
    }
}

/// One pass over the circuit. The first also declares the variables.
struct Walk<'a> {
    header: Option<String>,
    changes: String,
    values: &'a mut Vec<VCDValue>,
    visited: usize,
    depth: usize,
}

impl Walk<'_> {
    fn enter(&mut self, name: &str) {
        self.depth += 1;
        if let Some(header) = &mut self.header {
            *header += &format!("$scope module {name} $end\n");
        }
    }

    fn leave(&mut self) {
        self.depth -= 1;
        if let Some(header) = &mut self.header {
            *header += "$upscope $end\n";
        }
    }

    fn record(&mut self, value: VCDValue) {
        if let VCDValue::Composite(fields) = value {
            return fields.into_iter().for_each(|field| self.record(*field));
        }
        let index = self.visited;
        self.visited += 1;
        if self.values.get(index) == Some(&value) {
            return;
        }
        let text = match &value {
            VCDValue::Single(bit) => bit.to_string(),
            VCDValue::Vector(bits) if bits.len() == 1 => bits[0].to_string(),
            VCDValue::Vector(bits) => {
                format!(
                    "b{} ",
                    bits.iter().map(ToString::to_string).collect::<String>()
                )
            }
            VCDValue::String(state) => format!("s{state} "),
            VCDValue::Composite(_) => unreachable!("taken apart above"),
        };
        writeln!(self.changes, "{text}{}", identifier(index)).expect("a string takes any text");
        match self.values.get_mut(index) {
            Some(last) => *last = value,
            None => self.values.push(value),
        }
    }
}

impl Probe for Walk<'_> {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.enter(name);
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.enter(name);
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        // There is one clock. A copy for every flip-flop would be most of the file.
        if signal.kind() == AtomKind::Constant || (name == "clock" && self.depth > 1) {
            return;
        }
        if let Some(header) = &mut self.header {
            declare(
                header,
                name,
                &signal.descriptor(),
                &mut self.visited.clone(),
            );
        }
        self.record(signal.vcd());
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.leave();
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.leave();
    }
}

fn declare(header: &mut String, name: &str, signal: &TypeDescriptor, index: &mut usize) {
    let kind = match &signal.kind {
        TypeKind::Bits(width) | TypeKind::Signed(width) => format!("wire {width}"),
        TypeKind::Enum(_) => "string 1".into(),
        TypeKind::Composite(fields) => {
            for field in fields {
                declare(
                    header,
                    &format!("{name}_{}", field.fieldname),
                    &field.kind,
                    index,
                );
            }
            return;
        }
    };
    *header += &format!("$var {kind} {} {name} $end\n", identifier(*index));
    *index += 1;
}

/// A variable's short name in the file: its index, in printable characters for digits.
pub(super) fn identifier(mut index: usize) -> String {
    const BASE: usize = (b'~' - b'!' + 1) as usize;
    let mut identifier = String::new();
    loop {
        identifier.push(char::from(b'!' + (index % BASE) as u8));
        index /= BASE;
        if index == 0 {
            return identifier;
        }
    }
}
