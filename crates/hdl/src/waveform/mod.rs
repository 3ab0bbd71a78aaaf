//! Writes the changes of named signals to a file for GTKWave or Surfer.

mod fst;
mod reading;
mod sources;
#[cfg(test)]
mod tests;
mod vcd;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use crate::netlist::WORD_BITS;
pub use reading::{Reading, readings};
pub use sources::Part;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Vcd,
    Fst,
}

impl Format {
    /// FST for a name that ends in `.fst`.
    pub fn of(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("fst") => Self::Fst,
            _ => Self::Vcd,
        }
    }

    pub fn cannot_write(self) -> &'static str {
        match self {
            Self::Vcd => "cannot write the VCD file",
            Self::Fst => "cannot write the FST file",
        }
    }
}

/// An empty file, and what it is to become.
pub struct WaveformFile {
    pub file: File,
    pub format: Format,
}

/// Whatever has signals to show: a simulator, a block that runs as Rust, or a board's pins.
pub trait Traced {
    /// Each signal by its path, such as `top.timer.count.q`.
    fn traces(&self) -> Vec<(String, Trace)>;

    /// The words that hold their present values.
    fn words(&self) -> Cow<'_, [u64]>;

    /// Each memory by its path. One of wide words stands several times in a row, from its low bits up.
    fn memories(&self) -> Vec<(String, &[u64])> {
        Vec::new()
    }
}

/// Where a signal's bits are among the words. Signals that are alike in this are written once.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Trace {
    /// The lowest first.
    pub places: Vec<usize>,
    /// The signal's lowest bit within those.
    pub low: usize,
    pub width: usize,
    /// An enum's names for its values.
    pub variants: crate::types::Variants,
    pub is_signed: bool,
}

/// One line of a file's list of signals.
enum Declaration {
    Enter(String),
    /// With the number of its trace. New numbers come in order.
    Signal(String, usize),
    Leave,
}

/// What differs between the formats.
trait Writer {
    /// The time never runs backwards.
    fn stamp(&mut self, now_ns: u64) -> Result<()>;

    /// `digits` are binary, with the highest first.
    fn change(&mut self, trace: usize, digits: &str) -> Result<()>;

    /// Leaves a file that can be read even if the process ends now.
    fn flush(&mut self) -> Result<()>;
}

/// A waveform that is being written. Its time is in nanoseconds.
pub struct Waveform {
    format: Format,
    writer: Box<dyn Writer>,
    traces: Vec<Watched>,
    stamped_ns: Option<u64>,
}

/// A trace, and what it last was.
struct Watched {
    trace: Trace,
    words: Vec<u64>,
    digits: String,
}

impl Waveform {
    pub fn new(WaveformFile { file, format }: WaveformFile, source: &dyn Traced) -> Result<Self> {
        let (declarations, traces) = declare(source.traces());
        let writer = match format {
            Format::Vcd => vcd::start(file, &declarations, &traces),
            Format::Fst => fst::start(file, &declarations, &traces),
        };
        let watched = |trace| Watched {
            trace,
            words: Vec::new(),
            digits: String::new(),
        };
        Ok(Self {
            format,
            writer: writer.context(format.cannot_write())?,
            traces: traces.into_iter().map(watched).collect(),
            stamped_ns: None,
        })
    }

    /// Writes the signals of `source` that have changed since the last call.
    pub fn record(&mut self, now_ns: u64, source: &dyn Traced) -> Result<()> {
        let words = source.words();
        for number in 0..self.traces.len() {
            if self.traces[number].follow(&words) {
                self.stamp(now_ns)
                    .and_then(|()| self.writer.change(number, &self.traces[number].digits))
                    .context(self.format.cannot_write())?;
            }
        }
        Ok(())
    }

    /// Brings the file up to date, and lets it reach to `now_ns`.
    pub fn flush(&mut self, now_ns: u64) -> Result<()> {
        let outcome = self.stamp(now_ns).and_then(|()| self.writer.flush());
        outcome.context(self.format.cannot_write())
    }

    fn stamp(&mut self, now_ns: u64) -> Result<()> {
        if self.stamped_ns >= Some(now_ns) {
            return Ok(());
        }
        self.stamped_ns = Some(now_ns);
        self.writer.stamp(now_ns)
    }
}

impl Watched {
    /// Tells whether the signal has changed.
    fn follow(&mut self, all_words: &[u64]) -> bool {
        let Trace { low, width, .. } = self.trace;
        let words = self.trace.places.iter().map(|&place| all_words[place]);
        if words.clone().eq(self.words.iter().copied()) {
            return false;
        }
        self.words.clear();
        self.words.extend(words);
        let digit = |bit: usize| match self.words[bit / WORD_BITS] >> (bit % WORD_BITS) & 1 {
            0 => '0',
            _ => '1',
        };
        let digits = (low..low + width).rev().map(digit);
        if digits.clone().eq(self.digits.chars()) {
            return false;
        }
        self.digits.clear();
        self.digits.extend(digits);
        true
    }
}

/// Sorts the signals into nested scopes, and numbers the traces that differ.
fn declare(signals: Vec<(String, Trace)>) -> (Vec<Declaration>, Vec<Trace>) {
    let split = |(path, trace): (String, Trace)| {
        let mut scopes = steps_of(&path);
        let name = scopes.pop().expect("a path has a name");
        (scopes, name, trace)
    };
    let mut signals = Vec::from_iter(signals.into_iter().map(split));
    signals.sort_by(|one, other| one.0.cmp(&other.0));

    let (mut declarations, mut traces) = (Vec::new(), Vec::new());
    let (mut numbers, mut open) = (HashMap::new(), Vec::new());
    for (scopes, name, trace) in signals {
        while !scopes.starts_with(&open) {
            open.pop();
            declarations.push(Declaration::Leave);
        }
        declarations.extend(scopes[open.len()..].iter().cloned().map(Declaration::Enter));
        open = scopes;
        let number = numbers.entry(trace).or_insert_with_key(|trace| {
            traces.push(trace.clone());
            traces.len() - 1
        });
        declarations.push(Declaration::Signal(name, *number));
    }
    declarations.extend(open.iter().map(|_| Declaration::Leave));
    (declarations, traces)
}

/// An array's element is `parts_2`, as in the Verilog.
fn steps_of(path: &str) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for step in path.split('.') {
        match steps.last_mut() {
            Some(array) if step.parse::<usize>().is_ok() => *array += &format!("_{step}"),
            _ => steps.push(step.into()),
        }
    }
    steps
}
