//! The present value of every signal, for a person to read.

use num_bigint::BigUint;

use super::sources::OUTERMOST;
use super::{Trace, Traced};
use crate::expr::ones;
use crate::netlist::joined;

pub struct Reading {
    /// As in Rust: `beam.x`.
    pub name: String,
    pub value: String,
}

/// A block's own signals come before those of its parts, and the words of memories come last.
pub fn readings(source: &dyn Traced) -> Vec<Reading> {
    let words = source.words();
    let read = |(path, trace): (String, Trace)| {
        let all = joined(trace.places.iter().map(|&place| words[place]));
        Reading {
            name: name_of(&path).into(),
            value: spelled((all >> trace.low) & ones(trace.width), &trace),
        }
    };
    let mut readings = Vec::from_iter(source.traces().into_iter().map(read));
    readings.sort_by_key(|reading| reading.name.matches('.').count());
    for columns in source.memories().chunk_by(|one, next| one.0 == next.0) {
        let (path, first) = &columns[0];
        readings.extend((0..first.len()).map(|address| Reading {
            name: format!("{}[{address}]", name_of(path)),
            value: format!("{:#x}", joined(columns.iter().map(|it| it.1[address]))),
        }));
    }
    readings
}

fn name_of(path: &str) -> &str {
    &path[OUTERMOST.len() + 1..]
}

fn spelled(bits: BigUint, trace: &Trace) -> String {
    match (trace.variants.iter()).find(|(code, _)| bits == BigUint::from(*code)) {
        Some((_, name)) => name.clone(),
        None if trace.is_signed && bits.bits() == trace.width as u64 => {
            format!("-{} ({bits:#x})", ones(trace.width) - &bits + 1_u8)
        }
        None if bits < BigUint::from(10_u8) => bits.to_string(),
        None => format!("{bits} ({bits:#x})"),
    }
}
