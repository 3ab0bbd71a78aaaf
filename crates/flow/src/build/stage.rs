//! The stages of a build, and how one fails.

use std::fmt;
use std::path::PathBuf;

use anyhow::Error;

use crate::tools::Tool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Synthesize,
    PlaceAndRoute,
    Pack,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Synthesize, Self::PlaceAndRoute, Self::Pack];

    pub fn tool(self) -> Tool {
        [Tool::Yosys, Tool::Nextpnr, Tool::Icepack][self as usize]
    }

    pub fn log(self) -> &'static str {
        ["yosys.log", "nextpnr.log", "icepack.log"][self as usize]
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let work = ["synthesizing", "placing and routing", "packing"][*self as usize];
        write!(
            formatter,
            "[{}/{}] {work} ({})",
            *self as usize + 1,
            Self::ALL.len(),
            self.tool().name()
        )
    }
}

/// A stage failed, or made something that must not reach a board.
#[derive(Debug)]
pub struct Rejection {
    pub cause: Error,
    pub stage: Stage,
    /// The folder that has the logs.
    pub logs: PathBuf,
    /// Lines that show why, each after a line feed.
    pub explanation: String,
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{:#}{}\nThe log is {}",
            self.cause,
            self.explanation,
            self.logs.join(self.stage.log()).display()
        )
    }
}

impl std::error::Error for Rejection {}

pub(super) fn cause_of<Cause: std::error::Error + Send + Sync + 'static>(
    error: &Error,
) -> Option<&Cause> {
    error.downcast_ref::<Rejection>()?.cause.downcast_ref()
}
