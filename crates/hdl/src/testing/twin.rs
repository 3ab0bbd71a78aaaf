//! How a netlist that needs a tool gets to follow each `Bench`.

use std::cell::Cell;

use anyhow::Result;

use super::Follower;
use crate::prelude::Block;

pub type Summon = fn(&mut dyn Block) -> Result<Vec<Follower>>;

thread_local! {
    /// While it is set, each new `Bench` of this thread gets followers from it.
    pub static SUMMON: Cell<Option<Summon>> = const { Cell::new(None) };
}
