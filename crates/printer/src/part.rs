//! A block as the printer knows it: its signals, its parts, and what it does.

use std::cell::Cell;
use std::rc::Rc;

use rust_hdl_core::prelude::AtomKind;
use rust_hdl_core::prelude::ast::VerilogBlock;

use super::describe::{Description, Method, Source};
use super::import::Import;
use super::marks::{Mark, Reset, Storage};
use super::memory::Memory;
use super::value::Value;

/// Stands for a module's name in its text, until it is known which modules are alike.
pub(super) const UNNAMED: &str = "ICECADE_UNNAMED_MODULE";

pub(super) struct Part {
    /// The field that holds it, such as `timer` or `buttons.0`.
    pub(super) name: String,
    pub(super) body: Body,
    pub(super) signals: Vec<Field>,
    pub(super) parts: Vec<Part>,
    /// Its registers are made to take a signal from another clock.
    pub(super) is_a_crossing: bool,
}

pub(super) enum Body {
    Kernel(Method),
    /// One of rust-hdl's sound widgets, as its `#[hdl_gen]` has recorded it.
    Widget(VerilogBlock),
    /// Why it is fit for no use, with the cure, and where it is written if that is known.
    Refused(String, Option<Source>),
    /// A `DFF`, and its value at power-up.
    Register(Value),
    Memory(Option<Source>, Memory),
    /// A struct with `#[verilog]`.
    Import(Source, Rc<Import>),
    /// rust-hdl's `TristateBuffer`, as rust-hdl prints it.
    Tristate(String),
    /// It has no attribute, or was not asked.
    Unknown,
}

/// A signal, a `Reg` or a constant.
pub(super) struct Field {
    /// Through any interfaces: `io.lamps`.
    pub(super) name: String,
    pub(super) kind: AtomKind,
    pub(super) is_clock: bool,
    pub(super) marks: Vec<Mark>,
    /// Some `connect` has said that it is driven.
    pub(super) is_claimed: bool,
    /// What it holds before the circuit has run.
    pub(super) initial: Value,
    /// The printer has found that it keeps that value.
    pub(super) is_tied: Cell<bool>,
}

impl Field {
    /// If it is a `Reg`.
    pub(super) fn storage(&self) -> Option<&Storage> {
        self.marks.iter().find_map(Mark::storage)
    }
}

impl Part {
    /// Those that it declares itself.
    pub(super) fn resets(&self) -> impl Iterator<Item = (&Field, Reset)> {
        self.signals.iter().flat_map(|signal| {
            signal.marks.iter().filter_map(move |mark| match mark {
                Mark::Reset(reset) => Some((signal, *reset)),
                _ => None,
            })
        })
    }

    pub(super) fn ports(&self) -> impl Iterator<Item = &Field> {
        self.signals
            .iter()
            .filter(|signal| signal.kind.is_parameter())
    }

    /// Whether it, or a part at any depth, is plain Rust that no printer can read.
    pub(super) fn has_a_block_without_kernel(&self) -> bool {
        let is_empty = self
            .signals
            .iter()
            .all(|signal| signal.kind == AtomKind::InputParameter)
            && self.parts.is_empty();
        matches!(self.body, Body::Unknown) && !is_empty
            || self.parts.iter().any(Self::has_a_block_without_kernel)
    }

    /// Lets every signal go undriven, and so keep its first value.
    pub(super) fn claim_all(&mut self) {
        self.signals
            .iter_mut()
            .for_each(|signal| signal.is_claimed = true);
        self.parts.iter_mut().for_each(Self::claim_all);
    }

    /// Those in it and in its parts.
    pub(super) fn imports(&self) -> Vec<&Rc<Import>> {
        let mut imports = Vec::from_iter(self.parts.iter().flat_map(Self::imports));
        if let Body::Import(_, import) = &self.body {
            imports.push(import);
        }
        imports
    }

    pub(super) fn signal(&self, name: &str) -> Option<&Field> {
        self.signals.iter().find(|signal| signal.name == name)
    }

    pub(super) fn source(&self) -> Option<&Source> {
        match &self.body {
            Body::Kernel(method) => method.source.as_ref(),
            Body::Memory(source, _) => source.as_ref(),
            Body::Import(source, _) => Some(source),
            _ => None,
        }
    }
}

impl From<Description> for Body {
    fn from(description: Description) -> Self {
        match description {
            Description::Kernel(method) => Self::Kernel(method),
            Description::Memory(source, memory) => Self::Memory(Some(source), memory),
            Description::Import(source, Ok(import)) => Self::Import(source, import),
            Description::Import(source, Err(cause)) => Self::Refused(cause, Some(source)),
        }
    }
}
