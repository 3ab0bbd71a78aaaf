//! A refusal, and its wording.

use anyhow::Error;

use super::describe::Source;
use super::part::Part;

/// Why a block is refused, with the cure, and the line if one is known.
pub(super) struct Fault(pub(super) Error, pub(super) Option<Source>);

impl Fault {
    pub(super) fn worded(self, part: &Part, outer: Option<&Part>) -> String {
        let Self(cause, line) = self;
        match (
            line.as_ref().or(part.source()),
            outer.and_then(Part::source),
        ) {
            (Some(source), _) => format!("{source}: in `{}`, {cause}", source.block),
            (None, Some(outer)) => format!(
                "in `{}`, a part of `{}` ({outer}), {cause}",
                part.name, outer.block
            ),
            (None, None) if outer.is_none() => format!("in its outermost block, {cause}"),
            (None, None) => format!("in the block `{}`, {cause}", part.name),
        }
    }
}

/// The complaint about signals that a kernel never assigns, with the cure for the first.
pub(super) fn undriven(signals: &[&str]) -> String {
    let cure = match signals[0].rsplit_once('.') {
        Some((part, "clock")) => {
            format!(
                "give the block the field `clock: Signal<In, Clock>`, or write `self.{part}.clock.next = ..`"
            )
        }
        Some((part, "d")) => format!("assign it, or write `dff_setup!(self, clock, {part})`"),
        Some(_) => "assign it in the kernel".into(),
        None => "assign it in the kernel, or make it an input if it is only read".into(),
    };
    format!("nothing drives `{}`: {cure}", signals.join("`, `"))
}
