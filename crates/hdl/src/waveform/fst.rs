//! GTKWave's compressed format. It shows an enum's values as numbers.

use std::fs::File;
use std::io::{BufWriter, Seek};

use anyhow::{Context, Result};
use fst_writer::{
    FstBodyWriter, FstFileType, FstHeaderWriter, FstInfo, FstScopeType, FstSignalId, FstSignalType,
    FstVarDirection, FstVarType,
};

use super::{Declaration, Trace, Writer};

const NANOSECONDS_EXPONENT: i8 = -9;
/// Changes wait in memory, and are compressed a section at a time.
const SECTION_BYTES: usize = 16 << 20;

struct Fst {
    /// Only `drop` takes it.
    body: Option<FstBodyWriter<BufWriter<File>>>,
    signals: Vec<FstSignalId>,
    now_ns: u64,
    /// The last section ended at `now_ns`, and no other has begun.
    is_between_sections: bool,
}

pub(super) fn start(
    mut file: File,
    declarations: &[Declaration],
    traces: &[Trace],
) -> Result<Box<dyn Writer>> {
    file.rewind().context("a pipe takes only VCD")?;
    let info = FstInfo {
        start_time: 0,
        timescale_exponent: NANOSECONDS_EXPONENT,
        version: "icecade".into(),
        date: String::new(),
        file_type: FstFileType::Verilog,
    };
    let mut header = FstHeaderWriter::new(BufWriter::new(file), &info)?;
    let mut signals = Vec::new();
    for declaration in declarations {
        match *declaration {
            Declaration::Enter(ref name) => header.scope(name, "", FstScopeType::Module)?,
            Declaration::Leave => header.up_scope()?,
            Declaration::Signal(ref name, number) => {
                let bits = FstSignalType::bit_vec(traces[number].width as u32);
                let same = signals.get(number).copied();
                let id = header.var(
                    name,
                    bits,
                    FstVarType::Wire,
                    FstVarDirection::Implicit,
                    same,
                )?;
                signals.extend(same.is_none().then_some(id));
            }
        }
    }
    Ok(Box::new(Fst {
        body: Some(header.finish()?),
        signals,
        now_ns: 0,
        is_between_sections: false,
    }))
}

impl Fst {
    fn body(&mut self) -> &mut FstBodyWriter<BufWriter<File>> {
        self.body.as_mut().expect("it is not dropped")
    }

    /// A section must start later than the last one ended, if only by a nanosecond.
    fn move_on(&mut self, now_ns: u64) -> Result<()> {
        let earliest_ns = self.now_ns + u64::from(std::mem::take(&mut self.is_between_sections));
        let now_ns = now_ns.max(earliest_ns);
        self.now_ns = now_ns;
        Ok(self.body().time_change(now_ns)?)
    }
}

impl Writer for Fst {
    fn stamp(&mut self, now_ns: u64) -> Result<()> {
        if self.body().size() > SECTION_BYTES {
            self.flush()?;
        }
        self.move_on(now_ns)
    }

    fn change(&mut self, trace: usize, digits: &str) -> Result<()> {
        self.move_on(self.now_ns)?;
        let signal = self.signals[trace];
        Ok(self.body().signal_change(signal, digits.as_bytes())?)
    }

    /// Readers work out what the header lacks until `drop`.
    fn flush(&mut self) -> Result<()> {
        if self.now_ns > 0 && !std::mem::replace(&mut self.is_between_sections, true) {
            self.body().flush()?;
        }
        Ok(())
    }
}

impl Drop for Fst {
    fn drop(&mut self) {
        // No section may be empty. Whoever wants to hear of an error calls `flush` first.
        if self.move_on(1).is_ok() {
            let _ = self.body.take().map(FstBodyWriter::finish);
        }
    }
}
