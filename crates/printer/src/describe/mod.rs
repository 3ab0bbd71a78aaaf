//! How a block tells the printer what it is.

mod holes;
mod origins;

use std::cell::RefCell;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use rust_hdl_core::prelude::{Block, LogicLink, Verilog};
use serde::Deserialize;

use super::memory::Memory;
use super::tree::{Function, Node, Segment};
use super::types::name_of;
pub use holes::{Callers, Describe, HasKernelMethod, Holes, Witness};
pub(super) use holes::{Hole, Trials};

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

    /// The kernel `I::link(&mut self.OUTER, &mut self.INNER)`, for a block that cannot name those fields.
    pub fn link<I: LogicLink>(source: Source, outer: &str, inner: &str) -> Self {
        let path = |name: &str| vec![Segment::Field(name.into())];
        Self {
            source: Some(source),
            function: Function(Vec::new(), Node::Link(path(outer), path(inner), 0)),
            holes: vec![Hole::Links(I::link_hdl("", "", ""))],
        }
    }
}

/// What rust-hdl's own `Verilog` has no room for.
pub(super) enum Description {
    Kernel(Method),
    Memory(Source, Memory),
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
