//! How a comparison that needs a tool gets to follow each `Bench`.

use std::cell::Cell;

use anyhow::Result;

use crate::prelude::Block;

pub trait Judge: Send + Sync {
    /// Fails if `circuit`, which has settled, is not as the judge has it.
    fn follow(&mut self, circuit: &dyn Block, clock_rose: bool) -> Result<()>;
}

pub type Summon = fn(&mut dyn Block) -> Result<Box<dyn Judge>>;

thread_local! {
    /// While it is set, each new `Bench` of this thread gets a judge from it.
    pub static SUMMON: Cell<Option<Summon>> = const { Cell::new(None) };
}
