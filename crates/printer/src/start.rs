//! The values that a constructor sets, as in `count.q.next = 5.into()`.
//!
//! A probe sees a signal's value only once the simulator has run. But a kernel that the printer refuses
//! may panic, or never return. So a block is printed first, then powered up, and printed again if that
//! has shown another start.

use anyhow::{Context, Result, ensure};
use rust_hdl_core::prelude::Block;

use super::part::{Body, Part};
use super::stepping::power_up;
use super::survey;

/// Powers `block` up, gives `part` its start values, and tells whether any is new.
pub(super) fn adopt(part: &mut Part, block: &mut dyn Block) -> Result<bool> {
    power_up(block)?;
    let started = survey::outline(block).context("it was a block before")?;
    take_over(part, started, "")
}

fn take_over(part: &mut Part, started: Part, outer: &str) -> Result<bool> {
    let mut is_new = false;
    let start_of = |port| started.signal(port).map(|signal| &signal.initial);
    match &mut part.body {
        Body::Register(initial) => {
            let start = start_of("q").context("a register has this port")?;
            is_new = start != initial;
            *initial = start.clone();
        }
        Body::Memory(_, memory) if memory.read.clock.is_some() => ensure!(
            start_of(memory.read.data)
                .is_some_and(|word| word.bits().value() == Some(&memory.blank)),
            "`{outer}{}` is given a start value, and a block RAM's output can have none: keep that value in a `Reg`",
            memory.read.data
        ),
        _ => {}
    }
    for (signal, started) in part.signals.iter_mut().zip(started.signals) {
        is_new |= signal.is_tied.get() && signal.initial != started.initial;
        signal.initial = started.initial;
    }
    for (inner, started) in part.parts.iter_mut().zip(started.parts) {
        let path = format!("{outer}{}.", inner.name);
        is_new |= take_over(inner, started, &path)?;
    }
    Ok(is_new)
}
