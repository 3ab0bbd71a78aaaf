//! How a block tells the printer what it is.

mod holes;
mod origins;

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use rust_hdl_core::prelude::{Block, LogicLink, Verilog};
use serde::Deserialize;

use super::expr::Spelling;
use super::import::Import;
use super::memory::Memory;
use super::tree::{Function, HoleId, Node, Segment};
use super::types::{Type, name_of};
pub use holes::{Callers, Describe, HasKernelMethod, Holes, Witness};
pub(super) use holes::{Hole, Trials};
pub(crate) use origins::bare;

/// Where a block is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub(super) block: &'static str,
    pub(super) file: Rc<str>,
    pub(super) line: u32,
}

impl Source {
    /// The file is named from its crate's folder, so that the Verilog is the same on every computer.
    pub fn of<B>(crate_folder: Option<&str>, file: &str, line: u32) -> Self {
        let within = crate_folder.and_then(|folder| Path::new(file).strip_prefix(folder).ok());
        let file = within
            .and_then(Path::to_str)
            .unwrap_or(file)
            .replace('\\', "/");
        Self {
            block: name_of::<B>(),
            file: file.into(),
            line,
        }
    }

    /// The name of the block's type, or of the function.
    pub fn block(&self) -> &'static str {
        self.block
    }

    /// From its crate's folder.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// It is within the function called `name`.
    pub fn in_function(self, name: &'static str) -> Self {
        Self {
            block: name,
            ..self
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}

/// A kernel method, with its holes filled.
#[derive(Debug)]
pub struct Method {
    /// A widget's is not known.
    pub(super) source: Option<Source>,
    pub(super) function: Function,
    pub(super) holes: Vec<Hole>,
}

impl Method {
    fn parse(source: Source, tree: &str, holes: Vec<Hole>) -> Self {
        let mut reader = serde_json::Deserializer::from_str(tree);
        // A long chain of `else if` is a deep tree.
        reader.disable_recursion_limit();
        let function = Function::deserialize(&mut reader)
            .expect("`#[kernel]` writes a tree that its own version reads");
        Self {
            source: Some(source),
            function,
            holes,
        }
    }

    pub(super) fn type_in(&self, hole: HoleId) -> Result<&Type> {
        match self.holes[hole].unless_objection()? {
            Hole::Type(ty) => Ok(ty),
            _ => unreachable!("the tree asks for a type where its maker put one"),
        }
    }

    /// The lengths of the fields that it asks for, itself or through its calls. Nothing else in it depends on its block.
    fn lengths(&self) -> Vec<usize> {
        let within = |hole: &Hole| match hole {
            Hole::Length(length) => vec![*length],
            Hole::Method(Some(callee)) => callee.lengths(),
            _ => Vec::new(),
        };
        self.holes.iter().flat_map(within).collect()
    }

    /// The paths of the signals that it reads, itself or through its calls. A `#` stands for any index.
    pub(super) fn reads(&self) -> Vec<String> {
        let through_calls = self.function.receivers.iter().flat_map(|(part, hole)| {
            let callee = match &self.holes[*hole] {
                Hole::Method(callee) => callee.as_ref(),
                _ => None,
            };
            let reads = callee.into_iter().flat_map(Self::reads);
            reads.map(move |read| format!("{part}{read}"))
        });
        let own = self.function.reads.iter().cloned();
        own.chain(through_calls).collect()
    }

    fn of_one_hole(body: Node, hole: Hole) -> Self {
        Self {
            source: None,
            function: Function::of(body),
            holes: vec![hole],
        }
    }

    /// The method that gives this length, or else whether it is 0.
    pub(crate) fn of_length(length: usize, is_a_test: bool) -> Self {
        let body = match is_a_test {
            true => Node::Bool(length == 0),
            false => Node::Constant(0, Spelling::Decimal),
        };
        Self::of_one_hole(body, Hole::Length(length))
    }

    /// Stands for a method of a signal, which no kernel may call.
    pub fn refusal_of(name: &str) -> Self {
        let cause = format!(
            "a kernel cannot call `{name}` on a signal or a register: read it with `.val()`, and drive it with `.next =`"
        );
        Self::of_one_hole(Node::Constant(0, Spelling::Decimal), Hole::Objection(cause))
    }

    /// The kernel `I::link(&mut self.OUTER, &mut self.INNER)`, for a block that cannot name those fields.
    pub fn link<I: LogicLink>(source: Source, outer: &str, inner: &str) -> Self {
        let path = |name: &str| vec![Segment::Field(name.into())];
        Self {
            source: Some(source),
            function: Function::of(Node::Link(path(outer), path(inner), 0)),
            holes: vec![Hole::Links(I::link_hdl("", "", ""))],
        }
    }
}

/// What rust-hdl's own `Verilog` has no room for.
pub(super) enum Description {
    Kernel(Method),
    Memory(Source, Memory),
    /// Or why its Verilog cannot be read.
    Import(Source, Result<Rc<Import>, String>),
}

thread_local! {
    /// While the printer is asking a block, the place for its answer.
    static ANSWER: RefCell<Option<Option<Description>>> = const { RefCell::new(None) };
}

/// Calls the block's `Logic::hdl`. One of ours answers with a description, and any other with Verilog.
pub(super) fn ask(block: &dyn Block) -> Result<Description, Verilog> {
    ANSWER.set(Some(None));
    let verilog = block.hdl();
    ANSWER.take().flatten().ok_or(verilog)
}

/// Hands the description to the printer, or gives it back if that is not who asks.
pub(super) fn answer(description: Description) -> Option<Description> {
    if ANSWER.with_borrow(Option::is_none) {
        return Some(description);
    }
    ANSWER.set(Some(Some(description)));
    None
}
