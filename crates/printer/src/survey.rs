//! Reads a block's signals and parts, through rust-hdl's `Probe`.

use anyhow::{Result, anyhow, bail};
use rust_hdl_core::prelude::*;

use super::fault::Fault;
use super::literal::number_on;
use super::marks::Mark;
use super::part::{Body, Field, Part};
use super::types::{Type, plain_name};
use super::value::Value;
use super::{describe, flaw, widgets};

/// The block and all that is inside it. Fails if any has a [`Flaw`](super::Flaw) or `#[hdl_gen]` or a text of its own, or is an unsound widget.
pub(super) fn whole(block: &dyn Block) -> Result<Option<Part>> {
    let whole = Surveyor::survey(block, true);
    whole.iter().try_for_each(|part| refuse(part, None))?;
    Ok(whole)
}

/// The outermost comes first, since that is the one which the user has named.
fn refuse(part: &Part, outer: Option<&Part>) -> Result<()> {
    if let Body::Refused(cause, source) = &part.body {
        bail!(Fault(anyhow!("{cause}"), source.clone()).worded(part, outer));
    }
    let mut parts = part.parts.iter();
    parts.try_for_each(|inner| refuse(inner, Some(part)))
}

/// The same, but with every body `Unknown`.
pub(super) fn outline(block: &dyn Block) -> Option<Part> {
    Surveyor::survey(block, false)
}

struct Surveyor {
    asks: bool,
    /// The blocks that are open, the outermost first.
    open: Vec<Open>,
    whole: Option<Part>,
}

struct Open {
    part: Part,
    interfaces: Vec<String>,
    flaw: Option<String>,
}

impl Surveyor {
    fn survey(block: &dyn Block, asks: bool) -> Option<Part> {
        let mut surveyor = Self {
            asks,
            open: Vec::new(),
            whole: None,
        };
        block.accept("top", &mut surveyor);
        surveyor.whole
    }

    fn path_to(&self, name: &str) -> String {
        let interfaces = self.open.last().map_or(&[][..], |open| &open.interfaces);
        plain_name(&[interfaces, &[name.to_owned()]].concat().join("."))
    }
}

impl Probe for Surveyor {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        let part = Part {
            name: self.path_to(name),
            body: Body::Unknown,
            signals: Vec::new(),
            parts: Vec::new(),
            is_a_crossing: false,
        };
        self.open.push(Open {
            part,
            interfaces: Vec::new(),
            flaw: None,
        });
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        if let Some(open) = self.open.last_mut() {
            open.interfaces.push(name.into());
        }
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        let descriptor = atom.descriptor();
        let field = Field {
            name: self.path_to(name),
            kind: atom.kind(),
            is_clock: descriptor.name == Clock::descriptor().name,
            marks: Mark::all_on(atom),
            is_claimed: atom.connected(),
            is_tied: false.into(),
            initial: Value::number(&Type::of(&descriptor), &number_on(atom)),
        };
        if let Some(open) = self.open.last_mut() {
            open.part.is_a_crossing |= field.marks.contains(&Mark::Crossing);
            open.part.signals.push(field);
        }
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        if let Some(open) = self.open.last_mut() {
            open.interfaces.pop();
        }
    }

    fn visit_end_scope(&mut self, name: &str, block: &dyn Block) {
        let Some(Open { mut part, flaw, .. }) = self.open.pop() else {
            return;
        };
        if let (Some(cause), Some(owner)) = (flaw::cause(name, block), self.open.last_mut()) {
            owner.flaw = Some(cause);
            return;
        }
        if self.asks {
            part.body = match flaw {
                Some(cause) => Body::Refused(cause, None),
                None => body_of(block, &mut part),
            };
        }
        match self.open.last_mut() {
            Some(outer) => outer.part.parts.push(part),
            None => self.whole = Some(part),
        }
    }
}

fn body_of(block: &dyn Block, part: &mut Part) -> Body {
    match describe::ask(block) {
        Ok(description) => description.into(),
        Err(Verilog::Empty) => Body::Unknown,
        Err(verilog) => widgets::recognise(block, part, &verilog),
    }
}
