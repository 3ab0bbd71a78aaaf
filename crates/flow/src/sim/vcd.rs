//! The `rust` engine's waveform: every signal of the circuit, as a VCD file.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::rc::Rc;

use anyhow::{Context, Result};
use icecade_hdl::prelude::Block;
use rust_hdl_core::atom::{Atom, AtomKind};
use rust_hdl_core::probe::Probe;
use rust_hdl_core::synth::VCDValue;
use rust_hdl_core::type_descriptor::{TypeDescriptor, TypeKind};
use vcd::{IdCode, TimescaleUnit, VarType};

use crate::peripherals::kit::model::MS;

pub(super) const CANNOT_WRITE: &str = "cannot write the VCD file";
/// As on the Cu, at 25 MHz.
const HALF_CYCLE_NS: u64 = 20;

/// A `vcd::Writer` that can be flushed, which the version that rust-hdl shares with us cannot.
pub(super) struct VcdFile {
    pub(super) writer: vcd::Writer<Shared>,
    buffer: Shared,
}

#[derive(Clone)]
pub(super) struct Shared(Rc<RefCell<BufWriter<File>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

impl VcdFile {
    pub(super) fn new(file: File) -> Self {
        let buffer = Shared(Rc::new(RefCell::new(BufWriter::new(file))));
        Self {
            writer: vcd::Writer::new(buffer.clone()),
            buffer,
        }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.buffer.flush().context(CANNOT_WRITE)
    }
}

/// The engine skips idle clocks, so each millisecond starts with a burst of cycles, at its true
/// time, and then stands still.
pub struct VcdWriter {
    file: VcdFile,
    /// The earliest time that the next half cycle may have.
    next_ns: u64,
    /// Each variable and its last value, in the order in which they are visited.
    variables: Vec<(IdCode, Option<VCDValue>)>,
}

impl VcdWriter {
    pub fn new(file: File) -> Self {
        Self {
            file: VcdFile::new(file),
            next_ns: 0,
            variables: Vec::new(),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.flush()
    }

    fn declare_all(&mut self, circuit: &dyn Block) -> io::Result<()> {
        self.file.writer.timescale(1, TimescaleUnit::NS)?;
        walk(circuit, |sight| match sight {
            Sight::Enter(name) => self.file.writer.add_module(name),
            Sight::Signal(name, signal) => self.declare(name, &signal.descriptor()),
            Sight::Leave => self.file.writer.upscope(),
        })?;
        self.file.writer.enddefinitions()
    }

    fn declare(&mut self, name: &str, signal: &TypeDescriptor) -> io::Result<()> {
        let (kind, width) = match &signal.kind {
            TypeKind::Bits(width) | TypeKind::Signed(width) => (VarType::Wire, *width as u32),
            TypeKind::Enum(_) => (VarType::String, 1),
            TypeKind::Composite(fields) => {
                return (fields.iter()).try_for_each(|field| {
                    self.declare(&format!("{name}_{}", field.fieldname), &field.kind)
                });
            }
        };
        let variable = self.file.writer.add_var(kind, width, name, None)?;
        self.variables.push((variable, None));
        Ok(())
    }

    /// Writes `value` if it has changed. `next` counts the variables that this pass has met.
    fn record(&mut self, value: VCDValue, next: &mut usize) -> io::Result<()> {
        if let VCDValue::Composite(fields) = value {
            return fields
                .into_iter()
                .try_for_each(|field| self.record(*field, next));
        }
        let (variable, last) = &mut self.variables[*next];
        *next += 1;
        if last.as_ref() == Some(&value) {
            return Ok(());
        }
        let writer = &mut self.file.writer;
        match last.insert(value) {
            VCDValue::Single(bit) => writer.change_scalar(*variable, *bit),
            VCDValue::Vector(bits) if bits.len() == 1 => writer.change_scalar(*variable, bits[0]),
            VCDValue::Vector(bits) => writer.change_vector(*variable, bits),
            VCDValue::String(state) => writer.change_string(*variable, state),
            VCDValue::Composite(_) => unreachable!("taken apart above"),
        }
    }

    /// Writes the signals that have changed.
    pub(super) fn record_at(&mut self, circuit: &dyn Block, now_ns: u64) -> Result<()> {
        self.write_half_cycle(circuit, now_ns).context(CANNOT_WRITE)
    }

    fn write_half_cycle(&mut self, circuit: &dyn Block, now_ns: u64) -> io::Result<()> {
        if self.next_ns == 0 {
            self.declare_all(circuit)?;
        }
        self.next_ns = now_ns + HALF_CYCLE_NS;
        self.file.writer.timestamp(now_ns)?;
        let mut next = 0;
        walk(circuit, |sight| match sight {
            Sight::Signal(_, signal) => self.record(signal.vcd(), &mut next),
            Sight::Enter(_) | Sight::Leave => Ok(()),
        })
    }
}

impl VcdWriter {
    pub fn observe(&mut self, circuit: &dyn Block, ms: u64, _clock_high: bool) -> Result<()> {
        self.record_at(circuit, self.next_ns.max(ms * MS))
    }
}

/// What a walk over a circuit meets.
enum Sight<'a> {
    Enter(&'a str),
    Signal(&'a str, &'a dyn Atom),
    Leave,
}

/// Shows `visit` all that belongs in the file, until it fails.
fn walk(circuit: &dyn Block, visit: impl FnMut(Sight) -> io::Result<()>) -> io::Result<()> {
    let mut walk = Walk {
        visit,
        depth: 0,
        outcome: Ok(()),
    };
    circuit.accept("top", &mut walk);
    walk.outcome
}

struct Walk<F> {
    visit: F,
    depth: usize,
    outcome: io::Result<()>,
}

impl<F: FnMut(Sight) -> io::Result<()>> Walk<F> {
    fn meet(&mut self, sight: Sight) {
        match sight {
            Sight::Enter(_) => self.depth += 1,
            Sight::Leave => self.depth -= 1,
            Sight::Signal(..) => {}
        }
        if self.outcome.is_ok() {
            self.outcome = (self.visit)(sight);
        }
    }
}

impl<F: FnMut(Sight) -> io::Result<()>> Probe for Walk<F> {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.meet(Sight::Enter(name));
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.meet(Sight::Enter(name));
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        // There is one clock. A copy for every flip-flop would be most of the file.
        if signal.kind() != AtomKind::Constant && (name != "clock" || self.depth == 1) {
            self.meet(Sight::Signal(name, signal));
        }
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.meet(Sight::Leave);
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.meet(Sight::Leave);
    }
}
