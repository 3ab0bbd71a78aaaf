//! What the blocks around a part ask of its module, beyond the ports that it has in Rust.

use anyhow::{Result, bail};

use crate::marks::Mark;
use crate::part::{Body, Part};

#[derive(Default)]
pub(crate) struct Demands {
    /// Whether a synchronous reset reaches it from outside, and whether an asynchronous one does.
    pub(super) resets: [bool; 2],
    /// The paths of the signals that are read from outside, with a `#` for any index.
    reads: Vec<String>,
}

impl Demands {
    /// These are the demands on `part`. Gives those on each of its parts.
    pub(crate) fn within(&self, part: &Part) -> Result<Vec<Self>> {
        let mut reads = self.reads.clone();
        if let Body::Kernel(update) = &part.body {
            reads.extend(update.reads());
        }
        reads.sort();
        reads.dedup();
        let mut resets = self.resets;
        for (_, reset) in part.resets() {
            resets[usize::from(reset.is_asynchronous)] = true;
        }
        let on = |inner: &Part| {
            let is_reached = resets.contains(&true) && check_reach(inner)?;
            let reads = reads.iter().filter_map(|read| after(read, &inner.name));
            Ok(Self {
                resets: resets.map(|reset| reset && is_reached),
                reads: reads.collect(),
            })
        };
        part.parts.iter().map(on).collect()
    }

    pub(super) fn reads(&self, signal: &str) -> bool {
        (self.reads.iter()).any(|read| after(read, signal).is_some_and(|rest| rest.is_empty()))
    }
}

/// The rest of `pattern`, if it starts with `path`.
fn after(pattern: &str, path: &str) -> Option<String> {
    let mut wanted = pattern.split('.');
    let is_index = |name: &str| name.parse::<usize>().is_ok();
    let fits =
        |name: &str| (wanted.next()).is_some_and(|it| it == name || it == "#" && is_index(name));
    (path.split('.').all(fits)).then(|| Vec::from_iter(wanted).join("."))
}

/// Whether a reset reaches `part`. Fails if it should, and cannot.
fn check_reach(part: &Part) -> Result<bool> {
    let has = |mark: &Mark| {
        part.signals
            .iter()
            .any(|signal| signal.marks.contains(mark))
    };
    let name = &part.name;
    match &part.body {
        _ if has(&Mark::Spared) || !has_registers(part) => Ok(false),
        Body::Kernel(_) if has(&Mark::HandedClock) => Ok(true),
        Body::Register(_) => bail!(
            "a reset cannot reach `{name}`, which is a `DFF`: make it a `Reg`, or write `#[no_reset]` above it"
        ),
        _ if has(&Mark::HandedClock) => bail!(
            "a reset cannot reach the registers of `{name}`, which has no `#[kernel]`: write `#[no_reset]` above it"
        ),
        _ => bail!(
            "a reset reaches only the parts that get their block's clock by themselves, and `{name}` does not: \
             move it out of the block that has the reset"
        ),
    }
}

fn has_registers(part: &Part) -> bool {
    let has_a_clock = part.signals.iter().any(|signal| signal.is_clock);
    match part.body {
        Body::Register(_) => true,
        Body::Import(..) => has_a_clock,
        _ => {
            let is_spared = |inner: &&Part| {
                let mut clocks = inner.signals.iter().filter(|signal| signal.is_clock);
                clocks.any(|clock| clock.marks.contains(&Mark::Spared))
            };
            part.signals.iter().any(|signal| signal.storage().is_some())
                || (part.parts.iter().filter(|inner| !is_spared(inner))).any(has_registers)
        }
    }
}
