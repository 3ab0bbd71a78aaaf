//! The text format, which every viewer reads. It shows an enum's values by name.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use vcd::{IdCode, TimescaleUnit, VarType};

use super::{Declaration, Trace, Writer};

struct Vcd {
    out: BufWriter<File>,
    /// Each trace's identifier, and its variants.
    traces: Vec<(String, crate::types::Variants)>,
}

pub(super) fn start(
    file: File,
    declarations: &[Declaration],
    traces: &[Trace],
) -> Result<Box<dyn Writer>> {
    let code = |number: usize| IdCode::from(number as u64);
    let mut out = BufWriter::new(file);
    let mut header = vcd::Writer::new(&mut out);
    header.timescale(1, TimescaleUnit::NS)?;
    for declaration in declarations {
        match *declaration {
            Declaration::Enter(ref name) => header.add_module(name)?,
            Declaration::Leave => header.upscope()?,
            Declaration::Signal(ref name, number) => {
                let (kind, width) = match traces[number].variants.is_empty() {
                    true => (VarType::Wire, traces[number].width as u32),
                    false => (VarType::String, 1),
                };
                header.var_def(kind, width, code(number), name, None)?;
            }
        }
    }
    header.enddefinitions()?;
    let traces = traces.iter().enumerate();
    let traces = traces.map(|(number, trace)| (code(number).to_string(), trace.variants.clone()));
    Ok(Box::new(Vcd {
        out,
        traces: traces.collect(),
    }))
}

impl Writer for Vcd {
    fn stamp(&mut self, now_ns: u64) -> Result<()> {
        Ok(writeln!(self.out, "#{now_ns}")?)
    }

    fn change(&mut self, trace: usize, digits: &str) -> Result<()> {
        let (code, variants) = &self.traces[trace];
        // A reader puts the leading zeros back.
        let number = &digits[digits.find('1').unwrap_or(digits.len() - 1)..];
        if !variants.is_empty() {
            let value = u64::from_str_radix(number, 2)?;
            let name = variants.iter().find(|variant| variant.0 == value);
            writeln!(self.out, "s{} {code}", name.map_or(number, |it| &it.1))?;
        } else if digits.len() == 1 {
            writeln!(self.out, "{digits}{code}")?;
        } else {
            writeln!(self.out, "b{number} {code}")?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
