//! A game, ready to be simulated or built.

use anyhow::Result;

use super::hardware::Hardware;
use super::look::Look;

/// A game's circuit together with its looks.
#[derive(Clone)]
pub struct Design {
    looks: Vec<Look>,
}

impl Design {
    pub(crate) fn name(&self) -> &'static str {
        self.looks[0].name
    }

    /// The design's own look first; the arcade then has one for each of its games.
    pub(crate) fn looks(&self) -> &[Look] {
        &self.looks
    }

    /// The Verilog of the module `console`: this game behind the drivers that `hardware` lists.
    /// Fails if the clock cannot serve one of them.
    pub(crate) fn verilog(&self, _hardware: &Hardware) -> Result<String> {
        anyhow::bail!("the console is not written yet")
    }
}
