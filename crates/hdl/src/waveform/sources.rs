//! The signals of a simulator, and those of a block that runs as Rust.

use std::borrow::Cow;

use rust_hdl_core::prelude::{Atom, AtomKind, Block};

use super::{Trace, Traced};
use crate::literal::number_on;
use crate::netlist::{Named, Simulator, WORD_BITS};
use crate::signals::walk_signals;
use crate::types::{Type, plain_name};

pub(super) const OUTERMOST: &str = "top";

impl Traced for Simulator {
    fn traces(&self) -> Vec<(String, Trace)> {
        let trace = |signal: &Named| Trace {
            places: signal.words.iter().map(|word| word.number()).collect(),
            low: 0,
            width: signal.width,
            variants: signal.variants.clone(),
            is_signed: signal.is_signed,
        };
        let signals = self.netlist().signals.iter();
        (signals.map(|signal| (format!("{OUTERMOST}.{}", signal.name), trace(signal)))).collect()
    }

    fn words(&self) -> Cow<'_, [u64]> {
        self.all_words().into()
    }
}

/// One block within a simulator, as if it were the outermost.
pub struct Part<'a> {
    pub whole: &'a Simulator,
    pub path: &'a str,
}

impl Part<'_> {
    fn own<T>(&self, named: Vec<(String, T)>) -> Vec<(String, T)> {
        let start = format!("{OUTERMOST}.{}.", self.path);
        let within = |(path, thing): (String, T)| {
            Some((format!("{OUTERMOST}.{}", path.strip_prefix(&start)?), thing))
        };
        named.into_iter().filter_map(within).collect()
    }
}

impl Traced for Part<'_> {
    fn traces(&self) -> Vec<(String, Trace)> {
        self.own(self.whole.traces())
    }

    fn memories(&self) -> Vec<(String, &[u64])> {
        let with_path = |(name, words)| (format!("{OUTERMOST}.{name}"), words);
        self.own(self.whole.memories_by_name().map(with_path).collect())
    }

    fn words(&self) -> Cow<'_, [u64]> {
        self.whole.words()
    }
}

/// It has no `let` values to show.
impl Traced for &dyn Block {
    fn traces(&self) -> Vec<(String, Trace)> {
        let (mut traces, mut first) = (Vec::new(), 0);
        walk(*self, |scopes, name, signal| {
            let places = first..first + signal.bits().div_ceil(WORD_BITS);
            let path = plain_name(&format!("{}.{name}", scopes.join(".")));
            let mut low = 0;
            for (path, leaf) in Type::of(&signal.descriptor()).leaves(&path) {
                let trace = Trace {
                    places: places.clone().collect(),
                    low,
                    width: leaf.width(),
                    variants: leaf.variants(),
                    is_signed: leaf.is_signed(),
                };
                low += trace.width;
                traces.extend((trace.width > 0).then_some((path, trace)));
            }
            first = places.end;
        });
        traces
    }

    fn words(&self) -> Cow<'_, [u64]> {
        let mut words = Vec::new();
        walk(*self, |_, _, signal| {
            let number = number_on(signal);
            let digits = number.iter_u64_digits().chain(std::iter::repeat(0));
            words.extend(digits.take(signal.bits().div_ceil(WORD_BITS)));
        });
        words.into()
    }
}

/// Calls `visit` with each signal that belongs in a waveform, its name, and the scopes around it.
fn walk(block: &dyn Block, mut visit: impl FnMut(&[String], &str, &dyn Atom)) {
    walk_signals(block, OUTERMOST, |scopes, name, signal| {
        // A copy of the clock for every flip-flop would be most of the file.
        if signal.kind() != AtomKind::Constant && (name != "clock" || scopes.len() == 1) {
            visit(scopes, name, signal);
        }
    });
}
