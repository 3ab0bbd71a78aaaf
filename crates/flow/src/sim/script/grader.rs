//! `run --keep-going`: reports each failed `expect`, and lets the run go on.

use std::io::{self, Write};

use anyhow::{Error, Result, ensure};
use serde_json::json;

use super::Format;
use super::expect::Mismatch;
use crate::remark::remark;

pub struct Grader {
    script: String,
    format: Format,
    checked: u64,
    failed: u64,
}

impl Grader {
    pub fn new(script: &str, format: Format) -> Self {
        Self {
            script: script.into(),
            format,
            checked: 0,
            failed: 0,
        }
    }

    /// Takes the outcome of an `expect`. Any failure but a wrong value still ends the run.
    pub fn mark(&mut self, line: u64, outcome: Result<()>) -> Result<()> {
        self.checked += 1;
        let Err(error) = outcome else {
            return Ok(());
        };
        let mismatch: Mismatch = error.downcast()?;
        self.failed += 1;
        let message = format!("{}:{line}: {mismatch}", self.script);
        if self.format == Format::Drawing {
            remark!("failed: {message}");
            return Ok(());
        }
        let Mismatch {
            ms,
            field,
            expected,
            found,
            ..
        } = mismatch;
        let failure = json!({
            "message": message, "line": line, "ms": ms, "field": field, "expected": expected, "found": found,
        });
        Ok(writeln!(io::stdout(), "{}", json!({ "failure": failure }))?)
    }

    /// Reports what ended the run early, or kept it from starting.
    pub fn abandon(&self, error: &Error) {
        if self.format == Format::Json {
            let failure = json!({ "failure": { "message": format!("{error:#}") } });
            // The error itself goes to standard error next, whether or not this arrives.
            let _ = writeln!(io::stdout(), "{failure}");
        }
    }

    pub fn verdict(&self) -> Result<()> {
        let Self {
            checked, failed, ..
        } = self;
        ensure!(*failed == 0, "{failed} of {checked} expectations failed");
        Ok(())
    }
}
